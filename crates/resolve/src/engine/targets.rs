//! Which declaration a site leads to.

use snapdex_model::facts::{DefKind, Expr, ExprId, Flags};

use super::{Arguments, DefRef, Engine, FileId, Hit, Hits, Shape, Trusted, Type};

impl Engine<'_> {
    /// Which of some namesakes a mention that is no call means.
    pub(super) fn mentioned(&self, hits: &[Hit]) -> DefRef {
        self.with_body(hits[0].def, hits)
    }

    /// Which declaration a call of some namesakes reaches. `arguments` is `None` where they were not kept.
    pub(super) fn called(&mut self, hits: &[Hit], arguments: Option<Arguments>) -> Hit {
        let (named, first) = (hits[0], hits[0].def);
        let def = self.def(first);
        let reached = match def.kind {
            DefKind::Function => {
                let is_function = |hit: &Hit| self.def(hit.def).kind == DefKind::Function;
                let functions: Hits = hits.iter().copied().filter(is_function).collect();
                let chosen = arguments.and_then(|arguments| self.choose(&functions, arguments)).unwrap_or(named);
                Some(Hit { def: self.with_body(chosen.def, hits), ..chosen })
            }
            DefKind::Class => {
                let instance = self.instance(first, &[]);
                let mut constructors = self.constructors(instance);
                let ancestry = self.ancestry(instance);
                let is_own =
                    |owner| owner == first || ancestry.holders[..ancestry.own].iter().any(|own| own.def == owner);
                constructors.retain(|hit| is_own(self.parent(hit.def)) && self.def(hit.def).is_symbol());
                self.nested_call(&constructors, arguments)
            }
            DefKind::Object if def.is_symbol() && self.dialect.has_true_overloads => {
                let object = self.type_of_hit(hits[0]);
                let methods = self.signatures(object);
                self.nested_call(&methods, arguments)
            }
            // It stands for a class that a constructor's call does not name.
            DefKind::Alias if !def.is_symbol() => {
                let ty = self.spelled(first.file, def.ty);
                let class = self.constructed_class(ty);
                class.and_then(|class| self.nested_call(&[Hit::from(class).weakened(ty.trust())], arguments))
            }
            DefKind::Variable if def.ty == ExprId::UNKNOWN => self.renamed(first, arguments),
            // A function may have the name of the module that holds it.
            DefKind::Module => self.nested_call(&hits[1..], arguments),
            _ => None,
        };
        reached.unwrap_or(named).weakened(named.trust())
    }

    /// The class whose constructors make a value of a type, or its inherited part.
    fn constructed_class(&mut self, ty: Type) -> Option<DefRef> {
        if let Shape::Super(class) = self.shape(ty) {
            let instance = self.instance(class, &[]);
            let ancestry = self.ancestry(instance);
            let mut inherited = ancestry.holders.iter().skip(ancestry.own).map(|holder| holder.def);
            return inherited.find(|&def| !self.def(def).flags.has(Flags::INTERFACE));
        }
        let ty = self.concrete(ty);
        if let Shape::Instance(class, _) = self.shape(ty) { Some(class) } else { None }
    }

    fn nested_call(&mut self, hits: &[Hit], arguments: Option<Arguments>) -> Option<Hit> {
        hits.first()?;
        self.nested(|engine| Some(engine.called(hits, arguments)))
    }

    /// The function or class of the project that a variable is only another name for.
    fn renamed(&mut self, variable: DefRef, arguments: Option<Arguments>) -> Option<Hit> {
        let value = self.def(variable).value;
        if !matches!(self.facts(variable.file).expr(value), Expr::Name(..) | Expr::Member(..) | Expr::Def(_)) {
            return None;
        }
        let found = self.found(variable.file, value);
        self.nested_call(found.hits(), arguments).filter(|original| {
            let def = self.def(original.def);
            let is_code = matches!(def.kind, DefKind::Function | DefKind::Class) && !def.flags.has(Flags::PROPERTY);
            is_code && def.is_symbol() && original.def.file != FileId::PRELUDE
        })
    }

    /// The function with a body that a signature belongs to; else the declaration itself.
    fn with_body(&self, def: DefRef, namesakes: &[Hit]) -> DefRef {
        if self.dialect.has_true_overloads || !self.def(def).flags.has(Flags::DECLARATION) {
            return def;
        }
        let is_body = |&other: &DefRef| {
            let declaration = self.def(other);
            self.parent(other) == self.parent(def)
                && declaration.kind == self.def(def).kind
                && !declaration.flags.has(Flags::DECLARATION)
        };
        namesakes.iter().map(|hit| hit.def).find(is_body).unwrap_or(def)
    }
}
