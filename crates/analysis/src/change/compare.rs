//! Pairs the symbols of two versions of a file.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{ParseStatus, Span, Symbol, SymbolKind};
use snapdex_syntax::Extractor;

use super::parameters::Parameters;
use super::version::Version;
use super::{Change, Edit, FileChange};
use crate::code::{header_line, is_prose};

/// There is at least one.
pub(super) fn edits_of<'a>(file: &'a FileChange, extractor: &mut Extractor) -> Vec<Edit<'a>> {
    let unknown = |line, why: &str| vec![Edit { detail: why.to_owned(), ..Edit::new(file, Change::Unknown, line) }];
    let texts = match &file.texts {
        Ok(texts) => texts,
        Err(why) => return unknown(1, why.as_str()),
    };
    let conflict = |text: &str| text.lines().position(|line| line.starts_with("<<<<<<< "));
    if let (None, Some(index)) = (conflict(&texts.old), conflict(&texts.new)) {
        return vec![Edit::new(file, Change::Conflict, index as u32 + 1)];
    }
    let same_lines = std::iter::zip(texts.old.lines(), texts.new.lines()).take_while(|(old, new)| old == new).count();
    let line = (same_lines + 1).min(texts.new.lines().count()).max(1) as u32;
    if is_prose(file.path()) {
        return vec![Edit::new(file, Change::Docs, line)];
    }
    let old = Version::new(extractor, file.old_path.as_deref().unwrap_or(file.path()), &texts.old);
    let new = Version::new(extractor, file.path(), &texts.new);
    if let Some(opaque) = [&new, &old].into_iter().find(|version| !version.is_code() && !version.text.is_empty()) {
        let is_over_limit = opaque.facts.status.is_incomplete() && opaque.facts.status != ParseStatus::Partial;
        return unknown(
            line,
            if is_over_limit { "over a limit on parsing" } else { "not code that the index follows" },
        );
    }
    let mut pair = Pair { file, old: &old, new: &new, edits: Vec::new() };
    pair.compare_symbols();
    pair.compare_the_rest(line);
    pair.edits
}

struct Pair<'a, 'v> {
    file: &'a FileChange,
    old: &'v Version<'v>,
    new: &'v Version<'v>,
    edits: Vec<Edit<'a>>,
}

impl<'a> Pair<'a, '_> {
    /// What an added or a removed symbol holds is not listed with it.
    fn compare_symbols(&mut self) {
        let (old, new) = (self.old, self.new);
        let (mut pending, is_bound) = (vec![(None, None)], new.binder());
        while let Some((old_parent, new_parent)) = pending.pop() {
            let (mut befores, mut afters) = (old.parts(old_parent).to_vec(), new.parts(new_parent).to_vec());
            // Overloads go by their parameters, and those that are then left by their order.
            for identity in [|symbol: &Symbol| symbol.local_key.to_string(), Symbol::qualified_name] {
                let mut waiting = FxHashMap::<String, Vec<usize>>::default();
                for &before in befores.iter().rev() {
                    waiting.entry(identity(&old.facts.symbols[before])).or_default().push(before);
                }
                afters.retain(|&after| {
                    let before = waiting.get_mut(&identity(&new.facts.symbols[after])).and_then(Vec::pop);
                    if let Some(before) = before {
                        self.compare(before, after);
                        pending.push((Some(before), Some(after)));
                    }
                    before.is_none()
                });
                befores = waiting.into_values().flatten().collect();
                befores.sort_unstable();
            }
            for symbol in befores.into_iter().map(|before| &old.facts.symbols[before]) {
                self.edits.push(Edit { is_rebound: is_bound(symbol), ..self.edit(Change::Removed, symbol) });
            }
            for after in afters {
                self.edits.push(self.edit(Change::Added, &new.facts.symbols[after]));
            }
        }
        self.find_lost_fields();
    }

    fn compare(&mut self, before: usize, after: usize) {
        let (old, new) = (&self.old.facts.symbols[before], &self.new.facts.symbols[after]);
        let headers = [self.old.header(old), self.new.header(new)];
        let decorators = [self.old.decorators(old), self.new.decorators(new)];
        let parameters = || Parameters::of(&self.old.facts, old).zip(Parameters::of(&self.new.facts, new));
        let mut later = decorators[1].iter();
        let are_kept = decorators[0].iter().all(|former| later.any(|decorator| decorator == former));
        // A further decorator changes only what happens in a call, unless it changes how one is written.
        let is_redecorated = decorators[0] != decorators[1]
            && (!are_kept || parameters().is_some_and(|(old, new)| !new.are_passed_like(&old)));
        if is_redecorated || headers[0] != headers[1] || (old.visibility, old.kind) != (new.visibility, new.kind) {
            let parameters = parameters();
            let start = if is_redecorated { new.span.start } else { new.signature.start };
            let mut detail = header_line(Span { start, ..new.signature }.of(self.new.text), &new.name);
            if is_redecorated && !decorators[0].is_empty() {
                let former = Span { end: old.signature.start, ..old.span }.of(self.old.text);
                detail += &format!(", which had {}", header_line(former, ""));
            }
            let is_longer = parameters.as_ref().is_some_and(|(old, new)| new.extends(old) && is_insertion(&headers));
            self.edits.push(Edit {
                detail,
                old_key: old.local_key,
                is_extension: is_longer && !is_redecorated,
                is_redecorated,
                parameters: parameters.map(Into::into),
                ..self.edit(Change::Signature, new)
            });
        } else if self.old.own_code(before) != self.new.own_code(after) {
            self.edits.push(Edit { old_key: old.local_key, ..self.edit(Change::Body, new) });
        }
    }

    /// A field that only a method assigns is part of that method, but has users of its own.
    fn find_lost_fields(&mut self) {
        let (old, new) = (&self.old.facts.symbols, &self.new.facts.symbols);
        let names: FxHashSet<String> = new.iter().map(Symbol::qualified_name).collect();
        for field in old.iter().filter(|symbol| symbol.kind == SymbolKind::Field) {
            let is_in_method = field.parent.is_some_and(|parent| old[parent as usize].kind.is_callable());
            if is_in_method && names.contains(field.container.as_str()) && !names.contains(&field.qualified_name()) {
                self.edits.push(self.edit(Change::Removed, field));
            }
        }
    }

    fn compare_the_rest(&mut self, line: u32) {
        let (old, new, file) = (self.old, self.new, self.file);
        let ((old_code, old_imports), (new_code, new_imports)) = (old.top_level(), new.top_level());
        let is_edited = file.old_path.is_some() && file.new_path.is_some();
        let is_moved = is_edited && file.old_path != file.new_path;
        let change = if !is_edited {
            self.edits.is_empty().then_some(if file.new_path.is_some() { Change::Added } else { Change::TopLevel })
        } else if old_code != new_code || !new_imports.cover(&old_imports) {
            Some(Change::TopLevel)
        } else if !self.edits.is_empty() {
            None
        } else if old_imports != new_imports {
            Some(Change::Imports)
        } else if old.whole_code() != new.whole_code() {
            Some(Change::TopLevel)
        } else {
            (!is_moved).then_some(Change::Comments)
        };
        self.edits.extend(change.map(|change| Edit::new(file, change, line)));
        if is_moved {
            let detail = format!("from {}", file.old_path.as_deref().unwrap_or_default());
            self.edits.push(Edit { detail, ..Edit::new(file, Change::Moved, 1) });
        }
        let errors = &new.facts.error_lines;
        if errors.len() > old.facts.error_lines.len() {
            // The parser loses symbols and their headers around an error.
            self.edits.retain(|edit| !matches!(edit.change, Change::Removed | Change::Signature));
            let first = errors.iter().find(|&&error| error >= line).or(errors.last());
            self.edits.push(Edit::new(file, Change::SyntaxError, first.map_or(line, |&first| first)));
        }
    }

    fn edit(&self, change: Change, symbol: &Symbol) -> Edit<'a> {
        Edit { symbol: Some(symbol.clone()), old_key: symbol.local_key, ..Edit::new(self.file, change, symbol.line) }
    }
}

/// Whether the second header is the first with text put in at one place.
fn is_insertion([old, new]: &[String; 2]) -> bool {
    let start = std::iter::zip(old.bytes(), new.bytes()).take_while(|(left, right)| left == right).count();
    new.as_bytes().ends_with(&old.as_bytes()[start..])
}
