//! `go.mod` and `go.work`.

use snapdex_model::Name;

/// Gives the `module`'s path, a `use` for each folder of a workspace, and for each module that is replaced by a
/// folder a `replace`: the module's path, a space and the folder.
pub(super) fn read(text: &str) -> Vec<(Name, Name)> {
    let mut settings = Vec::new();
    let mut block = None;
    for line in text.lines() {
        let code = line.split_once("//").map_or(line, |(code, _)| code);
        let mut words: Vec<_> = code.split_whitespace().map(|word| word.trim_matches(['"', '`'])).collect();
        match (block, words.as_slice()) {
            (None, &[directive, "("]) => block = Some(directive),
            (Some(_), [")"]) => block = None,
            _ => {
                words.splice(..0, block);
                settings.extend(setting(&words));
            }
        }
    }
    settings
}

fn setting(words: &[&str]) -> Option<(Name, Name)> {
    match *words {
        [directive @ ("module" | "use"), path] => Some((directive.into(), path.into())),
        ["replace", module, .., "=>", folder] if folder.starts_with('.') => {
            Some(("replace".into(), format!("{module} {folder}").into()))
        }
        _ => None,
    }
}
