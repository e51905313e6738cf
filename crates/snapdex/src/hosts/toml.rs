//! Edits Codex's TOML settings in place, keeping their comments and layout.

use anyhow::{Context, Result};
use toml_edit::{Array, DocumentMut, Item, Table, Value};

use super::entry::{ADDRESS_KEYS, Entry, SERVER};

const LIST: &str = "mcp_servers";

pub(super) fn read_entry(text: &str) -> Result<Option<Entry>> {
    let settings: DocumentMut = text.parse()?;
    Ok(settings.get(LIST).and_then(|servers| servers.get(SERVER)).map(|ours| {
        let list = |key: &str| ours.get(key).and_then(Item::as_array).into_iter().flatten();
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let name = |value: &Value| text(value.as_inline_table().and_then(|table| table.get("name")).unwrap_or(value));
        let env = ours.get("env").and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter());
        Entry {
            command: ours.get("command").and_then(Item::as_str).unwrap_or_default().to_owned(),
            args: list("args").filter_map(text).collect(),
            env: env.filter_map(|(name, value)| Some((name.to_owned(), value.as_str()?.into()))).collect(),
            env_vars: list("env_vars").filter_map(name).collect(),
            cwd: ours.get("cwd").and_then(Item::as_value).and_then(text),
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
        let found = found.unwrap_or_default();
        if found.args != entry.args {
            set("args", Array::from_iter(&entry.args).into());
        }
        for name in entry.env_vars.iter().filter(|name| !found.env_vars.contains(name)) {
            let names = ours.entry("env_vars").or_insert(toml_edit::value(Array::new())).as_array_mut();
            names.context("its `env_vars` is not a list")?.push(name);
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
