//! Divides a file into the passages that search ranks.

mod sections;

use snapdex_model::{FileTraits, Span, Symbol, SymbolKind};
use snapdex_snapshot::text::{DocumentBuilder, Field, FileDocuments, Passage, Role};

pub use sections::sections;

/// Longer text is cut, so that a match in it is not drowned and a query has little to read.
const MAX_PASSAGE_BYTES: usize = 6 << 10;

/// Catalogues of translations repeat each message of the code once for every language. That would crowd the code
/// out and make its words look common, so they are left to exact search.
const CATALOGUES: [&str; 4] = [".po", ".pot", ".xlf", ".xliff"];

/// A file with more constants than this is a table, such as a chip's registers. Their words would be most of the index
/// and answer no question, so they are found by name and by exact search alone.
const MAX_RANKED_CONSTANTS: usize = 2000;

/// A longer file with no symbol or section is data that a program wrote. It too is left to exact search.
const MAX_RANKED_PLAIN_BYTES: usize = 2 << 20;

/// The text index's documents for one file.
pub fn documents(path: &str, text: &str, symbols: &[Symbol], traits: FileTraits) -> FileDocuments {
    let is_dump = symbols.is_empty() && text.len() > MAX_RANKED_PLAIN_BYTES;
    if is_dump || CATALOGUES.iter().any(|extension| path.ends_with(extension)) {
        return FileDocuments::default();
    }
    let is_code = symbols.iter().any(|symbol| symbol.kind != SymbolKind::Section);
    let role = |symbol: Option<&Symbol>| match () {
        _ if traits.is_generated || traits.is_vendored => Role::Derived,
        _ if traits.is_test || symbol.is_some_and(|symbol| symbol.is_test) => Role::Test,
        _ if is_code => Role::Code,
        _ => Role::Prose,
    };
    let members = members(symbols);
    let place = folder_and_stem(path);
    let is_table = symbols.iter().filter(|symbol| is_constant(symbol)).count() > MAX_RANKED_CONSTANTS;
    FileDocuments::build(|builder| {
        let owners = std::iter::once(None).chain((0..).zip(symbols).map(Some));
        for (owner, members) in owners.zip(&members) {
            let (position, symbol) = owner.unzip();
            let own = own_text(text, symbol, members);
            if symbol.is_some_and(is_bare_route) {
                continue;
            }
            if is_table && symbol.is_some_and(is_constant) {
                builder.finish(Passage { symbol: position, pieces: own, role: role(symbol) });
                continue;
            }
            // A constant's own name is found in the table of names. What it is set to is a use of others.
            let name_end = symbol
                .filter(|symbol| is_constant(symbol))
                .map_or(0, |symbol| symbol.name_offset + symbol.name.len() as u32);
            let name_end = text.ceil_char_boundary(name_end as usize) as u32;
            for (number, pieces) in cut(text, own).into_iter().enumerate() {
                for piece in &pieces {
                    let middle = name_end.clamp(piece.start, piece.end);
                    builder.add_in_parts(Field::Text, Span { end: middle, ..*piece }.of(text), 1);
                    builder.add(Field::Text, Span { start: middle, ..*piece }.of(text), 1);
                }
                if let Some(symbol) = symbol {
                    add_heading(builder, text, symbol, members, number == 0);
                }
                // There can be millions of these, and their names say it all.
                if symbol.is_none_or(|symbol| !is_constant(symbol)) {
                    builder.add(Field::Text, place, 2);
                }
                builder.finish(Passage { symbol: position, pieces, role: role(symbol) });
            }
        }
    })
}

/// The text of a route whose handler is elsewhere stays with what holds it, such as the function that it decorates.
fn is_bare_route(symbol: &Symbol) -> bool {
    symbol.kind == SymbolKind::Route && symbol.is_declaration
}

fn is_constant(symbol: &Symbol) -> bool {
    symbol.kind.is_value() || symbol.kind == SymbolKind::Macro
}

fn add_heading(builder: &mut DocumentBuilder, text: &str, symbol: &Symbol, members: &[&Symbol], is_first: bool) {
    builder.add_in_parts(Field::Name, &symbol.name, 1);
    if is_constant(symbol) {
        builder.add_in_parts(Field::Text, &symbol.name, 1);
    } else {
        builder.add(Field::Text, &symbol.name, 1);
    }
    builder.add(Field::Text, &symbol.container, 2);
    if is_first {
        builder.add(Field::Text, symbol.doc.of(text), 1);
        members
            .iter()
            .filter(|member| !member.kind.is_value())
            .for_each(|member| builder.add(Field::Text, &member.name, 1));
    }
}

/// The symbols at the top level, then those directly inside each symbol.
fn members(symbols: &[Symbol]) -> Vec<Vec<&Symbol>> {
    let mut members = vec![Vec::new(); symbols.len() + 1];
    for symbol in symbols.iter().filter(|symbol| !is_bare_route(symbol)) {
        if let Some(list) = members.get_mut(symbol.parent.map_or(0, |parent| parent as usize + 1)) {
            list.push(symbol);
        }
    }
    members
}

/// The definition with the doc comment above it.
fn extent(symbol: &Symbol) -> Span {
    let start = if symbol.doc.is_empty() { symbol.span.start } else { symbol.span.start.min(symbol.doc.start) };
    Span { start, end: symbol.span.end }
}

/// The text of a symbol or of the file, less that of the members that stand apart from it.
fn own_text(text: &str, owner: Option<&Symbol>, members: &[&Symbol]) -> Vec<Span> {
    let whole = owner.map_or(Span::from(0..text.len()), extent);
    let apart = members.iter().filter(|member| owner.is_none_or(|owner| !is_part_of(member, owner)));
    let gaps = apart.map(|member| extent(member));
    let mut pieces = Vec::new();
    let mut start = whole.start;
    for gap in gaps.chain([Span { start: whole.end, end: whole.end }]) {
        let piece = Span { start, end: gap.start.min(whole.end) };
        if piece.of(text).chars().any(char::is_alphanumeric) {
            pieces.push(piece);
        }
        start = start.max(gap.end);
    }
    pieces
}

/// Fields and variants say what their type is, and a short function does what its local functions do.
fn is_part_of(member: &Symbol, owner: &Symbol) -> bool {
    if member.kind.is_value() {
        owner.kind.is_type() || owner.kind.is_callable()
    } else {
        owner.kind.is_callable()
            && !owner.is_test
            && member.kind != SymbolKind::Route
            && owner.span.range().len() <= MAX_PASSAGE_BYTES
    }
}

/// Groups the pieces into passages of about equal size, cutting at line ends where there are any.
fn cut(text: &str, pieces: Vec<Span>) -> Vec<Vec<Span>> {
    let total: usize = pieces.iter().map(|piece| piece.range().len()).sum();
    let share = total / total.div_ceil(MAX_PASSAGE_BYTES).max(1) + 1;
    let (mut passages, mut current, mut size) = (Vec::new(), Vec::new(), 0);
    for piece in pieces {
        let mut rest = piece.range();
        while !rest.is_empty() {
            let end = break_after(text, rest.start + (share - size)).min(rest.end);
            current.push(Span::from(rest.start..end));
            size += end - rest.start;
            rest.start = end;
            if size >= share {
                passages.push(std::mem::take(&mut current));
                size = 0;
            }
        }
    }
    passages.extend(Some(current).filter(|pieces| !pieces.is_empty()));
    passages
}

fn break_after(text: &str, offset: usize) -> usize {
    let near = || text.as_bytes().iter().skip(offset).take(1 << 10);
    let distance = near().position(|&byte| byte == b'\n').or_else(|| near().position(|byte| b" ,;".contains(byte)));
    text.ceil_char_boundary(offset + distance.map_or(0, |distance| distance + 1))
}

/// The `middleware/csrf` of `django/middleware/csrf.py`.
fn folder_and_stem(path: &str) -> &str {
    let tail = path.rmatch_indices('/').nth(1).map_or(path, |(slash, _)| &path[slash + 1..]);
    tail.rsplit_once('.').filter(|(stem, _)| !stem.is_empty() && !stem.ends_with('/')).map_or(tail, |(stem, _)| stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passages(path: &str, text: &str) -> Vec<(Option<u32>, String)> {
        let file = documents(path, text, &sections(path, text), FileTraits::default());
        let joined = |passage: &Passage| passage.pieces.iter().map(|piece| piece.of(text)).collect();
        file.passages().map(|passage| (passage.symbol, joined(passage))).collect()
    }

    #[test]
    fn text_belongs_to_the_innermost_symbol_or_to_the_file() {
        let expected = [(None, "intro\n"), (Some(0), "# A\none\n"), (Some(1), "## B\ntwo")];
        assert_eq!(
            passages("a.md", "intro\n# A\none\n## B\ntwo\n"),
            expected.map(|(symbol, text)| (symbol, text.into()))
        );
    }

    #[test]
    fn long_text_is_cut_and_nothing_is_lost() {
        for text in ["a line of text\n".repeat(2_000), "语".repeat(20_000)] {
            let found = passages("a.dat", &text);
            assert!(found.iter().all(|(_, passage)| passage.len() <= MAX_PASSAGE_BYTES + 1024));
            assert_eq!(found.into_iter().map(|(_, passage)| passage).collect::<String>(), text);
        }
    }
}
