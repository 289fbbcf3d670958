//! Reading the community's `Servers.xml`.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;

use super::with_port;
use crate::ui::start::Server;

/// In bytes. The community's list is about 30 KB.
const MAX_SIZE: u64 = 1 << 20;
const MOST_SERVERS: usize = 2000;

const DOWNLOAD_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
struct Document {
    #[serde(default, rename = "$value")]
    items: Vec<BTreeMap<String, Field>>,
}

/// Any attributes, or elements within it, are passed over.
#[derive(Deserialize)]
struct Field {
    #[serde(default, rename = "$text")]
    text: String,
}

pub struct List {
    pub servers: Vec<Server>,
    /// What could not be read as it was meant.
    pub flaw: Option<String>,
}

/// From a file, or from a web address. It blocks while it downloads.
pub fn read_list(source: &str) -> anyhow::Result<List> {
    let is_web = ["http://", "https://"].iter().any(|scheme| source.trim().to_lowercase().starts_with(scheme));
    let read = || {
        let bytes = if is_web { download(source.trim())? } else { read_some(File::open(source)?)? };
        ensure!(bytes.len() as u64 <= MAX_SIZE, "it is larger than {} MiB, so it is no server list", MAX_SIZE >> 20);
        parse(&bytes)
    };
    read().with_context(|| format!("cannot import {source}"))
}

fn read_some(source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_SIZE + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// A list says where passwords go, so a secure address may not redirect to a plain one.
fn download(url: &str) -> anyhow::Result<Vec<u8>> {
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and the list is public")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls = ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build();
    let config = ureq::Agent::config_builder().tls_config(tls).timeout_global(Some(DOWNLOAD_PATIENCE));
    let agent = config.https_only(url.to_lowercase().starts_with("https")).build().new_agent();
    let response = agent.get(url.replace(' ', "%20")).call();
    response.and_then(|response| Ok(read_some(response.into_body().into_reader())?)).map_err(|error| {
        let cause = match error {
            ureq::Error::Timeout(_) => format!("it did not arrive within {} s", DOWNLOAD_PATIENCE.as_secs()),
            error => error.to_string(),
        };
        anyhow!("{cause}; check the address, or save the list with a browser and import that file")
    })
}

fn parse(bytes: &[u8]) -> anyhow::Result<List> {
    let (xml, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    let Document { items } = quick_xml::de::from_str(&xml).context("it is not a whole Servers.xml file")?;
    ensure!(items.len() <= MOST_SERVERS, "it has more than {MOST_SERVERS} servers; import a part of it");
    let (mut servers, mut flaws) = (Vec::new(), Vec::new());
    for (fields, number) in items.into_iter().zip(1..) {
        match server(fields) {
            Ok(server) => servers.push(server),
            Err(why) => flaws.push(format!("entry {number} is left out, since {why}")),
        }
    }
    ensure!(!servers.is_empty(), "it has no server with an address; give a Servers.xml file");
    if flaws.len() > 1 {
        flaws = vec![format!("{}, and so are {} more", flaws[0], flaws.len() - 1)];
    }
    flaws.extend(is_garbled.then(|| "some letters are lost, since the list is not saved as UTF-8".to_owned()));
    let flaw = (!flaws.is_empty()).then(|| format!("{}; correct the list and import it again", flaws.join("; ")));
    Ok(List { servers, flaw })
}

fn server(fields: BTreeMap<String, Field>) -> Result<Server, String> {
    let tidy = |field: Field| field.text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fields = fields.into_iter().map(|(name, field)| (name.to_lowercase().replace('_', ""), tidy(field)));
    let fields: BTreeMap<_, _> = fields.filter(|(_, text)| !text.is_empty()).collect();
    let get = |name: &str| fields.get(name).cloned();
    let address = match (get("serverhost"), get("serverport")) {
        (Some(host), Some(port)) if !host.contains(':') => format!("{host}:{port}"),
        (host, _) => host.or(get("connectstring")).ok_or("it has no server_host")?,
    };
    let plain = Server::at(&with_port(&address)?);
    Ok(Server {
        id: get("id").unwrap_or_else(|| plain.address.clone()).to_lowercase(),
        name: get("name").unwrap_or(plain.name),
        description: get("description").unwrap_or_default(),
        kind: Vec::from_iter(["type", "status"].into_iter().filter_map(get)).join(", "),
        emulator: get("emu").unwrap_or_default(),
        links: ["websiteurl", "discordurl"].into_iter().filter_map(get).collect(),
        ..plain
    })
}
