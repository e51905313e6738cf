//! How facts are numbered.

use serde::{Deserialize, Serialize};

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
    /// The number of a [`Def`](super::Def) in its file.
    DefId,
    /// The file itself.
    ROOT;
    /// The number of an [`Expr`](super::Expr) in its file.
    ExprId,
    /// [`Expr::Unknown`](super::Expr::Unknown).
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
