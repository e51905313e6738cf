//! How facts are read. A number out of range reads as nothing, since tables come from disk.

use super::def::{Def, DefKind};
use super::expr::Expr;
use super::ids::{DefId, ExprId, ListId, NameId};
use super::parts::{Body, Outline};
use super::tables::Tables;

static NO_TABLES: Tables = Tables {
    defs: Vec::new(),
    exprs: Vec::new(),
    lists: Vec::new(),
    text: String::new(),
    name_ends: Vec::new(),
    extensions: Vec::new(),
};

/// Reads a file's outline, and its body too where that is at hand.
#[derive(Debug, Clone, Copy)]
pub struct Facts<'a> {
    outline: &'a Tables,
    body: &'a Tables,
}

impl Default for Facts<'_> {
    fn default() -> Self {
        Self { outline: &NO_TABLES, body: &NO_TABLES }
    }
}

impl<'a> Facts<'a> {
    /// What other files see.
    pub fn of(outline: &'a Outline) -> Self {
        Self { outline: &outline.tables, body: &NO_TABLES }
    }

    /// The whole of a file.
    pub fn with_body(self, body: &'a Body) -> Self {
        Self { body: &body.tables, ..self }
    }

    /// The declaration with this number.
    #[inline]
    pub fn def(self, id: DefId) -> Def {
        entry(&self.outline.defs, &self.body.defs, id.index())
    }

    /// The expression with this number.
    #[inline]
    pub fn expr(self, id: ExprId) -> Expr {
        entry(&self.outline.exprs, &self.body.exprs, id.index())
    }

    /// The string with this number.
    #[inline]
    pub fn name(self, id: NameId) -> &'a str {
        match id.index().checked_sub(self.outline.name_ends.len()) {
            None => self.outline.name(id.index()),
            Some(index) => self.body.name(index),
        }
        .unwrap_or_default()
    }

    #[inline]
    fn list(self, id: ListId) -> &'a [u32] {
        match id.index().checked_sub(self.outline.lists.len()) {
            None => self.outline.list(id.index()),
            Some(index) => self.body.list(index),
        }
        .unwrap_or_default()
    }

    /// The declarations in a list.
    pub fn defs(self, list: ListId) -> impl ExactSizeIterator<Item = DefId> + Clone + use<'a> {
        self.list(list).iter().map(|&number| DefId(number))
    }

    /// The expressions in a list.
    pub fn exprs(self, list: ListId) -> impl ExactSizeIterator<Item = ExprId> + Clone + use<'a> {
        self.list(list).iter().map(|&number| ExprId(number))
    }

    /// Every declaration of the outline.
    pub fn visible_defs(self) -> impl Iterator<Item = (DefId, &'a Def)> {
        (0..).map(DefId).zip(&self.outline.defs)
    }

    /// Whether a declaration is in the outline.
    #[inline]
    pub fn is_visible(self, id: DefId) -> bool {
        id.index() < self.outline.defs.len()
    }

    /// Every extension.
    pub fn extensions(self) -> impl Iterator<Item = DefId> + use<'a> {
        self.outline.extensions.iter().chain(&self.body.extensions).copied()
    }

    /// The parts of a declaration's header that are of one kind.
    pub fn header(self, owner: DefId, kind: DefKind) -> impl Iterator<Item = DefId> + Clone + use<'a> {
        self.defs(self.def(owner).header).filter(move |&part| self.def(part).kind == kind)
    }

    /// The members of `owner` with this name, in the order written.
    pub fn members_named(self, owner: DefId, name: &str) -> impl Iterator<Item = DefId> + use<'a> {
        self.members_from(owner, self.member_position(owner, name), name)
    }

    /// Where the members with this name start among those of `owner`, if it has any.
    pub fn member_position(self, owner: DefId, name: &str) -> usize {
        self.list(self.def(owner).members).partition_point(|&member| self.name(self.def(DefId(member)).name) < name)
    }

    /// Those of [`members_named`](Self::members_named) that stand at `position` among the members, and on from there.
    pub fn members_from(
        self,
        owner: DefId,
        position: usize,
        name: &str,
    ) -> impl ExactSizeIterator<Item = DefId> + use<'a> {
        let rest = self.list(self.def(owner).members).get(position..).unwrap_or_default();
        let count = rest.iter().take_while(|&&member| self.name(self.def(DefId(member)).name) == name).count();
        rest[..count].iter().map(|&number| DefId(number))
    }
}

fn entry<T: Copy + Default>(outline: &[T], body: &[T], index: usize) -> T {
    outline.get(index).or_else(|| body.get(index - outline.len())).copied().unwrap_or_default()
}
