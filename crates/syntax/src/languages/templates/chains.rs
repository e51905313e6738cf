//! The members that the expressions of Django, Jinja and Thymeleaf read.
//!
//! A template's variables have no declared types. So each member is noted with the whole chain that leads to it, through
//! the loops and aliases around it, for the resolver to follow from the first name.

use snapdex_model::wiring::MarkupRole;

use super::holes::{bracketed_length, letter_length, string_length, word};
use crate::builder::Builder;
use crate::marks::span_in;

/// The most bytes in a chain. Past it, a variable stands for itself.
const MAX_CHAIN: usize = 200;
/// The most variables that are kept at once.
const MAX_VARIABLES: usize = 64;

/// The chain that each variable of the template stands for, the innermost last.
#[derive(Default)]
pub(super) struct Variables<'t>(Vec<(&'t str, String)>);

/// A name in an expression that follows no dot.
pub(super) struct Head<'t> {
    pub name: &'t str,
    /// The text of the expression before it.
    pub before: &'t str,
    /// The same, after it.
    pub after: &'t str,
}

impl<'t> Variables<'t> {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn keep(&mut self, count: usize) {
        self.0.truncate(count);
    }

    /// Lets `name` stand for the value of a chain, or for one of its elements.
    pub fn bind(&mut self, name: &'t str, chain: Option<String>, is_element: bool) {
        let chain = chain.filter(|chain| chain.len() < MAX_CHAIN);
        let chain = chain.map(|chain| if is_element { format!("{chain}.[{name}]") } else { chain });
        if self.0.len() < MAX_VARIABLES {
            self.0.push((name, chain.unwrap_or_else(|| name.to_owned())));
        }
    }

    pub fn chain_of(&self, name: &str) -> Option<&str> {
        self.0.iter().rev().find(|(bound, _)| *bound == name).map(|(_, chain)| chain.as_str())
    }

    /// Notes the members in an expression, and gives its first chain. `object` is the chain that bare names are
    /// members of, if any. `head` is told each name that starts a chain, and says whether that is a variable.
    pub fn read(
        &self,
        builder: &mut Builder,
        expression: &'t str,
        object: Option<&str>,
        mut head: impl FnMut(&mut Builder, Head<'t>) -> bool,
    ) -> Option<String> {
        let (mut position, mut first) = (0, None);
        while let Some(rest) = expression.get(position..).filter(|rest| !rest.is_empty()) {
            let (name, before) = (word(rest), &expression[..position]);
            position += string_length(rest).unwrap_or(name.len().max(letter_length(rest)));
            let after = &expression[position..];
            let is_name = !name.is_empty() && !name.starts_with(char::is_numeric) && !before.ends_with('.');
            if is_name && head(builder, Head { name, before, after }) {
                let chain = match object {
                    Some(object) => add_member(builder, object.to_owned(), name),
                    None => self.chain_of(name).unwrap_or(name).to_owned(),
                };
                let chain = follow(builder, chain, after);
                first.get_or_insert(chain);
            }
        }
        first
    }
}

fn add_member(builder: &mut Builder, object: String, name: &str) -> String {
    let chain = format!("{object}.{name}");
    builder.markup.add(MarkupRole::Member, chain.as_str(), span_in(builder.source(), name));
    chain
}

/// Notes the members that `rest` starts with. A call has the type of what is called, so its arguments are passed over.
fn follow(builder: &mut Builder, mut chain: String, mut rest: &str) -> String {
    while chain.len() < MAX_CHAIN {
        let member = rest.strip_prefix('?').unwrap_or(rest).strip_prefix('.');
        match member.map(|member| member.split_at(word(member).len())) {
            Some((name, after)) if !name.is_empty() => (chain, rest) = (add_member(builder, chain, name), after),
            None if rest.starts_with('(') => {
                let arguments = &rest[..rest.floor_char_boundary(MAX_CHAIN)];
                let Some(length) = bracketed_length(arguments) else { break };
                rest = &rest[length..];
            }
            _ => break,
        }
    }
    chain
}
