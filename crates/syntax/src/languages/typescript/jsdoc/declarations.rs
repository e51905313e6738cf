//! The types that doc comments declare and import, wherever in the file they stand.

use snapdex_model::Span;
use snapdex_model::facts::script::{DEFAULT_EXPORT, WHOLE_EXPORT};
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};

use super::cursor::Cursor;
use super::tags::{Doc, Tag};
use crate::builder::Reach;
use crate::languages::typescript::Walker;

impl<'t> Walker<'_, 't> {
    pub(in crate::languages::typescript) fn documented_declarations(&mut self) {
        for &comment in self.b.comments() {
            let text = self.b.text(comment);
            if !text.starts_with("/**") || !["@typedef", "@callback", "@import"].iter().any(|tag| text.contains(tag)) {
                continue;
            }
            let doc = Doc::read(self.b.source(), comment);
            // What stands before the first of them, as `@template` may, belongs to each.
            let shared = &doc.tags[..doc.tags.iter().position(Tag::declares_type).unwrap_or(0)];
            for tags in doc.tags.chunk_by(|_, next| !next.declares_type() && next.kind != "import") {
                match tags[0].kind {
                    "import" => _ = self.import_tag(tags[0].rest),
                    "typedef" | "callback" => self.type_tag(tags, shared),
                    _ => {}
                }
            }
        }
    }

    /// A module exports every type that its comments declare.
    fn type_tag(&mut self, tags: &[Tag<'t>], shared: &[Tag<'t>]) {
        let name = self.b.intern(tags[0].name);
        let alias = self.b.declare(DefKind::Alias, name, Space::TYPE, Reach::Hoisted(0));
        self.b.enter(alias);
        self.templates(shared);
        self.templates(tags);
        let is_property = |tag: &&Tag| matches!(tag.kind, "property" | "prop");
        self.b.def(alias).ty = if tags[0].kind == "callback" {
            self.callback(tags)
        } else if tags.iter().any(|tag| is_property(&tag)) {
            self.object_of(tags.iter().filter(is_property).map(|tag| (tag.name, tag.ty)))
        } else {
            self.written(tags.iter().find(|tag| tag.kind == "type").unwrap_or(&tags[0]).ty)
        };
        self.b.leave();
    }

    fn callback(&mut self, tags: &[Tag<'t>]) -> ExprId {
        let function = self.b.create(DefKind::Function, NameId::EMPTY);
        self.b.enter(function);
        for tag in tags {
            if matches!(tag.kind, "return" | "returns") {
                self.b.def(function).ty = self.written(tag.ty);
            } else if tag.is_parameter() && !tag.name.contains('.') {
                let ty = self.parameter_type(tag, tags);
                self.b.unnamed_parameter(ty, Flags::OPTIONAL | Flags::VARIADIC.when({ tag.ty }.take("...")));
            }
        }
        self.b.leave();
        self.b.add(Expr::Def(function))
    }

    /// The type that has these properties.
    pub(super) fn object_of(&mut self, properties: impl Iterator<Item = (&'t str, Cursor<'t>)>) -> ExprId {
        let object = self.b.create(DefKind::Object, NameId::EMPTY);
        for (name, ty) in properties {
            let name = self.b.intern(name);
            let property = self.b.declare_member(object, DefKind::Variable, name);
            self.b.def(property).ty = self.written(ty);
        }
        self.b.add(Expr::Def(object))
    }

    /// `@import Default, { A, B as C } from "module"`, or `@import * as all from "module"`.
    fn import_tag(&mut self, mut text: Cursor<'t>) -> Option<()> {
        let mut names = Vec::new();
        while !text.take_word("from") {
            if let Some(mut list) = text.group('{') {
                while let name = list.word()
                    && !name.is_empty()
                {
                    names.push((name, if list.take_word("as") { list.word() } else { name }));
                    list.take(",");
                }
            } else {
                let original = if text.take("*") && text.take_word("as") { WHOLE_EXPORT } else { DEFAULT_EXPORT };
                names.push((original, Some(text.word()).filter(|name| !name.is_empty())?));
                text.take(",");
            }
        }
        let module = self.imported_for_types(text.quoted()?);
        for (original, alias) in names {
            let (stands_for_module, alias) = (matches!(original, WHOLE_EXPORT | DEFAULT_EXPORT), self.b.intern(alias));
            let (original, import) =
                (self.b.intern(original), self.b.declare_member(DefId::ROOT, DefKind::Import, alias));
            let value = if stands_for_module {
                Expr::Unwrap(module, original)
            } else {
                Expr::Member(module, original, Space::ALL)
            };
            self.b.def(import).value = self.b.add(value);
            self.b.def(import).space = Space::TYPE;
            self.b.def(import).flags |= Flags::PRIVATE;
        }
        Some(())
    }

    pub(super) fn imported_for_types(&mut self, specifier: Span) -> ExprId {
        self.b.defer_imports(specifier);
        self.import_module(specifier)
    }
}
