//! Ctrl+C and its kin, which ask for a logout rather than ending the process.

use std::io;

/// Calls `interrupted` on another thread for each request to stop.
pub fn listen(interrupted: impl Fn() + Send + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let sources = {
        let _context = runtime.enter();
        sources()?
    };
    let (mut first, mut second) = sources;
    std::thread::Builder::new().name("signals".into()).spawn(move || {
        runtime.block_on(async {
            while tokio::select! { got = first.recv() => got, got = second.recv() => got }.is_some() {
                interrupted();
            }
        });
    })?;
    Ok(())
}

#[cfg(unix)]
fn sources() -> io::Result<(tokio::signal::unix::Signal, tokio::signal::unix::Signal)> {
    use tokio::signal::unix::{SignalKind, signal};
    Ok((signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
}

#[cfg(windows)]
fn sources() -> io::Result<(tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlClose)> {
    Ok((tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_close()?))
}
