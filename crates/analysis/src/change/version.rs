//! One version of a file, reduced to what a change to it can mean.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use snapdex_frameworks::WithoutRoutes;
use snapdex_model::facts::{DefKind, Facts};
use snapdex_model::{ParseStatus, ReferenceKind, Span, Symbol, SymbolKind};
use snapdex_syntax::profile::{Namesakes, Part, Profile, Spacing};
use snapdex_syntax::source::{is_test_file, settle_tests};
use snapdex_syntax::{Extraction, Extractor, Limits, detect};

use crate::text::is_in_name;

/// Stands for what is compared elsewhere, and so takes no room. No text has this byte.
const LEFT_OUT: u8 = 0xff;

pub(super) struct Version<'a> {
    pub text: &'a str,
    pub facts: Extraction,
    profile: &'static Profile,
    /// The text with blanks for comments, and with stand-ins for the blanks in strings.
    code: Vec<u8>,
    /// The top-level symbols, and then the children of each symbol.
    children: Vec<Vec<usize>>,
}

/// The statements of a file that only import, and what they give it.
#[derive(PartialEq, Eq)]
pub(super) struct Imports<'a> {
    /// The words of each statement, and whether it runs as the file is loaded.
    statements: BTreeSet<(BTreeSet<&'a str>, bool)>,
    names: BTreeSet<String>,
}

/// The facts of a text, as indexing it would give them, but for its routes.
pub(super) fn parse(extractor: &mut Extractor, path: &str, text: &str) -> Extraction {
    let Some(language) = detect(path, text) else { return Extraction::empty(ParseStatus::Text) };
    let mut facts = extractor.extract_wired(language, text, &Limits::default(), Some(&WithoutRoutes(path)));
    if !is_test_file(path, text) {
        settle_tests(&mut facts.symbols, language.profile, text);
    }
    facts
}

fn is_template(facts: &Extraction) -> bool {
    facts.symbols.first().is_some_and(|first| first.kind == SymbolKind::Template)
}

impl Imports<'_> {
    /// Whether these are all of `old`, and perhaps more.
    pub fn cover(&self, old: &Self) -> bool {
        let is_kept = |(words, runs): &(BTreeSet<&str>, bool)| {
            self.statements.iter().any(|(new_words, still_runs)| runs == still_runs && words.is_subset(new_words))
        };
        old.names.is_subset(&self.names) && old.statements.difference(&self.statements).all(is_kept)
    }
}

impl<'a> Version<'a> {
    pub fn new(extractor: &mut Extractor, path: &str, text: &'a str) -> Self {
        let facts = parse(extractor, path, text);
        let profile = Profile::of(detect(path, text).map_or("", |language| language.name));
        let mut code = text.as_bytes().to_vec();
        let mut overwrite = |span: &Span, with: fn(u8) -> u8| {
            code.get_mut(span.range()).into_iter().flatten().for_each(|byte| *byte = with(*byte));
        };
        // A grammar may know a here document, for one, by another name than a string's.
        let lexed = profile.lexis.regions(text).filter_map(|(part, span)| (part == Part::String).then_some(span));
        for string in facts.strings.iter().copied().chain(lexed) {
            overwrite(&string, |byte| if byte.is_ascii_whitespace() { byte | 0xc0 } else { byte });
        }
        let is_directive = |comment: &&Span| profile.directives.iter().any(|start| comment.of(text).starts_with(start));
        let is_string = |doc: &&Span| facts.strings.binary_search_by_key(&doc.start, |string| string.start).is_ok();
        let docstrings = facts.symbols.iter().map(|symbol| &symbol.doc).filter(is_string);
        for comment in facts.comments.iter().filter(|comment| !is_directive(comment)).chain(docstrings) {
            overwrite(comment, |byte| if byte == b'\n' { byte } else { b' ' });
        }
        let start = code.len() - code.trim_ascii_start().len();
        if let Some(first) = facts.strings.first().filter(|first| first.start as usize == start)
            && profile.modules.has_docstrings
        {
            code.get_mut(first.range()).unwrap_or_default().fill(b' ');
        }
        let mut children = vec![Vec::new(); facts.symbols.len() + 1];
        // A change to a template's block is a change to the template.
        let is_block = |position: usize| is_template(&facts) && facts.symbols[position].kind == SymbolKind::Section;
        let parent = |&position: &usize| facts.symbols[position].parent.map(|parent| parent as usize);
        for position in (0..facts.symbols.len()).filter(|&position| !is_block(position)) {
            let owner = std::iter::successors(parent(&position), parent).find(|&outer| !is_block(outer));
            children[owner.map_or(0, |owner| owner + 1)].push(position);
        }
        Self { text, facts, profile, code, children }
    }

    /// Whether it has a grammar, and is no document or settings file.
    pub fn is_code(&self) -> bool {
        let has_sections = self.facts.symbols.iter().any(|symbol| symbol.kind == SymbolKind::Section);
        matches!(self.facts.status, ParseStatus::Parsed | ParseStatus::Partial)
            && (!has_sections || is_template(&self.facts))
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

    /// The decorators, attributes or annotations before a symbol's header, without comments or spacing.
    pub fn decorators(&self, symbol: &Symbol) -> Vec<Vec<u8>> {
        let code = self.code.get(symbol.span.start as usize..symbol.signature.start as usize).unwrap_or_default();
        let mut depth = 0_usize;
        let ends_one = |byte: &u8| {
            depth = (depth + usize::from(b"([{".contains(byte))).saturating_sub(b")]}".contains(byte).into());
            depth == 0 && byte.is_ascii_whitespace()
        };
        let written = code.split(ends_one).filter(|piece| piece.first().is_some_and(u8::is_ascii_punctuation));
        written.map(|piece| piece.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()).collect()
    }

    /// The code outside symbols and imports, and those imports.
    pub fn top_level(&self) -> (Vec<u8>, Imports<'a>) {
        let (mut outside, mut statements) = (self.without_parts(None), BTreeSet::new());
        let ends_word = |character| !is_in_name(character) && !"./-*".contains(character);
        let (mut line, mut counted) = (1, 0);
        for statement in &self.facts.imports.statements {
            let Some(code) = outside.get_mut(statement.range()).filter(|code| code.first() != Some(&LEFT_OUT)) else {
                continue;
            };
            let (text, mut start) = (statement.of(self.text), 0);
            let mut words = BTreeSet::new();
            for word in text.split_inclusive(ends_word) {
                // What is blank in the code is a comment.
                words.extend((code[start] != b' ').then(|| word.trim_end_matches(ends_word)));
                start += word.len();
            }
            code.fill(LEFT_OUT);
            line += Span { start: counted, end: statement.start }.of(self.text).matches('\n').count() as u32;
            counted = statement.start;
            let lines = line..=line + text.matches('\n').count() as u32;
            statements.insert((words, !self.facts.imports.deferred_lines.iter().any(|it| lines.contains(it))));
        }
        // Brackets alone are what is left of a group of definitions.
        let lines = outside.split_inclusive(|&byte| byte == b'\n');
        let rest = Vec::from_iter(
            lines.filter(|line| line.iter().any(|byte| *byte != LEFT_OUT && !b" \t\n(){};,".contains(byte))),
        )
        .concat();
        let bound = self.facts.outline.tables.defs.iter().filter(|def| def.kind == DefKind::Import);
        let facts = Facts::of(&self.facts.outline);
        (self.tidy(&rest), Imports { statements, names: bound.map(|def| facts.name(def.name).to_owned()).collect() })
    }

    /// Tells whether an import or another definition gives a symbol's name a meaning. An overload does not.
    pub fn binder(&self) -> impl Fn(&Symbol) -> bool {
        let has_overloads = self.profile.scoping.namesakes == Namesakes::Overloads;
        let defined = FxHashSet::from_iter(self.facts.symbols.iter().map(|it| (&*it.name, &*it.container, it.kind)));
        let imports = self.facts.body.sites.iter().filter(|site| site.kind == ReferenceKind::Import);
        let imported = Vec::from_iter(imports.filter_map(|site| self.text.get(site.offset as usize..)));
        move |symbol| {
            let is_overload = has_overloads && symbol.kind.is_callable();
            (!is_overload && defined.contains(&(&*symbol.name, &*symbol.container, symbol.kind)))
                || (symbol.container.is_empty() && imported.iter().any(|text| text.starts_with(&*symbol.name)))
        }
    }

    /// The code of a symbol or the file, less its parts and the separator after each.
    fn without_parts(&self, of: Option<usize>) -> Vec<u8> {
        let whole = of.map_or(0..self.code.len(), |position| self.facts.symbols[position].span.range());
        let mut code = self.code.get(whole.clone()).unwrap_or_default().to_vec();
        for &part in self.parts(of) {
            let Span { start, end } = self.facts.symbols[part].span;
            let end = end as usize + usize::from(matches!(self.code.get(end as usize), Some(b',' | b';')));
            let within = (start as usize).saturating_sub(whole.start)..end.min(whole.end).saturating_sub(whole.start);
            code.get_mut(within).unwrap_or_default().fill(LEFT_OUT);
        }
        code
    }

    fn tidy(&self, code: &[u8]) -> Vec<u8> {
        let code = Vec::from_iter(code.iter().copied().filter(|&byte| byte != LEFT_OUT));
        let mut tidy = Vec::with_capacity(code.len());
        for line in code.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
            let (kept, rest) = line.split_at(match self.profile.spacing {
                Spacing::Free => 0,
                Spacing::Indentation => line.len() - line.trim_ascii_start().len(),
                Spacing::Exact => line.trim_ascii_end().len(),
            });
            tidy.extend(kept);
            for word in rest.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
                tidy.extend(word.iter().chain(b" "));
            }
            tidy.push(b'\n');
        }
        tidy
    }
}
