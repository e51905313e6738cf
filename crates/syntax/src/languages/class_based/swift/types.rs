//! Which nodes are types.

use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn is_type(node: &Node) -> bool {
    matches!(
        node.kind(),
        USER_TYPE
            | OPTIONAL_TYPE
            | ARRAY_TYPE
            | DICTIONARY_TYPE
            | FUNCTION_TYPE
            | TUPLE_TYPE
            | OPAQUE
            | EXISTENTIAL
            | COMPOSITION
            | METATYPE
    )
}

pub(super) fn type_in(node: Node) -> Option<Node> {
    node.children().find(is_type)
}
