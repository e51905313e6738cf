//! What a file says about names and types, in terms that no language owns.
//!
//! Facts are a graph of [`Def`]s (anything declared) and [`Expr`]s (anything that has a type). The part of the
//! graph that other files can reach is the [`Outline`], which holds no position, so that it stays the same when
//! lines move. The rest is the [`Body`], whose numbers continue the outline's. [`Facts`] reads the two as one.
//!
//! Locals are bound during extraction, so that only the scopes that other files can add to are left to resolve.

pub mod class_based;
mod def;
mod expr;
pub mod script;
mod tables;

use serde::{Deserialize, Serialize};

pub use def::{Def, DefKind, Flags, Space};
pub use expr::Expr;
pub use tables::{DefId, ExprId, Facts, ListId, NameId, Renumber, Tables};

use crate::{Name, ReferenceKind};

/// Languages whose names can bind to each other.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Family {
    /// No names to resolve.
    #[default]
    None,
    /// Python.
    Python,
    /// TypeScript, TSX and JavaScript.
    Script,
    /// Rust.
    Rust,
    /// Go.
    Go,
    /// Java and the other languages of its virtual machine.
    Java,
    /// C and C++.
    C,
    /// PHP.
    Php,
    /// Ruby.
    Ruby,
    /// C#.
    CSharp,
    /// Swift.
    Swift,
    /// Dart.
    Dart,
    /// Clojure and ClojureScript.
    Clojure,
    /// Dockerfiles.
    Dockerfile,
    /// Elixir.
    Elixir,
    /// Erlang.
    Erlang,
    /// F#.
    FSharp,
    /// Groovy.
    Groovy,
    /// Haskell.
    Haskell,
    /// Julia.
    Julia,
    /// Lua.
    Lua,
    /// Makefiles.
    Make,
    /// OCaml.
    OCaml,
    /// PowerShell.
    PowerShell,
    /// R.
    R,
    /// Bash and other shells.
    Shell,
    /// CSS and SCSS.
    Stylesheet,
    /// Vim script.
    Vim,
    /// Zig.
    Zig,
}

/// All that other files can see of a file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// Whose rules apply. A package manifest has the family that it configures.
    pub family: Family,
    /// What the file says of itself as a whole, such as its package; all that there is to a manifest.
    /// A key may repeat.
    pub settings: Vec<(Name, Name)>,
    /// Everything reachable from [`DefId::ROOT`].
    pub tables: Tables,
}

impl Outline {
    /// The values of the settings with this key, in order.
    pub fn settings_named<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> {
        self.settings.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The value of the first setting with this key.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.settings_named(key).next()
    }
}

/// What only resolving the file itself needs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// What the sites reach and the outline does not.
    pub tables: Tables,
    /// The uses of names, in order of offset.
    pub sites: Vec<Site>,
    /// The modules that it imports, in order of line.
    pub imports: Vec<ImportSite>,
}

/// A place that may become a [`Reference`](crate::Reference).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    /// The name or member; for a call with known arguments, the call; for an override, the method.
    pub expr: ExprId,
    /// How the name is used.
    pub kind: ReferenceKind,
    /// Where the name starts.
    pub offset: u32,
    /// The line of the name.
    pub line: u32,
    /// The position of the symbol that the use belongs to.
    pub from: Option<u32>,
}

/// A statement that may become an [`Import`](crate::Import).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportSite {
    /// The module as written.
    pub module: NameId,
    /// The module, or something that it defines.
    pub expr: ExprId,
    /// The line of the statement.
    pub line: u32,
}
