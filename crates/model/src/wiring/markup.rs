//! What a template's markup names, as it is written. Which file or route that means is for frameworks to say.

use crate::Span;

/// The names in one template, other than those in the code of its host language.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Markup {
    /// The language of the markup, such as `jinja` or `html`; empty in a file that has none.
    pub dialect: &'static str,
    /// What it names.
    pub names: Vec<MarkupName>,
}

/// One thing that markup names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MarkupName {
    /// What it is.
    pub role: MarkupRole,
    /// The name. It is empty where it is computed.
    pub text: String,
    /// Where it is written.
    pub span: Span,
}

/// What a name in markup is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MarkupRole {
    /// A template that is included or imported.
    Include,
    /// The template that this one extends.
    Parent,
    /// A macro or fragment of the template with this name.
    PartOf(String),
    /// A block that is defined here, and may replace one of the parent's.
    Block,
    /// A component, by its tag.
    Component,
    /// A route, by its name.
    Route,
    /// A URL that is requested with this method. `{}` stands for each part that is computed.
    Link(&'static str),
    /// A tag, filter or function that the application may have registered.
    Tag,
    /// A library of those.
    Library,
    /// The last member in a chain, such as `order.lines.[line].price`, where `[line]` is an element by that name.
    Member,
    /// An action of the controller with this name, or of the template's own if that is empty.
    Action(String),
    /// A page, or this one if the name is empty, with the name of its handler.
    Page(String),
}

impl Markup {
    /// Notes a name.
    pub fn add(&mut self, role: MarkupRole, text: impl Into<String>, span: Span) {
        self.names.push(MarkupName { role, text: text.into(), span });
    }
}
