//! Edits Codex's TOML settings in place, keeping their comments and layout.

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, Table, Value};

use super::entry::{ADDRESS_KEYS, Entry, SERVER};

const LIST: &str = "mcp_servers";

pub(super) fn read_entry(text: &str) -> Result<Option<Entry>> {
    let settings: DocumentMut = text.parse()?;
    Ok(settings.get(LIST).and_then(|servers| servers.get(SERVER)).map(|ours| {
        let args = ours.get("args").and_then(Item::as_array).into_iter().flatten();
        Entry {
            command: ours.get("command").and_then(Item::as_str).unwrap_or_default().to_owned(),
            args: args.filter_map(|argument| Some(argument.as_str()?.to_owned())).collect(),
            is_remote: ADDRESS_KEYS.iter().any(|key| ours.get(key).is_some()),
        }
    }))
}

pub(super) fn with_entry(text: &str, entry: Option<&Entry>) -> Result<String> {
    let found = read_entry(text)?;
    if found.as_ref() == entry {
        return Ok(text.to_owned());
    }
    let (mut settings, mut implicit) = (text.parse::<DocumentMut>()?, Table::new());
    implicit.set_implicit(true);
    let servers = settings.entry(LIST).or_insert(implicit.into()).as_table_like_mut();
    let servers = servers.with_context(|| format!("its `{LIST}` is not a table"))?;
    if let Some(entry) = entry {
        if !servers.contains_key(SERVER) {
            servers.insert(SERVER, toml_edit::table());
        }
        let ours = servers.get_mut(SERVER).and_then(Item::as_table_like_mut).context("our entry is not a table")?;
        let mut set = |key, mut new: Value| match ours.get_mut(key).and_then(Item::as_value_mut) {
            Some(old) => {
                new.decor_mut().clone_from(old.decor());
                *old = new;
            }
            None => drop(ours.insert(key, Item::Value(new))),
        };
        set("command", entry.command.as_str().into());
        if found.is_none_or(|found| found.args != entry.args) {
            set("args", Array::from_iter(&entry.args).into());
        }
    } else {
        // The comments above a table belong to it, though they may be about anything.
        let above =
            servers.remove(SERVER).and_then(|ours| Some(ours.as_table()?.decor().prefix()?.as_str()?.to_owned()));
        if let Some(above) = above.filter(|above| above.contains('#')) {
            settings.set_trailing(format!("{above}{}", settings.trailing().as_str().unwrap_or_default()));
        }
    }
    let edited = settings.to_string();
    Ok(if text.contains("\r\n") { edited.replace("\r\n", "\n").replace('\n', "\r\n") } else { edited })
}
