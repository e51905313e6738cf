//! Expands the file's own `macro_rules!`, to learn what they declare.
//!
//! Only headers are expanded. The uses of names stay where they are written, in the macro and in its arguments.

mod matching;
mod pieces;

use snapdex_model::Span;
use snapdex_model::facts::Flags;

pub(super) use pieces::Piece;

use super::Walker;
use super::vocabulary::*;
use crate::prepared::Prepared;
use crate::tree::Node;
use matching::{Captures, Repetition, Turns};

/// A macro without one of these words declares nothing of its own.
const ITEM_KEYWORDS: [&str; 9] = ["const", "enum", "fn", "impl", "mod", "static", "struct", "trait", "type"];
/// How many of a macro's rules are tried.
const MAX_RULES: usize = 64;
/// What a file's macros may expand to, as a multiple of its size, beside what any file's may.
pub(super) const GROWTH: usize = 4;
pub(super) const FREE_BYTES: usize = 64 << 10;

/// A pattern, and what it expands to.
pub(super) type Rule<'t> = (Piece<'t>, Piece<'t>);

/// The invocation whose expansion is being read.
pub(super) struct Expansion {
    /// With its attributes.
    whole: Span,
    entries: Vec<Span>,
    /// Whether its arguments have been read as items already.
    pub adds_to_items: bool,
}

impl Expansion {
    /// The place of an item, if the invocation gives it its name.
    pub fn place_of(&self, name: Span) -> Option<Span> {
        let before = &self.entries[..self.entries.partition_point(|entry| entry.start <= name.start)];
        before.last().into_iter().chain([&self.whole]).copied().find(|span| span.contains(name.start))
    }
}

impl<'t> Walker<'_, 't> {
    pub(super) fn rules_of(&self, definition: Node) -> Vec<Rule<'t>> {
        let read = |rule: Node, field| Piece::read(self.b.source(), rule.field(field)?.span());
        definition.children().filter_map(|rule| read(rule, field::LEFT).zip(read(rule, field::RIGHT))).collect()
    }

    pub(super) fn note_rules(&mut self, name: &'t str, mut rules: Vec<Rule<'t>>) {
        if !rules.iter().any(|(_, body)| body.holds(&ITEM_KEYWORDS)) {
            rules.clear();
        }
        rules.truncate(MAX_RULES);
        self.rules.insert(name, rules);
    }

    /// Declares what an invocation among items expands to, if its macro is in this file and gives items.
    pub(super) fn expand(
        &mut self,
        name: &str,
        whole: Span,
        body: Node,
        flags: Flags,
        adds_to_items: bool,
    ) -> Option<()> {
        let rules = self.rules.get(name).filter(|rules| !rules.is_empty() && self.expansion_room > 0)?;
        let arguments = Piece::read(self.b.source(), body.span())?;
        let (captures, template) =
            rules.iter().find_map(|(pattern, template)| Some((matching::matched(pattern, &arguments)?, template)))?;
        let mut writer = Writer {
            source: self.b.source(),
            captures: &captures,
            turns: Turns::new(),
            room: &mut self.expansion_room,
            output: Prepared::default(),
            end: 0,
            is_in_header: false,
            is_in_argument: false,
        };
        writer.template(&template.inside)?;
        let text = writer.output;
        let tree = self.parse_expansion(text)?;
        let root = tree.root()?;
        self.expansion = Some(Expansion { whole, entries: captures.entries, adds_to_items });
        self.b.is_quiet = true;
        self.expansions.push(flags | Flags::FALLBACK.when(adds_to_items));
        self.statements(root);
        self.expansions.pop();
        (self.expansion, self.b.is_quiet) = (None, false);
        Some(())
    }
}

struct Writer<'w, 'p, 't> {
    source: &'t str,
    captures: &'w Captures<'p, 't>,
    turns: Turns,
    /// How many more bytes the file's macros may expand to.
    room: &'w mut usize,
    output: Prepared,
    /// Where the last token ends in the source.
    end: u32,
    /// Whether the next block is the body of a function.
    is_in_header: bool,
    /// Whether an argument is being copied, in which `$` means nothing.
    is_in_argument: bool,
}

impl<'t> Writer<'_, '_, 't> {
    fn template(&mut self, mut pieces: &[Piece<'t>]) -> Option<()> {
        if self.is_in_argument {
            return pieces.iter().try_for_each(|piece| self.piece(piece));
        }
        loop {
            if let Some(repetition) = Repetition::take(&mut pieces) {
                self.repeat(&repetition)?;
                continue;
            }
            match pieces {
                [] => return Some(()),
                [dollar, name, rest @ ..] if dollar.text == "$" => {
                    let captures = self.captures;
                    let at = |depth| captures.fragments.get(&(name.text, self.turns[..depth].into())).copied();
                    // What nothing captured is `$crate`.
                    let fragment = (0..=self.turns.len()).rev().find_map(at).unwrap_or(std::slice::from_ref(name));
                    self.is_in_argument = true;
                    self.template(fragment)?;
                    self.is_in_argument = false;
                    pieces = rest;
                }
                [piece, rest @ ..] => {
                    self.piece(piece)?;
                    pieces = rest;
                }
            }
        }
    }

    fn repeat(&mut self, repetition: &Repetition<'_, 't>) -> Option<()> {
        let variables = repetition.variables();
        for turn in 0.. {
            *self.room = self.room.checked_sub(1)?;
            self.turns.push(turn);
            if !variables.iter().any(|&name| self.captures.fragments.contains_key(&(name, self.turns.clone()))) {
                break;
            }
            repetition.separator.filter(|_| turn > 0).map_or(Some(()), |separator| self.piece(separator))?;
            self.template(repetition.body)?;
            self.turns.pop();
        }
        self.turns.pop().map(drop)
    }

    fn piece(&mut self, piece: &Piece<'t>) -> Option<()> {
        let Some(opener) = piece.opener() else {
            self.is_in_header = piece.text == "fn" || (self.is_in_header && piece.text != ";");
            return self.write(piece.span);
        };
        let (Span { start, end }, is_in_header) = (piece.span, std::mem::take(&mut self.is_in_header));
        self.write(Span { start, end: start + 1 })?;
        if !(is_in_header && opener == '{') {
            self.template(&piece.inside)?;
        }
        self.is_in_header = is_in_header && opener != '{';
        self.write(Span { start: end - 1, end })
    }

    fn write(&mut self, token: Span) -> Option<()> {
        *self.room = self.room.checked_sub(token.range().len())?;
        if std::mem::replace(&mut self.end, token.end) != token.start {
            self.output.push(" ", token.start);
        }
        self.output.copy(self.source, token);
        Some(())
    }
}
