//! Bounded samples of what other files pass, store and declare under a name.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, flows};

use super::HOME;
use crate::engine::{DefRef, Engine, FileId, Types};
use crate::keys::Question;

/// The most files whose flows of one name are read.
const MAX_FLOW_FILES: usize = 8;
/// A name that has methods in more files than this tells nothing.
const MAX_DECLARING_FILES: usize = 12;
/// The most classes that are tried for one name.
const MAX_CLASSES: usize = 16;

impl<'a> Engine<'a> {
    pub(super) fn classes_in_flows(&mut self, mark: char, name: &str, near: FileId) -> Types {
        let mut classes = Types::new();
        for (file, class) in self.flows(mark, name, near).into_iter().take(MAX_CLASSES) {
            if let Expr::Def(id) = self.facts(file).expr(class) {
                classes.push(self.instance(DefRef { file, id }, &[]));
            }
        }
        classes
    }

    /// The flows of one mark and name in the file `near`, and in the nearest others outside tests.
    pub(super) fn flows(&mut self, mark: char, name: &str, near: FileId) -> Vec<(FileId, ExprId)> {
        let name = format!("{mark}{name}");
        let mut files = self.files.ask(Question::Listed(flows::ALL, &name), near);
        files.retain(|file| *file != near);
        files.sort_by_cached_key(|&file| std::cmp::Reverse(self.nearness(near, file)));
        [near].into_iter().chain(files).take(MAX_FLOW_FILES).flat_map(|file| self.flows_in(file, &name)).collect()
    }

    pub(super) fn flows_in(&mut self, file: FileId, marked_name: &str) -> Vec<(FileId, ExprId)> {
        let (facts, mut samples) = (self.facts(file), Vec::new());
        // Asking for the flow records all that the holder's coming or going changes.
        let holder = facts.members_named(DefId::ROOT, flows::ALL).next().unwrap_or(DefId::ROOT);
        for flow in self.members_named(DefRef { file, id: holder }, marked_name) {
            if let Expr::Tuple(list) = facts.expr(self.def(flow).value) {
                samples.extend(facts.exprs(list).map(|sample| (file, sample)));
            }
        }
        samples
    }

    /// The types that declare a method of this name; `None` if they are too many to tell anything.
    pub(super) fn declarers(&mut self, name: &'a str) -> Option<Types> {
        self.remembered(|memos| &mut memos.declarers, name, |engine| engine.find_declarers(name))
    }

    fn find_declarers(&mut self, name: &'a str) -> Option<Types> {
        if self.files.count(Question::Method(name)) > MAX_DECLARING_FILES {
            return None;
        }
        let (mut files, mut types) = (self.files.ask(Question::Method(name), HOME), Types::new());
        files.extend((!files.contains(&HOME)).then_some(HOME));
        for file in files {
            for method in self.members_anywhere(file, name) {
                let (def, owner) = (self.def(method), self.parent(method));
                let is_held = matches!(self.def(owner).kind, DefKind::Class | DefKind::Extension | DefKind::Object);
                if def.kind == DefKind::Function && def.is_symbol() && is_held && !def.flags.has(Flags::CONSTRUCTOR) {
                    let this = self.this(owner);
                    let instance = self.concrete(this);
                    types.push(self.on_side(instance, def.flags.has(Flags::STATIC)));
                }
            }
        }
        types.dedup();
        (types.len() <= 2 * MAX_CLASSES).then_some(types)
    }
}
