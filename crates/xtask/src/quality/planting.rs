//! Adds definitions that nothing uses to a copy of an application, beside code that it ran.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::thing::Thing;
use crate::workspace;

/// Of each sort, in each application.
const COUNT: usize = 10;

#[derive(Deserialize)]
pub(super) struct Symbol {
    path: String,
    line: usize,
    end_line: usize,
    kind: String,
    language: Option<String>,
}

#[derive(Default)]
pub(super) struct Planted {
    pub functions: Vec<Thing>,
    pub methods: Vec<Thing>,
}

/// In each of some files with a method that ran: a private method after that one, and a function at the end.
pub(super) fn plant(root: &Path, symbols: &[Symbol], ran: &[Thing]) -> Result<Planted> {
    let has_run = |symbol: &Symbol| ran.iter().any(|it| it.line == Some(symbol.line) && it.path == symbol.path);
    let methods = symbols.iter().filter(|symbol| symbol.kind == "method" && has_run(symbol));
    let one_per_file: BTreeMap<_, _> = methods.map(|method| (&method.path, method)).collect();
    let (mut random, mut planted) = (fastrand::Rng::with_seed(1), Planted::default());
    for host in random.choose_multiple(one_per_file.into_values(), COUNT) {
        let [method, function] = [(); 2].map(|()| (0..12).map(|_| random.lowercase()).collect::<String>());
        let (method_text, function_text) = match host.language.as_deref().unwrap_or_default() {
            "python" => (format!("def _{method}(self): return 1"), format!("def {function}(): return 1")),
            "ruby" => (format!("private def {method}; 1; end"), format!("def {function}; 1; end")),
            other => bail!("nothing can be planted in {other}: give its forms here"),
        };
        let file = root.join(&host.path);
        let mut lines: Vec<_> = workspace::read(&file)?.lines().map(str::to_owned).collect();
        let indent: String = lines[host.line - 1].chars().take_while(|it| it.is_whitespace()).collect();
        lines.insert(host.end_line, indent + &method_text);
        lines.push(function_text);
        fs::write(&file, lines.join("\n") + "\n").with_context(|| format!("cannot write {}", file.display()))?;
        planted.methods.push(Thing { path: host.path.clone(), line: Some(host.end_line + 1), name: method });
        planted.functions.push(Thing { path: host.path.clone(), line: Some(lines.len()), name: function });
    }
    Ok(planted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_planted_stands_at_its_line() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("cart.py");
        fs::write(&file, "class Cart:\n    def total(self):\n        return 0\nCart().total()").unwrap();
        let (path, kind, language) = ("cart.py".to_owned(), "method".to_owned(), Some("python".to_owned()));
        let ran = [Thing { path: path.clone(), line: Some(2), name: "Cart.total".into() }];

        let planted = plant(root.path(), &[Symbol { path, line: 2, end_line: 3, kind, language }], &ran).unwrap();

        let text = fs::read_to_string(file).unwrap();
        let line_of = |thing: &Thing| text.lines().nth(thing.line.unwrap() - 1).unwrap().replace(&thing.name, "NAME");
        assert_eq!(line_of(&planted.methods[0]), "    def _NAME(self): return 1");
        assert_eq!(line_of(&planted.functions[0]), "def NAME(): return 1");
    }
}
