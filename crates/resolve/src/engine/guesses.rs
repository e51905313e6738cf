//! Finds a method by its name alone, where the receiver's type is unknown.

use snapdex_model::facts::Flags;

use super::{DefRef, Engine, FileId, Hit, Hits};
use crate::dialect::Typing;
use crate::keys::{Question, is_guessable};

impl<'a> Engine<'a> {
    /// The one method outside tests that has this name, if the name is unlikely to be anyone else's.
    pub(super) fn guess(&mut self, name: &'a str) -> Option<DefRef> {
        if self.dialect.typing < Typing::Inferred || !is_compound(name) || self.is_builtin_member(name) {
            return None;
        }
        self.remembered(
            |memos| &mut memos.guesses,
            name,
            |engine| {
                if engine.files.count(Question::Method(name)) != 1 {
                    return None;
                }
                let file = *engine.files.ask(Question::Method(name), FileId::HOME).first()?;
                let only = engine.only_method(file, name)?;
                // Where classes are values, few of the values whose type is unknown are classes.
                if engine.dialect.typing == Typing::Forwarding && engine.def(only).flags.has(Flags::STATIC) {
                    return None;
                }
                (file == FileId::HOME || engine.members_anywhere(FileId::HOME, name).next().is_none()).then_some(only)
            },
        )
    }

    /// The methods outside tests that have this name, if no more than `most` files have one.
    pub fn rare_methods(&mut self, name: &'a str, most: usize) -> Vec<DefRef> {
        let is_rare = is_compound(name) && !self.is_builtin_member(name);
        if !is_rare || self.files.count(Question::Method(name)) > most {
            return Vec::new();
        }
        let files = self.files.ask(Question::Method(name), FileId::HOME);
        let mut methods: Vec<_> = files.into_iter().flat_map(|file| self.members_anywhere(file, name)).collect();
        methods.retain(|&method| is_guessable(self.facts(method.file), &self.def(method)));
        methods
    }

    fn only_method(&mut self, file: FileId, name: &'a str) -> Option<DefRef> {
        let facts = self.facts(file);
        let methods = self.members_anywhere(file, name).filter(|&method| is_guessable(facts, &self.def(method)));
        let hits: Hits = methods.map(Hit::from).collect();
        let owner = self.parent(hits.first()?.def);
        hits.iter().all(|hit| self.parent(hit.def) == owner).then(|| self.mentioned(&hits))
    }
}

/// Whether a name is private or has several words, as few of the names in libraries' interfaces do.
pub(crate) fn is_compound(name: &str) -> bool {
    let has_hump = name.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    !name.ends_with("__") && (has_hump || name.contains('_'))
}
