//! The calls that declare something: attributes, aliases, mixins, visibility, required files and tests.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

fn arguments(call: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    call.field(field::ARGUMENTS).into_iter().flat_map(Node::children)
}

pub(super) fn visibility_named(word: &str) -> Option<Visibility> {
    match word {
        "private" | "private_class_method" => Some(Visibility::Private),
        "protected" => Some(Visibility::Protected),
        "public" => Some(Visibility::Public),
        _ => None,
    }
}

impl<'t> Walker<'_, 't> {
    /// Reads a call without a receiver, if it is one of these.
    pub(super) fn declaring_call(&mut self, call: Node<'t>, word: &'t str) -> Option<()> {
        let (first, block) = (arguments(call).next(), call.field(field::BLOCK));
        let in_class = self.place.class != DefId::ROOT && self.place.method.is_none();
        match word {
            "require" | "require_relative" | "autoload" => {
                self.require(arguments(call).last()?, word)?;
                self.b.import_statement(call);
            }
            "describe" | "context" | "it" | "specify" | "feature" | "scenario" | "test" => {
                self.test(call, word, first?, block.filter(|_| self.place.method.is_none())?)?;
            }
            _ if !in_class => return None,
            "include" | "prepend" | "extend" => {
                if word == "include" && first.is_some_and(|module| self.b.text(module) == "Singleton") {
                    self.singleton_instance();
                }
                let modules = arguments(call).filter(|module| module.kind() != SELF);
                let modules: Vec<_> = modules.map(|module| self.constant(module, Space::TYPE)).collect();
                self.mixins.extend(modules.into_iter().rev());
            }
            "attr" | "attr_reader" | "attr_writer" | "attr_accessor" => self.accessors(call, word),
            "mattr_accessor" | "mattr_reader" | "cattr_accessor" | "cattr_reader" | "class_attribute" => {
                let outer = std::mem::replace(&mut self.place.defines, Space::METHOD | Space::SINGLETON);
                self.accessors(call, if word.ends_with("reader") { "attr_reader" } else { "attr_accessor" });
                self.place.defines = outer;
                self.visit_optional(block);
            }
            "delegate" if !self.b.text(call).contains("prefix:") => self.accessors(call, "attr_reader"),
            "def_delegator" | "def_delegators" | "def_instance_delegator" | "def_instance_delegators" => {
                self.delegators(call, first?, word.ends_with('s'))?;
            }
            "alias_method" => self.alias(call, first?, arguments(call).nth(1)?)?,
            "define_method" => {
                let (name, block) = (self.literal_name(first?)?, block?);
                let id = self.b.name_of(name);
                let def = self.declare_method(id);
                self.method_symbol(def, call, name);
                self.method_body(def, block, Span::default());
            }
            "class_methods" => self.singleton_body(block?.field(field::BODY)),
            _ => {
                let outer = std::mem::replace(&mut self.place.visibility, visibility_named(word)?);
                arguments(call).for_each(|argument| _ = self.visit(argument));
                self.place.visibility = outer;
            }
        }
        Some(())
    }

    /// The text of a symbol, or of a string that interpolates nothing.
    pub(super) fn literal_name(&self, node: Node<'t>) -> Option<Span> {
        match node.kind() {
            SYMBOL => Some(Span { start: node.start() + 1, end: node.end() }),
            STRING if node.children().count() == 1 && !self.b.text(node).contains("#{") => Some(node.first()?.span()),
            _ => None,
        }
    }

    /// Reads ahead, since `private :name` follows the method that it names.
    pub(super) fn note_visibilities(&mut self, body: Option<Node<'t>>) {
        for call in body.into_iter().flat_map(Node::children) {
            let word = call.field(field::METHOD).map_or("", |method| self.b.text(method));
            let Some(visibility) = visibility_named(word) else { continue };
            for argument in arguments(call) {
                let name = self.literal_name(argument).or_else(|| argument.field(field::NAME).map(Node::span));
                self.visibilities.extend(name.map(|name| ((self.place.class, self.b.text(name)), visibility)));
            }
        }
    }

    /// The specifier of a file that is named relative to this one starts with `./`.
    fn require(&mut self, path: Node<'t>, word: &str) -> Option<()> {
        let written = self.b.text(self.literal_name(path).filter(|_| path.kind() == STRING)?);
        let specifier = format!("{}{written}", if word == "require_relative" { "./" } else { "" });
        let (name, module) = (self.b.intern(written), self.b.module(specifier));
        self.b.import(name, module, path.start());
        Some(())
    }

    fn accessors(&mut self, call: Node<'t>, word: &str) {
        let is_alone = arguments(call).count() == 1;
        for argument in arguments(call) {
            if self.attribute(if is_alone { call } else { argument }, argument, word).is_none() {
                self.visit(argument);
            }
        }
    }

    /// Declares a field whose reader and writer are methods.
    pub(super) fn attribute(&mut self, whole: Node<'t>, literal: Node<'t>, word: &str) -> Option<()> {
        let name = self.literal_name(literal)?;
        let text = self.b.text(name);
        let [reader, writer, variable] =
            [text.to_owned(), format!("{text}="), format!("@{text}")].map(|name| self.b.intern(name));
        let def = self.declare_method(if word == "attr_writer" { writer } else { reader });
        let twin = (word == "attr_accessor").then(|| self.declare_method(writer));
        let this = self.b.add(Expr::This(self.place.class));
        self.b.def(def).value = self.b.add(Expr::Member(this, variable, Space::VALUE));
        self.b.def(def).ty = self.documented(self.b.comments_before(whole.start()), "@return", "");
        let symbol = self.method_symbol(def, whole, name);
        (symbol.kind, symbol.twin) = (SymbolKind::Field, twin);
        Some(())
    }

    /// Declares the `instance` that the standard `Singleton` gives a class.
    fn singleton_instance(&mut self) {
        let name = self.b.intern("instance");
        let def = self.b.declare_member(self.place.class, DefKind::Function, name);
        (self.b.def(def).space, self.b.def(def).ty) = (Space::SINGLETON, self.b.add(Expr::This(self.place.class)));
    }

    /// Declares the methods that `Forwardable` writes, each of which calls its namesake on `target`.
    fn delegators(&mut self, call: Node<'t>, target: Node<'t>, are_several: bool) -> Option<()> {
        let (holder, this) = (self.literal_name(target)?, self.b.add(Expr::This(self.place.class)));
        let is_variable = self.b.text(holder).starts_with('@');
        let holder = self.b.member(this, holder, if is_variable { Space::VALUE } else { Space::METHOD });
        let holder = if is_variable { holder } else { self.b.call(holder, &[]) };
        for old in arguments(call).skip(1).take(if are_several { usize::MAX } else { 1 }) {
            let new = arguments(call).nth(2).filter(|_| !are_several).unwrap_or(old);
            let (Some(name), Some(original)) = (self.literal_name(new), self.literal_name(old)) else { continue };
            let id = self.b.name_of(name);
            let def = self.declare_method(id);
            self.method_symbol(def, if are_several { new } else { call }, name);
            let original = self.b.member(holder, original, Space::METHOD);
            self.b.def(def).value = self.b.call(original, &[]);
        }
        Some(())
    }

    /// Declares a method that calls another.
    pub(super) fn alias(&mut self, whole: Node<'t>, new: Node<'t>, old: Node<'t>) -> Option<()> {
        let name = |node: Node<'t>| self.literal_name(node).or((whole.kind() == ALIAS).then(|| node.span()));
        let (new, old) = (name(new).filter(|&new| !self.b.text(new).starts_with(['$', ':']))?, name(old)?);
        let id = self.b.name_of(new);
        let def = self.declare_method(id);
        self.method_symbol(def, whole, new);
        let original = match self.place.class {
            DefId::ROOT => self.b.name(old, Space::METHOD),
            class => {
                let this = self.b.add(Expr::This(class));
                self.b.member(this, old, self.place.defines)
            }
        };
        self.b.def(def).value = self.b.call(original, &[]);
        Some(())
    }

    /// A block of RSpec or Minitest is a function that is named by its keyword and its title.
    pub(super) fn test(&mut self, call: Node<'t>, word: &str, title: Node<'t>, block: Node<'t>) -> Option<()> {
        let text = match title.kind() {
            STRING => self.b.text(title).trim_matches(['"', '\'']).lines().next()?,
            CONSTANT | SCOPE if word == "describe" => self.b.text(title),
            _ => return None,
        };
        let name = self.b.intern(format!("{word} {text}"));
        let def = self.b.create(DefKind::Function, name);
        self.b.def(def).flags |= Flags::TEST;
        self.b.symbol(def, SymbolKind::Function, call, title);
        arguments(call).for_each(|argument| _ = self.visit(argument));
        let side = std::mem::replace(&mut self.place.side, Space::METHOD);
        self.b.enter(def);
        if text == self.b.text(title) {
            self.describe(title, block.start());
        }
        self.block(block, &[]);
        self.b.leave();
        self.place.side = side;
        Some(())
    }

    /// Lets `described_class` stand for the constant that a block describes.
    fn describe(&mut self, title: Node<'t>, offset: u32) {
        let (name, class) = (self.b.intern("described_class"), self.written_constant(self.b.text(title), offset));
        let alias = self.b.declare_local(DefKind::Import, name, Space::VALUE, Reach::From(offset));
        self.b.def(alias).value = class;
    }

    /// The method that a symbol names, as in `send(:name)` or `&:name`.
    pub(super) fn named_method(&mut self, receiver: ExprId, symbol: Node<'t>, kind: ReferenceKind) -> Option<ExprId> {
        let method = self.b.member(receiver, self.literal_name(symbol)?, Space::METHOD);
        self.b.mark(method, kind);
        Some(method)
    }
}
