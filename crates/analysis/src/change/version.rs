//! One version of a file, reduced to what a change to it can mean.

use std::collections::BTreeSet;

use snapdex_model::facts::Family;
use snapdex_model::{ParseStatus, ReferenceKind, Span, Symbol, SymbolKind};
use snapdex_syntax::{Extraction, Extractor, Limits, detect};

use crate::text::is_in_name;

/// Comments that a compiler or the system acts on.
const DIRECTIVES: &[&str] = &["#!", "//go:", "// +build", "//export ", "/// <reference"];

pub(super) struct Version<'a> {
    pub text: &'a str,
    pub facts: Extraction,
    /// The text with blanks for comments, and with stand-ins for the blanks in strings.
    code: Vec<u8>,
    /// The top-level symbols, and then the children of each symbol.
    children: Vec<Vec<usize>>,
}

/// The facts of a text, as indexing it would give them.
pub(super) fn parse(extractor: &mut Extractor, path: &str, text: &str) -> Extraction {
    let extract = |language| extractor.extract(language, text, &Limits::default());
    detect(path, text).map_or_else(|| Extraction::empty(ParseStatus::Text), extract)
}

impl<'a> Version<'a> {
    pub fn new(extractor: &mut Extractor, path: &str, text: &'a str) -> Self {
        let facts = parse(extractor, path, text);
        let mut code = text.as_bytes().to_vec();
        let mut overwrite = |span: &Span, with: fn(u8) -> u8| {
            code.get_mut(span.range()).into_iter().flatten().for_each(|byte| *byte = with(*byte));
        };
        for string in &facts.strings {
            overwrite(string, |byte| if byte.is_ascii_whitespace() { byte | 0xc0 } else { byte });
        }
        let is_directive = |comment: &&Span| DIRECTIVES.iter().any(|start| comment.of(text).starts_with(start));
        let is_string = |doc: &&Span| facts.strings.binary_search_by_key(&doc.start, |string| string.start).is_ok();
        let docstrings = facts.symbols.iter().map(|symbol| &symbol.doc).filter(is_string);
        for comment in facts.comments.iter().filter(|comment| !is_directive(comment)).chain(docstrings) {
            overwrite(comment, |byte| if byte == b'\n' { byte } else { b' ' });
        }
        let start = code.len() - code.trim_ascii_start().len();
        if let Some(first) = facts.strings.first().filter(|first| first.start as usize == start)
            && facts.outline.family == Family::Python
        {
            code.get_mut(first.range()).unwrap_or_default().fill(b' ');
        }
        let mut children = vec![Vec::new(); facts.symbols.len() + 1];
        for (position, symbol) in facts.symbols.iter().enumerate() {
            children[symbol.parent.map_or(0, |parent| parent as usize + 1)].push(position);
        }
        Self { text, facts, code, children }
    }

    /// Whether it has a grammar, and is no document or settings file.
    pub fn is_code(&self) -> bool {
        let has_sections = self.facts.symbols.iter().any(|symbol| symbol.kind == SymbolKind::Section);
        matches!(self.facts.status, ParseStatus::Parsed | ParseStatus::Partial) && !has_sections
    }

    /// What is compared on its own within a symbol, or the file. All that a function or a value holds is part of it.
    pub fn parts(&self, of: Option<usize>) -> &[usize] {
        let is_whole =
            |symbol: &Symbol| (symbol.kind.is_callable() || symbol.kind.is_value()) && !symbol.name.contains(' ');
        match of {
            Some(position) if is_whole(&self.facts.symbols[position]) => &[],
            _ => &self.children[of.map_or(0, |position| position + 1)],
        }
    }

    /// All the code, without comments or spacing.
    pub fn whole_code(&self) -> Vec<u8> {
        self.tidy(&self.code)
    }

    /// The code of a symbol without that of its parts.
    pub fn own_code(&self, position: usize) -> Vec<u8> {
        self.tidy(&self.without_parts(Some(position)))
    }

    /// A header without comments, spacing, trailing commas or a value.
    pub fn header(&self, symbol: &Symbol) -> String {
        let code = String::from_utf8_lossy(self.code.get(symbol.signature.range()).unwrap_or_default());
        let code = if symbol.kind.is_value() { code.split('=').next().unwrap_or_default() } else { &code };
        code.split_whitespace().collect::<String>().replace(",)", ")").trim_end_matches(',').to_owned()
    }

    /// The code outside symbols and imports, and the words of the imports.
    pub fn top_level(&self) -> (Vec<u8>, BTreeSet<&'a str>) {
        let sites = self.facts.body.sites.iter().filter(|site| site.kind == ReferenceKind::Import);
        let imports = self.facts.body.imports.iter().map(|import| import.line);
        let import_lines: BTreeSet<u32> = sites.map(|site| site.line).chain(imports).collect();
        let (outside, mut rest, mut words) = (self.without_parts(None), Vec::new(), BTreeSet::new());
        let mut start = 0;
        for (number, line) in (1..).zip(self.text.split_inclusive('\n')) {
            let code = &outside[start..start + line.len()];
            start += line.len();
            let opens_import = [&b"import"[..], b"from ", b"use "].iter().any(|word| code.starts_with(word));
            if import_lines.contains(&number) || opens_import {
                words.extend(line.split(|character| !is_in_name(character)));
            } else if code.iter().any(|byte| !b" \t\n(){};,".contains(byte)) {
                rest.extend(code);
            }
        }
        (self.tidy(&rest), words)
    }

    /// Whether an import or another definition gives a symbol's name a meaning. An overload does not.
    pub fn binds(&self, symbol: &Symbol) -> bool {
        let (name, has_overloads) =
            (symbol.name.as_str(), matches!(self.facts.outline.family, Family::Java | Family::C));
        let is_namesake =
            |other: &Symbol| other.name == name && other.container == symbol.container && other.kind == symbol.kind;
        if !(has_overloads && symbol.kind.is_callable()) && self.facts.symbols.iter().any(is_namesake) {
            return true;
        }
        let mut sites = self.facts.body.sites.iter().filter(|site| site.kind == ReferenceKind::Import);
        symbol.container.is_empty()
            && sites.any(|site| Span { start: site.offset, end: site.offset + name.len() as u32 }.of(self.text) == name)
    }

    /// The code of a symbol or the file, with blanks for its parts and for the separator after each.
    fn without_parts(&self, of: Option<usize>) -> Vec<u8> {
        let whole = of.map_or(0..self.code.len(), |position| self.facts.symbols[position].span.range());
        let mut code = self.code.get(whole.clone()).unwrap_or_default().to_vec();
        for &part in self.parts(of) {
            let Span { start, end } = self.facts.symbols[part].span;
            let end = end as usize + usize::from(matches!(self.code.get(end as usize), Some(b',' | b';')));
            let within = (start as usize).saturating_sub(whole.start)..end.min(whole.end).saturating_sub(whole.start);
            code.get_mut(within).unwrap_or_default().fill(b' ');
        }
        code
    }

    fn tidy(&self, code: &[u8]) -> Vec<u8> {
        let minds_indentation = matches!(self.facts.outline.family, Family::Python | Family::None);
        let mut tidy = Vec::with_capacity(code.len());
        for line in code.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
            tidy.extend(line.iter().take_while(|byte| minds_indentation && byte.is_ascii_whitespace()));
            for word in line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
                tidy.extend(word.iter().chain(b" "));
            }
            tidy.push(b'\n');
        }
        tidy
    }
}
