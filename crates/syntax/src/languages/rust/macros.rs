//! Macros. None is expanded: a body in braces is read as code if it parses, and anything else as loose tokens.

use std::ops::ControlFlow;

use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind};
use tree_sitter::{ParseOptions, ParseState, Point, Range};

use super::attributes::Attributes;
use super::vocabulary::*;
use super::{RUST, Walker};
use crate::language::Method;
use crate::tree::{Node, Tree};

/// How many bodies inside each other are parsed, since each is parsed once more than the one around it.
const MAX_EXPANSIONS: usize = 3;
/// The deepest body that is read as code; the stack was sized for the file's own tree.
const MAX_EXPANSION_DEPTH: usize = 64;

impl Walker<'_, '_> {
    pub(super) fn macro_definition(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let definition = self.item(node, DefKind::Function, SymbolKind::Macro, Space::MACRO, attributes)?;
        node.children().for_each(|rule| _ = self.note_template(node, rule));
        self.b.enter(definition);
        for rule in node.children().filter_map(|rule| rule.field(field::RIGHT)) {
            let value = self.group(rule).last().copied().unwrap_or_default();
            self.b.returns(value);
        }
        if is_like_try(self.b.text(node)) {
            let generic = self.b.declare_in_header(DefKind::Generic, NameId::EMPTY);
            self.b.def(definition).ty = self.b.add(Expr::Def(generic));
            let result = self.b.def(definition).ty;
            let fallible = self.b.builtin("IntoIterator", &[result]);
            self.b.unnamed_parameter(fallible, Flags::NONE);
        }
        self.b.leave();
        Some(())
    }

    pub(super) fn macro_invocation(&mut self, node: Node, attributes: Attributes) -> Option<ExprId> {
        let (path, body) = (node.first()?, node.child(TOKEN_TREE)?);
        let (name, callee) = (self.last_name(path), self.path(path, Space::MACRO));
        let is_item = self.b.is_among_members();
        self.is_thread_local = name.ends_with("thread_local");
        let holds_code = self.is_thread_local || (self.b.text(body).starts_with('{') && !is_quoting(name));
        let is_read = holds_code && self.read_as_code(body, attributes.flags);
        self.is_thread_local = false;
        if is_read {
            self.b.mark(callee, ReferenceKind::Call);
            return None;
        }
        if is_item && name == "cfg_if" {
            let branches = body.children().filter(|part| self.b.text(*part).starts_with('{')).collect::<Vec<_>>();
            branches.into_iter().for_each(|branch| _ = self.read_as_code(branch, attributes.flags));
            return None;
        }
        if is_item {
            self.declared_types(body);
            self.generated_function(node, body, attributes);
        }
        Some(self.macro_call(callee, name, body))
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
            "try" | "ready" => self.b.implied_member(first, "__ok"),
            "panic" | "todo" | "unimplemented" | "unreachable" => self.b.add(Expr::Null),
            _ => {
                let arguments = self.b.list(&[first]);
                self.b.add(Expr::Call(callee, arguments))
            }
        }
    }

    /// Reads a body as items or statements of the scope around it, if that is what it holds.
    fn read_as_code(&mut self, body: Node, flags: Flags) -> bool {
        let Some(tree) = self.parse(body.span()).filter(|tree| !tree.is_cut) else { return false };
        let Some(block) = tree.root().and_then(Node::first).and_then(Node::first) else { return false };
        self.b.more_branches.extend(&tree.branches);
        self.expansions.push(flags);
        self.statements(block);
        self.expansions.pop();
        true
    }

    fn parse(&mut self, span: Span) -> Option<Tree> {
        let Method::Walker(walker) = &RUST.method else { return None };
        if self.expansions.len() >= MAX_EXPANSIONS {
            return None;
        }
        let parser = self.parser.get_or_insert_default();
        parser.set_language(&walker.grammar().language).ok()?;
        let end_point = Point::new(u32::MAX as usize, 0);
        let (start_byte, end_byte) = (span.start as usize, span.end as usize + 1);
        parser.set_included_ranges(&[Range { start_byte, end_byte, start_point: Point::default(), end_point }]).ok()?;
        let mut stop_at_error =
            |state: &ParseState| if state.has_error() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let options = ParseOptions::new().progress_callback(&mut stop_at_error);
        // Whatever its delimiters, it is read as a block, and its last item needs no semicolon.
        let source = self.b.text(Span { start: 0, end: span.end - 1 }).as_bytes();
        let needs_semicolon = self.is_thread_local && !source.trim_ascii_end().ends_with(b";");
        let close: &[u8] = if needs_semicolon { b";}" } else { b"} " };
        let mut read = |offset: usize, _| match offset.checked_sub(source.len()) {
            _ if offset == start_byte => b"{",
            Some(beyond) => close.get(beyond..).unwrap_or_default(),
            None => &source[offset..],
        };
        let parsed = parser.parse_with_options(&mut read, None, Some(options))?;
        (!parsed.root_node().has_error()).then(|| Tree::copy(&parsed, walker.grammar(), MAX_EXPANSION_DEPTH))
    }
}

/// Whether a macro's arguments are only text, or code for some other program.
fn is_quoting(name: &str) -> bool {
    name.contains("quote") || matches!(name, "stringify" | "cfg" | "macro_rules" | "Token")
}

/// Whether a macro gives what is inside its argument, or else leaves, as `?` does.
fn is_like_try(definition: &str) -> bool {
    let body = definition.split_once("=>").map_or("", |(_, body)| body).trim_start_matches(['{', '(', ' ', '\n', '\t']);
    body.starts_with("match $") && (body.contains("Ok(") || body.contains("Some("))
}
