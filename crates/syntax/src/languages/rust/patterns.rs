//! Patterns, and `let`.

use snapdex_model::Span;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn let_declaration(&mut self, node: Node) -> Option<()> {
        let (pattern, written, initial) =
            (node.field(field::PATTERN)?, node.field(field::TYPE), node.field(field::VALUE));
        let written = written.filter(|&written| self.b.text(written) != "_");
        let has_gaps = written.is_some_and(|written| super::types::has_gaps(self.b.text(written)));
        let mut ty = self.type_in(written.filter(|_| !has_gaps));
        let value = self.visit_typed(initial, |_| ty);
        self.visit_optional(node.field(field::ALTERNATIVE));
        if let Some(written) = written.filter(|_| has_gaps) {
            let item = self.b.implied_member(value, "__item");
            ty = self.collected_type(written, item);
        }
        self.b.expect(value, ty);
        if pattern.kind() != IDENTIFIER {
            let value = if written.is_some() { self.b.wrap(Expr::Instance, ty) } else { value };
            self.bind(pattern, value, Reach::From(node.end()));
            return Some(());
        }
        let local = self.local(pattern.span(), ExprId::UNKNOWN, Reach::From(node.end()));
        self.b.assign(local, ty, value);
        if let Some(container) = self.empty_container(initial).filter(|_| written.is_none()) {
            self.empty_locals.insert(self.b.text(pattern), (local, container));
        }
        Some(())
    }

    pub(super) fn local(&mut self, name: Span, value: ExprId, reach: Reach) -> DefId {
        if !self.empty_locals.is_empty() {
            self.empty_locals.remove(self.b.text(name));
        }
        let name = self.b.name_of(name);
        let local = self.b.declare_local(DefKind::Variable, name, Space::VALUE, reach);
        self.b.def(local).value = value;
        local
    }

    /// The standard container that an initialiser leaves empty; the empty name if it says nothing of the type.
    fn empty_container(&self, initial: Option<Node>) -> Option<&'static str> {
        let Some(initial) = initial else { return Some("") };
        let text = self.b.text(initial.field(field::FUNCTION).unwrap_or(initial));
        let containers = ["Vec", "VecDeque", "BinaryHeap", "HashSet", "BTreeSet", "HashMap", "BTreeMap"];
        match text.split_once("::") {
            Some((ty, "new" | "default" | "with_capacity")) => containers.into_iter().find(|&known| known == ty),
            _ if text == "vec![]" => Some("Vec"),
            _ => (text == "None").then_some(""),
        }
    }

    /// Notes that values are put in `target`, in case it is a local that has been empty so far.
    pub(super) fn fill(&mut self, target: Node, values: &[ExprId], is_assignment: bool) {
        let name = self.b.text(target);
        let Some(&(local, container)) = self.empty_locals.get(name) else { return };
        self.b.def(local).value = match values {
            &[value] if is_assignment => value,
            _ if is_assignment || container.is_empty() => return,
            [.., last] if !container.ends_with("Map") => self.b.literal(container, &[*last]),
            _ => self.b.literal(container, values),
        };
        self.empty_locals.remove(name);
    }

    /// Binds a name, unless it is written like a constant or a variant.
    pub(super) fn bind_name(&mut self, name: Span, value: ExprId, reach: Reach) {
        if self.b.text(name).starts_with(char::is_uppercase) {
            self.first_segment(name, Space::VALUE);
        } else {
            self.local(name, value, reach);
        }
    }

    pub(super) fn bind(&mut self, pattern: Node, value: ExprId, reach: Reach) {
        match pattern.kind() {
            IDENTIFIER => self.bind_name(pattern.span(), value, reach),
            SCOPED_IDENTIFIER | MACRO_INVOCATION | CONST_BLOCK => _ = self.visit(pattern),
            TUPLE_PATTERN if pattern.children().count() > 1 || pattern.has(UNDERSCORE) => {
                self.bind_parts(pattern, reach, |walker, at| walker.b.part(value, at));
            }
            SLICE_PATTERN => {
                let element = self.b.implied_member(value, "__item");
                let part = |part: Node| if part.has(REST_PATTERN) && part.has(IDENTIFIER) { value } else { element };
                pattern.children().for_each(|inner| self.bind(inner, part(inner), reach));
            }
            TUPLE_STRUCT_PATTERN => {
                let Some(path) = pattern.field(field::TYPE) else { return };
                let constructor = self.path(path, Space::VALUE);
                let whole = self.matched(value, constructor, self.last_name(path));
                self.bind_parts(pattern, reach, |walker, at| walker.numbered_field(whole, at));
            }
            STRUCT_PATTERN => _ = self.bind_fields(pattern, value, reach),
            _ => pattern.children().for_each(|inner| self.bind(inner, value, reach)),
        }
    }

    /// `value`, once it is known to have been made by `constructor`.
    pub(super) fn matched(&mut self, value: ExprId, constructor: ExprId, name: &'t str) -> ExprId {
        let field = self.b.intern(format!("__{name}"));
        let exact = self.b.wrap(|value| Expr::Member(value, field, Space::VALUE), value);
        match name {
            "Some" | "Ok" | "Err" => exact,
            _ => {
                let general = self.b.wrap(Expr::Instance, constructor);
                self.b.either(exact, general)
            }
        }
    }

    /// A field of a tuple struct or variant.
    fn numbered_field(&mut self, whole: ExprId, position: u32) -> ExprId {
        let name = self.b.intern(position.to_string());
        self.b.wrap(|whole| Expr::Member(whole, name, Space::VALUE), whole)
    }

    /// A part of a tuple, or a field of a tuple struct.
    pub(super) fn positional_field(&mut self, whole: ExprId, position: u32) -> ExprId {
        let (part, field) = (self.b.part(whole, position), self.numbered_field(whole, position));
        self.b.either(part, field)
    }

    fn bind_parts(&mut self, pattern: Node, reach: Reach, part_at: impl Fn(&mut Self, u32) -> ExprId) {
        let mut is_after_rest = false;
        for (position, part) in (0..).zip(pattern.children_and_tokens().filter(|part| part.role() != field::TYPE)) {
            is_after_rest |= part.kind() == REST_PATTERN;
            let value = if is_after_rest { ExprId::UNKNOWN } else { part_at(self, position) };
            self.bind(part, value, reach);
        }
    }

    fn bind_fields(&mut self, pattern: Node, value: ExprId, reach: Reach) -> Option<()> {
        let path = pattern.field(field::TYPE)?;
        let constructor = self.path(path, Space::TYPE);
        let whole = self.matched(value, constructor, self.last_name(path));
        for entry in pattern.children().filter(|entry| entry.kind() == FIELD_PATTERN) {
            let name = entry.field(field::NAME)?;
            let field = self.b.member(whole, name, Space::VALUE);
            match entry.field(field::PATTERN) {
                Some(inner) => self.bind(inner, field, reach),
                None => _ = self.local(name.span(), field, reach),
            }
        }
        Some(())
    }
}
