//! Branches: the classes that their tests show, and whether today's Ruby takes them.

use snapdex_model::Span;
use snapdex_model::facts::ExprId;

use super::Walker;
use super::vocabulary::*;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// The value of any of the branches.
    pub(super) fn alternatives(&mut self, node: Node<'t>) -> ExprId {
        let (condition, was_fallback) = (node.field(field::CONDITION), self.place.is_fallback);
        let holds = condition.filter(|_| self.place.method.is_none()).and_then(|it| holds_today(self.b.text(it)));
        let value = node.children().fold(ExprId::UNKNOWN, |all, child| {
            if matches!(child.role(), field::CONDITION | field::VALUE) {
                self.visit(child);
                return all;
            }
            let needs = (child.role() == field::ALTERNATIVE) == (node.kind() == UNLESS);
            self.place.is_fallback = was_fallback || holds == Some(!needs);
            match (condition, node.field(field::VALUE)) {
                (Some(condition), _) if needs => _ = self.narrow(condition, child.span()),
                (_, Some(subject)) if child.kind() == WHEN => _ = self.narrow_case(subject, child),
                _ => {}
            }
            let value = self.visit(child);
            self.b.either(all, value)
        });
        self.place.is_fallback = was_fallback;
        value
    }

    /// Applies to `span` a test such as `value.is_a?(Class)`.
    pub(super) fn narrow(&mut self, condition: Node<'t>, span: Span) -> Option<()> {
        let test = self.b.text(condition.field(field::METHOD)?);
        let class =
            condition.field(field::ARGUMENTS).filter(|_| matches!(test, "is_a?" | "kind_of?" | "instance_of?"))?;
        self.narrow_to(condition.field(field::RECEIVER)?, class.children(), span)
    }

    fn narrow_case(&mut self, subject: Node<'t>, when: Node<'t>) -> Option<()> {
        self.narrow_to(subject, when.fields(field::PATTERN), when.field(field::BODY)?.span())
    }

    fn narrow_to(&mut self, variable: Node<'t>, classes: impl Iterator<Item = Node<'t>>, span: Span) -> Option<()> {
        self.local(Some(variable).filter(|variable| variable.kind() == IDENTIFIER)?)?;
        let mut ty = ExprId::UNKNOWN;
        for class in classes {
            // A constant in capitals is a value to compare with.
            let path = Some(self.b.text(class)).filter(|path| path.ends_with(char::is_lowercase))?;
            let class = Some(self.written_constant(path, span.start)).filter(|&class| class != ExprId::UNKNOWN)?;
            ty = self.b.either(ty, class);
        }
        let name = self.b.name_of(variable);
        self.b.narrow(name, ty, span);
        Some(())
    }
}

/// What a test of the interpreter comes to in a recent, standard Ruby.
fn holds_today(condition: &str) -> Option<bool> {
    let test = condition.trim_start_matches(['!', '(']).trim_start_matches("not ");
    let is_negated = condition.starts_with('!') || condition.starts_with("not ");
    let holds = match test.split_whitespace().collect::<Vec<_>>()[..] {
        [version, order, _] if version.starts_with("RUBY_VERSION") && order.starts_with(['<', '>']) => {
            order.starts_with('>')
        }
        ["RUBY_ENGINE" | "RUBY_PLATFORM", "==" | "=~", other] if other.contains("java") || other.contains("jruby") => {
            false
        }
        _ if test.contains("&&") || test.contains("||") => return None,
        _ if test.contains("method_defined?") || test.contains("respond_to?") => true,
        _ => return None,
    };
    Some(holds != is_negated)
}
