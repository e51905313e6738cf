//! How facts are numbered and read. A number out of range reads as nothing, since tables come from disk.

use serde::{Deserialize, Serialize};

use super::{Body, Def, DefKind, Expr, Outline};

macro_rules! numbers {
    ($($(#[$meta:meta])* $name:ident, $(#[$zero_meta:meta])* $zero:ident;)+) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl $name {
            $(#[$zero_meta])*
            pub const $zero: Self = Self(0);

            /// The number as an index.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )+};
}

numbers! {
    /// The number of a [`Def`] in its file.
    DefId,
    /// The file itself.
    ROOT;
    /// The number of an [`Expr`] in its file.
    ExprId,
    /// [`Expr::Unknown`].
    UNKNOWN;
    /// The number of a string in its file.
    NameId,
    /// The empty string.
    EMPTY;
    /// The number of a list of declarations or of expressions in its file.
    ListId,
    /// The empty list.
    EMPTY;
}

/// Replaces the numbers in facts, which is how they are copied, compacted and compared.
pub trait Renumber {
    /// The new number of a declaration.
    fn def(&mut self, def: DefId) -> DefId;
    /// The new number of an expression.
    fn expr(&mut self, expr: ExprId) -> ExprId;
    /// The new number of a string.
    fn name(&mut self, name: NameId) -> NameId;
    /// The new number of a list of declarations.
    fn defs(&mut self, list: ListId) -> ListId;
    /// The new number of a list of expressions.
    fn exprs(&mut self, list: ListId) -> ListId;
}

/// The storage of an [`Outline`] or a [`Body`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tables {
    /// The declarations.
    pub defs: Vec<Def>,
    /// The expressions.
    pub exprs: Vec<Expr>,
    /// The lists, each a length and then that many numbers.
    pub lists: Vec<u32>,
    /// The strings, end to end.
    pub text: String,
    /// Where each string ends in `text`.
    pub name_ends: Vec<u32>,
    /// The declarations of kind [`DefKind::Extension`].
    pub extensions: Vec<DefId>,
}

static NO_TABLES: Tables = Tables {
    defs: Vec::new(),
    exprs: Vec::new(),
    lists: Vec::new(),
    text: String::new(),
    name_ends: Vec::new(),
    extensions: Vec::new(),
};

impl Tables {
    /// Gives back the memory that was set aside for growth.
    pub fn shrink_to_fit(&mut self) {
        self.defs.shrink_to_fit();
        self.exprs.shrink_to_fit();
        self.lists.shrink_to_fit();
        self.text.shrink_to_fit();
        self.name_ends.shrink_to_fit();
    }

    /// The string at this position among the table's own.
    #[inline]
    pub fn name(&self, index: usize) -> Option<&str> {
        let end = *self.name_ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |previous| self.name_ends[previous]);
        self.text.get(start as usize..end as usize)
    }

    #[inline]
    fn list(&self, index: usize) -> Option<&[u32]> {
        let (&length, items) = self.lists.get(index..)?.split_first()?;
        items.get(..length as usize)
    }
}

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
