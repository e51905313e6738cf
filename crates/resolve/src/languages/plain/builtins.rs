//! The common names of each language and of its standard library.

use crate::prelude::Prelude;

pub(super) static CLOJURE: Prelude = Prelude::of_names(include_str!("builtins/clojure.txt"));
pub(super) static ELIXIR: Prelude = Prelude::of_names(include_str!("builtins/elixir.txt"));
pub(super) static FSHARP: Prelude = Prelude::of_names(include_str!("builtins/fsharp.txt"));
pub(super) static HASKELL: Prelude = Prelude::of_names(include_str!("builtins/haskell.txt"));
/// A name that is no stage of the same file is an image.
pub(super) static DOCKERFILE: Prelude = Prelude::of_names("*");
pub(super) static ERLANG: Prelude = Prelude::of_names(include_str!("builtins/erlang.txt"));
pub(super) static GROOVY: Prelude =
    Prelude::of_names(concat!(include_str!("builtins/groovy.txt"), include_str!("../java/builtins.txt")));
pub(super) static JULIA: Prelude = Prelude::of_names(include_str!("builtins/julia.txt"));
pub(super) static LUA: Prelude = Prelude::of_names(include_str!("builtins/lua.txt")).with_members(
    "byte close find flush format gmatch gsub len lines lower match read rep reverse seek sub upper write",
);
pub(super) static MAKE: Prelude = Prelude::of_names(include_str!("builtins/make.txt"));
pub(super) static OCAML: Prelude = Prelude::of_names(include_str!("builtins/ocaml.txt"));
pub(super) static POWERSHELL: Prelude = Prelude::of_names(include_str!("builtins/powershell.txt"));
pub(super) static PROTOBUF: Prelude =
    Prelude::of_names("google/protobuf/* Any Duration Empty FieldMask Struct Timestamp Value");
pub(super) static R: Prelude = Prelude::of_names(include_str!("builtins/r.txt"));
pub(super) static SHELL: Prelude = Prelude::of_names(include_str!("builtins/shell.txt"));
pub(super) static STYLESHEET: Prelude = Prelude::of_names(include_str!("builtins/stylesheet.txt"));
pub(super) static VIM: Prelude = Prelude::of_names("v:*");
pub(super) static ZIG: Prelude = Prelude::of_names(include_str!("builtins/zig.txt"));
