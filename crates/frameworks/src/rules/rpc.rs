//! The rules that say how the clients and servers of remote calls are known.

use serde::Deserialize;

use super::{FRAMEWORKS, Names};

/// The names of generated types, in which `$` stands for the service's.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rpc {
    pub clients: Names,
    pub servers: Names,
    pub registrations: Vec<Registration>,
}

/// A call that gives a server its methods, with the positions of two arguments.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Registration {
    pub call: Names,
    pub service: usize,
    pub handlers: usize,
}

/// What a name in some language is to a service.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RpcRole {
    /// That of its client, or of what makes one.
    Client,
    /// That of its servers' base, or of what registers one.
    Server,
    /// The service's own, by which a client is made where nothing is generated.
    Service,
}

/// What a name is to the service with another, if anything.
pub fn rpc_role(name: &str, service: &str) -> Option<RpcRole> {
    let at = name.to_ascii_lowercase().find(&service.to_ascii_lowercase())?;
    let around = (&name[..at], &name[at + service.len()..]);
    let holds = |names: &Names| names.iter().any(|written| written.split_once('$') == Some(around));
    let role =
        |rpc: &Rpc| holds(&rpc.clients).then_some(RpcRole::Client).or(holds(&rpc.servers).then_some(RpcRole::Server));
    FRAMEWORKS.iter().find_map(|framework| role(&framework.rpc)).or((name == service).then_some(RpcRole::Service))
}
