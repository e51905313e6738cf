//! Finds what serves a route.

use snapdex_model::facts::{DefKind, ExprId};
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
        let others = match found {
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
        Serving { handler: found, others }
    }

    /// A variable with a declared type is what a handler is given, and not the handler.
    fn first_handler(&mut self, candidates: &'a [Pointer]) -> Option<DefRef> {
        candidates.iter().find_map(|pointer| {
            let found = self.pointed_at(pointer);
            found.hits().iter().map(|hit| hit.def).find(|&def| {
                let declared = self.def(def);
                let can_serve =
                    declared.kind != DefKind::Variable || declared.ty == ExprId::UNKNOWN || candidates.len() == 1;
                def.file != FileId::PRELUDE && declared.is_symbol() && can_serve
            })
        })
    }
}
