//! Packages, imports and qualified names.

use smallvec::SmallVec;
use snapdex_model::ReferenceKind;
use snapdex_model::facts::{DefKind, ExprId, Flags, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

/// The most names in a path that may start with a package.
const MAX_PATH: usize = 24;

type Path<'t> = SmallVec<[Node<'t>; 8]>;

/// The names in `a.b.c`, if it is made of nothing else.
fn path(mut node: Node<'_>) -> Option<Path<'_>> {
    let mut names = Path::new();
    while matches!(node.kind(), SCOPED_IDENTIFIER | SCOPED_TYPE | FIELD_ACCESS) && names.len() < MAX_PATH {
        names.push(node.children().last().filter(|last| matches!(last.kind(), IDENTIFIER | TYPE_IDENTIFIER))?);
        node = node.first()?;
    }
    names.push(Some(node).filter(|first| matches!(first.kind(), IDENTIFIER | TYPE_IDENTIFIER))?);
    names.reverse();
    Some(names)
}

/// Whether a name is spelled as types are, and as neither variables nor constants are.
pub(super) fn is_type_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

impl<'t> Walker<'_, 't> {
    fn dotted(&self, names: &[Node<'t>]) -> String {
        names.iter().map(|&name| self.b.text(name)).collect::<Vec<_>>().join(".")
    }

    /// How many of the first names are a package's, which is told by their small first letters.
    fn package_length(&self, names: &[Node<'t>]) -> Option<usize> {
        names.iter().position(|&name| self.b.text(name).starts_with(char::is_uppercase))
    }

    /// What `names` lead to in `package`. The last of them is in `space`, and the others are types.
    fn in_package(&mut self, package: &[Node<'t>], names: &[Node<'t>], space: Space) -> ExprId {
        let mut expr = self.b.module(self.dotted(package));
        for (position, &name) in names.iter().enumerate() {
            expr = self.b.member(expr, name, if position + 1 == names.len() { space } else { Space::TYPE });
        }
        expr
    }

    pub(super) fn package(&mut self, node: Node<'t>) -> Option<()> {
        node.children().filter(|child| path(*child).is_none()).for_each(|annotation| _ = self.visit(annotation));
        let name = self.dotted(&node.children().find_map(path)?);
        self.b.set("package", &name);
        Some(())
    }

    pub(super) fn import(&mut self, node: Node<'t>) -> Option<()> {
        self.b.import_statement(node);
        let (names, is_static, is_wildcard) = (path(node.first()?)?, node.has(STATIC), node.has(ASTERISK));
        let longest_package = names.len().checked_sub(usize::from(is_static) + usize::from(!is_wildcard))?;
        let (package, rest) = names.split_at(self.package_length(&names).unwrap_or(names.len()).min(longest_package));
        let space = if is_static && !is_wildcard { Space::VALUE | Space::METHOD | Space::TYPE } else { Space::TYPE };
        let target = self.in_package(package, rest, space);
        self.b.mark(target, ReferenceKind::Import);
        let written = self.b.intern(self.dotted(&names));
        self.b.import(written, target, node.start());
        if is_wildcard && matches!(self.b.text(names[0]), "java" | "javax") {
            self.standard_globs.push(target);
        } else if is_wildcard {
            self.b.glob(target, Flags::PRIVATE);
        } else {
            let name = self.b.name_of(*names.last()?);
            let import = self.b.declare(DefKind::Import, name, space, Reach::Hoisted(0));
            self.b.def(import).value = target;
            self.b.def(import).flags |= Flags::PRIVATE;
        }
        Some(())
    }

    /// A name or a path that can only be a type.
    pub(super) fn type_name(&mut self, node: Node<'t>) -> Option<ExprId> {
        let names = path(node)?;
        Some(match self.package_length(&names).unwrap_or(names.len() - 1) {
            0 => {
                let first = self.b.name(names[0], Space::TYPE);
                names[1..].iter().fold(first, |outer, &name| self.b.member(outer, name, Space::TYPE))
            }
            length => self.in_package(&names[..length], &names[length..], Space::TYPE),
        })
    }

    /// The type that an expression such as `java.util.List` names, if it ends at the first name with a capital.
    pub(super) fn qualified_type(&mut self, node: Node<'t>) -> Option<ExprId> {
        let last = self.b.text(node.field(field::FIELD)?);
        let names = last.starts_with(char::is_uppercase).then(|| path(node))??;
        let length = self.package_length(&names).filter(|&length| length + 1 == names.len())?;
        (length > 1 || is_type_name(last)).then(|| self.in_package(&names[..length], &names[length..], Space::TYPE))
    }
}
