//! Collects facts as a walker finds them.

use snapdex_model::facts::Family;
use snapdex_model::{Body, Outline, Symbol};

use crate::lines::Lines;
use crate::tree::Tree;

pub(crate) struct Builder<'t>(&'t str, &'t Tree);

impl<'t> Builder<'t> {
    pub fn new(text: &'t str, tree: &'t Tree) -> Self {
        Self(text, tree)
    }

    pub fn finish(self, family: Family, _: &Lines) -> (Vec<Symbol>, Outline, Body) {
        (Vec::new(), Outline { family, ..Outline::default() }, Body::default())
    }
}
