//! Reads the syntax tree of any language as [`Term`]s, for the rules of frameworks.

mod definitions;
mod shapes;
mod strings;
#[cfg(test)]
mod tests;

pub(crate) use shapes::Shape;
use snapdex_model::Span;
use snapdex_model::wiring::{Form, Term};

use crate::grammar::Grammar;
use crate::tree::Node;

pub(crate) fn read<'t>(text: &'t str, grammar: &Grammar, root: Node<'t>) -> Vec<Term<'t>> {
    let reader = Reader { text, grammar };
    reader.sequence(reader.parts(root))
}

#[derive(Clone, Copy)]
struct Reader<'g, 't> {
    text: &'t str,
    grammar: &'g Grammar,
}

fn name<'t>(text: &'t str, span: Span) -> Term<'t> {
    Term { span, form: Form::Name(text) }
}

fn member<'t>(object: Term<'t>, name: Term<'t>) -> Term<'t> {
    let span = Span { start: object.span.start, end: name.span.end.max(object.span.end) };
    Term { span, form: Form::Member(Box::new([object, name])) }
}

impl<'g, 't> Reader<'g, 't> {
    fn shape(self, node: Node) -> Shape {
        self.grammar.shape(node.kind())
    }

    fn parts(self, node: Node<'t>) -> impl Iterator<Item = Node<'t>> + Clone + use<'g, 't> {
        node.children().filter(move |&child| self.shape(child) != Shape::Skipped)
    }

    /// The child in the first of these fields that the node has.
    fn field(self, node: Node<'t>, fields: &[&str]) -> Option<Node<'t>> {
        fields.iter().find_map(|field| node.fields(self.grammar.field_named(field)?).next())
    }

    fn between(self, left: Node, right: Node) -> &'t str {
        Span { start: left.end(), end: right.start() }.of(self.text).trim()
    }

    fn all(self, node: Node<'t>) -> Vec<Term<'t>> {
        self.parts(node).map(|part| self.term(part)).collect()
    }

    fn term(self, node: Node<'t>) -> Term<'t> {
        let (span, mut parts) = (node.span(), self.parts(node));
        let form = match self.shape(node) {
            Shape::Name => Some(Form::Name(span.of(self.text))),
            Shape::Text => Some(self.string(node)),
            Shape::Regex => {
                span.of(self.text).get(1..).and_then(|rest| rest.rsplit_once('/')).map(|it| Form::Regex(it.0))
            }
            Shape::First | Shape::Hole => return parts.next().map_or_else(|| self.plain(node), |it| self.term(it)),
            Shape::Last if span.of(self.text).starts_with("0,") => {
                return parts.last().map_or_else(|| self.plain(node), |it| self.term(it));
            }
            Shape::Binary => self.binary(node),
            Shape::Member => match (parts.next(), parts.last()) {
                (Some(object), Some(last)) => Some(Form::Member(Box::new([self.term(object), self.term(last)]))),
                (Some(only), None) => return self.term(only),
                (None, _) => return self.qualified_name(span),
            },
            Shape::Call => self.call(node),
            Shape::Index => parts.next().map(|object| {
                let callee = member(self.term(object), name("[]", Span::default()));
                Form::Call(Box::new(callee), parts.map(|key| self.term(key)).collect())
            }),
            Shape::Include => Some(Form::Call(Box::new(name("require", Span::default())), self.all(node))),
            Shape::Pair => match (parts.next(), parts.last()) {
                (Some(key), Some(value)) => Some(Form::Pair(Box::new([self.term(key), self.term(value)]))),
                _ => None,
            },
            Shape::List | Shape::Arguments => Some(Form::List(self.all(node))),
            Shape::Assign => self.assignment(node),
            Shape::Export => self.default_export(node),
            Shape::Return => Some(Form::Return(Box::new(self.plain(node)))),
            Shape::Each => self.each(node),
            Shape::Choice => Some(Form::Choice(self.sequence(parts))),
            Shape::Function | Shape::Class => Some(Form::Definition(Box::new(self.definition(node)))),
            Shape::Plain | Shape::Last | Shape::Skipped | Shape::Parameters | Shape::Decorator | Shape::Modifiers => {
                None
            }
        };
        form.map_or_else(|| self.plain(node), |form| Term { span, form })
    }

    fn plain(self, node: Node<'t>) -> Term<'t> {
        let mut parts = self.parts(node);
        match (parts.next(), parts.next()) {
            (None, _) => Term { span: node.span(), form: Form::Block(Vec::new()) },
            (Some(only), None) => self.term(only),
            _ => match <[Term; 1]>::try_from(self.sequence(self.parts(node))) {
                Ok([only]) => only,
                Err(terms) => Term { span: node.span(), form: Form::Block(terms) },
            },
        }
    }

    /// PHP's `A\B`, which the tree holds as one token.
    fn qualified_name(self, span: Span) -> Term<'t> {
        let part = |start: u32, end: u32| name(Span { start, end }.of(self.text), Span { start, end });
        match span.of(self.text).rfind('\\').map(|at| span.start + at as u32) {
            Some(at) => member(part(span.start, at), part(at + 1, span.end)),
            None => part(span.start, span.end),
        }
    }

    fn binary(self, node: Node<'t>) -> Option<Form<'t>> {
        let mut parts = self.parts(node);
        let (left, right) = (parts.next()?, parts.next()?);
        match self.between(left, right) {
            "+" | "." | "" => Some(Form::Joined(self.all(node))),
            "%" => {
                let callee = member(self.term(left), name("format", Span::default()));
                Some(Form::Call(Box::new(callee), vec![self.term(right)]))
            }
            _ => Some(Form::Choice(self.all(node))),
        }
    }

    /// The callee is one node, or a receiver and a name. Blocks may follow the arguments, or stand for them.
    fn call(self, node: Node<'t>) -> Option<Form<'t>> {
        let mut parts = self.parts(node).peekable();
        let mut callee = self.term(parts.next()?);
        if let Some(last) = parts.next_if(|&part| self.shape(part) == Shape::Name) {
            callee = member(callee, self.term(last));
        }
        let mut arguments = Vec::new();
        for part in parts {
            match self.shape(part) {
                Shape::Arguments => arguments.extend(self.parts(part).map(|argument| self.argument(argument))),
                _ => arguments.push(self.term(part)),
            }
        }
        Some(Form::Call(Box::new(callee), arguments))
    }

    fn argument(self, node: Node<'t>) -> Term<'t> {
        match self.term(node) {
            Term { span, form: Form::Assign(parts) } => Term { span, form: Form::Pair(parts) },
            term => term,
        }
    }

    fn assignment(self, node: Node<'t>) -> Option<Form<'t>> {
        let mut parts =
            self.parts(node).filter(|&part| !matches!(self.shape(part), Shape::Modifiers | Shape::Decorator));
        let first = parts.next()?;
        let value = parts.last()?;
        let before = Span { start: first.end(), end: value.start() }.of(self.text).trim_end().strip_suffix('=')?;
        let target = self.field(node, &["left", "name", "pattern"]).unwrap_or(first);
        let parts = Box::new([self.binder(target), self.term(value)]);
        Some(if before.ends_with(['+', '.']) { Form::Extend(parts) } else { Form::Assign(parts) })
    }

    /// What is assigned to or bound. Of several names or a name and its type, the first.
    fn binder(self, node: Node<'t>) -> Term<'t> {
        match self.term(node) {
            Term { form: Form::Block(mut terms), .. } if !terms.is_empty() => terms.swap_remove(0),
            term => term,
        }
    }

    fn default_export(self, node: Node<'t>) -> Option<Form<'t>> {
        let value = self.field(node, &["value"]).filter(|&value| self.shape(value) != Shape::Class)?;
        Some(Form::Assign(Box::new([name("", value.span()), self.term(value)])))
    }

    fn each(self, node: Node<'t>) -> Option<Form<'t>> {
        let (variable, over) =
            (self.field(node, &["left", "pattern", "name"])?, self.field(node, &["right", "value"])?);
        let variable = match self.shape(variable) {
            Shape::Plain => self.parts(variable).last().unwrap_or(variable),
            _ => variable,
        };
        let body = self.sequence(self.parts(node).filter(|part| part.start() >= over.end()));
        let body = Term { span: node.span(), form: Form::Block(body) };
        Some(Form::Each(Box::new([self.term(variable), self.term(over), body])))
    }
}
