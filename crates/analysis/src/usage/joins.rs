//! Code that puts names together, as in `"visit_" + kind`.

use regex::bytes::RegexBuilder;
use snapdex_model::SymbolKind;
use snapdex_snapshot::{StoredFile, StoredSymbol};
use snapdex_syntax::Profile;

use super::account::Entry;
use super::finder::{Join, Usages};
use super::thing::Thing;
use crate::code::is_product;
use crate::scan::{Bounds, Plan, scan};
use crate::{Result, Spot};

/// A shorter part, such as `_id`, is a part of too many names.
const SHORTEST_END: usize = 4;
const SHORTEST_START: usize = 2;
const UNBOUNDED: Bounds = Bounds { frames: usize::MAX, finds: usize::MAX, trusts_text_index: false };

impl<'a> Usages<'a> {
    /// Whether some code puts names together in a way that may give this symbol's.
    pub fn is_joined(&self, symbol: &StoredSymbol<'a>) -> Result<bool> {
        Ok(self.joined(&self.thing(symbol)?)?.is_some())
    }

    pub(super) fn joined(&self, thing: &Thing<'_, 'a>) -> Result<Option<Entry<'a>>> {
        let (name, kind) = (thing.definition.name.trim_end_matches(['?', '!', '=']), thing.definition.kind);
        let cuts =
            || name.char_indices().map(|(cut, _)| name.split_at(cut)).filter(|&(start, end)| is_seam(start, end));
        // Where a field can stand for a method, as in `visit_Add = visit_binary`, a start can lead to it too.
        let is_field = kind == SymbolKind::Field;
        if cuts().next().is_none()
            || kind == SymbolKind::Constructor
            || (is_field && !thing.profile.scoping.is_duck_typed)
        {
            return Ok(None);
        }
        let found;
        let joins = match self.joins.get(&thing.profile.group) {
            Some(all) => all,
            None => {
                let (starts, ends): (Vec<_>, Vec<_>) =
                    cuts().map(|(start, end)| (regex::escape(start), regex::escape(end))).unzip();
                found = self.find_joins(thing.profile, &starts.join("|"), &ends.join("|"))?;
                &found
            }
        };
        let fits = |join: &&Join| {
            let middle = name.strip_prefix(&join.start).and_then(|rest| rest.strip_suffix(&join.end));
            let (start, end) = (join.start.len(), name.len().saturating_sub(join.end.len()));
            let is_cut_at = |cut: usize| cut == 0 || cut == name.len() || is_seam(&name[..cut], &name[cut..]);
            middle.is_some_and(|middle| !middle.is_empty())
                && is_cut_at(start)
                && is_cut_at(end)
                && !(is_field && start == 0)
        };
        Ok(joins.iter().find(fits).map(|join| Entry::Joined(format!("{}…{}", join.start, join.end), join.spot)))
    }

    pub(super) fn prepare_joins(&mut self, things: &[Thing]) -> Result<()> {
        for thing in things {
            if !self.joins.contains_key(&thing.profile.group) {
                let all = self.find_joins(thing.profile, r"\w+", r"\w+")?;
                self.joins.insert(thing.profile.group, all);
            }
        }
        Ok(())
    }

    /// The joins in a group's product code whose fixed parts match these expressions.
    fn find_joins(&self, profile: &Profile, start: &str, end: &str) -> Result<Vec<Join>> {
        let (start, end) = (format!("(?<start>{start})"), format!("(?<end>{end})"));
        let expressions = Vec::from_iter(profile.usage.joins.iter().map(|join| {
            // The name's own text may hold the other placeholder.
            Vec::from_iter(join.split("START").map(|part| part.replace("END", &end))).join(&start)
        }));
        let compile = |expression: &String| RegexBuilder::new(expression).unicode(false).build().ok();
        let regexes = Vec::from_iter(expressions.iter().filter_map(compile));
        let parse = |expression: &String| {
            regex_syntax::ParserBuilder::new().unicode(false).utf8(false).build().parse(expression).ok()
        };
        let plan = Plan::any(expressions.iter().filter_map(parse).map(|pattern| Plan::within_lines(&pattern)));
        let is_wanted =
            |file: &StoredFile| is_product(file.traits) && Profile::of(file.language).group == profile.group;
        let found = scan(self.codebase, &plan, UNBOUNDED, is_wanted, |file, frame| {
            let (text, lookups) = (frame.text.as_str(), profile.usage.lookups);
            if !(lookups.is_empty() || lookups.iter().any(|word| text.contains(word))) {
                return Vec::new();
            }
            let all = regexes.iter().flat_map(|regex| regex.captures_iter(text.as_bytes()));
            Vec::from_iter(all.map(|found| {
                let part = |name| found.name(name).and_then(|part| text.get(part.range())).unwrap_or_default();
                let spot = Spot { file, offset: frame.offset + found.get_match().start() as u32, line: 0 };
                Join { start: part("start").to_owned(), end: [part("end"), part("rest")].concat(), spot }
            }))
        });
        let mut joins = found?.items;
        joins.retain(|join| join.start.trim_matches('_').len() >= SHORTEST_START || join.end.len() >= SHORTEST_END);
        for join in &mut joins {
            join.spot.line = self.view.line_at(join.spot.file, join.spot.offset)?;
        }
        Ok(joins)
    }
}

/// Whether a name has two parts that meet here.
fn is_seam(start: &str, end: &str) -> bool {
    let has_letters = |part: &str| part.contains(char::is_alphanumeric);
    let changes_case = end.starts_with(char::is_uppercase) && !start.ends_with(char::is_uppercase);
    has_letters(start) && has_letters(end) && (start.ends_with('_') || end.starts_with('_') || changes_case)
}
