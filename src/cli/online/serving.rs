//! Starting a server, which `serve` and `host` both do.

use std::{net::TcpListener, path::Path};

use anyhow::{Context, Result};

use crate::{
    arcade::Registry,
    server::{Server, Settings, Store},
};

pub(super) fn parse_address(text: &str) -> Result<String, &'static str> {
    let is_whole = text
        .rsplit_once(':')
        .is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
    is_whole.then(|| text.to_owned()).ok_or("write it like 127.0.0.1:8080")
}

pub(super) fn listen(address: &str) -> Result<TcpListener> {
    TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))
}

pub(super) fn start_server(
    listener: TcpListener,
    registry: Registry,
    data: &Path,
    settings: Settings,
) -> Result<Server> {
    let store =
        Store::open(data, &settings).with_context(|| format!("cannot use {}", data.display()))?;
    Ok(Server::start(listener, registry, store, settings)?)
}
