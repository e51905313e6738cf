//! Python.

mod annotations;
mod definitions;
mod expressions;
mod manifests;
mod operators;
mod parameters;
mod parser;
mod statements;
#[cfg(test)]
mod tests;
mod vocabulary;

use rustc_hash::FxHashMap;
use snapdex_model::facts::{DefId, ExprId, Family, NameId};

pub(super) use manifests::{PIPFILE, PYPROJECT, REQUIREMENTS, SETUP_CFG};

use super::notebook;
use crate::builder::Builder;
use crate::language::{Files, Input, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;
use crate::visit::Visit;

pub(super) static PYTHON: Language = Language {
    name: "python",
    family: Family::Python,
    profile: &profiles::PYTHON,
    files: Files { extensions: &["py", "pyi", "pyw"], interpreters: &["python", "pypy"], ..Files::NONE },
    method: Method::walker_of(
        Input::Direct(parser::parse),
        tree_sitter_python::LANGUAGE,
        &vocabulary::VOCABULARY,
        walk,
    ),
};

pub(super) static NOTEBOOK: Language = Language {
    name: "notebook",
    family: Family::Python,
    profile: &profiles::NOTEBOOK,
    files: Files { extensions: &["ipynb"], content: |text| notebook::is_in(text, "python"), ..Files::NONE },
    method: Method::walker_of(
        Input::Embedded(notebook::code),
        tree_sitter_python::LANGUAGE,
        &vocabulary::VOCABULARY,
        walk,
    ),
};

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    context: Context<'t>,
    /// The variable and the type of each `isinstance` call, by where it starts.
    type_tests: FxHashMap<u32, (NameId, ExprId)>,
}

/// What the walker knows of the definition that it is in.
#[derive(Default)]
struct Context<'t> {
    class: Option<DefId>,
    has_bases: bool,
    is_enum: bool,
    /// What the method calls its `self`.
    receiver: &'t str,
    /// The names that `global` and `nonlocal` leave to an outer scope.
    outer_names: Vec<&'t str>,
    yielded: Option<ExprId>,
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    builder.has_flows = true;
    builder.run_statements();
    Walker { b: builder, context: Context::default(), type_tests: FxHashMap::default() }.visit_children(root);
}
