//! Java.

mod classes;
mod expressions;
mod members;
mod modifiers;
mod names;
mod statements;
#[cfg(test)]
mod tests;
mod types;
mod vocabulary;

use snapdex_model::facts::{DefId, ExprId, Family, Flags};

use crate::builder::Builder;
use crate::language::{Files, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;
use crate::visit::Visit;

pub(super) static JAVA: Language = Language {
    name: "java",
    family: Family::Java,
    profile: &profiles::JAVA,
    files: Files { extensions: &["java"], ..Files::NONE },
    method: Method::walker(tree_sitter_java::LANGUAGE, &vocabulary::VOCABULARY, walk),
};

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    /// The classes around the node being visited, outermost first.
    classes: Vec<classes::Class>,
    /// What the innermost `switch` chooses by.
    subject: ExprId,
    /// The compact constructors of the records around it, which are yet to get their parameters.
    compact: Vec<DefId>,
    /// The wildcard imports from the JDK. They are searched last, since its packages are not told apart.
    standard_globs: Vec<ExprId>,
}

impl Walker<'_, '_> {
    fn class(&self) -> Option<DefId> {
        self.classes.last().map(|class| class.def)
    }
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    builder.has_overloads = true;
    let (classes, compact, standard_globs) = Default::default();
    let mut walker = Walker { b: builder, classes, subject: ExprId::UNKNOWN, compact, standard_globs };
    walker.visit_children(root);
    walker.standard_globs.into_iter().for_each(|glob| builder.glob(glob, Flags::PRIVATE));
}
