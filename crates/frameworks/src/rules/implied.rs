//! The form of the rules for templates, keys and implied members.

use serde::Deserialize;
use snapdex_model::Wire;
use snapdex_model::facts::Family;
use snapdex_model::wiring::{MemberForm, Value};

use super::{Globs, Names};

/// What some piece of code implies. The first fields say which code, and the others what follows from it.
///
/// Keys and names are patterns; their variables are in `implied/found.rs`, and their filters in `implied/patterns.rs`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Implication {
    pub files: Option<Globs>,
    /// A module that the file must import, or something within it.
    pub imports: Option<String>,
    /// The folders from the last of which `{place}` and `{folder}` start.
    pub root: Names,
    pub on: Occasion,
    /// The name that the occasion has.
    pub named: Option<Names>,
    /// Whether that name must be in upper case.
    pub in_capitals: bool,
    /// The last name of its receiver, as it was called where it was imported from.
    pub of: Option<Names>,
    /// The last name of an assignment's value.
    pub is: Option<Names>,
    pub within: Option<Within>,
    /// A base or a decorator of the class around it, or a decorator of the field.
    pub owner: Option<Names>,
    /// The arguments, of which each gives a `{name}` or a `{word}`. `Found::select` has their forms.
    /// With none, the occasion's own name is taken.
    pub takes: String,
    /// Arguments that must be absent, or no strings if they go by position.
    pub unless: String,
    /// A name that the body of the class must not assign to.
    pub unless_assigned: String,
    /// Whether only Ruby's symbols are taken, and no strings.
    pub only_symbols: bool,

    /// It uses the first of the `keys` that something provides.
    pub uses: Option<Wire>,
    /// Whether that leads to every provider, and not only to the nearest.
    pub reaches_all: bool,
    /// The definition at hand, or the one that the argument `by` names, provides each of the `keys`.
    pub provides: Option<Wire>,
    pub by: String,
    pub keys: Vec<String>,
    /// It names this. Without `via`, what is taken is that thing's own name, and a rename changes it.
    pub names: Option<Value<String>>,
    pub via: Option<Wire>,
    /// Whether what it uses or names is only referred to, and not called.
    pub only_reads: bool,
    /// The class has members of these names, which hold or return `value`.
    pub declares: String,
    #[serde(rename = "as")]
    pub form: MemberForm,
    pub value: Value<String>,
    pub origin: Origin,
    /// The hidden class that has those members, if the class itself does not.
    pub holder: String,
    /// The class, or else the file's own code, inherits the members of this.
    pub base: Option<Value<String>>,
    /// What is assigned to holds this.
    pub holds: Option<Value<String>>,
    /// It defines a table, which is the class of what its block declares.
    pub is_table: bool,
    /// Templates can call the method that is taken, or on a file, all of its methods.
    pub is_helper: bool,
}

/// A kind of code, and what its name is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occasion {
    /// Once for the file.
    #[default]
    File,
    Class,
    /// A base of a class, by its last name.
    Base,
    /// A function or a method.
    Function,
    /// A decorator of a function or a class, by its last name.
    Decorator,
    /// A field that is not static, in a language that declares its fields.
    Field,
    /// An assignment, by the last name of its target.
    Assignment,
    /// A call, by the last name of its callee.
    Call,
    /// A member that is read.
    Member,
    Return,
    /// An entry of a map, by its key.
    Pair,
    /// A string, by its text.
    String,
}

impl Occasion {
    pub const COUNT: usize = Self::String as usize + 1;
}

/// What code lies directly in. Closures don't count.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Within {
    File,
    Class,
    Function,
}

/// What the uses of a declared member lead to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    #[default]
    Nothing,
    /// The field, or else the function, at hand.
    Definition,
    /// The first name is a new symbol at what was taken, and the others lead to it.
    NewSymbol,
}

/// How the templates of one language are named, and what the names in their markup mean. All lists are of keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Templates {
    /// The language of their markup.
    pub dialect: String,
    pub root: Names,
    /// Whether a file outside those folders is no template.
    pub needs_root: bool,
    /// The languages whose classes their variables are of, where they have no host language.
    pub members: Family,
    pub provides: Vec<String>,
    pub includes: Vec<String>,
    pub components: Vec<String>,
    /// `{class}` is the controller, if one is named.
    pub actions: Vec<String>,
    /// `{method}` is the handler, if one is named.
    pub pages: Vec<String>,
}
