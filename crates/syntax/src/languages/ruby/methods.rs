//! Methods and blocks.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::vocabulary::*;
use super::{Place, Walker};
use crate::builder::Draft;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// Declares a method on the side of the class that `def` adds to.
    pub(super) fn declare_method(&mut self, name: NameId) -> DefId {
        let (class, space) = (self.place.class, self.place.defines);
        let def = self.b.declare_member(class, DefKind::Function, name);
        self.b.def(def).space = if class == DefId::ROOT { Space::METHOD | Space::SINGLETON } else { space };
        self.b.def(def).flags |=
            Flags::STATIC.when(space == Space::SINGLETON) | Flags::FALLBACK.when(self.place.is_fallback);
        def
    }

    pub(super) fn method_symbol(&mut self, def: DefId, whole: Node<'t>, name: Span) -> &mut Draft {
        let (text, Place { class, defines, visibility, .. }) = (self.b.text(name), self.place);
        let kind = match class {
            DefId::ROOT => SymbolKind::Function,
            _ if text == "initialize" && defines.has(Space::METHOD) => SymbolKind::Constructor,
            _ => SymbolKind::Method,
        };
        self.b.def(def).flags |= Flags::CONSTRUCTOR.when(kind == SymbolKind::Constructor);
        if kind == SymbolKind::Method {
            self.b.may_override(def, name.start);
        }
        let visibility = self.visibilities.get(&(class, text)).copied().unwrap_or(visibility);
        let doc = self.doc(whole);
        let symbol = self.b.symbol(def, kind, whole, name);
        (symbol.doc, symbol.visibility) = (doc, visibility);
        symbol
    }

    /// The comments above the line, which may start with a word such as `private`.
    fn doc(&self, node: Node<'t>) -> Span {
        let before = self.b.text(Span { start: 0, end: node.start() });
        let words = before.trim_end_matches(|letter: char| letter.is_ascii_lowercase() || matches!(letter, ' ' | '_'));
        self.b.comments_before(if words.ends_with('\n') { words.len() as u32 } else { node.start() })
    }

    pub(super) fn method(&mut self, node: Node<'t>) -> Option<()> {
        let (name, parameters, outer) = (node.field(field::NAME)?, node.field(field::PARAMETERS), self.place);
        if let Some(object) = node.field(field::OBJECT) {
            self.visit(object);
            (self.place.defines, self.place.visibility) = (Space::SINGLETON, Visibility::Public);
        }
        let id = self.b.name_of(name);
        let def = self.declare_method(id);
        // A method of one object is no method of the class around it.
        let class = self.b.def(outer.class).name;
        if node.field(field::OBJECT).is_some_and(|object| object.kind() != SELF && self.b.name_of(object) != class) {
            self.b.def(def).space = Space::NONE;
        }
        let signature = Span { start: node.start(), end: parameters.unwrap_or(name).end() };
        // A module has no instances, so its `new` is all that a call such as `Mail.new` runs.
        let is_factory = self.b.text(name) == "new" && self.b.def(outer.class).flags.has(Flags::INTERFACE);
        let twin = (is_factory && self.place.defines == Space::SINGLETON).then(|| {
            let name = self.b.intern("initialize");
            let constructor = self.declare_method(name);
            self.b.def(constructor).flags |= Flags::CONSTRUCTOR;
            constructor
        });
        let symbol = self.method_symbol(def, node, name.span());
        (symbol.signature, symbol.twin) = (signature, twin);
        self.place.horizon = def;
        self.method_body(def, node, self.doc(node));
        self.place = outer;
        Some(())
    }

    /// Visits the parameters and the body of a method, or of the block that defines one.
    pub(super) fn method_body(&mut self, def: DefId, node: Node<'t>, doc: Span) {
        let side = if self.place.defines == Space::SINGLETON { Space::SINGLETON } else { Space::METHOD };
        let place = Place { method: Some(def), side, block: ExprId::UNKNOWN, ..self.place };
        let outer = std::mem::replace(&mut self.place, place);
        self.b.enter(def);
        let own_arguments = self.parameters(node.field(field::PARAMETERS), doc);
        let outer_arguments = std::mem::replace(&mut self.own_arguments, own_arguments);
        self.b.def(def).ty = self.documented(doc, "@return", "");
        let value = self.visit_optional(node.field(field::BODY));
        self.b.returns(value);
        self.b.leave();
        (self.place, self.own_arguments) = (outer, outer_arguments);
    }

    /// Visits a block, whose parameters are `given` these values. A `return` in it leaves the method.
    pub(super) fn block(&mut self, node: Node<'t>, given: &[ExprId]) -> ExprId {
        self.b.enter_block();
        self.block_parameters(node.field(field::PARAMETERS), given);
        let value = self.visit_optional(node.field(field::BODY));
        self.b.leave();
        value
    }

    /// A call of the method that the present one overrides.
    pub(super) fn super_method(&mut self, node: Node<'t>, arguments: Option<&[ExprId]>) -> Option<ExprId> {
        let name = self.b.def(self.place.method.filter(|_| self.place.class != DefId::ROOT)?).name;
        let inherited = self.b.add(Expr::Super(self.place.class));
        let method = self.b.add(Expr::Member(inherited, name, self.place.side));
        self.b.site(method, ReferenceKind::Call, node.start());
        Some(self.b.call(method, arguments.unwrap_or(&self.own_arguments)))
    }
}
