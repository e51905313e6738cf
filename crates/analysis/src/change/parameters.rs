//! Whether a call's arguments fit a function's parameters, by their number and names.

use snapdex_model::Symbol;
use snapdex_model::facts::{DefId, DefKind, Facts, Flags};
use snapdex_syntax::{Arguments, Extraction};

/// The parameters of a function.
#[derive(Debug)]
pub(super) struct Parameters {
    /// Without the receiver.
    list: Vec<(String, Flags)>,
    has_receiver: bool,
    /// Whether the function is read like a field.
    is_property: bool,
}

impl Parameters {
    pub fn of(extraction: &Extraction, symbol: &Symbol) -> Option<Self> {
        let facts = Facts::of(&extraction.outline).with_body(&extraction.body);
        let count = extraction.outline.tables.defs.len() + extraction.body.tables.defs.len();
        let is_it = |&id: &DefId| facts.def(id).key == symbol.local_key && facts.def(id).kind == DefKind::Function;
        let function = (0..count as u32).map(DefId).find(is_it)?;
        let all = facts.header(function, DefKind::Parameter).map(|id| facts.def(id));
        let (receivers, others): (Vec<_>, Vec<_>) = all.partition(|def| def.flags.has(Flags::RECEIVER));
        let kept = |flags: Flags| flags.without(Flags::ALL.without(Flags::OPTIONAL | Flags::VARIADIC | Flags::KEYWORD));
        let list = others.iter().map(|def| (facts.name(def.name).to_owned(), kept(def.flags))).collect();
        Some(Self {
            list,
            has_receiver: !receivers.is_empty(),
            is_property: facts.def(function).flags.has(Flags::PROPERTY),
        })
    }

    /// Whether a use has the same form as for `old`: with an object or without, and as a call or not.
    pub fn are_passed_like(&self, old: &Self) -> bool {
        (self.has_receiver, self.is_property) == (old.has_receiver, old.is_property)
    }

    /// Whether these are `old` and then some that may be left out.
    pub fn extends(&self, old: &Self) -> bool {
        let added = self.list.strip_prefix(old.list.as_slice()).unwrap_or_default();
        !added.is_empty() && added.iter().all(|(_, flags)| flags.has(Flags::OPTIONAL | Flags::VARIADIC))
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Whether a call in `text` cannot work with these. `old` are the parameters that it was written for, if it was
    /// not updated: where it seems not to fit even those, nothing is concluded.
    pub fn refuse(&self, call: &Arguments, text: &str, old: Option<&Self>) -> bool {
        let names: Vec<&str> = call.names.iter().map(|name| name.of(text)).collect();
        // `Type.method(object)` passes the receiver among the arguments.
        let counts = [Some(call.positional), call.positional.checked_sub(1).filter(|_| self.has_receiver)];
        let mut counts = counts.into_iter().flatten();
        !call.has_spread
            && match old {
                Some(old) => counts.find(|&count| old.fit(count, &names)).is_some_and(|count| !self.fit(count, &names)),
                None => !counts.any(|count| self.fit(count, &names)),
            }
    }

    fn fit(&self, mut positional: usize, names: &[&str]) -> bool {
        let (mut unknown_names, mut takes_any_name) = (names.len(), false);
        for (name, flags) in &self.list {
            let (is_named, is_by_name) = (names.contains(&name.as_str()), flags.has(Flags::KEYWORD));
            if flags.has(Flags::VARIADIC) {
                takes_any_name |= is_by_name;
                positional *= usize::from(is_by_name);
                continue;
            }
            let is_placed = positional > 0 && !is_by_name;
            if (is_placed && is_named) || !(is_placed || is_named || flags.has(Flags::OPTIONAL)) {
                return false;
            }
            positional -= usize::from(is_placed);
            unknown_names = unknown_names.saturating_sub(is_named.into());
        }
        positional == 0 && (unknown_names == 0 || takes_any_name)
    }
}
