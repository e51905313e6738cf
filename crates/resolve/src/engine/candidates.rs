//! The uses that lead to no declaration: whether each is a candidate, and under which name.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags};

use super::{Engine, FileId, Origin, Shape, Trust, Trusted, Type, is_compound};
use crate::dialect::Typing;

const HOME: FileId = FileId::HOME;

impl<'a> Engine<'a> {
    /// Whether a name that gives a value of this type, and has no declaration, can be no symbol of the project.
    pub(super) fn is_surely_no_symbol(&self, name: &str, ty: Type, is_call: bool) -> bool {
        // An inferred type leaves out the values that are unknown, so `found or []` passes for a list.
        let belies_inference = ty == Type::FOREIGN
            && ty.trust() != Trust::DECLARED
            && self.dialect.typing >= Typing::Inferred
            && is_compound(name)
            && !self.is_builtin_member(name);
        let lacks_export = is_call && matches!(self.shape(ty), Shape::Module(_));
        !(self.budget.is_cut || self.origin(ty) == Some(Origin::Assumed) || belies_inference || lacks_export)
    }

    /// The names that the target of an unresolved use may have, the likeliest first, where an import gives it another.
    pub(super) fn imported_names(&mut self, named: ExprId) -> Vec<&'a str> {
        let (facts, rules) = (self.facts(HOME), self.rules);
        let is_import =
            |&id: &DefId| facts.def(id).kind == DefKind::Import && !facts.def(id).flags.has(Flags::EXPORT_ONLY);
        let import = match facts.expr(named) {
            Expr::Def(id) => Some(id).filter(is_import),
            Expr::Name(name, scope, _) => [scope, DefId::ROOT]
                .into_iter()
                .find_map(|scope| facts.members_named(scope, facts.name(name)).find(is_import)),
            _ => None,
        };
        let module = match facts.expr(import.map_or(named, |import| facts.def(import).value)) {
            Expr::Member(module, name, _) if facts.name(name) == self.dialect.default_export => module,
            Expr::Member(_, name, _) if import.is_some() => return vec![facts.name(name)],
            Expr::Unwrap(module, _) => module,
            _ => return Vec::new(),
        };
        let ty = self.value(HOME, module);
        match facts.expr(module) {
            Expr::Module(specifier) if ty == Type::UNKNOWN || self.origin(ty) == Some(Origin::Assumed) => {
                rules.likely_default_exports(self, facts.name(specifier))
            }
            _ => Vec::new(),
        }
    }
}
