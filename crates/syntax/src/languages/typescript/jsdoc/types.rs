//! The types in doc comments, in TypeScript's syntax or in Closure's. A comment may name what is not in scope, so
//! they make no sites.

use snapdex_model::facts::script::{CONSTRUCT, INDEX, WHOLE_EXPORT};
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};

use super::cursor::Cursor;
use crate::builder::Exprs;
use crate::languages::typescript::Walker;

/// How deep a type is read, which bounds the stack.
const MAX_DEPTH: usize = 16;

impl<'t> Walker<'_, 't> {
    pub(super) fn written(&mut self, mut text: Cursor<'t>) -> ExprId {
        self.written_type(&mut text, 0)
    }

    pub(super) fn written_type(&mut self, text: &mut Cursor<'t>, depth: usize) -> ExprId {
        if depth > MAX_DEPTH {
            return ExprId::UNKNOWN;
        }
        text.take("|");
        let alternatives = self.separated(text, "|", |walker, text| {
            let parts = walker.separated(text, "&", |walker, text| walker.written_operand(text, depth + 1));
            walker.b.all_of(&parts)
        });
        if text.take_word("is") {
            return self.b.builtin("Boolean", &[]);
        }
        if text.take_word("extends") {
            self.written_type(text, depth + 1);
            text.take("?");
            let branches = self.separated(text, ":", |walker, text| walker.written_type(text, depth + 1));
            return self.b.join(Expr::Union, &branches);
        }
        match alternatives[..] {
            [only] => only,
            _ => self.b.join(Expr::Union, &alternatives),
        }
    }

    fn separated(
        &mut self,
        text: &mut Cursor<'t>,
        mark: &str,
        mut read: impl FnMut(&mut Self, &mut Cursor<'t>) -> ExprId,
    ) -> Exprs {
        let mut parts = Exprs::from_slice(&[read(self, text)]);
        while text.take(mark) && text.peek().is_some() {
            parts.push(read(self, text));
        }
        parts
    }

    fn written_operand(&mut self, text: &mut Cursor<'t>, depth: usize) -> ExprId {
        _ = text.take("?") || text.take("!") || text.take_word("readonly");
        let mut ty = self.written_atom(text, depth).unwrap_or_default();
        while text.text.starts_with('[')
            && let Some(mut key) = text.group('[')
        {
            if key.peek().is_none() {
                ty = self.b.builtin("Array", &[ty]);
                continue;
            }
            let object = self.b.wrap(Expr::Instance, ty);
            let member = match (key.quoted().map(|name| self.b.name_of(name)), key.word().parse()) {
                (Some(name), _) => self.b.add(Expr::Member(object, name, Space::VALUE)),
                (None, Ok(position)) => self.b.part(object, position),
                (None, Err(_)) => self.b.implied_member(object, INDEX),
            };
            ty = self.b.wrap(Expr::TypeOf, member);
        }
        // Closure's marks of what may be left out or be null.
        text.split(text.text.len() - text.text.trim_start_matches(['=', '?', '!']).len());
        ty
    }

    fn written_atom(&mut self, text: &mut Cursor<'t>, depth: usize) -> Option<ExprId> {
        let mut ahead = *text;
        ahead.group('<');
        if ahead.group('(').is_some() && ahead.take("=>") {
            return Some(self.unnamed_function(text, depth));
        }
        Some(match text.peek()? {
            '(' => self.written_type(&mut text.group('(')?, depth),
            '{' => self.written_object(text.group('{')?, depth),
            '[' => {
                let parts = self.separated(&mut text.group('[')?, ",", |walker, text| {
                    label(text);
                    walker.written_type(text, depth)
                });
                self.b.join(Expr::Tuple, &parts)
            }
            '"' | '\'' | '`' => text.quoted().map(|_| self.b.builtin("String", &[]))?,
            '*' => text.take("*").then_some(ExprId::UNKNOWN)?,
            _ if text.take_word("function") => {
                text.text.trim_start().starts_with('(').then(|| self.unnamed_function(text, depth))?
            }
            _ if text.take_word("new") => {
                let (object, name) = (self.b.create(DefKind::Object, NameId::EMPTY), self.b.intern(CONSTRUCT));
                let signature = self.b.declare_member(object, DefKind::Function, name);
                self.written_signature(signature, text, depth);
                self.b.add(Expr::Def(object))
            }
            _ if text.take_word("typeof") => {
                let value = self.written_name(text, Space::VALUE)?;
                self.b.add(Expr::TypeOf(value))
            }
            _ if text.take_word("keyof") => {
                self.written_type(text, depth);
                self.b.builtin("String", &[])
            }
            _ if text.take_word("this") => self.b.add(Expr::This(self.context.class?)),
            _ => self.written_generic(text, depth)?,
        })
    }

    fn written_generic(&mut self, text: &mut Cursor<'t>, depth: usize) -> Option<ExprId> {
        let name = { *text }.word();
        let generic = self.written_name(text, Space::TYPE);
        let Some(mut list) = text.group('<') else { return generic };
        let arguments = self.separated(&mut list, ",", |walker, text| walker.written_type(text, depth));
        match name {
            "Object" | "object" => Some(self.b.builtin("Record", &arguments)),
            _ => self.applied_type(name, generic?, &arguments),
        }
    }

    /// A name with its qualifiers, of which the first may be an `import("…")`.
    fn written_name(&mut self, text: &mut Cursor<'t>, space: Space) -> Option<ExprId> {
        let mut named = match text.word() {
            "" | "const" | "Function" | "Object" => ExprId::UNKNOWN,
            "true" | "false" => self.b.builtin("Boolean", &[]),
            "import" => {
                let module = self.imported_for_types(text.group('(')?.quoted()?);
                if text.text.starts_with('.') { module } else { self.b.unwrapped(module, WHOLE_EXPORT) }
            }
            word if word.starts_with(|first: char| first.is_ascii_digit()) => self.b.builtin("Number", &[]),
            word => self.primitive(word).filter(|_| space == Space::TYPE).unwrap_or_else(|| {
                let (name, is_qualifier) = (self.b.intern(word), text.text.starts_with('.'));
                self.b.lookup(name, if is_qualifier { Space::ALL } else { space }, text.offset)
            }),
        };
        while text.take(".")
            && let word = text.word()
            && !word.is_empty()
        {
            let name = self.b.intern(word);
            named = self.b.wrap(|outer| Expr::Member(outer, name, space), named);
        }
        Some(named).filter(|&named| named != ExprId::UNKNOWN)
    }

    fn unnamed_function(&mut self, text: &mut Cursor<'t>, depth: usize) -> ExprId {
        let function = self.b.create(DefKind::Function, NameId::EMPTY);
        self.written_signature(function, text, depth);
        self.b.add(Expr::Def(function))
    }

    /// `<T>(a: A, ...b: B[]) => R`, or `(A, ...B): R`.
    fn written_signature(&mut self, function: DefId, text: &mut Cursor<'t>, depth: usize) {
        self.b.enter(function);
        if let Some(mut generics) = text.group('<') {
            self.separated(&mut generics, ",", |walker, text| {
                let name = text.word();
                let bound = if text.take_word("extends") { walker.written_type(text, depth) } else { ExprId::UNKNOWN };
                walker.written_generic_parameter(name, bound);
                bound
            });
        }
        let mut list = text.group('(').unwrap_or_default();
        while list.peek().is_some() {
            let (is_rest, name) = (list.take("..."), label(&mut list));
            let ty = self.written_type(&mut list, depth);
            let ty = if is_rest && name.is_none() { self.b.builtin("Array", &[ty]) } else { ty };
            let flags = Flags::OPTIONAL | Flags::VARIADIC.when(is_rest) | Flags::RECEIVER.when(name == Some("this"));
            self.b.unnamed_parameter(ty, flags);
            if !list.take(",") {
                break;
            }
        }
        if text.take("=>") || text.take(":") {
            self.b.def(function).ty = self.written_type(text, depth);
        }
        self.b.leave();
    }

    pub(super) fn written_generic_parameter(&mut self, name: &'t str, bound: ExprId) {
        let name = self.b.intern(name);
        let generic = self.b.declare_in_header(DefKind::Generic, name);
        self.b.def(generic).ty = bound;
    }

    /// `{ a: A, b(): B, [key: string]: C }`
    fn written_object(&mut self, mut text: Cursor<'t>, depth: usize) -> ExprId {
        let object = self.b.create(DefKind::Object, NameId::EMPTY);
        loop {
            text.take_word("readonly");
            let name = match text.quoted() {
                Some(name) => self.b.text(name),
                None => text.group('[').map_or_else(|| text.word(), |_| INDEX),
            };
            if name.is_empty() {
                return self.b.add(Expr::Def(object));
            }
            text.take("?");
            let (name, is_method) = (self.b.intern(name), matches!(text.peek(), Some('(' | '<')));
            let member =
                self.b.declare_member(object, if is_method { DefKind::Function } else { DefKind::Variable }, name);
            if is_method {
                self.written_signature(member, &mut text, depth);
            } else if text.take(":") {
                self.b.def(member).ty = self.written_type(&mut text, depth);
            }
            _ = text.take(",") || text.take(";");
        }
    }
}

/// Takes the `name:` or `name?:` before a type, if there is one.
fn label<'t>(text: &mut Cursor<'t>) -> Option<&'t str> {
    let mut ahead = *text;
    let name = ahead.word();
    ahead.take("?");
    ahead.take(":").then(|| *text = ahead).map(|()| name)
}
