//! The ways to write a symbol, or some lines of a file.

use std::ops::RangeInclusive;

/// `name`, `Type.name`, `Type::name`, `path:name` or `path:line`, taken apart.
#[derive(Debug, PartialEq)]
pub enum Written<'a> {
    /// By a line that it covers.
    Line {
        /// The file, as written.
        path: &'a str,
        /// From 1.
        line: u32,
    },
    /// By its name.
    Name(Qualified<'a>),
}

/// A name with what narrows it down.
#[derive(Debug, PartialEq)]
pub struct Qualified<'a> {
    /// The file or folder before the colon.
    pub path: Option<&'a str>,
    /// All that follows the path, for the names that hold separators themselves, such as a heading.
    pub whole: &'a str,
    /// The types and modules before the name.
    pub qualifiers: Vec<&'a str>,
    /// The last part.
    pub name: &'a str,
}

impl<'a> Written<'a> {
    /// Any text is read as one of the two.
    pub fn parse(text: &'a str) -> Self {
        let text = text.trim().trim_matches('`');
        let (path, whole) = split_at_path(text).map_or((None, text), |(path, rest)| (Some(path), rest));
        // Compilers add a column, which says nothing more about the symbol.
        if let (Some(path), Some(Ok(line))) = (path, whole.split(':').next().map(str::parse)) {
            return Self::Line { path, line };
        }
        let mut qualifiers: Vec<&str> = (whole.trim_end_matches("()").split(['.', ':']))
            .map(|part| part.trim_matches(['(', ')', '*']))
            .flat_map(|part| part.split_once('#').filter(|(owner, _)| !owner.is_empty()).map_or([part, ""], Into::into))
            .filter(|part| !part.is_empty())
            .collect();
        let name = qualifiers.pop().unwrap_or(whole);
        qualifiers.retain(|qualifier| !matches!(*qualifier, "crate" | "self" | "this" | "prototype"));
        Self::Name(Qualified { path, whole, qualifiers, name })
    }
}

/// The path and the lines of `path:10-40`. A range with no end runs to the end of its file.
pub fn line_range(text: &str) -> Option<(&str, RangeInclusive<u32>)> {
    let (path, lines) = text.trim().rsplit_once(':')?;
    let (first, last) = lines.split_once('-')?;
    let last = if last.is_empty() { u32::MAX } else { last.parse().ok()? };
    Some((path, first.parse().ok()?..=last))
}

/// A path ends at one colon, or at two if it looks like a path, as in a pytest id. A drive's colon is passed over.
fn split_at_path(text: &str) -> Option<(&str, &str)> {
    let (colon, _) = text.match_indices(':').find(|&(colon, _)| !text[colon + 1..].starts_with(['\\', '/']))?;
    let (path, rest) = (&text[..colon], &text[colon + 1..]);
    match rest.strip_prefix(':') {
        Some(rest) => path.contains(['/', '.']).then_some((path, rest)),
        None => Some((path, rest)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_is_understood() {
        for (text, expected) in [
            ("total", "None [] total"),
            ("Cart.total()", r#"None ["Cart"] total"#),
            ("crate::shop::Cart::total", r#"None ["shop", "Cart"] total"#),
            ("(*Cart).Total", r#"None ["Cart"] Total"#),
            ("Cart#total", r#"None ["Cart"] total"#),
            ("Cart.#total", r#"None ["Cart"] #total"#),
            ("a/b.rs:Cart::total", r#"Some("a/b.rs") ["Cart"] total"#),
            ("b.py::Cart::total", r#"Some("b.py") ["Cart"] total"#),
            ("a/b.py:12:5", "a/b.py at 12"),
            (r"C:\a\b.py:12", r"C:\a\b.py at 12"),
            ("::", "None [] ::"),
        ] {
            let parsed = match Written::parse(text) {
                Written::Line { path, line } => format!("{path} at {line}"),
                Written::Name(name) => format!("{:?} {:?} {}", name.path, name.qualifiers, name.name),
            };
            assert_eq!(parsed, expected);
        }
    }
}
