//! Singles out the class of a value by the members that it is asked for, and by what it is called.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use snapdex_model::facts::{Expr, ExprId, ListId, Space, flows};
use snapdex_model::{Body, ReferenceKind};
use snapdex_syntax::source::is_test_path;

use super::HOME;
use crate::engine::{Engine, FileId, Hit, Hits, Shape, Type, Types, is_compound};
use crate::keys::Question;

/// The most members of one value that are weighed.
const MAX_ASKED: usize = 10;
/// The points that a class needs. A name of several words gives two, and so does being named after the class.
const ENOUGH: i32 = 2;
/// A shorter name of a variable says nothing of its class.
const SHORTEST_WORD: usize = 3;

impl<'a> Engine<'a> {
    pub(super) fn members_asked(&self, body: &Body) -> FxHashMap<ExprId, SmallVec<[&'a str; 4]>> {
        let (facts, mut asked) = (self.facts(HOME), FxHashMap::<_, SmallVec<_>>::default());
        for site in body.sites.iter().filter(|site| matches!(site.kind, ReferenceKind::Call | ReferenceKind::Value)) {
            if let Expr::Member(object, name, _) = facts.expr(site.expr) {
                let (names, name) = (asked.entry(self.identity(HOME, object)).or_default(), facts.name(name));
                names.extend((names.len() < MAX_ASKED && !names.contains(&name)).then_some(name));
            }
        }
        asked
    }

    /// What stands for a value wherever it is written. Each call of a getter is an expression of its own.
    fn identity(&self, file: FileId, value: ExprId) -> ExprId {
        match self.facts(file).expr(value) {
            Expr::Call(getter, ListId::EMPTY) => getter,
            _ => value,
        }
    }

    /// The last word that a value is written with.
    fn word_for(&self, file: FileId, value: ExprId) -> &'a str {
        let facts = self.facts(file);
        match facts.expr(self.identity(file, value)) {
            Expr::Def(id) => facts.name(facts.def(id).name),
            Expr::Member(_, name, _) => facts.name(name),
            _ => "",
        }
    }

    /// The member `name` of the classes that suit a value best, if they agree and the evidence is enough.
    pub(super) fn singled_out(
        &mut self,
        file: FileId,
        value: ExprId,
        ty: Type,
        name: &'a str,
        space: Space,
    ) -> Option<Hit> {
        let evidence = &self.evidence;
        // Where fields can be called too, a method is not all that a name may be.
        let is_self_contained = file == HOME && evidence.is_self_contained && space == Space::METHOD;
        let asked = evidence.asked.get(&self.identity(file, value)).filter(|_| file == HOME && !ty.is_known());
        let mut asked = asked.cloned().unwrap_or_default();
        asked.retain(|other| *other != name);
        asked.insert(0, name);
        let (word, prelude) = (self.word_for(file, value), self.rules.prelude());
        let mut telling = asked.clone();
        telling.retain(|name| !prelude.is_common_member(name) && self.may_be_method(name));
        // Without libraries, a name that is not the language's can only be the project's. A writer may be an open struct's.
        let is_own_name = is_self_contained && telling.iter().any(|name| !name.ends_with('='));
        let needed = ENOUGH + i32::from(ty == Type::FOREIGN) - i32::from(is_own_name);
        let namesakes = self.named_after(word);
        let suspects = self.suspects(&asked, &namesakes);
        let is_alike =
            |&class: &Type| self.own_class(class).is_some_and(|class| likeness(word, self.name_of(class)) > 0);
        let at_most =
            telling.iter().map(|name| points_for(name)).sum::<i32>() + i32::from(suspects.iter().any(is_alike));
        if at_most + i32::from(!namesakes.is_empty()) < needed {
            return None;
        }
        let (mut best, mut hits, mut is_enough, mut is_near) = (i32::MIN, Hits::new(), false, false);
        for class in suspects {
            let Some(hit) = self.own_member(class, name, space) else { continue };
            let for_word = self.points_for_word(class, word);
            let points = self.points_for_members(class, &asked) + for_word;
            is_near |= hit.def.file == file;
            if points > best {
                (best, hits, is_enough) = (points, Hits::new(), false);
            }
            if points == best {
                hits.push(hit);
                // A value is seldom a class, or named after one class and of another.
                let is_class = !ty.is_known() && matches!(self.shape(class), Shape::Static(_));
                let is_misnamed = for_word == 0 && !namesakes.is_empty();
                is_enough |= points >= needed + i32::from(is_class) + ENOUGH * i32::from(is_misnamed);
            }
        }
        // A word alone does not lead past a method of the file itself, and nothing leads past a test's stand-in.
        let is_weak = telling.is_empty() || is_test_path(self.path(file));
        let is_misled = is_weak && is_near && hits.iter().all(|hit| hit.def.file != file);
        (is_enough && !is_misled).then(|| self.agreed(&hits))?
    }

    /// The classes whose name a word is, but for its case and punctuation.
    fn named_after(&mut self, word: &str) -> Types {
        let is_telling = word.len() >= SHORTEST_WORD && !word.starts_with("__");
        if is_telling { self.classes_in_flows(flows::CLASSES, &flows::folded(word), HOME) } else { Types::new() }
    }

    /// The types that declare the first name or the rarest, and the classes that the value is named after.
    fn suspects(&mut self, asked: &[&'a str], namesakes: &[Type]) -> Types {
        let prelude = self.rules.prelude();
        let mut suspects = self.declarers(asked[0]).unwrap_or_default();
        let others = asked[1..].iter().filter(|name| !prelude.is_common_member(name));
        let counted = others.map(|&name| (self.files.count(Question::Method(name)), name));
        if let Some((_, rarest)) = counted.filter(|&(count, _)| count > 0).min() {
            suspects.extend(self.declarers(rarest).unwrap_or_default());
        }
        suspects.extend_from_slice(namesakes);
        suspects
    }

    /// A member that the class lacks speaks against it, and more so if nothing else has it either.
    fn points_for_members(&mut self, class: Type, asked: &[&'a str]) -> i32 {
        let mut points = 0;
        let ancestry = self.ancestry(self.without_static(class));
        let is_built_in = ancestry.holders.iter().any(|holder| self.rules.prelude().has_name(self.name_of(holder.def)));
        for &name in asked {
            let is_common = self.rules.prelude().is_common_member(name);
            match self.member(class, name, Space::VALUE | Space::METHOD).hits().first() {
                Some(_) if is_common => {}
                None if is_common && is_built_in => {}
                Some(_) => points += points_for(name),
                None => points -= 1 + i32::from(!is_common && !self.may_be_method(name)),
            }
        }
        points
    }

    fn points_for_word(&mut self, class: Type, word: &str) -> i32 {
        let holders = self.ancestry(self.without_static(class)).holders;
        let own = holders.iter().filter(|holder| holder.def.file != FileId::PRELUDE);
        own.map(|holder| likeness(word, self.name_of(holder.def))).max().unwrap_or(0)
    }
}

fn points_for(member: &str) -> i32 {
    1 + i32::from(is_compound(member))
}

/// Two points if a variable has the name of a class, and one if they end in the same word.
fn likeness(variable: &str, class: &str) -> i32 {
    let is_alike = variable.len() >= SHORTEST_WORD && last_word(variable).eq_ignore_ascii_case(last_word(class));
    i32::from(is_alike) + i32::from(is_alike && flows::folded(variable) == flows::folded(class))
}

/// Of a name in snake case or camel case.
fn last_word(name: &str) -> &str {
    let name = name.rsplit(['_', '@', '$']).next().unwrap_or(name);
    &name[name.rfind(char::is_uppercase).unwrap_or(0)..]
}
