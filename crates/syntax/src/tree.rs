//! A syntax tree copied into one array, so that walkers move about it without calling the parser's library.

use snapdex_model::Span;

use crate::grammar::{Field, Grammar, Kind, Role};
use crate::marks::Marks;
use crate::prepared::Prepared;

#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    field: Field,
    is_token: bool,
    span: Span,
    /// The index just past the last descendant.
    after: u32,
}

/// The named nodes of a file, and the tokens that its vocabulary lists. Comments are kept apart.
#[derive(Default)]
pub(crate) struct Tree {
    entries: Vec<Entry>,
    pub comments: Vec<Span>,
    pub strings: Vec<Span>,
    /// What was kept from the parser; see [`Prepared`].
    pub hidden: Vec<Span>,
    /// Where control flow forks.
    pub branches: Vec<u32>,
    /// Where the syntax errors start.
    pub errors: Vec<u32>,
    pub depth: usize,
    /// Whether nodes were left out for lying too deep.
    pub is_cut: bool,
}

impl Tree {
    pub fn copy(parsed: &tree_sitter::Tree, grammar: &Grammar, max_depth: usize) -> Self {
        let root = parsed.root_node();
        let has_errors = root.has_error();
        let mut tree = Self { entries: Vec::with_capacity(root.descendant_count()), ..Self::default() };
        let mut cursor = parsed.walk();
        let mut open = Vec::new();
        loop {
            let node = cursor.node();
            if has_errors && (node.is_error() || node.is_missing()) {
                tree.errors.push(node.start_byte() as u32);
            }
            if tree.add(node, &cursor, grammar) && node.child_count() > 0 {
                if open.len() >= max_depth {
                    tree.is_cut = true;
                } else if cursor.goto_first_child() {
                    open.push(tree.entries.len() - 1);
                    tree.depth = tree.depth.max(open.len());
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = open.pop() else { return tree };
                tree.entries[parent].after = tree.entries.len() as u32;
                cursor.goto_parent();
            }
        }
    }

    /// Notes a node, and says whether its children matter.
    fn add(&mut self, node: tree_sitter::Node, cursor: &tree_sitter::TreeCursor, grammar: &Grammar) -> bool {
        let class = grammar.class(node.kind_id());
        match class.role {
            Role::Plain => {}
            Role::Branch => self.branches.push(node.start_byte() as u32),
            Role::String => self.strings.push(node.byte_range().into()),
            Role::Comment => {
                self.comments.push(node.byte_range().into());
                return false;
            }
        }
        if class.kind == Kind::OTHER && (class.is_token || (node.is_extra() && !node.is_error())) {
            return false;
        }
        self.entries.push(Entry {
            kind: class.kind,
            field: cursor.field_id().map_or(Field::NONE, |id| grammar.field(id.get())),
            is_token: class.is_token,
            span: node.byte_range().into(),
            after: self.entries.len() as u32 + 1,
        });
        !class.is_leaf
    }

    /// Makes the tree of a rewritten text that of the original.
    pub fn restore(&mut self, prepared: Prepared) {
        for entry in &mut self.entries {
            entry.span = prepared.original(entry.span);
        }
        for offset in self.branches.iter_mut().chain(&mut self.errors) {
            *offset = prepared.origin(*offset);
        }
        (self.hidden, self.comments, self.strings) = (prepared.hidden, prepared.comments, prepared.strings);
    }

    /// Like [`Self::restore`], for a text that holds its own comments and strings.
    pub fn restore_embedded(&mut self, mut prepared: Prepared) {
        let original = |spans: &[Span]| spans.iter().map(|&span| prepared.original(span)).collect();
        (prepared.comments, prepared.strings) = (original(&self.comments), original(&self.strings));
        self.restore(prepared);
    }

    /// A tree without nodes, which holds what the marks say of the text as a whole.
    pub fn of_marks(marks: &mut Marks) -> Self {
        let in_order = |spans: &mut Vec<Span>| {
            spans.sort_by_key(|span| span.start);
            std::mem::take(spans)
        };
        marks.errors.sort_unstable();
        Self {
            comments: in_order(&mut marks.comments),
            strings: in_order(&mut marks.strings),
            branches: std::mem::take(&mut marks.branches),
            errors: std::mem::take(&mut marks.errors),
            ..Self::default()
        }
    }

    pub fn root(&self) -> Option<Node<'_>> {
        self.entries.split_first().map(|(entry, descendants)| Node { entry, descendants, index: 0 })
    }
}

/// A node of a [`Tree`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    entry: &'t Entry,
    descendants: &'t [Entry],
    index: u32,
}

impl<'t> Node<'t> {
    pub fn kind(self) -> Kind {
        self.entry.kind
    }

    /// The field of its parent that it fills.
    pub fn role(self) -> Field {
        self.entry.field
    }

    pub fn span(self) -> Span {
        self.entry.span
    }

    pub fn start(self) -> u32 {
        self.entry.span.start
    }

    pub fn end(self) -> u32 {
        self.entry.span.end
    }

    /// Its named children, and the tokens that the vocabulary lists.
    pub fn children_and_tokens(self) -> impl Iterator<Item = Node<'t>> + Clone {
        let (mut rest, mut index) = (self.descendants, self.index + 1);
        std::iter::from_fn(move || {
            let (entry, following) = rest.split_first()?;
            let (descendants, siblings) = following.split_at_checked((entry.after - index - 1) as usize)?;
            let node = Node { entry, descendants, index };
            (rest, index) = (siblings, entry.after);
            Some(node)
        })
    }

    /// Its named children.
    pub fn children(self) -> impl Iterator<Item = Node<'t>> + Clone {
        self.children_and_tokens().filter(|child| !child.entry.is_token)
    }

    /// Its first named child.
    pub fn first(self) -> Option<Node<'t>> {
        self.children().next()
    }

    /// The first child or token in a field.
    pub fn field(self, field: Field) -> Option<Node<'t>> {
        self.children_and_tokens().find(|child| child.role() == field)
    }

    /// The named children in a field.
    pub fn fields(self, field: Field) -> impl Iterator<Item = Node<'t>> {
        self.children().filter(move |child| child.role() == field)
    }

    /// The first child or token of a kind.
    pub fn child(self, kind: Kind) -> Option<Node<'t>> {
        self.children_and_tokens().find(|child| child.kind() == kind)
    }

    /// Whether it has a child or token of a kind.
    pub fn has(self, kind: Kind) -> bool {
        self.child(kind).is_some()
    }
}

impl From<Node<'_>> for Span {
    fn from(node: Node<'_>) -> Self {
        node.span()
    }
}
