//! How an outline tells other files what it passes and stores, in languages whose types are presumed from use.
//!
//! One member of the root, named [`ALL`], holds a [`DefKind::Flow`](super::DefKind::Flow) for each name. That flow's
//! name is a mark and then the name, and its value is a tuple.

/// The member that holds a file's flows.
pub const ALL: &str = "(flows)";
/// Marks the calls of the functions and classes of a name.
pub const PASSED: char = '(';
/// Marks the assignments to other objects' fields of a name, each a pair of the field and the value.
pub const STORED: char = '=';
/// Marks the classes that name a base of a name.
pub const HEIRS: char = '<';
/// Marks the classes of a name, which is [`folded`].
pub const CLASSES: char = '~';
/// The member of a function that holds, as a tuple, what it passes to its block.
pub const YIELDED: &str = "(yielded)";
/// The member of a Ruby array or hash that stands for what indexing it gives.
pub const ITEM: &str = "(item)";

/// A name in lower case and without punctuation, so that a variable's can be compared with a class's.
pub fn folded(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
