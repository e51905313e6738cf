//! `go.mod` and `go.work`.

use crate::manifest::{PROVIDES, REQUIRES, Settings, Unreadable};

/// Gives the `module`'s path, the modules that it requires, a `use` for each folder of a workspace, and for each
/// module that is replaced by a folder a `replace`: the module's path, a space and the folder.
pub(super) fn read(text: &str) -> Result<Settings, Unreadable> {
    read_directives(text, |_, _| {})
}

/// The same, and tells `each` the line and the words of every directive.
pub(crate) fn read_directives(text: &str, mut each: impl FnMut(usize, &[&str])) -> Result<Settings, Unreadable> {
    let (mut settings, mut block, mut unknown) = (Settings::new(), None::<(usize, String)>, None);
    for (number, line) in (1..).zip(text.lines()) {
        let code = line.split_once("//").map_or(line, |(code, _)| code).replace('(', " ( ").replace(')', " ) ");
        let mut words: Vec<_> = code.split_whitespace().map(|word| word.trim_matches(['"', '`'])).collect();
        match (&block, words.as_slice()) {
            (_, []) | (None, [_, "(", ")"]) => {}
            (None, &[directive, "("]) => block = Some((number, directive.to_owned())),
            (Some(_), [")"]) => block = None,
            _ => {
                words.splice(..0, block.as_ref().map(|(_, directive)| directive.as_str()));
                let problem = || Unreadable::new(number, "it is no directive of Go's");
                match add(&words, &mut settings) {
                    true => each(number, &words),
                    false if is_later_directive(words[0]) => _ = unknown.get_or_insert_with(problem),
                    false => return Err(problem()),
                }
            }
        }
    }
    let has_identity = settings.iter().any(|(key, _)| matches!(key.as_str(), "module" | "use"));
    match (block, unknown) {
        (Some((line, _)), _) => Err(Unreadable::new(line, "the block is not closed")),
        (None, Some(problem)) if !has_identity => Err(problem),
        _ => Ok(settings),
    }
}

/// Whether a word could be one that a later release of Go has added.
fn is_later_directive(word: &str) -> bool {
    word.bytes().all(|letter| letter.is_ascii_lowercase()) && !matches!(word, "module" | "require" | "replace" | "use")
}

/// Says whether the words are a directive.
fn add(words: &[&str], settings: &mut Settings) -> bool {
    let mut set = |key: &str, value: &str| settings.push((key.into(), value.into()));
    match *words {
        ["module", path] => ["module", PROVIDES].into_iter().for_each(|key| set(key, path)),
        ["use", folder] => set("use", folder),
        ["require", module, _] if module.starts_with(char::is_alphanumeric) => set(REQUIRES, module),
        ["replace", module, .., "=>", folder] if folder.starts_with('.') => {
            set("replace", &format!("{module} {folder}"))
        }
        ["replace", ..] => return words.contains(&"=>"),
        ["go" | "toolchain" | "godebug" | "exclude" | "retract" | "tool" | "ignore", _, ..] => {}
        _ => return false,
    }
    true
}
