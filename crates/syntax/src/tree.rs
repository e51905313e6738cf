//! A syntax tree copied into one array, so that walkers move about it without calling the parser's library.

use snapdex_model::Span;

use crate::grammar::{Class, Field, Grammar, Kind, Role};
use crate::prepared::{Prepared, Step};

/// A node as a [`Tree`] holds it.
#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    field: Field,
    is_token: bool,
    span: Span,
    /// How many of the entries that follow it are its descendants.
    descendants: u32,
}

/// A node as a parser of our own makes it, after its descendants.
pub(crate) struct Made<N> {
    pub node: N,
    pub field: Field,
    pub span: Span,
    pub descendants: u32,
}

/// The named nodes of a file, and the tokens that its vocabulary lists. Comments are kept apart.
#[derive(Default)]
pub(crate) struct Tree {
    entries: Vec<Entry>,
    pub comments: Vec<Span>,
    pub strings: Vec<Span>,
    /// What was kept from the parser; see [`Prepared`].
    pub hidden: Vec<Span>,
    pub steps: Vec<Step>,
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
                tree.entries[parent].descendants = (tree.entries.len() - parent - 1) as u32;
                cursor.goto_parent();
            }
        }
    }

    pub fn of_made<N: Copy>(made: &[Made<N>], class_of: impl Fn(N) -> Class, comments: Vec<Span>) -> Self {
        let blank =
            Entry { kind: Kind::OTHER, field: Field::NONE, is_token: false, span: Span::default(), descendants: 0 };
        let mut tree = Self { entries: vec![blank; made.len()], comments, ..Self::default() };
        // Where the descendants of each of a node's ancestors start.
        let mut open = Vec::new();
        for (index, &Made { node, field, span, descendants }) in made.iter().enumerate().rev() {
            while open.pop_if(|first| *first > index).is_some() {}
            let (Class { kind, role, is_token, .. }, first) = (class_of(node), index - descendants as usize);
            tree.entries[first + open.len()] = Entry { kind, field, is_token, span, descendants };
            tree.depth = tree.depth.max(open.len());
            tree.note(role, span);
            open.push(first);
        }
        tree.strings.sort_by_key(|span| span.start);
        tree
    }

    fn note(&mut self, role: Role, span: Span) {
        match role {
            Role::Plain => {}
            Role::Branch => self.branches.push(span.start),
            Role::String => self.strings.push(span),
            Role::Comment => self.comments.push(span),
        }
    }

    /// Notes a node, and says whether its children matter.
    fn add(&mut self, node: tree_sitter::Node, cursor: &tree_sitter::TreeCursor, grammar: &Grammar) -> bool {
        let (class, span) = (grammar.class(node.kind_id()), node.byte_range().into());
        self.note(class.role, span);
        let is_unlisted = || class.kind == Kind::OTHER && (class.is_token || (node.is_extra() && !node.is_error()));
        if matches!(class.role, Role::Comment) || is_unlisted() {
            return false;
        }
        self.entries.push(Entry {
            kind: class.kind,
            field: cursor.field_id().map_or(Field::NONE, |id| grammar.field(id.get())),
            is_token: class.is_token,
            span,
            descendants: 0,
        });
        !class.is_leaf
    }

    /// Makes the tree of a rewritten text that of the original.
    pub fn restore(&mut self, prepared: Prepared) {
        self.entries.iter_mut().for_each(|entry| entry.span = prepared.original(entry.span));
        for offset in self.branches.iter_mut().chain(&mut self.errors) {
            *offset = prepared.origin(*offset);
        }
        for span in self.comments.iter_mut().chain(&mut self.strings) {
            *span = prepared.original(*span);
        }
        for (all, more) in [(&mut self.comments, prepared.comments), (&mut self.strings, prepared.strings)] {
            all.extend(more);
            all.sort_by_key(|span| span.start);
        }
        (self.hidden, self.steps) = (prepared.hidden, prepared.steps);
        self.branches.extend(prepared.branches);
        self.errors.extend(prepared.errors);
        self.errors.sort_unstable();
    }

    pub fn root(&self) -> Option<Node<'_>> {
        self.entries.split_first().map(|(entry, descendants)| Node { entry, descendants })
    }
}

/// A node of a [`Tree`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    entry: &'t Entry,
    descendants: &'t [Entry],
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
        let mut rest = self.descendants;
        std::iter::from_fn(move || {
            let (entry, following) = rest.split_first()?;
            let (descendants, siblings) = following.split_at_checked(entry.descendants as usize)?;
            rest = siblings;
            Some(Node { entry, descendants })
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
