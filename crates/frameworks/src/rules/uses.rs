//! The rules that say which calls use a key or a URL.

use serde::Deserialize;
use snapdex_model::Wire;

use super::{Argument, Names};

/// A call whose argument, or whose own name, is a key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UseRule {
    pub call: Names,
    /// If there are any, the receiver must be called so.
    #[serde(default)]
    pub receivers: Names,
    pub wire: Wire,
    /// Without it, the key is the call's name up to its last `_`.
    #[serde(default)]
    pub key: Argument,
}

/// A call that sends an HTTP request. It makes an edge only if the project serves its URL.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RequestRule {
    pub call: Names,
    /// If there are any, the receiver must be called so.
    pub receivers: Names,
    /// It must have no receiver.
    pub is_bare: bool,
    pub url: Argument,
    /// Without it, `method` holds, or else the one in the call's name or in its receiver's.
    pub methods: Argument,
    pub method: Option<String>,
}
