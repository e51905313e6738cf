//! Edits a host's JSON settings in place, keeping their comments and layout.

use anyhow::{Context, Result};
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, parse_to_serde_value};
use serde::Deserialize;
use serde_json::Value;

use super::entry::{ADDRESS_KEYS, Entry, SERVER};

const BOM: char = '\u{feff}';

pub(super) fn read_entry(text: &str, key: &str) -> Result<Option<Entry>> {
    let settings: Value = parse_to_serde_value(text.trim_start_matches(BOM), &ParseOptions::default())?;
    let Some(ours) = settings[key].get(SERVER) else { return Ok(None) };
    Ok(Some(Entry { is_remote: ADDRESS_KEYS.iter().any(|key| ours.get(key).is_some()), ..Entry::deserialize(ours)? }))
}

/// Only the values that differ are written, so other keys and the comments between arguments stay.
pub(super) fn with_entry(text: &str, key: &str, entry: Option<&Entry>, states_type: bool) -> Result<String> {
    let found = read_entry(text, key)?;
    if found.as_ref() == entry {
        return Ok(text.to_owned());
    }
    edit(text, |settings| {
        let servers = object_in(settings, key)?;
        let Some(entry) = entry else {
            servers.get(SERVER).into_iter().for_each(|ours| ours.remove());
            return Ok(());
        };
        let (ours, found) = (object_in(&servers, SERVER)?, found.unwrap_or_default());
        let set = |name, value: CstInputValue| match ours.get(name) {
            Some(present) => present.set_value(value),
            None => drop(ours.append(name, value)),
        };
        if states_type && ours.get("type").is_none() {
            set("type", "stdio".into());
        }
        if found.command != entry.command {
            set("command", entry.command.as_str().into());
        }
        match ours.array_value("args").filter(|_| found.args.len() == entry.args.len()) {
            Some(present) => {
                let pairs = present.elements().into_iter().zip(found.args.iter().zip(&entry.args));
                for (element, (_, new)) in pairs.filter(|(_, (old, new))| old != new) {
                    element.as_string_lit().and_then(|literal| literal.replace_with(new.into()));
                }
            }
            None => set("args", entry.args.clone().into()),
        }
        for (name, value) in entry.env.iter().filter(|(name, _)| !found.env.contains_key(*name)) {
            object_in(&ours, "env")?.append(name, value.as_str().unwrap_or_default().into());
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
