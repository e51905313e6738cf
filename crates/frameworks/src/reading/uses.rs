//! Calls that use a key or send a request.

use snapdex_model::wiring::{Place, Term, Use, Wanted};
use snapdex_model::{Name, ReferenceKind, Wire};

use super::Reader;
use super::calls::Call;
use super::texts::first_literal;
use crate::rules::{Framework, Names, RequestRule, Rule, UseRule};
use crate::urls::method_in;

impl<'a> Reader<'a> {
    pub(super) fn add_use(&mut self, framework: &Framework, offset: u32, kind: ReferenceKind, wanted: Wanted) {
        let framework = if framework.signs.is_some() { framework.name.into() } else { Name::default() };
        self.out.wiring.uses.push(Use { place: Place::at(offset), framework, kind, wanted });
    }

    fn add_key(&mut self, framework: &Framework, offset: u32, wire: Wire, key: &str) {
        let wanted =
            if wire == Wire::RouteName { Wanted::RouteName(key.into()) } else { Wanted::Key(wire, key.into()) };
        self.add_use(framework, offset, ReferenceKind::Call, wanted);
    }

    /// Whether the rule holds.
    pub(super) fn use_key(&mut self, framework: &Framework, rule: &UseRule, call: &Call<'a>) -> bool {
        if !is_received_by(&rule.receivers, call) {
            return false;
        }
        let key = match rule.key.is_given() {
            true => call.argument(&rule.key).and_then(|key| Some((key, self.known_text(key)?))),
            false => call.callee.last_name_term().zip(call.name.rsplit_once('_').map(|(key, _)| key.to_owned())),
        };
        key.filter(|(_, key)| !key.is_empty())
            .map(|(at, key)| self.add_key(framework, at.span.start, rule.wire, &key))
            .is_some()
    }

    /// In Ruby a name alone may be a call.
    pub(super) fn use_bare_name(&mut self, term: &Term, name: &str) {
        let Some((key, _)) = name.rsplit_once('_').filter(|_| self.catalogue.has_keys_in_names) else { return };
        for (framework, rule) in self.catalogue.rules_for(name) {
            if let Rule::Use(rule) = rule
                && !rule.key.is_given()
                && !key.starts_with('@')
            {
                self.add_key(framework, term.span.start, rule.wire, key);
            }
        }
    }

    /// Whether the rule holds.
    pub(super) fn request(&mut self, framework: &Framework, rule: &'static RequestRule, call: &Call<'a>) -> bool {
        let Some(written) = call.argument(&rule.url) else { return false };
        if !is_received_by(&rule.receivers, call) || (rule.is_bare && call.callee.receiver().is_some()) {
            return false;
        }
        let method = match (call.argument(&rule.methods), &rule.method) {
            (Some(given), _) => self.methods_in(given).first().copied().unwrap_or_default(),
            (None, Some(method)) => method,
            (None, None) => match method_in(call.name).or(method_in(call.receiver_name())) {
                Some(method) => method,
                None => return false,
            },
        };
        let url = self.text(written);
        let is_constant = matches!(url.as_slice(), [snapdex_model::wiring::Piece::Constant(_)]);
        if !is_constant && first_literal(&url).is_none_or(|text| text.contains(' ')) {
            return false;
        }
        self.add_use(framework, written.span.start, ReferenceKind::Call, Wanted::Url(method.into(), url));
        true
    }
}

/// The receiver may be a call, as in `request(app).get(…)`.
fn is_received_by(receivers: &Names, call: &Call) -> bool {
    receivers.is_empty() || receivers.hold_variable(call.receiver_name())
}
