//! The invocations of macros. A body in braces is read as code if it parses, and anything else as loose tokens.

use std::ops::ControlFlow;

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind};
use tree_sitter::{ParseOptions, ParseState, Point, Range};

use super::attributes::Attributes;
use super::vocabulary::*;
use super::{RUST, Walker, item_reach};
use crate::language::Method;
use crate::prepared::Prepared;
use crate::tree::{Node, Tree};

/// How many bodies inside each other are parsed, since each is parsed once more than the one around it.
const MAX_EXPANSIONS: usize = 3;
/// The deepest body that is read as code; the stack was sized for the file's own tree.
const MAX_EXPANSION_DEPTH: usize = 64;

impl Walker<'_, '_> {
    pub(super) fn macro_invocation(&mut self, node: Node, attributes: Attributes) -> Option<ExprId> {
        let (path, body) = (node.first()?, node.child(TOKEN_TREE).filter(|_| self.expansion.is_none())?);
        let (name, callee) = (self.last_name(path), self.path(path, Space::MACRO));
        let is_item = self.b.is_among_members();
        self.is_thread_local = name.ends_with("thread_local");
        let holds_code = self.is_thread_local || (self.b.text(body).starts_with('{') && !is_quoting(name));
        self.wrappers.push((self.b.owner(), callee));
        let is_read = holds_code && self.read_as_code(body, attributes.flags);
        self.wrappers.pop();
        self.is_thread_local = false;
        let whole = Span { start: attributes.start.unwrap_or(node.start()), end: node.end() };
        let is_expanded = is_item && self.expand(name, whole, body, attributes.flags, is_read).is_some();
        if is_read {
            self.b.mark(callee, ReferenceKind::Call);
            return None;
        }
        if is_item && name == "cfg_if" {
            self.branches(body, attributes.flags);
            return None;
        }
        if is_item && !is_expanded {
            self.declared_types(body);
        }
        Some(self.macro_call(callee, name, body))
    }

    /// Reads `if #[cfg(a)] { … } else { … }`, of which the usual build has the first branch that holds.
    fn branches(&mut self, body: Node, flags: Flags) {
        let (mut condition, mut is_decided) = (Flags::NONE, false);
        for part in body.children().filter(|part| part.kind() == TOKEN_TREE) {
            if self.b.text(part).starts_with('{') {
                self.read_as_code(part, flags | condition | Flags::FALLBACK.when(is_decided));
                is_decided |= !std::mem::take(&mut condition).has(Flags::FALLBACK);
            } else if let Some(list) = part.child(TOKEN_TREE) {
                condition = self.condition(list);
            }
        }
    }

    /// Notes, in an item's header, the macros that it is given to. Only the resolver can see whether they leave it out.
    pub(super) fn note_wrappers(&mut self, item: DefId) {
        let parent = self.b.def(item).parent;
        for &(_, wrapper) in self.wrappers.iter().filter(|(owner, _)| *owner == parent) {
            self.b.enter(item);
            let condition = self.b.declare_in_header(DefKind::Variable, NameId::EMPTY);
            self.b.def(condition).value = wrapper;
            self.b.leave();
        }
    }

    /// Declares the types that a body with a syntax of its own introduces, as in `struct Mode: u8 { .. }`.
    fn declared_types(&mut self, body: Node) {
        for name in body.children().filter(|part| part.kind() == IDENTIFIER) {
            let before = self.b.text(Span { start: body.start(), end: name.start() });
            for (keyword, kind) in [("struct ", SymbolKind::Struct), ("enum ", SymbolKind::Enum)] {
                if let Some(rest) = before.strip_suffix(keyword) {
                    let id = self.b.name_of(name);
                    let class = self.b.declare(DefKind::Class, id, Space::ALL, item_reach(Flags::NONE));
                    self.b.symbol(class, kind, Span { start: body.start() + rest.len() as u32, end: name.end() }, name);
                }
            }
        }
    }

    pub(super) fn macro_call(&mut self, callee: ExprId, name: &str, body: Node) -> ExprId {
        self.b.mark(callee, ReferenceKind::Call);
        if is_quoting(name) {
            return ExprId::UNKNOWN;
        }
        let arguments = if name.ends_with("matches") { self.match_arguments(body) } else { self.group(body) };
        let first = arguments.first().copied().unwrap_or_default();
        match name {
            "vec" => self.b.literal("Vec", &[first]),
            "format" => self.b.literal("String", &[]),
            "concat" | "env" | "include_str" => self.b.literal("str", &[]),
            "write" | "writeln" => self.b.literal("Result", &[]),
            "dbg" | "pin" => first,
            "try" | "ready" | "assert_ok" | "assert_ready" | "assert_some" => self.b.implied_member(first, "__ok"),
            "panic" | "todo" | "unimplemented" | "unreachable" => self.b.add(Expr::Null),
            _ => {
                let arguments = self.b.list(&[first]);
                self.b.add(Expr::Call(callee, arguments))
            }
        }
    }

    /// Reads a body as items or statements of the scope around it, if that is what it holds.
    fn read_as_code(&mut self, body: Node, flags: Flags) -> bool {
        let Some(tree) = self.parse_block(body.span()) else { return false };
        let Some(block) = tree.root().and_then(Node::first).and_then(Node::first) else { return false };
        self.b.more_branches.extend(&tree.branches);
        self.expansions.push(flags);
        self.statements(block);
        self.expansions.pop();
        true
    }

    /// The tree of what a macro expands to, with the places that its tokens came from.
    pub(super) fn parse_expansion(&mut self, expanded: Prepared) -> Option<Tree> {
        let text = expanded.text.as_bytes();
        let mut tree = self.parse(0..text.len(), |offset| text.get(offset..).unwrap_or_default())?;
        tree.restore(expanded);
        Some(tree)
    }

    fn parse_block(&mut self, span: Span) -> Option<Tree> {
        let bytes = span.start as usize..span.end as usize + 1;
        // Whatever its delimiters, it is read as a block, and its last item needs no semicolon.
        let source = self.b.text(Span { start: 0, end: span.end - 1 }).as_bytes();
        let needs_semicolon = self.is_thread_local && !source.trim_ascii_end().ends_with(b";");
        let close: &[u8] = if needs_semicolon { b";}" } else { b"} " };
        self.parse(bytes, |offset| match offset.checked_sub(source.len()) {
            _ if offset == span.start as usize => b"{",
            Some(beyond) => close.get(beyond..).unwrap_or_default(),
            None => &source[offset..],
        })
    }

    /// Gives up at the first error.
    fn parse<'s>(&mut self, bytes: std::ops::Range<usize>, read: impl Fn(usize) -> &'s [u8]) -> Option<Tree> {
        let Method::Walker(walker) = &RUST.method else { return None };
        if self.expansions.len() >= MAX_EXPANSIONS {
            return None;
        }
        let parser = self.parser.get_or_insert_default();
        parser.set_language(&walker.grammar().language).ok()?;
        let (start_point, end_point) = (Point::default(), Point::new(u32::MAX as usize, 0));
        parser
            .set_included_ranges(&[Range { start_byte: bytes.start, end_byte: bytes.end, start_point, end_point }])
            .ok()?;
        let mut stop_at_error =
            |state: &ParseState| if state.has_error() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let options = ParseOptions::new().progress_callback(&mut stop_at_error);
        let parsed = parser.parse_with_options(&mut |offset, _| read(offset), None, Some(options))?;
        let tree =
            (!parsed.root_node().has_error()).then(|| Tree::copy(&parsed, walker.grammar(), MAX_EXPANSION_DEPTH));
        tree.filter(|tree| !tree.is_cut)
    }
}

/// Whether a macro's arguments are only text, or code for some other program.
fn is_quoting(name: &str) -> bool {
    name.contains("quote") || matches!(name, "stringify" | "cfg" | "macro_rules" | "Token")
}
