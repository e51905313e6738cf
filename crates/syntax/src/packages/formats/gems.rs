//! Bundler's files and gemspecs. Those are programs, so only what is written out in them is seen.

use super::reading::{Read, strings, without_comments};
use crate::packages::{Locked, Manifest, Need, Requirement};

/// A `Gemfile` or a gemspec.
pub(super) fn manifest(text: &str) -> Read {
    let code = without_comments("ruby", text);
    let is_for_development =
        |text: &str| crate::pattern!(r#"[:"'_](?:development|test)"#).is_match(text) && !text.contains("production");
    let (mut requires, mut blocks) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(code.lines().map(str::trim)) {
        if let Some(found) =
            crate::pattern!(r#"^(gem|\w+\.add_\w*dependency)[\s(]+(?:["']|%q<)([\w.-]+)["'>](.*)"#).captures(line)
        {
            let (options, is_version) = (&found[3], |it: &&str| crate::pattern!(r"^[\s<>=~!]*\d").is_match(it));
            let positional = options.split(':').next().unwrap_or_default();
            let version = Vec::from_iter(strings(positional).map(|(_, it)| it).filter(is_version)).join(", ");
            let is_tool = blocks.contains(&true) || is_for_development(&found[1]) || is_for_development(options);
            let folder = crate::pattern!(r#"\bpath(?::|\s*=>)\s*["']([^"']+)"#).captures(options);
            let required =
                Requirement::new(&found[2], &version, if is_tool { Need::Development } else { Need::Runtime }, number);
            requires.push(required.in_folder(folder.as_ref().map(|found| &found[1])));
        } else if line == "end" {
            blocks.pop();
        } else if crate::pattern!(r"^(?:if|unless|case|begin|def)\b|\bdo\s*(?:\|.*\|)?$").is_match(line) {
            blocks.push(line.starts_with("group") && is_for_development(line));
        }
    }
    let name = crate::pattern!(r#"\w\.name\s*=\s*["']([\w.-]+)"#).captures(&code);
    Ok(Manifest::project(name.as_ref().map(|found| &found[1]), requires))
}

/// A version is followed by its platform, if it has one.
pub(super) fn lock(text: &str) -> Read {
    let entries = crate::pattern!(r"(?m)^    ([\w.-]+) \(([^-)]+)").captures_iter(text);
    Ok(Manifest::lock(entries.map(|found| Locked::new(&found[1], &found[2]))))
}
