//! Functions and classes, and the decorators that stand in them or before them.

use snapdex_model::Span;
use snapdex_model::wiring::{Definition, Form, Parameter, Term};

use super::{Reader, Shape};
use crate::tree::Node;

impl<'t> Reader<'_, 't> {
    /// The terms of some siblings. A decorator goes to the definition that follows it.
    pub(super) fn sequence(self, nodes: impl Iterator<Item = Node<'t>>) -> Vec<Term<'t>> {
        let (mut terms, mut decorators) = (Vec::new(), Vec::new());
        for node in nodes {
            if self.add_decorators(node, &mut decorators) {
                continue;
            }
            let mut term = self.term(node);
            match &mut term.form {
                Form::Definition(definition) => _ = definition.decorators.splice(..0, decorators.drain(..)),
                _ => terms
                    .extend(decorators.drain(..).map(|it| Term { span: it.span, form: Form::Decorator(it.into()) })),
            }
            terms.push(term);
        }
        terms
    }

    /// Whether the node is a decorator, or a list that may hold some.
    fn add_decorators(self, node: Node<'t>, decorators: &mut Vec<Term<'t>>) -> bool {
        match self.shape(node) {
            Shape::Modifiers => node.children().for_each(|part| _ = self.add_decorators(part, decorators)),
            Shape::Decorator => {
                let has_arguments = node.children().any(|part| self.shape(part) == Shape::Arguments);
                let call = has_arguments.then(|| self.call(node)).flatten();
                decorators.push(call.map_or_else(|| self.plain(node), |form| Term { span: node.span(), form }));
            }
            _ => return false,
        }
        true
    }

    pub(super) fn definition(self, node: Node<'t>) -> Definition<'t> {
        let mut definition = Definition { is_class: self.shape(node) == Shape::Class, ..Definition::default() };
        let name = self.field(node, &["name"]);
        if let Some(name) = name {
            definition.name = name.span().of(self.text);
            definition.opening = Span { start: node.start(), end: name.start() }.of(self.text);
        }
        let mut parts = self.parts(node).peekable();
        while let Some(part) = parts.next_if(|&part| match name {
            Some(name) => part.start() < name.end(),
            None => matches!(self.shape(part), Shape::Modifiers | Shape::Decorator),
        }) {
            self.add_decorators(part, &mut definition.decorators);
        }
        if definition.is_class {
            let is_header =
                |part: &Node| matches!(self.shape(*part), Shape::List | Shape::Arguments | Shape::Parameters);
            for list in parts.clone().filter(|part| is_header(part) && self.shape(*part) != Shape::Parameters) {
                add_flattened(self.term(list), &mut definition.bases);
            }
            definition.body = self.body(parts.filter(|part| !is_header(part)));
            return definition;
        }
        let has_more = parts.clone().nth(1).is_some();
        if let Some(list) = parts.next_if(|&part| self.shape(part) == Shape::Parameters) {
            self.parts(list).for_each(|parameter| self.add_parameter(parameter, &mut definition.parameters));
            definition.parameters.retain(|parameter| !matches!(parameter.binds.form, Form::Name("self" | "cls")));
        } else if let Some(only) = parts.next_if(|&part| has_more && name.is_none() && self.shape(part) == Shape::Name)
        {
            self.add_parameter(only, &mut definition.parameters);
        }
        definition.body = self.body(parts);
        definition
    }

    fn body(self, nodes: impl Iterator<Item = Node<'t>>) -> Vec<Term<'t>> {
        let mut body = self.sequence(nodes);
        if let Some(Term { form: Form::Block(inner), .. }) = body.pop_if(|last| matches!(last.form, Form::Block(_))) {
            body.extend(inner);
        }
        body
    }

    fn add_parameter(self, node: Node<'t>, parameters: &mut Vec<Parameter<'t>>) {
        let ty = self.field(node, &["type"]).map_or("", |ty| ty.span().of(self.text));
        let binds = match self.shape(node) {
            Shape::Name | Shape::List => Some(node),
            _ => self.field(node, &["name", "pattern", "left"]).or_else(|| self.parts(node).next()),
        };
        parameters.push(Parameter { binds: self.binder(binds.unwrap_or(node)), ty });
    }
}

fn add_flattened<'t>(term: Term<'t>, terms: &mut Vec<Term<'t>>) {
    match term.form {
        Form::List(items) => items.into_iter().for_each(|item| add_flattened(item, terms)),
        _ => terms.push(term),
    }
}
