//! The groups of languages that are resolved together.

use serde::{Deserialize, Serialize};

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
    /// Protocol Buffers.
    Protobuf,
}
