//! How a name is written at one place: what an edit there has to know, and facts leave out.

use snapdex_model::Span;
use tree_sitter::{Node, Tree};

/// How many nodes may lie between a called name and its call, as in `a.b::<T>()`.
const CALLEE_DEPTH: usize = 4;

/// A parsed text, to ask about places in it.
pub struct Spellings {
    pub(crate) tree: Tree,
}

/// What a word is part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// Code, in none of the forms below.
    Name,
    /// The key of a literal or of a pattern, or the name of an argument.
    Key,
    /// A key and a value in one, as in `{ size }`.
    Shorthand,
    /// A key and a new variable in one.
    ShorthandPattern {
        /// Where the variable's modifiers start, as in `{ ref mut size }`.
        start: u32,
    },
    /// A string.
    String,
    /// A comment.
    Comment,
}

/// The arguments of one call.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Arguments {
    /// With their brackets.
    pub span: Span,
    /// How many are passed by position.
    pub positional: usize,
    /// Those that are passed by name.
    pub names: Vec<Span>,
    /// Whether one stands for any number of them.
    pub has_spread: bool,
}

impl Spellings {
    /// What the word at `span` is part of.
    pub fn of(&self, span: Span) -> Spelling {
        let Some((node, parent)) = self.node(span).and_then(|node| Some((node, node.parent()?))) else {
            return Spelling::Name;
        };
        let is_first = |node: Node, parent: Node| parent.named_child(0) == Some(node);
        match (node.kind(), parent.kind()) {
            (kind, outer) if kind.contains("comment") || outer.ends_with("_comment") => Spelling::Comment,
            (kind, _) if kind.contains("string") || kind == "jsx_text" => Spelling::String,
            ("shorthand_property_identifier", _) | (_, "shorthand_field_initializer") => Spelling::Shorthand,
            ("shorthand_property_identifier_pattern", _) => Spelling::ShorthandPattern { start: span.start },
            ("shorthand_field_identifier", _) => Spelling::ShorthandPattern { start: parent.start_byte() as u32 },
            (_, "pair" | "pair_pattern" | "field_initializer" | "keyword_argument" | "jsx_attribute")
                if is_first(node, parent) =>
            {
                Spelling::Key
            }
            (_, "literal_element") if parent.next_sibling().is_some_and(|next| next.kind() == ":") => Spelling::Key,
            _ => Spelling::Name,
        }
    }

    /// The arguments of the call of the name at `span`, if it is a call that the grammar can read.
    pub fn arguments(&self, span: Span) -> Option<Arguments> {
        let mut around = std::iter::successors(self.node(span)?.parent(), Node::parent).take(CALLEE_DEPTH);
        let list = around.find_map(|call| call.child_by_field_name("arguments"))?;
        if list.start_byte() < span.end as usize || !list.kind().contains("argument") {
            return None;
        }
        let mut arguments = Arguments { span: list.byte_range().into(), ..Arguments::default() };
        for argument in list.named_children(&mut list.walk()).filter(|child| !child.is_extra()) {
            match argument.kind() {
                "keyword_argument" => arguments.names.push(argument.named_child(0)?.byte_range().into()),
                "list_splat" | "dictionary_splat" | "spread_element" | "variadic_argument" => {
                    arguments.has_spread = true;
                }
                "attribute_item" => {}
                _ => arguments.positional += 1,
            }
        }
        Some(arguments)
    }

    /// For the name of an item in `impl Trait for Type`: where the trait is written.
    pub fn implemented_trait(&self, name: Span) -> Option<Span> {
        let block = self.node(name)?.parent()?.parent()?.parent()?;
        Some(block.child_by_field_name("trait")?.byte_range().into())
    }

    /// For a word that starts an entry of `Type { … }` among a macro's tokens: where that type's name starts.
    pub fn literal_in_macro(&self, word: Span) -> Option<u32> {
        let node = self.node(word)?;
        let braces = node.parent().filter(|tokens| tokens.child(0).is_some_and(|first| first.kind() == "{"))?;
        let is_entry = braces.kind() == "token_tree" && matches!(node.prev_sibling()?.kind(), "{" | ",");
        Some(braces.prev_sibling().filter(|name| is_entry && name.kind() == "identifier")?.start_byte() as u32)
    }

    /// Whether a word is all that an entry has, between braces among a macro's tokens.
    pub fn is_alone_in_macro(&self, word: Span) -> bool {
        let is = |node: Option<Node>, kinds: [&str; 2]| node.is_some_and(|node| kinds.contains(&node.kind()));
        self.node(word).is_some_and(|node| {
            node.parent().is_some_and(|tokens| tokens.kind() == "token_tree")
                && is(node.prev_sibling(), ["{", ","])
                && is(node.next_sibling(), [",", "}"])
        })
    }

    /// Whether a word is an entry of the object that a module exports as a whole, in `text`.
    pub fn is_exported_entry(&self, word: Span, text: &str) -> bool {
        let target = self.node(word).and_then(|node| node.parent()?.parent()?.child_by_field_name("left"));
        target.is_some_and(|target| text.get(target.byte_range()) == Some("module.exports"))
    }

    fn node(&self, span: Span) -> Option<Node<'_>> {
        self.tree.root_node().descendant_for_byte_range(span.start as usize, span.end as usize)
    }
}

/// Whether the name after `before` is a member's, in a language where a member is never named alone.
pub fn follows_receiver(before: &str) -> bool {
    let before = before.trim_end();
    before.ends_with(['.', '"', '\'']) && !before.ends_with("...")
}

/// Whether an import gives another name to the one that `after` follows.
pub fn is_aliased(after: &str) -> bool {
    after.starts_with(" as ")
}
