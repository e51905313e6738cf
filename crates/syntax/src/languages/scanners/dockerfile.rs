//! Dockerfiles: stages, what they are built from, and arguments.

use snapdex_model::facts::Space;
use snapdex_model::{Span, SymbolKind};

use super::{continued_lines, first_word, is_word, split_while};
use crate::marks::{Marks, Role, Trait, span_in};

pub(super) fn scan(text: &str, marks: &mut Marks) {
    let (mut stage, mut stages, mut heredoc) = (None::<usize>, rustc_hash::FxHashSet::default(), None);
    for line in continued_lines(text).map(str::trim).filter(|line| !line.is_empty()) {
        let (whole, (instruction, rest)) = (span_in(text, line), first_word(line));
        let mut words = rest.split_whitespace().filter(|word| *word != "\\");
        if heredoc.is_some() {
            heredoc = heredoc.filter(|end| *end != line);
        } else if line.starts_with('#') {
            marks.comments.push(whole);
            continue;
        } else if instruction.eq_ignore_ascii_case("FROM") {
            let Some(image) = words.find(|word| !word.starts_with("--")) else { continue };
            match stages.contains(image) {
                true => _ = marks.refer(span_in(text, image), Space::TYPE),
                false => _ = marks.add(Role::Import, span_in(text, image)),
            }
            let name = words.nth(1);
            stages.extend(name);
            stage = Some(marks.all.len());
            let defined = marks.define(SymbolKind::Section, whole, span_in(text, name.unwrap_or(image)));
            defined.space = name.map(|_| Space::TYPE);
        } else if instruction.eq_ignore_ascii_case("ARG") || instruction.eq_ignore_ascii_case("ENV") {
            for (position, (name, after)) in words.map(|word| split_while(word, is_word)).enumerate() {
                if !name.is_empty() && (position == 0 || after.starts_with('=')) {
                    marks.define(SymbolKind::Variable, whole, span_in(text, name)).with(Trait::Private);
                }
            }
        } else {
            heredoc =
                rest.split_once("<<").map(|(_, end)| split_while(end.trim_start_matches(['-', '"', '\'']), is_word).0);
            heredoc = heredoc.filter(|end| end.starts_with(char::is_alphabetic));
            let options = words.take_while(|word| word.starts_with("--")).flat_map(|word| word.split(','));
            for source in options.filter_map(|option| option.trim_start_matches('-').strip_prefix("from=")) {
                marks.refer(span_in(text, source), Space::TYPE);
            }
        }
        for after in line.split('$').skip(1) {
            let name: Span = span_in(text, split_while(after.trim_start_matches('{'), is_word).0);
            marks.refer(name, Space::VALUE);
        }
        if let Some(stage) = stage {
            marks.all[stage].whole.end = whole.end;
        }
    }
}
