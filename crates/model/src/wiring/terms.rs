//! One syntax tree for many languages, with only what the rules of frameworks read.

use super::Markup;
use crate::Span;
use crate::facts::Family;

/// A file, as rules see it.
#[derive(Default)]
pub struct Code<'t> {
    /// Its group of languages.
    pub family: Family,
    /// Its text.
    pub text: &'t str,
    /// The modules that it imports; for a manifest, the packages that it requires.
    pub modules: Vec<&'t str>,
    /// Each name that an import binds, and the path of what it names, joined by `.`.
    pub imports: Vec<(&'t str, String)>,
    /// Its statements.
    pub terms: Vec<Term<'t>>,
    /// The fields of its classes that are not static, by class, where a language declares them with types.
    pub fields: Vec<Field>,
    /// What its markup names.
    pub markup: Markup,
}

/// A field of a class.
pub struct Field {
    /// Where the name of its class starts.
    pub class: u32,
    /// Its name.
    pub name: Span,
    /// The text before that, with its annotations.
    pub opening: Span,
}

/// An expression or a statement.
#[derive(Debug)]
pub struct Term<'t> {
    /// Where it is.
    pub span: Span,
    /// What it is.
    pub form: Form<'t>,
}

/// What a [`Term`] is.
#[derive(Debug)]
pub enum Form<'t> {
    /// An identifier, or a word such as `self` or `true`.
    Name(&'t str),
    /// A string or a symbol, without its quotes and with its escapes as written.
    Text(&'t str),
    /// A regular expression, without its slashes.
    Regex(&'t str),
    /// The operands of `+`, or the parts of a string that interpolates.
    Joined(Vec<Term<'t>>),
    /// An object or a qualifier, and a [`Form::Name`].
    Member(Box<[Term<'t>; 2]>),
    /// A call or an instantiation. A block is a last argument. `a[b]` calls the member `[]`, and `a % b` `format`.
    Call(Box<Term<'t>>, Vec<Term<'t>>),
    /// A key and a value: an argument that is passed by name, or an entry of a map.
    Pair(Box<[Term<'t>; 2]>),
    /// A list, a tuple or a map.
    List(Vec<Term<'t>>),
    /// A target and a value. The target of `export default` is the empty name.
    Assign(Box<[Term<'t>; 2]>),
    /// The same, with `+=`.
    Extend(Box<[Term<'t>; 2]>),
    /// What a function gives back.
    Return(Box<Term<'t>>),
    /// A loop's variable, its collection and its body.
    Each(Box<[Term<'t>; 3]>),
    /// The parts of something of which only some may run.
    Choice(Vec<Term<'t>>),
    /// A function, a closure or a class.
    Definition(Box<Definition<'t>>),
    /// A decorator of what is no [`Definition`], such as a field.
    Decorator(Box<Term<'t>>),
    /// The parts of anything else.
    Block(Vec<Term<'t>>),
}

/// A function, a closure or a class.
#[derive(Debug, Default)]
pub struct Definition<'t> {
    /// Whether it is a class, an interface or a Ruby module.
    pub is_class: bool,
    /// Empty if it has none.
    pub name: &'t str,
    /// The text before its name, which holds its modifiers.
    pub opening: &'t str,
    /// Its decorators, annotations or attributes, each a name or a call.
    pub decorators: Vec<Term<'t>>,
    /// What it extends or implements.
    pub bases: Vec<Term<'t>>,
    /// Its parameters, without a receiver.
    pub parameters: Vec<Parameter<'t>>,
    /// Its statements or members.
    pub body: Vec<Term<'t>>,
}

/// A parameter.
#[derive(Debug)]
pub struct Parameter<'t> {
    /// A name, or a list of the names that it is taken apart into.
    pub binds: Term<'t>,
    /// Its type as written, which may be empty.
    pub ty: &'t str,
}

impl<'t> Term<'t> {
    /// The name that a name, a member or a call of either ends in; else the empty string.
    pub fn last_name(&self) -> &'t str {
        self.last_name_term().map_or("", |term| if let Form::Name(name) = term.form { name } else { "" })
    }

    /// The term of that name.
    pub fn last_name_term(&self) -> Option<&Self> {
        match &self.form {
            Form::Name(_) => Some(self),
            Form::Member(parts) => Some(&parts[1]),
            Form::Call(callee, _) => callee.last_name_term(),
            _ => None,
        }
    }

    /// The text of a plain string or symbol.
    pub fn text(&self) -> Option<&'t str> {
        if let Form::Text(text) = self.form { Some(text) } else { None }
    }

    /// The text of a string, or else the last name, as either may be a key.
    pub fn word(&self) -> &'t str {
        self.text().unwrap_or_else(|| self.last_name())
    }

    /// The items of a list, or else the term alone.
    pub fn items(&self) -> &[Self] {
        if let Form::List(items) = &self.form { items } else { std::slice::from_ref(self) }
    }

    /// The key and the value of a pair.
    pub fn pair(&self) -> Option<(&Self, &Self)> {
        if let Form::Pair(parts) = &self.form { Some((&parts[0], &parts[1])) } else { None }
    }

    /// The function or closure that it is.
    pub fn function(&self) -> Option<&Definition<'t>> {
        match &self.form {
            Form::Definition(definition) if !definition.is_class => Some(definition),
            _ => None,
        }
    }

    /// The callee and the arguments of a call. Anything else is its own callee, as a decorator may be.
    pub fn call_parts(&self) -> (&Self, &[Self]) {
        if let Form::Call(callee, arguments) = &self.form { (callee, arguments) } else { (self, &[]) }
    }

    /// What a member is a member of.
    pub fn receiver(&self) -> Option<&Self> {
        if let Form::Member(parts) = &self.form { Some(&parts[0]) } else { None }
    }
}
