//! What follows where a rule holds.

use snapdex_model::wiring::{
    Additions, Form, Implied, ImpliedMember, Keys, MemberForm, Origin, Place, Term, Use, Value, Wanted, page,
};
use snapdex_model::{Name, ReferenceKind, SymbolKind};

use super::found::{Found, Taken, keys, value};
use super::patterns::fill;
use super::{Active, Reader};
use crate::rules::implied as rules;

impl<'c, 't> Reader<'c, 't> {
    /// Gives the name of the table that the code defines, if it does.
    pub(super) fn apply(&self, active: &Active, found: &Found<'c, 't>, additions: &mut Additions) -> Option<&'t str> {
        let mut all = Vec::new();
        for term in active.rule.takes.split_whitespace().flat_map(|selector| found.select(selector)) {
            self.take(term, &mut all);
        }
        all.retain(|taken| !active.rule.only_symbols || self.code.text[..taken.span.start as usize].ends_with(':'));
        if active.rule.takes.is_empty() {
            all.push(Taken { name: Some(found.name), word: None, span: self.span_of(found.name).unwrap_or_default() });
        }
        all.iter().for_each(|&taken| self.apply_to(active, found, taken, additions));
        all.first().filter(|_| active.rule.is_table)?.name
    }

    /// Takes a string or a name, or each of a list or a choice of them.
    fn take(&self, term: &Term<'t>, all: &mut Vec<Taken<'t>>) {
        match &term.form {
            Form::List(parts) | Form::Choice(parts) => parts.iter().for_each(|part| self.take(part, all)),
            Form::Text(text) => {
                all.push(Taken { name: Some(text), word: None, span: self.span_of(text).unwrap_or(term.span) });
            }
            Form::Call(callee, arguments) if callee.last_name() == "nameof" => {
                let names = arguments.iter().filter_map(Term::last_name_term);
                all.extend(names.map(|name| Taken { name: Some(name.last_name()), word: None, span: name.span }));
            }
            _ => {
                let Some(last) = term.last_name_term() else { return };
                let name = self.constants.get(last.last_name()).copied();
                let word = Some(last.last_name().trim_start_matches('@')).filter(|_| name.is_none());
                all.push(Taken { name, word, span: last.span });
            }
        }
    }

    fn apply_to(&self, active: &Active, found: &Found<'c, 't>, taken: Taken<'t>, additions: &mut Additions) {
        let (rule, implied) = (active.rule, &mut additions.implied);
        let variable =
            &|name: &str| active.location.variable(name).or_else(|| found.variable(name, taken)).map(str::to_owned);
        let known = |written: &Option<_>| {
            written.as_ref().map(|it| value(it, found, variable)).filter(|it| !matches!(it, Value::Unknown))
        };
        let class = found.around.class.and_then(|class| self.span_of(class.name)).map(|name| name.start);
        let defined = found.defined.or(found.around.function).and_then(|name| self.span_of(name));
        let kind = if rule.only_reads { ReferenceKind::Value } else { ReferenceKind::Call };
        if let Some(wire) = rule.uses
            && let keys = keys(&rule.keys, variable)
            && !keys.is_empty()
        {
            let wanted = Wanted::Keys(Keys { wire, keys, reaches_all: rule.reaches_all });
            let place = Place::at(taken.span.start);
            additions.wiring.uses.push(Use { place, framework: active.framework.into(), kind, wanted });
        }
        if let Some(wire) = rule.provides {
            let by = found.select(&rule.by).first().and_then(|term| term.last_name_term()).map(|name| name.span);
            let provider = if rule.by.is_empty() { defined } else { by };
            if provider.is_some() || rule.on == rules::Occasion::File {
                implied
                    .extend(keys(&rule.keys, variable).into_iter().map(|key| Implied::Provides(wire, key, provider)));
            }
        }
        let is_written = taken.name == Some(taken.span.of(self.code.text));
        if let Some(target) = known(&rule.names).filter(|_| is_written || rule.via.is_some()) {
            implied.push(Implied::Use {
                class,
                place: taken.span,
                target,
                kind,
                via: rule.via,
                framework: active.framework.into(),
            });
        }
        implied.extend(known(&rule.base).map(|base| Implied::Base(class, base)));
        implied.extend(known(&rule.holds).zip(defined).map(|(value, field)| Implied::Holds(field.start, value)));
        if let Some(name) = taken.name.filter(|_| rule.is_helper) {
            implied.push(Implied::Setting(if name.is_empty() { page::HELPERS } else { page::HELPER }, name.into()));
        }
        if rule.is_table && taken.name.is_some() {
            implied.push(Implied::Table { name: taken.span, whole: found.whole });
        }
        let (Some(class), Some(holder)) = (class, fill(&rule.holder, variable)) else { return };
        // A name with one of these signs is a marker or a pattern, and no member.
        let names = rule.declares.split_whitespace().filter_map(|pattern| fill(pattern, variable));
        for (position, name) in names.filter(|name| !name.is_empty() && !name.contains(['+', '%'])).enumerate() {
            let origin = match (rule.origin, defined) {
                (rules::Origin::NewSymbol, _) if position == 0 => {
                    let is_method = rule.form == MemberForm::ClassMethod;
                    Origin::Own(if is_method { SymbolKind::Method } else { SymbolKind::Field }, taken.span, found.whole)
                }
                (rules::Origin::NewSymbol, _) => Origin::Symbol(taken.span.start),
                (rules::Origin::Definition, Some(name)) => Origin::Symbol(name.start),
                (rules::Origin::Definition | rules::Origin::Nothing, _) => Origin::None,
            };
            let (holder, name, value) = (Name::from(&holder), name.into(), value(&rule.value, found, variable));
            implied.push(Implied::Member(Box::new(ImpliedMember {
                class,
                holder,
                name,
                form: rule.form,
                value,
                origin,
            })));
        }
    }
}
