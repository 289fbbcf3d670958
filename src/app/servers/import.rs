//! Reading the community's `Servers.xml`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::with_port;
use crate::ui::start::Server;

/// In bytes. The community's list is about 30 KB.
const MAX_SIZE: u64 = 1 << 20;

const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
struct List {
    #[serde(default, rename = "$value")]
    items: Vec<BTreeMap<String, String>>,
}

/// From a file, or from a web address. It blocks while it downloads.
pub fn read_list(source: &str) -> anyhow::Result<Vec<Server>> {
    let read = || {
        let mut bytes = Vec::new();
        open(source)?.take(MAX_SIZE + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_SIZE, "it is larger than {} MiB, so it is no server list", MAX_SIZE >> 20);
        parse(&encoding_rs::UTF_8.decode(&bytes).0)
    };
    read().with_context(|| format!("cannot import {source}"))
}

fn open(source: &str) -> anyhow::Result<Box<dyn Read>> {
    if !["http://", "https://"].iter().any(|scheme| source.to_lowercase().starts_with(scheme)) {
        return Ok(Box::new(File::open(source)?));
    }
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and the list is public")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls = ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build();
    let agent = ureq::Agent::config_builder().tls_config(tls).timeout_global(Some(DOWNLOAD_PATIENCE)).build();
    Ok(Box::new(agent.new_agent().get(source).call()?.into_body().into_reader()))
}

fn parse(xml: &str) -> anyhow::Result<Vec<Server>> {
    let list: List = quick_xml::de::from_str(xml).context("it is not a Servers.xml file")?;
    let servers: Vec<_> = list.items.into_iter().filter_map(server).collect();
    ensure!(!servers.is_empty(), "it has no server with an address; give a Servers.xml file");
    Ok(servers)
}

/// `None` for an entry with no usable address.
fn server(fields: BTreeMap<String, String>) -> Option<Server> {
    let tidy = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fields = fields.into_iter().map(|(name, text)| (name.to_lowercase().replace('_', ""), tidy(text)));
    let fields: BTreeMap<_, _> = fields.filter(|(_, text)| !text.is_empty()).collect();
    let get = |name: &str| fields.get(name).cloned();
    let host_and_port = |host| get("serverport").map_or_else(|| String::clone(&host), |port| format!("{host}:{port}"));
    let plain = Server::at(&with_port(&get("serverhost").map(host_and_port).or(get("connectstring"))?).ok()?);
    Some(Server {
        id: get("id").unwrap_or_else(|| plain.address.clone()).to_lowercase(),
        name: get("name").unwrap_or(plain.name),
        description: get("description").unwrap_or_default(),
        kind: Vec::from_iter(["type", "status"].into_iter().filter_map(get)).join(", "),
        emulator: get("emu").unwrap_or_default(),
        links: ["websiteurl", "discordurl"].into_iter().filter_map(get).collect(),
        ..plain
    })
}
