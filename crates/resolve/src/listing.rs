//! The questions that a file answers, and which of them an edit answers differently.

use snapdex_model::facts::{Def, DefId, DefKind, Facts, Flags, flows};
use snapdex_model::wiring::{Provided, Topic};
use snapdex_model::{LookupKey, Outline, Wire};
use snapdex_syntax::manifest::{PROVIDES, REQUIRES};
use snapdex_syntax::source::is_test_path;

use crate::dialect::Typing;
use crate::engine::list_classes;
use crate::fingerprint::fingerprints;
use crate::keys::{Parts, Question, extended_name, is_guessable};
use crate::languages::rules_of;
use crate::wiring::provided_methods;

/// The keys under which a file is found, sorted and distinct.
pub fn index_keys(path: &str, outline: &Outline) -> Vec<LookupKey> {
    let mut keys = vec![Question::Path(path).key(outline.family)];
    keys.extend(provided_keys(outline).map(|(key, _)| key));
    let Some(rules) = rules_of(outline) else {
        keys.sort_unstable();
        keys.dedup();
        return keys;
    };
    let facts = Facts::of(outline);
    let mut add = |question: Question| keys.push(question.key(outline.family));
    rules.list(path, outline, &mut |topic, name| add(Question::Listed(topic, name)));
    list_classes(outline.family, facts, &mut |topic, name| add(Question::Listed(topic, name)));
    if let Some(package) = rules.package_of(path, outline) {
        let members = facts.defs(facts.def(DefId::ROOT).members).map(|member| facts.def(member));
        for member in members.filter(|member| !member.flags.has(Flags::PRIVATE)) {
            add(Question::PackageMember(package, facts.name(member.name)));
        }
    }
    for extension in facts.extensions() {
        add(Question::Extension(rules.package_of(path, outline).unwrap_or_default(), extended_name(facts, extension)));
    }
    outline.settings_named(REQUIRES).for_each(|package| add(Question::Requirer(package)));
    // A fixture may take the name of a real package.
    outline
        .settings_named(PROVIDES)
        .filter(|_| !is_test_path(path))
        .for_each(|package| add(Question::Provider(package)));
    if rules.dialect().has_nominal_types {
        let is_type =
            |def: &Def| matches!(def.kind, DefKind::Class | DefKind::Alias | DefKind::Object | DefKind::Module);
        let types = facts.visible_defs().filter(|(_, def)| def.is_symbol() && is_type(def));
        types.for_each(|(_, def)| add(Question::Type(facts.name(def.name))));
    }
    if rules.dialect().typing >= Typing::Inferred && !is_test_path(path) {
        for (_, method) in facts.visible_defs().filter(|(_, def)| is_guessable(facts, def)) {
            add(Question::Method(facts.name(method.name)));
        }
    }
    // Tests pass stand-ins, and editing one should not disturb the product's files.
    if let Some(holder) = facts.members_named(DefId::ROOT, flows::ALL).next().filter(|_| !is_test_path(path)) {
        let names = facts.defs(facts.def(holder).members).map(|flow| facts.name(facts.def(flow).name));
        names.for_each(|name| add(Question::Listed(flows::ALL, name)));
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// Each key that a file provides, with its symbol. Constants are found by their names.
fn provided_keys(outline: &Outline) -> impl Iterator<Item = (LookupKey, u64)> {
    let methods = provided_methods(outline);
    let methods =
        methods.map(|(name, symbol)| (Question::Provided(Topic::Key(Wire::Rpc), &name).key(outline.family), symbol));
    let key = |it: &Provided| (Question::Provided(it.topic, &it.key).key(outline.family), it.symbol);
    outline.provided.iter().filter(|provided| provided.topic != Topic::Text).map(key).chain(methods)
}

/// The lookups whose answers may differ after a file is added, edited or removed, sorted and distinct.
pub fn changed_lookups(path: &str, old: Option<&Outline>, new: Option<&Outline>) -> Vec<LookupKey> {
    if old == new {
        return Vec::new();
    }
    let parts = Parts::of(path);
    let answers = |outline: &Outline| {
        let listed = index_keys(path, outline).into_iter().map(|key| (key, 0));
        let read = fingerprints(outline).into_iter();
        let read = read.flat_map(|(name, hash)| [parts, Parts::ANYWHERE].map(|parts| (parts.named(name), hash)));
        listed.chain(read).chain(provided_keys(outline)).collect::<rustc_hash::FxHashSet<_>>()
    };
    let (before, after) = (old.map(answers).unwrap_or_default(), new.map(answers).unwrap_or_default());
    let mut keys: Vec<_> = before.symmetric_difference(&after).map(|&(key, _)| key).collect();
    keys.push(parts.named(Parts::WHOLE));
    keys.sort_unstable();
    keys.dedup();
    keys
}
