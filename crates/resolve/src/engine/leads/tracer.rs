//! The state of the pass.

use rustc_hash::FxHashMap;
use snapdex_model::facts::ExprId;

use super::lead::Lead;
use crate::engine::{Engine, FileId};

/// How deep questions nest, which bounds the stack.
const MAX_DEPTH: u32 = 48;

pub(super) struct Tracer<'e, 'a> {
    pub engine: &'e mut Engine<'a>,
    /// One that is being worked out leads nowhere.
    known: FxHashMap<(FileId, ExprId), Option<Lead<'a>>>,
    depth: u32,
}

impl<'e, 'a> Tracer<'e, 'a> {
    pub fn new(engine: &'e mut Engine<'a>) -> Self {
        Self { engine, known: FxHashMap::default(), depth: 0 }
    }

    /// Where an expression leads, if that is outside the project.
    pub fn lead(&mut self, file: FileId, expr: ExprId) -> Option<Lead<'a>> {
        if let Some(known) = self.known.get(&(file, expr)) {
            return known.clone();
        }
        self.known.insert((file, expr), None);
        let lead = self.nested(|tracer| tracer.trace(file, expr))?;
        self.known.insert((file, expr), Some(lead.clone()));
        Some(lead)
    }

    /// Does work that may recur, unless a limit has been reached.
    pub fn nested(&mut self, work: impl FnOnce(&mut Self) -> Option<Lead<'a>>) -> Option<Lead<'a>> {
        if self.depth >= MAX_DEPTH || !self.engine.budget.spend(1) {
            return None;
        }
        self.depth += 1;
        let lead = work(self);
        self.depth -= 1;
        lead
    }
}
