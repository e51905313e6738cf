//! Finds what serves a route.

use snapdex_model::facts::{DefKind, Expr};
use snapdex_model::wiring::{Handler, Pointer};

use crate::engine::{DefRef, Engine, FileId, Found};

/// What a route leads to.
#[derive(Default)]
pub(super) struct Serving {
    pub handler: Option<DefRef>,
    /// What the framework calls besides: the methods of a class, or the class whose action is not written down.
    pub others: Vec<DefRef>,
}

impl<'a> Engine<'a> {
    /// Whether nothing that the route needs is missing.
    pub(super) fn has_handler(&mut self, handler: &'a Handler) -> bool {
        let Some(pointer) = handler.candidates.first().filter(|_| handler.is_needed) else { return true };
        match self.pointed_at(pointer) {
            Found::Declared(_) => true,
            found if handler.bases.is_empty() => found != Found::Missing,
            _ => {
                let class = self.start_of(pointer);
                self.has_outside_base(&class, &handler.bases)
            }
        }
    }

    pub(super) fn serving(&mut self, handler: &'a Handler) -> Serving {
        let mut found = self.first_handler(&handler.candidates);
        let parameters = found.map(|def| self.facts(def.file).header(def.id, DefKind::Parameter).count());
        if parameters.is_some() && parameters == handler.error_parameters.map(usize::from) {
            found = self.first_handler(&handler.before);
        }
        let others: Vec<_> = match found {
            Some(class) if self.def(class).kind == DefKind::Class => {
                let members = handler.members.iter().map(|member| self.member_of(&Found::of(class), member));
                members.filter_map(|found| Some(found.hits().first()?.def)).collect()
            }
            Some(_) => Vec::new(),
            None => {
                let owners = handler.candidates.iter().filter(|pointer| !pointer.member.is_empty());
                owners.filter_map(|pointer| Some(self.start_of(pointer).hits().first()?.def)).take(1).collect()
            }
        };
        match found {
            // A base from outside serves it, as the class sets that up.
            None if !handler.bases.is_empty() => Serving { handler: others.first().copied(), others: Vec::new() },
            handler => Serving { handler, others },
        }
    }

    fn first_handler(&mut self, candidates: &'a [Pointer]) -> Option<DefRef> {
        candidates.iter().find_map(|pointer| {
            let mut def = self.pointed_at(pointer).hits().first()?.def;
            // A variable, or an entry of the object that a module exports, stands for what it is set to.
            if self.def(def).kind == DefKind::Variable
                && let Some(value) = self.found(def.file, self.def(def).value).hits().first()
            {
                def = value.def;
            }
            let can_serve =
                self.def(def).kind != DefKind::Variable || candidates.len() == 1 || self.wraps_function(def);
            (def.file != FileId::PRELUDE && self.def(def).is_symbol() && can_serve).then_some(def)
        })
    }

    /// Of the variables that are passed to a wrapper, others are what the handler needs, such as a database.
    fn wraps_function(&self, variable: DefRef) -> bool {
        let facts = self.facts(variable.file);
        let Expr::Call(_, arguments) = facts.expr(self.def(variable).value) else { return false };
        facts
            .exprs(arguments)
            .any(|it| matches!(facts.expr(it), Expr::Def(def) if facts.def(def).kind == DefKind::Function))
    }
}
