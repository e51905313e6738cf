//! What all walkers of a syntax tree do alike.

use snapdex_model::facts::ExprId;

use crate::tree::Node;

pub(crate) trait Visit<'t> {
    /// Notes what a node declares and uses, and gives its value.
    fn visit(&mut self, node: Node<'t>) -> ExprId;

    fn visit_optional(&mut self, node: Option<Node<'t>>) -> ExprId {
        node.map_or(ExprId::UNKNOWN, |node| self.visit(node))
    }

    /// Visits the children, and gives the value of the first.
    fn visit_children(&mut self, node: Node<'t>) -> ExprId {
        node.children().map(|child| self.visit(child)).reduce(|first, _| first).unwrap_or_default()
    }
}
