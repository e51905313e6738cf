//! Matches a macro's arguments against the pattern of one of its rules.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use snapdex_model::Span;

use super::pieces::Piece;

/// The turn of each repetition around a variable, outermost first.
pub(super) type Turns = SmallVec<[u32; 2]>;

#[derive(Default)]
pub(super) struct Captures<'p, 't> {
    /// A variable that repeats further inside has an empty entry for each outer turn.
    pub fragments: FxHashMap<(&'t str, Turns), &'p [Piece<'t>]>,
    /// What each turn of an outermost repetition took.
    pub entries: Vec<Span>,
}

/// `$( … ) separator operator`
pub(super) struct Repetition<'p, 't> {
    pub body: &'p [Piece<'t>],
    pub separator: Option<&'p Piece<'t>>,
    is_single: bool,
}

impl<'p, 't> Repetition<'p, 't> {
    /// Takes the one that `pieces` start with.
    pub fn take(pieces: &mut &'p [Piece<'t>]) -> Option<Self> {
        let [dollar, group, rest @ ..] = *pieces else { return None };
        (dollar.text == "$" && group.opener() == Some('(')).then_some(())?;
        let at = rest.iter().take(2).position(|piece| matches!(piece.text, "*" | "+" | "?"))?;
        *pieces = &rest[at + 1..];
        Some(Self { body: &group.inside, separator: rest[..at].first(), is_single: rest[at].text == "?" })
    }

    /// The variables in it, at any depth.
    pub fn variables(&self) -> Vec<&'t str> {
        let (mut names, mut lists) = (Vec::new(), vec![self.body]);
        while let Some(list) = lists.pop() {
            names.extend(
                list.windows(2).filter(|pair| pair[0].text == "$" && pair[1].is_word()).map(|pair| pair[1].text),
            );
            lists.extend(list.iter().map(|piece| &piece.inside[..]));
        }
        names
    }
}

pub(super) fn matched<'p, 't>(pattern: &Piece<'t>, arguments: &'p Piece<'t>) -> Option<Captures<'p, 't>> {
    let mut matcher = Matcher::default();
    matcher.sequence(&pattern.inside, &arguments.inside).filter(|rest| rest.is_empty())?;
    Some(Captures { fragments: matcher.fragments.into_iter().collect(), entries: matcher.entries })
}

#[derive(Default)]
struct Matcher<'p, 't> {
    fragments: Vec<((&'t str, Turns), &'p [Piece<'t>])>,
    entries: Vec<Span>,
    turns: Turns,
}

impl<'p, 't> Matcher<'p, 't> {
    /// Gives what is left of the input.
    fn sequence(&mut self, mut pattern: &[Piece<'t>], mut input: &'p [Piece<'t>]) -> Option<&'p [Piece<'t>]> {
        loop {
            if let Some(repetition) = Repetition::take(&mut pattern) {
                input = self.repeated(&repetition, input);
                continue;
            }
            match pattern {
                [] => return Some(input),
                [dollar, name, _, kind, rest @ ..] if dollar.text == "$" => {
                    let fragment = input.split_off(..fragment_length(kind.text, input)?)?;
                    self.fragments.push(((name.text, self.turns.clone()), fragment));
                    pattern = rest;
                }
                [wanted, rest @ ..] => {
                    let given = input.split_off_first()?;
                    let is_same = match wanted.opener() {
                        None => wanted.text == given.text,
                        opener => opener == given.opener() && self.sequence(&wanted.inside, &given.inside)?.is_empty(),
                    };
                    pattern = is_same.then_some(rest)?;
                }
            }
        }
    }

    fn repeated(&mut self, repetition: &Repetition<'_, 't>, mut input: &'p [Piece<'t>]) -> &'p [Piece<'t>] {
        let variables = repetition.variables();
        for turn in 0..if repetition.is_single { 1 } else { u32::MAX } {
            let start = match (repetition.separator.filter(|_| turn > 0), input) {
                (None, _) => input,
                (Some(separator), [first, rest @ ..]) if first.text == separator.text => rest,
                _ => break,
            };
            let known = self.fragments.len();
            self.turns.push(turn);
            self.fragments.extend(variables.iter().map(|&name| ((name, self.turns.clone()), &input[..0])));
            let rest = self.sequence(repetition.body, start).filter(|rest| rest.len() < start.len());
            self.turns.pop();
            let Some(rest) = rest else {
                self.fragments.truncate(known);
                break;
            };
            if self.turns.is_empty() {
                self.entries
                    .push(Span { start: start[0].span.start, end: start[start.len() - rest.len() - 1].span.end });
            }
            input = rest;
        }
        input
    }
}

/// How many pieces a fragment of a kind takes. The language limits what may follow each kind, so that ends it.
fn fragment_length(kind: &str, input: &[Piece]) -> Option<usize> {
    let first = input.first();
    let length = match kind {
        "vis" if first.is_none_or(|first| first.text != "pub") => return Some(0),
        "vis" => 1 + usize::from(input.get(1).is_some_and(|next| next.opener() == Some('('))),
        "ident" => first?.is_word().into(),
        "tt" | "lifetime" | "block" => first.is_some().into(),
        "item" => input.iter().position(|piece| piece.text == ";" || piece.opener() == Some('{'))? + 1,
        _ => {
            let (is_type, mut angles, mut follows_colons) = (matches!(kind, "ty" | "path"), 0, false);
            let belongs = |piece: &&Piece| {
                let follows_type =
                    matches!(piece.text, "=" | ">" | ":" | "|" | "as" | "where") || piece.opener() == Some('{');
                let is_end = angles == 0 && (matches!(piece.text, "," | ";" | "=>") || (is_type && follows_type));
                angles += i32::from(piece.text == "<" && (is_type || angles > 0 || follows_colons));
                angles -= i32::from(piece.text == ">" && angles > 0);
                follows_colons = piece.text == "::";
                !is_end
            };
            input.iter().take_while(belongs).count()
        }
    };
    Some(length).filter(|&length| length > 0)
}
