//! Edits a host's JSON settings in place, keeping their comments and layout.

use anyhow::{Context, Result};
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, parse_to_serde_value};

use super::{Entry, SERVER};

const BOM: char = '\u{feff}';

pub(super) fn read_entry(text: &str, key: &str) -> Result<Option<Entry>> {
    let settings = parse_to_serde_value(text.trim_start_matches(BOM), &ParseOptions::default())?.unwrap_or_default();
    Ok(settings[key].get(SERVER).map(serde::Deserialize::deserialize).transpose()?)
}

/// Keys that the user added to our entry, such as `env`, stay.
pub(super) fn with_entry(text: &str, key: &str, entry: Option<&Entry>, states_type: bool) -> Result<String> {
    if read_entry(text, key)?.as_ref() == entry {
        return Ok(text.to_owned());
    }
    edit(text, |settings| {
        let servers = object_in(settings, key)?;
        let Some(entry) = entry else {
            servers.get(SERVER).into_iter().for_each(|ours| ours.remove());
            return Ok(());
        };
        let ours = object_in(&servers, SERVER)?;
        let args = CstInputValue::Array(entry.args.iter().map(|argument| string(argument)).collect());
        let kind = states_type.then(|| ("type", string("stdio")));
        for (name, value) in kind.into_iter().chain([("command", string(&entry.command)), ("args", args)]) {
            match ours.get(name) {
                Some(present) => present.set_value(value),
                None => drop(ours.append(name, value)),
            }
        }
        Ok(())
    })
}

/// Applies `change` to the object that `text` holds. Empty text counts as an empty object.
pub fn edit(text: &str, change: impl FnOnce(&CstObject) -> Result<()>) -> Result<String> {
    let body = text.trim_start_matches(BOM);
    let root = CstRootNode::parse(if body.trim().is_empty() { "{}\n" } else { body }, &ParseOptions::default())?;
    change(&root.object_value_or_create().context("it is not a JSON object")?)?;
    Ok(format!("{}{root}", &text[..text.len() - body.len()]))
}

/// The object under `key`, which is added if need be.
pub fn object_in(parent: &CstObject, key: &str) -> Result<CstObject> {
    parent.object_value_or_create(key).with_context(|| format!("its `{key}` is not an object"))
}

/// The library escapes only quotes, so a Windows path would otherwise come out malformed.
pub fn string(text: &str) -> CstInputValue {
    CstInputValue::String(text.replace('\\', r"\\"))
}
