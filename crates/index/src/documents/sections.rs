//! The outline of a file that has no grammar: headings of documents, tables and top keys of settings.

use rustc_hash::FxHashMap;
use snapdex_model::{Name, Span, Symbol, SymbolKey, SymbolKind, Visibility, qualify};

/// A file with more headings than this is data, and its outline would help nobody.
const MAX_SECTIONS: usize = 2_000;
const MAX_TITLE_BYTES: usize = 160;

struct Heading<'a> {
    /// A slice of the file's text.
    title: &'a str,
    level: usize,
    /// The position of its line.
    line: usize,
}

/// The sections of the file at `path`, as symbols. A format that is not known has none.
pub fn sections(path: &str, text: &str) -> Vec<Symbol> {
    let extension = path.rsplit(['.', '/']).next().unwrap_or_default().to_ascii_lowercase();
    let find: for<'a> fn(&[&'a str]) -> Vec<Heading<'a>> = match extension.as_str() {
        "md" | "markdown" | "mdx" => |lines| marked_headings(lines, '#'),
        "adoc" | "asciidoc" => |lines| marked_headings(lines, '='),
        "rst" | "rest" | "txt" | "readme" => underlined_headings,
        "html" | "htm" | "xhtml" => tagged_headings,
        "toml" | "ini" | "cfg" | "conf" | "editorconfig" | "service" => tables,
        "yaml" | "yml" => yaml_keys,
        "json" | "jsonc" | "json5" => json_keys,
        _ => return Vec::new(),
    };
    let lines: Vec<&str> = text.lines().collect();
    let mut headings = find(&lines);
    headings.retain(|heading| (1..=MAX_TITLE_BYTES).contains(&heading.title.len()));
    if headings.len() > MAX_SECTIONS { Vec::new() } else { outline(text, &lines, &headings) }
}

/// Markdown and AsciiDoc: `## Title`, or a title over `===` or `---`, outside fenced blocks and front matter.
fn marked_headings<'a>(lines: &[&'a str], mark: char) -> Vec<Heading<'a>> {
    let mut headings = Vec::new();
    let mut fence = None;
    for (line, text) in lines.iter().enumerate() {
        let fences: &[&str] = if mark == '=' { &["```", "----", "...."] } else { &["```", "~~~"] };
        let opened = fences.iter().copied().find(|fence| text.trim_start().starts_with(fence));
        if let Some(open) = fence {
            fence = (!text.trim_start().starts_with(open)).then_some(open);
        } else if opened.is_some() || line == 0 && *text == "---" {
            fence = opened.or(Some("---"));
        } else if let Some(title) = text.trim_start_matches(mark).strip_prefix(' ').filter(|_| text.starts_with(mark)) {
            let level = text.len() - title.len() - 1;
            headings.push(Heading { title: title.trim_end().trim_end_matches(" #").trim(), level, line });
        } else if let Some(rule @ (b'=' | b'-')) = underline(lines, line).filter(|_| mark == '#') {
            headings.push(Heading { title: text.trim(), level: if rule == b'=' { 1 } else { 2 }, line });
        }
    }
    headings
}

/// HTML: `<h1>` to `<h6>`, named by the first text after the tag on its line.
fn tagged_headings<'a>(lines: &[&'a str]) -> Vec<Heading<'a>> {
    let heading = |(line, text): (usize, &&'a str)| {
        let tag = text.split("<h").skip(1).find(|tag| tag.starts_with(['1', '2', '3', '4', '5', '6']))?;
        let mut texts = tag.split('>').skip(1).filter_map(|after| after.split('<').next()).map(str::trim);
        // What a template fills in is no title.
        let title = texts.find(|title| !title.is_empty()).filter(|title| !title.contains('{'))?;
        Some(Heading { title, level: tag.as_bytes()[0].into(), line })
    };
    lines.iter().enumerate().filter_map(heading).collect()
}

/// reStructuredText: each style of rule makes a level, in order of first use.
fn underlined_headings<'a>(lines: &[&'a str]) -> Vec<Heading<'a>> {
    let mut styles = Vec::new();
    let heading = |(line, text): (usize, &&'a str)| {
        let style = (underline(lines, line)?, line.checked_sub(1).and_then(|above| rule(lines[above])));
        if !styles.contains(&style) {
            styles.push(style);
        }
        Some(Heading { title: text.trim(), level: styles.iter().position(|known| *known == style)?, line })
    };
    lines.iter().enumerate().filter_map(heading).collect()
}

/// The character of the rule under a line that stands alone as a title.
fn underline(lines: &[&str], line: usize) -> Option<u8> {
    let character = rule(lines.get(line + 1)?)?;
    let stands_alone = line == 0 || lines[line - 1].trim().is_empty() || rule(lines[line - 1]).is_some();
    (stands_alone && lines[line].chars().any(char::is_alphanumeric)).then_some(character)
}

fn rule(line: &str) -> Option<u8> {
    let line = line.trim_end().as_bytes();
    let first = *line.first()?;
    (line.len() >= 3 && b"=-~^\"'*+#".contains(&first) && line.iter().all(|&byte| byte == first)).then_some(first)
}

fn tables<'a>(lines: &[&'a str]) -> Vec<Heading<'a>> {
    let heading = |(line, text): (usize, &&'a str)| {
        let (title, after) = text.strip_prefix('[')?.trim_start_matches('[').split_once(']')?;
        let after = after.trim_start_matches(']').trim();
        (after.is_empty() || after.starts_with(['#', ';'])).then_some(Heading { title: title.trim(), level: 0, line })
    };
    lines.iter().enumerate().filter_map(heading).collect()
}

fn yaml_keys<'a>(lines: &[&'a str]) -> Vec<Heading<'a>> {
    let heading = |(line, text): (usize, &&'a str)| {
        let (key, value) = text.split_once(':').filter(|_| !text.starts_with([' ', '\t', '#', '-', '{', '[']))?;
        let title = key.trim_matches(['"', '\'', ' ']);
        (value.is_empty() || value.starts_with(' ')).then_some(Heading { title, level: 0, line })
    };
    lines.iter().enumerate().filter_map(heading).collect()
}

/// The keys of an object that is laid out over lines: those indented like its first.
fn json_keys<'a>(lines: &[&'a str]) -> Vec<Heading<'a>> {
    if !lines.iter().find(|line| line.starts_with(['{', '['])).is_some_and(|line| line.starts_with('{')) {
        return Vec::new();
    }
    let mut top = None;
    let heading = |(line, text): (usize, &&'a str)| {
        let (title, after) = text.trim_start().strip_prefix('"')?.split_once('"')?;
        let indent = text.len() - text.trim_start().len();
        (after.trim_start().starts_with(':') && *top.get_or_insert(indent) == indent).then_some(Heading {
            title,
            level: 0,
            line,
        })
    };
    lines.iter().enumerate().filter_map(heading).collect()
}

/// A section runs to the next heading that is not deeper, less the blank lines and rules before that.
fn outline(text: &str, lines: &[&str], headings: &[Heading]) -> Vec<Symbol> {
    let offset = |slice: &str| slice.as_ptr().addr() - text.as_ptr().addr();
    let mut symbols: Vec<Symbol> = Vec::with_capacity(headings.len());
    let mut namesakes: FxHashMap<String, usize> = FxHashMap::default();
    for (position, heading) in headings.iter().enumerate() {
        let next = headings[position + 1..].iter().find(|next| next.level <= heading.level);
        let has_text = |&line: &usize| !lines[line].trim().is_empty() && rule(lines[line]).is_none();
        let last = (heading.line..next.map_or(lines.len(), |next| next.line)).rfind(has_text).unwrap_or(heading.line);
        let parent = headings[..position].iter().rposition(|above| above.level < heading.level);
        let container = parent.map_or_else(Name::default, |parent| symbols[parent].name.clone());
        let name = Name::from(heading.title.replace('`', ""));
        let qualified = qualify(&container, &name);
        let ordinal = *namesakes.entry(qualified.clone()).and_modify(|count| *count += 1).or_default();
        let start = offset(lines[heading.line]);
        symbols.push(Symbol {
            local_key: SymbolKey::local(&qualified, &if ordinal == 0 { String::new() } else { format!("#{ordinal}") }),
            name,
            container,
            kind: SymbolKind::Section,
            visibility: Visibility::Public,
            is_test: false,
            is_declaration: false,
            is_decorated: false,
            parent: parent.map(|parent| parent as u32),
            span: Span::from(start..offset(lines[last]) + lines[last].len()),
            name_offset: offset(heading.title) as u32,
            signature: Span::from(start..start + lines[heading.line].len()),
            doc: Span::default(),
            line: heading.line as u32 + 1,
            start_line: heading.line as u32 + 1,
            end_line: last as u32 + 1,
            complexity: 0,
        });
    }
    symbols
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(path: &str, text: &str, expected: &[&str]) {
        let describe = |symbol: &Symbol| format!("{} {}-{}", symbol.qualified_name(), symbol.line, symbol.end_line);
        assert_eq!(sections(path, text).iter().map(describe).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn headings_nest_and_fenced_code_has_none() {
        let text = "---\ntitle: x\n---\n# Guide\n```sh\n# comment\n```\n\nSet up\n------\nrun\n\n# `End`\n";
        check("a.md", text, &["Guide 4-11", "Guide.Set up 9-11", "End 13-13"]);
        check("a.html", "<h1 id=a><a>Shop</a></h1>\n<h2>Cart</h2>\n<h2>{{ x }}</h2>", &["Shop 1-3", "Shop.Cart 2-3"]);
        check("a.adoc", "= Guide\n----\n== no\n----\n== Use\ntext", &["Guide 1-6", "Guide.Use 5-6"]);
    }

    #[test]
    fn rules_take_their_levels_in_order_of_use() {
        let text = "=====\nGuide\n=====\n\nOne\n===\n\nDeep\n~~~~\nx\n\nTwo\n===\ny\n";
        check("docs/a.txt", text, &["Guide 2-14", "Guide.One 5-10", "One.Deep 8-10", "Guide.Two 12-14"]);
    }

    #[test]
    fn settings_split_at_tables_and_top_keys() {
        check("a.toml", "x = [\n[1, 2],\n]\n[tool.a] # why\ny = 1\n[[bin]]\n", &["tool.a 4-5", "bin 6-6"]);
        check("a.yml", "# c: d\non: push\njobs:\n  test:\n    - a: b\n", &["on 2-2", "jobs 3-5"]);
        check("a.json", "{\n  \"a\": {\n    \"b\": 1\n  },\n  \"c\": 2\n}", &["a 2-4", "c 5-6"]);
        check("a.csv", "# a\n[b]\n", &[]);
    }

    #[test]
    fn repeated_titles_get_distinct_keys() {
        let found = sections("a.toml", "[[bin]]\n[[bin]]\n");
        assert_ne!(found[0].local_key, found[1].local_key);
    }
}
