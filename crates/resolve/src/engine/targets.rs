//! Which declaration a site leads to.

use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, Space};

use super::ancestry::Holder;
use super::calls::Arguments;
use super::{DefRef, Engine, FileId, Fit, Found, Hit, Hits, Shape, Type};
use crate::keys::{Question, is_guessable};

impl<'a> Engine<'a> {
    /// Which of some namesakes a mention that is no call means.
    pub(super) fn mentioned(&self, hits: &[Hit]) -> DefRef {
        self.with_body(hits[0].def, hits)
    }

    /// Which declaration a call of some namesakes reaches. `arguments` is `None` where they were not kept.
    pub(super) fn called(&mut self, hits: &[Hit], arguments: Option<Arguments>) -> DefRef {
        let first = hits[0].def;
        let def = self.def(first);
        match def.kind {
            DefKind::Function => {
                let is_function = |hit: &Hit| self.def(hit.def).kind == DefKind::Function;
                let functions: Hits = hits.iter().copied().filter(is_function).collect();
                let chosen = arguments.and_then(|arguments| self.choose(&functions, arguments));
                self.with_body(chosen.map_or(first, |hit| hit.def), hits)
            }
            DefKind::Class => {
                let instance = self.instance(first, &[]);
                let mut constructors = self.constructors(instance);
                let ancestry = self.ancestry(instance);
                let is_own =
                    |owner| owner == first || ancestry.holders[..ancestry.own].iter().any(|own| own.def == owner);
                constructors.retain(|hit| is_own(self.parent(hit.def)) && self.def(hit.def).is_symbol());
                if constructors.is_empty() {
                    first
                } else {
                    self.nested_call(&constructors, arguments).unwrap_or(first)
                }
            }
            DefKind::Object if def.is_symbol() && self.dialect.has_true_overloads => {
                let object = self.type_of_hit(hits[0]);
                let methods = self.signatures(object);
                (!methods.is_empty()).then(|| self.nested_call(&methods, arguments)).flatten().unwrap_or(first)
            }
            // It stands for a class that a constructor's call does not name.
            DefKind::Alias if !def.flags.has(Flags::MEMBER) && !def.is_symbol() => {
                let ty = self.spelled(first.file, def.ty);
                let class = self.constructed_class(ty);
                class.and_then(|class| self.nested_call(&[class.into()], arguments)).unwrap_or(first)
            }
            DefKind::Variable if def.ty == ExprId::UNKNOWN => self.renamed(first, arguments).unwrap_or(first),
            _ => first,
        }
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

    fn nested_call(&mut self, hits: &[Hit], arguments: Option<Arguments>) -> Option<DefRef> {
        self.nested(|engine| Some(engine.called(hits, arguments)))
    }

    /// The function or class of the project that a variable is only another name for.
    fn renamed(&mut self, variable: DefRef, arguments: Option<Arguments>) -> Option<DefRef> {
        let value = self.def(variable).value;
        if !matches!(self.facts(variable.file).expr(value), Expr::Name(..) | Expr::Member(..) | Expr::Def(_)) {
            return None;
        }
        let was_inferred = self.is_inferred;
        let original = match self.found(variable.file, value) {
            Found::Declared(hits) => self.nested_call(&hits, arguments),
            _ => None,
        };
        let original = original.filter(|&original| {
            let def = self.def(original);
            let is_code = matches!(def.kind, DefKind::Function | DefKind::Class) && !def.flags.has(Flags::PROPERTY);
            is_code && def.is_symbol() && original.file != FileId::PRELUDE
        });
        self.is_inferred = was_inferred || (original.is_some() && self.is_inferred);
        original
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

    /// The one method outside tests that has this name, if the name is unlikely to be anyone else's.
    pub(super) fn guess(&mut self, name: &'a str) -> Option<DefRef> {
        if !self.dialect.guesses_by_name || !is_compound(name) || self.rules.prelude().has_member(name) {
            return None;
        }
        self.remembered(
            |memos| &mut memos.guesses,
            name,
            |engine| {
                if engine.files.count(Question::Method(name)) != 1 {
                    return None;
                }
                let file = *engine.files.ask(Question::Method(name), FileId::HOME).first()?;
                let only = engine.only_method(file, name)?;
                (file == FileId::HOME || engine.members_anywhere(FileId::HOME, name).next().is_none()).then_some(only)
            },
        )
    }

    /// The methods outside tests that have this name, if no more than `most` files have one.
    pub fn rare_methods(&mut self, name: &'a str, most: usize) -> Vec<DefRef> {
        let is_rare = is_compound(name) && !self.rules.prelude().has_member(name);
        if !is_rare || self.files.count(Question::Method(name)) > most {
            return Vec::new();
        }
        let files = self.files.ask(Question::Method(name), FileId::HOME);
        let mut methods: Vec<_> = files.into_iter().flat_map(|file| self.members_anywhere(file, name)).collect();
        methods.retain(|&method| is_guessable(self.facts(method.file), &self.def(method)));
        methods
    }

    fn only_method(&mut self, file: FileId, name: &'a str) -> Option<DefRef> {
        let facts = self.facts(file);
        let methods = self.members_anywhere(file, name).filter(|&method| is_guessable(facts, &self.def(method)));
        let hits: Hits = methods.map(Hit::from).collect();
        let owner = self.parent(hits.first()?.def);
        hits.iter().all(|hit| self.parent(hit.def) == owner).then(|| self.mentioned(&hits))
    }

    /// The methods that a method overrides or implements: the nearest through each direct supertype.
    pub fn overridden(&mut self, method: DefRef) -> Vec<DefRef> {
        let (owner, name) = (self.parent(method), self.name_of(method));
        let this = self.this(owner);
        let ty = self.concrete(this);
        let mut overridden = Vec::new();
        let mut bases = self.bases(Holder { def: owner, ty });
        if self.def(owner).kind == DefKind::Class {
            for def in self.rules.other_parts(self, owner) {
                bases.extend(self.bases(Holder { def, ty }));
            }
        }
        bases.extend(self.implicit_supertypes(ty));
        for base in bases {
            let found = self.inherited(base, name, self.def(method).space.without(Space::TYPE));
            let mut hits: Hits = found.hits().into();
            hits.retain(|hit| hit.def != method && !self.def(hit.def).flags.has(Flags::ASSIGNED));
            let target = match self.dialect.has_true_overloads {
                true => self.same_signature(method, &hits),
                false => (!hits.is_empty()).then(|| self.mentioned(&hits)),
            };
            if let Some(target) = target.filter(|target| !overridden.contains(target)) {
                overridden.push(target);
            }
        }
        overridden
    }

    fn same_signature(&mut self, method: DefRef, inherited: &[Hit]) -> Option<DefRef> {
        let own = self.parameters(method.into());
        let mut is_same = |hit: &Hit| {
            let (theirs, bindings) = (self.parameters(*hit), self.items(hit.bindings));
            let is_same_type = |(&own, &their): (&DefRef, &DefRef)| {
                if self.def(own).flags.has(Flags::KEYWORD) && self.name_of(own) != self.name_of(their) {
                    return false;
                }
                let (own, their) = (self.argument_type(own), self.argument_type(their));
                let their = self.substitute(their, &bindings);
                match (self.shape(own), self.shape(their)) {
                    (Shape::Instance(left, _), Shape::Instance(right, _)) => left == right,
                    (Shape::External { name: left, .. }, Shape::External { name: right, .. }) => left == right,
                    (_, Shape::Generic(_)) => true,
                    _ => own == Type::UNKNOWN || self.fit(own, their) >= Fit::SUBTYPE,
                }
            };
            own.len() == theirs.len() && std::iter::zip(&own, &theirs).all(is_same_type)
        };
        inherited.iter().find(|hit| is_same(hit)).map(|hit| hit.def)
    }
}

/// Whether a name is private or has several words, as few of the names in libraries' interfaces do.
pub(crate) fn is_compound(name: &str) -> bool {
    let has_hump = name.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    !name.ends_with("__") && (has_hump || name.contains('_'))
}
