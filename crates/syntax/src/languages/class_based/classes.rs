//! Classes and their like, extensions, enum cases and type aliases.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::parameters::Parameter;
use super::{Walker, inside};
use crate::builder::{Exprs, Reach};
use crate::tree::Node;

/// How the names end of the classes that test frameworks have tests extend.
const TEST_BASES: [&str; 5] = ["TestCase", "Suite", "FlatSpec", "WordSpec", "FunSpec"];

/// A class that the walker is inside.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub def: DefId,
    /// Its type, with its own type parameters as arguments.
    pub ty: ExprId,
    pub superclass: ExprId,
    /// The visibility of a member without a modifier.
    pub members: Visibility,
    /// Whether `this` in its functions is of the type that they extend.
    pub is_extended_this: bool,
}

impl Frame {
    fn new(def: DefId, ty: ExprId, members: Visibility) -> Self {
        Self { def, ty, superclass: ExprId::UNKNOWN, members, is_extended_this: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Base<'t> {
    pub ty: Node<'t>,
    pub kind: ReferenceKind,
    /// What is passed to its constructor.
    pub arguments: Option<Node<'t>>,
}

/// The parts of a class.
pub(super) struct Class<'t> {
    pub node: Node<'t>,
    pub name: Span,
    /// Its name, where that is not written.
    pub implied_name: Option<&'static str>,
    pub kind: SymbolKind,
    pub declares: DefKind,
    pub space: Space,
    /// The parameters of its primary constructor, if it has one.
    pub primary: Option<Vec<Parameter<'t>>>,
    /// In the order in which they are searched for a member.
    pub bases: Vec<Base<'t>>,
    /// The class of the prelude that describes what the compiler adds to it.
    pub implied_base: Option<&'static str>,
    /// The type that its functions extend.
    pub extended: Option<Node<'t>>,
    /// Whether that type is also what `this` means in them.
    pub is_extended_this: bool,
    pub body: Option<Node<'t>>,
}

impl<'t> Class<'t> {
    pub fn new(node: Node<'t>, name: impl Into<Span>, kind: SymbolKind, body: Option<Node<'t>>) -> Self {
        Self {
            node,
            name: name.into(),
            implied_name: None,
            kind,
            declares: DefKind::Class,
            space: Space::TYPE,
            primary: None,
            bases: Vec::new(),
            implied_base: None,
            extended: None,
            is_extended_this: false,
            body,
        }
    }
}

impl<'t> Walker<'_, 't> {
    pub(super) fn class(&mut self, class: Class<'t>) -> DefId {
        let modifiers = self.modifiers(class.node, class.name);
        let name = self.b.intern(class.implied_name.unwrap_or(self.b.text(class.name)));
        let def = self.b.declare(class.declares, name, class.space, Reach::Hoisted(0));
        let is_interface = matches!(class.kind, SymbolKind::Interface | SymbolKind::Trait);
        let is_test_base = |base: &Base| TEST_BASES.iter().any(|end| self.b.text(base.ty).ends_with(end));
        let is_test =
            class.bases.iter().any(is_test_base) || inside(class.body).any(|member| self.is_annotated_as_test(member));
        self.b.def(def).flags |= modifiers.flags | Flags::INTERFACE.when(is_interface) | Flags::TEST.when(is_test);
        let members = match self.syntax.member_visibility {
            Visibility::Internal if is_interface => modifiers.visibility,
            _ if is_interface => Visibility::Public,
            usual => usual,
        };

        // The header sees the type parameters, and not yet the members.
        self.b.enter(def);
        (self.syntax.generics)(self, class.node);
        let generics: Exprs = self.b.generics_of(def).into_iter().map(|each| self.b.add(Expr::Def(each))).collect();
        let bare = self.b.add(Expr::Def(def));
        let ty = self.b.apply(bare, &generics);
        let mut frame = Frame { is_extended_this: class.is_extended_this, ..Frame::new(def, ty, members) };
        let primary = class.primary.as_deref().map(|parameters| self.primary_constructor(frame, parameters));
        frame.superclass = self.bases(&class.bases, Some(frame));
        if let Some(implied) = class.implied_base {
            let base = self.b.builtin(implied, &[ty]);
            self.b.silent_base(base, Flags::INTERFACE);
        }
        let extended = self.ty(class.extended);
        self.class_body(frame, |walker| {
            walker.extended = extended;
            walker.sequence(inside(class.body));
        });
        self.b.leave();
        self.symbol(def, class.kind, [class.node.span(), class.name], class.body, modifiers).twin = primary;
        def
    }

    /// Declares it, the fields among its parameters, and the others as locals of the header.
    fn primary_constructor(&mut self, frame: Frame, parameters: &[Parameter<'t>]) -> DefId {
        let name = self.b.def(frame.def).name;
        let (constructor, types) = self.class_body(frame, |walker| {
            let constructor = walker.b.declare(DefKind::Function, name, Space::CONSTRUCTOR, Reach::Hoisted(0));
            walker.b.def(constructor).flags |= Flags::CONSTRUCTOR;
            walker.b.def(constructor).ty = frame.ty;
            walker.b.enter(constructor);
            let types: Exprs = parameters.iter().map(|parameter| walker.parameter(parameter)).collect();
            walker.b.leave();
            for (parameter, &ty) in std::iter::zip(parameters, &types).filter(|(parameter, _)| parameter.is_field) {
                walker.field_of_parameter(parameter, ty);
            }
            (constructor, types)
        });
        for (parameter, ty) in std::iter::zip(parameters, types) {
            let name = self.b.name_of(parameter.name);
            self.b.narrow(name, ty, Span { start: 0, end: u32::MAX });
        }
        self.primary_constructors.push((frame.def, constructor));
        constructor
    }

    fn field_of_parameter(&mut self, parameter: &Parameter<'t>, ty: ExprId) {
        let mut modifiers = self.peek_modifiers(parameter.node, parameter.name);
        if self.syntax.member_visibility == Visibility::Private {
            (modifiers.visibility, modifiers.flags) = (Visibility::Public, Flags::NONE);
        }
        let name = self.b.name_of(parameter.name);
        let field = self.b.declare(DefKind::Variable, name, Space::VALUE, Reach::Hoisted(0));
        self.b.def(field).ty = ty;
        self.symbol(field, SymbolKind::Field, [parameter.node.span(), parameter.name], None, modifiers);
        if modifiers.has("override") {
            self.b.may_override(field, parameter.name.start);
        }
    }

    /// Gives the superclass. The arguments of its constructor see the static members of `class`.
    fn bases(&mut self, bases: &[Base<'t>], class: Option<Frame>) -> ExprId {
        let mut superclass = ExprId::UNKNOWN;
        for base in bases {
            let ty = self.ty(base.ty);
            self.b.inherit(ty, base.kind);
            if base.kind == ReferenceKind::Extends {
                superclass = ty;
            }
            if let Some(list) = base.arguments {
                let construct = |walker: &mut Self| walker.construct_as(walker.last_name(base.ty), ty, Some(list));
                match class {
                    Some(class) => self.class_body(class, construct),
                    None => construct(self),
                };
            }
        }
        superclass
    }

    fn class_body<T>(&mut self, frame: Frame, visit: impl FnOnce(&mut Self) -> T) -> T {
        self.b.def(frame.def).flags |= Flags::OPEN;
        self.b.enter(frame.def);
        self.classes.push(frame);
        let outer = (self.this, std::mem::take(&mut self.extended));
        self.this = self.b.add(Expr::This(frame.def));
        let result = visit(self);
        (self.this, self.extended) = outer;
        self.classes.pop();
        self.b.leave();
        result
    }

    /// Gives the instance of a class that has a body and no name. `known` is a base that is not written there.
    pub(super) fn anonymous_class(&mut self, known: ExprId, bases: &[Base<'t>], body: Option<Node<'t>>) -> ExprId {
        self.unnamed_class(known, bases, |walker| _ = walker.sequence(inside(body)))
    }

    /// The same, where `visit` reads the members.
    pub(super) fn unnamed_class(&mut self, known: ExprId, bases: &[Base<'t>], visit: impl FnOnce(&mut Self)) -> ExprId {
        let def = self.b.create(DefKind::Class, NameId::EMPTY);
        let ty = self.b.add(Expr::Def(def));
        self.b.enter(def);
        let superclass = self.bases(bases, None);
        if known != ExprId::UNKNOWN {
            self.b.silent_base(known, Flags::INTERFACE);
        }
        self.class_body(Frame { superclass, ..Frame::new(def, ty, Visibility::Public) }, visit);
        self.b.leave();
        self.b.add(Expr::Instance(ty))
    }

    /// Members and supertypes that are added to a type from outside, and belong to it wherever it is used.
    pub(super) fn extension(&mut self, node: Node<'t>, extended: Node<'t>, bases: &[Base<'t>], body: Option<Node<'t>>) {
        let members = self.modifiers(node, extended.span()).visibility;
        let (name, ty) = (self.b.name_of(self.last_name(extended)), self.ty(extended));
        let def = self.b.create(DefKind::Extension, name);
        self.b.def(def).ty = ty;
        self.b.enter(def);
        self.bases(bases, None);
        self.class_body(Frame::new(def, ty, members), |w| w.sequence(inside(body)));
        self.b.leave();
    }

    /// A case of the innermost enum. `whole` is its own part of the declaration `node`.
    pub(super) fn variant(&mut self, node: Node<'t>, whole: Span, name: Node<'t>) -> Option<DefId> {
        let ty = self.classes.last()?.ty;
        let mut modifiers = self.modifiers(node, name.span());
        (modifiers.visibility, modifiers.flags) = (Visibility::Public, Flags::STATIC);
        modifiers.start = modifiers.start.max(whole.start);
        let id = self.b.name_of(name);
        let variant = self.b.declare(DefKind::Variable, id, Space::VALUE, Reach::Hoisted(0));
        self.b.def(variant).ty = ty;
        self.symbol(variant, SymbolKind::Variant, [whole, name.span()], None, modifiers);
        Some(variant)
    }

    /// Another name for the type that `aliased` gives.
    pub(super) fn alias(&mut self, node: Node<'t>, name: Node<'t>, aliased: impl FnOnce(&mut Self) -> ExprId) -> DefId {
        let modifiers = self.modifiers(node, name.span());
        let id = self.b.name_of(name);
        let alias = self.b.declare(DefKind::Alias, id, Space::TYPE, Reach::Hoisted(0));
        self.symbol(alias, SymbolKind::Type, [node.span(), name.span()], None, modifiers);
        self.b.enter(alias);
        (self.syntax.generics)(self, node);
        self.b.def(alias).ty = aliased(self);
        self.b.leave();
        alias
    }

    /// Adds a type parameter to the innermost declaration.
    pub(super) fn generic(&mut self, name: Node<'t>, bounds: impl IntoIterator<Item = Node<'t>>) {
        let name = self.b.name_of(name);
        let generic = self.b.declare_in_header(DefKind::Generic, name);
        self.b.def(generic).ty = self.all_of(bounds);
    }

    /// Bounds a type parameter of the innermost declaration further, as a `where` clause does.
    pub(super) fn constrain(&mut self, name: Node<'t>, bounds: impl IntoIterator<Item = Node<'t>>) {
        let (name, bound) = (self.b.name_of(name), self.all_of(bounds));
        let generics = self.b.generics_of(self.b.owner());
        if let Some(generic) = generics.into_iter().find(|&generic| self.b.def(generic).name == name) {
            let earlier = self.b.def(generic).ty;
            self.b.def(generic).ty =
                if earlier == ExprId::UNKNOWN { bound } else { self.b.join(Expr::Intersection, &[earlier, bound]) };
        }
    }
}
