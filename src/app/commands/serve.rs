//! `acdream sandbox serve`: the sandbox server alone.

use std::io::Write;

use crate::sandbox::server::Server;
use crate::sandbox::world::Population;

#[derive(clap::Args)]
pub struct Args {
    /// The UDP port on 127.0.0.1; the next one is used too. 0 picks a free pair
    #[arg(long, default_value_t = 9000, value_parser = clap::value_parser!(u16).range(..65_535))]
    port: u16,
}

/// Serves until the process is ended.
pub fn run(args: Args) -> anyhow::Result<()> {
    let server = Server::start(args.port, Population::build()?)?;
    writeln!(std::io::stdout(), "listening on {}", server.address())?;
    loop {
        std::thread::park();
    }
}
