//! Modifiers and annotations, and the symbols that they describe.

use snapdex_model::facts::{DefId, Flags};
use snapdex_model::{Span, SymbolKind, Visibility};

use super::{Walker, all};
use crate::builder::Draft;
use crate::tree::Node;

/// The annotations that mark a test or a class of tests, other than those that end in `Test`.
const TEST_ANNOTATIONS: [&str; 9] =
    ["Fact", "Theory", "TestCase", "TestCaseSource", "TestMethod", "TestClass", "TestFixture", "TestFactory", "Suite"];
/// These only speak to the compiler, so no framework finds a declaration by them.
const INERT_ANNOTATIONS: [&str; 11] = [
    "override",
    "deprecated",
    "Deprecated",
    "Obsolete",
    "Suppress",
    "available",
    "discardableResult",
    "inline",
    "inlinable",
    "tailrec",
    "Throws",
];

#[derive(Clone, Copy)]
pub(super) struct Modifiers<'t> {
    /// What stands between the leading annotations and the name.
    words: &'t str,
    /// Where those words start.
    pub start: u32,
    pub flags: Flags,
    pub visibility: Visibility,
    is_decorated: bool,
}

impl Modifiers<'_> {
    pub fn has(&self, word: &str) -> bool {
        self.words.split_whitespace().any(|written| written == word)
    }

    /// The same for a later variable of the declaration.
    pub fn starting_at(self, start: u32) -> Self {
        Self { start, ..self }
    }

    fn written_visibility(&self) -> Option<Visibility> {
        self.words.split_whitespace().find_map(|word| match word {
            "private" | "fileprivate" | "file" | "private[this]" => Some(Visibility::Private),
            "public" => Some(Visibility::Public),
            "internal" | "package" => Some(Visibility::Internal),
            _ if word.starts_with("private[") => Some(Visibility::Internal),
            _ => (word == "protected" || word.starts_with("protected[")).then_some(Visibility::Protected),
        })
    }
}

impl<'t> Walker<'_, 't> {
    fn annotations(&self, declaration: Node<'t>) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let (kind, list) = (self.syntax.annotation, self.syntax.annotation_list);
        all(declaration, kind).chain(all(declaration, list).flat_map(move |list| all(list, kind)))
    }

    pub(super) fn is_annotated_as_test(&self, declaration: Node<'t>) -> bool {
        let mut names = self.annotations(declaration).map(|annotation| self.b.text(self.last_name(annotation)));
        names.any(|name| TEST_ANNOTATIONS.contains(&name) || (name.ends_with("Test") && !name.contains("ForTest")))
    }

    /// Reads the modifiers before a declaration's name, without visiting anything.
    pub(super) fn peek_modifiers(&self, declaration: Node<'t>, name: Span) -> Modifiers<'t> {
        let (mut start, mut is_decorated) = (declaration.start(), false);
        for annotation in self.annotations(declaration).filter(|annotation| annotation.end() <= name.start) {
            is_decorated |= !INERT_ANNOTATIONS.contains(&self.b.text(self.last_name(annotation)));
            let before = self.b.text(Span { start, end: annotation.start() });
            if !before.starts_with(char::is_alphabetic) {
                start = self.after_filler(Span { start: annotation.end(), end: name.start });
            }
        }
        let words = self.b.text(Span { start, end: name.start });
        let mut modifiers =
            Modifiers { words, start, flags: Flags::NONE, visibility: Visibility::Public, is_decorated };
        let is_open = modifiers.has("open") && self.syntax.top_level_visibility == Visibility::Internal;
        modifiers.visibility = match modifiers.written_visibility() {
            _ if !self.b.is_among_members() => Visibility::Private,
            Some(written) => written,
            None if is_open => Visibility::Public,
            None if self.syntax.is_private_by_underscore && self.b.text(name).starts_with('_') => Visibility::Private,
            None => self.classes.last().map_or(self.syntax.top_level_visibility, |class| class.members),
        };
        modifiers.flags = Flags::STATIC.when(modifiers.has("static"))
            | Flags::PRIVATE.when(modifiers.visibility == Visibility::Private)
            | Flags::FALLBACK.when(self.syntax.explicit_interface.is_some_and(|kind| declaration.has(kind)))
            | Flags::TEST.when(self.is_annotated_as_test(declaration));
        modifiers
    }

    /// Reads the modifiers before a declaration's name, and visits its annotations.
    pub(super) fn modifiers(&mut self, declaration: Node<'t>, name: Span) -> Modifiers<'t> {
        self.sequence(self.annotations(declaration));
        self.peek_modifiers(declaration, name)
    }

    /// Where a span starts but for space, line comments and the bracket that closes a list of annotations.
    fn after_filler(&self, span: Span) -> u32 {
        let mut rest = self.b.text(span);
        loop {
            rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ']');
            match rest.strip_prefix("//").and_then(|comment| comment.split_once('\n')) {
                Some((_, after)) => rest = after,
                None => return span.end - rest.len() as u32,
            }
        }
    }

    /// Makes a symbol of the declaration `whole`, whose signature ends where its body starts.
    pub(super) fn symbol(
        &mut self,
        def: DefId,
        kind: SymbolKind,
        [whole, name]: [Span; 2],
        body: Option<Node<'t>>,
        modifiers: Modifiers,
    ) -> &mut Draft {
        self.b.def(def).flags |= modifiers.flags;
        self.place_in_package(def);
        let end = body.map_or(whole.end, Node::start);
        let first_line = self.b.text(Span { start: name.start, end }).find('\n').filter(|_| kind.is_value());
        let header = self.b.header(modifiers.start, first_line.map_or(end, |length| name.start + length as u32));
        let kept = self.b.text(header).trim_end_matches(['=', ' ', '\n']);
        let signature = Span { start: header.start, end: header.start + kept.len() as u32 };
        let doc = self.b.comments_before(whole.start);
        let symbol = self.b.symbol(def, kind, whole, name);
        (symbol.signature, symbol.doc, symbol.parameters) = (signature, doc, Span { start: name.end, ..signature });
        (symbol.visibility, symbol.is_decorated) = (modifiers.visibility, modifiers.is_decorated);
        symbol
    }
}
