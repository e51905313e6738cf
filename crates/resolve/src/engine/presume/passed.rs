//! The types of parameters and fields, from what the project passes to them and stores in them.

use smallvec::SmallVec;
use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, Space, flows};

use crate::engine::budget::Budget;
use crate::engine::{DefRef, Engine, FileId, Hit, Hops, Shape, Trust, Trusted, Type, Types, is_compound};
use crate::keys::Question;

/// The most parameters that a value is followed back through, where each only passes it on to the next.
const MAX_FORWARDERS: usize = 8;
/// The most heirs whose names stand for a constructor.
const MAX_HEIRS: usize = 6;

/// An expression of some file.
type Sample = (FileId, ExprId);

impl Engine<'_> {
    /// The type of a parameter, a field or a getter, of which the declaration says no more than `own`.
    pub(in crate::engine) fn presumed_type(&mut self, def: DefRef, own: Type) -> Type {
        let declaration = self.def(def);
        let is_untyped = match self.facts(def.file).expr(declaration.ty) {
            Expr::Unknown => !self.is_own(own),
            Expr::ParameterOf(..) => own == Type::UNKNOWN,
            _ => false,
        };
        if !is_untyped || def.file == FileId::PRELUDE {
            return own;
        }
        let (is_parameter, hops) = (declaration.kind == DefKind::Parameter, self.hops);
        if !is_parameter && !self.is_field(def) {
            return own;
        }
        let seen =
            self.remembered(|memos| &mut memos.presumed, (def, hops), |engine| engine.seen_in_use(def, hops - 1));
        if seen.is_known() { self.union(&[seen, own]).weakened(Trust::PRESUMED) } else { own }
    }

    /// Many files ask this of the same few declarations, so for those of other files it is worked out once.
    fn seen_in_use(&mut self, def: DefRef, hops: Hops) -> Type {
        let Some(number) = self.files.number(def.file).filter(|_| def.file != FileId::HOME) else {
            let is_parameter = self.def(def).kind == DefKind::Parameter;
            return self
                .with_hops(hops, |engine| if is_parameter { engine.passed_to(def) } else { engine.stored_in(def) });
        };
        let (kept, lookups) = self.files.shared.presumed.get_or((number, def.id, hops), || {
            self.aside(def.file, Budget::for_presuming(), |engine| {
                let seen = engine.seen_in_use(DefRef { file: FileId::HOME, ..def }, hops);
                engine.keep(seen)
            })
        });
        self.files.record(lookups.iter().copied());
        self.take(kept)
    }

    /// The type of what a call or an assignment is aimed at. That only sifts the samples, so nothing is presumed for it.
    fn glance_at(&mut self, file: FileId, expr: ExprId) -> Type {
        self.with_hops(0, |engine| engine.value(file, expr))
    }

    /// Whether it is a field, or a method that only reads one.
    fn is_field(&self, def: DefRef) -> bool {
        let (declaration, facts) = (self.def(def), self.facts(def.file));
        let is_getter = matches!(facts.expr(declaration.value), Expr::Member(this, ..) if matches!(facts.expr(this), Expr::This(_)));
        declaration.flags.has(Flags::MEMBER)
            && self.def(self.parent(def)).kind == DefKind::Class
            && (declaration.kind == DefKind::Variable || is_getter)
    }

    fn stored_in(&mut self, field: DefRef) -> Type {
        let (class, mut types) = (self.parent(field), Types::new());
        for (file, pair) in self.flows(flows::STORED, self.name_of(field).trim_start_matches('@'), field.file) {
            let facts = self.facts(file);
            let Expr::Tuple(pair) = facts.expr(pair) else { continue };
            let mut pair = facts.exprs(pair);
            let (Some(target), Some(value)) = (pair.next(), pair.next()) else { continue };
            let Expr::Member(object, ..) = facts.expr(target) else { continue };
            let object = self.glance_at(file, object);
            let is_related = |engine: &mut Self, other: DefRef| {
                let own = engine.instance(class, &[]);
                engine.inherits(object, class) || engine.inherits(own, other)
            };
            // A file that has a field of this name is taken to mean its own.
            let has_namesake = file != field.file && self.members_anywhere(file, self.name_of(field)).next().is_some();
            if self.own_class(object).map_or(!object.is_known() && !has_namesake, |other| is_related(self, other)) {
                types.push(self.value(file, value));
            }
        }
        self.union(&types)
    }

    /// Goes breadth first, since functions that hand a value to one another often do so in circles.
    fn passed_to(&mut self, parameter: DefRef) -> Type {
        let (mut parameters, mut types) = (SmallVec::<[DefRef; 4]>::from_slice(&[parameter]), Types::new());
        for position in 0..MAX_FORWARDERS {
            let Some(&next) = parameters.get(position) else { break };
            let mut earlier = SmallVec::<[DefRef; 4]>::new();
            for (file, argument) in self.arguments_for(next) {
                match self.untyped_parameter(file, argument) {
                    Some(forwarder) => earlier.push(forwarder),
                    None => types.push(self.value(file, argument)),
                }
            }
            if types.iter().any(|&ty| self.is_own(ty)) {
                break;
            }
            for other in earlier.into_iter().chain(self.inherited_parameter(next)) {
                parameters.extend((!parameters.contains(&other)).then_some(other));
            }
        }
        self.union(&types)
    }

    fn untyped_parameter(&mut self, file: FileId, argument: ExprId) -> Option<DefRef> {
        let facts = self.facts(file);
        let id = match facts.expr(argument) {
            Expr::Keyword(_, value) => {
                if let Expr::Def(id) = facts.expr(value) {
                    id
                } else {
                    return None;
                }
            }
            Expr::Def(id) => id,
            _ => return None,
        };
        let def = facts.def(id);
        let has_no_type = matches!(facts.expr(def.value), Expr::Unknown | Expr::Null)
            && matches!(facts.expr(def.ty), Expr::Unknown | Expr::ParameterOf(..))
            && !self.spelled(file, def.ty).is_known();
        (def.kind == DefKind::Parameter && has_no_type).then_some(DefRef { file, id })
    }

    /// The parameter of the same name in the method that this one's overrides.
    fn inherited_parameter(&mut self, parameter: DefRef) -> Option<DefRef> {
        let method = Some(self.parent(parameter)).filter(|&method| self.is_method(method))?;
        let overridden = *self.lineage(method).get(1)?;
        self.parameters(overridden.into()).into_iter().find(|&other| self.name_of(other) == self.name_of(parameter))
    }

    fn is_method(&self, function: DefRef) -> bool {
        self.def(function).flags.has(Flags::MEMBER) && self.def(self.parent(function)).kind != DefKind::Module
    }

    fn arguments_for(&mut self, parameter: DefRef) -> Vec<Sample> {
        let function = self.parent(parameter);
        if self.def(parameter).flags.has(Flags::VARIADIC | Flags::RECEIVER) {
            return Vec::new();
        } else if self.name_of(function).is_empty() {
            return self.arguments_for_closure(parameter).unwrap_or_default();
        }
        let mut names = vec![self.name_of(function)];
        if self.def(function).flags.has(Flags::CONSTRUCTOR) {
            let class = self.parent(function);
            names.push(self.name_of(class));
            names.extend(self.heirs(class).into_iter().filter_map(|heir| self.class_name(heir)).take(MAX_HEIRS));
            names.dedup();
        }
        let mut samples = Vec::new();
        for (file, call) in
            Vec::from_iter(names.into_iter().flat_map(|name| self.flows(flows::PASSED, name, function.file)))
        {
            let Some((callee, arguments)) = self.call_parts(file, call) else { continue };
            let Some(reached) = self.reaches(file, callee, function) else { continue };
            let pairing = self.pair(reached, arguments);
            let passed = pairing.pairs.iter().find(|pair| pair.1 == Some(parameter));
            let passed = passed
                .filter(|_| pairing.is_complete || reached.receiver != Type::UNKNOWN || !self.is_method(function));
            samples.extend(passed.map(|pair| (file, pair.0)));
        }
        samples
    }

    /// How a call of `callee` reaches a function, if it may.
    fn reaches(&mut self, file: FileId, callee: ExprId, function: DefRef) -> Option<Hit> {
        let (name, is_method) = (self.name_of(function), self.is_method(function));
        let is_common = self.rules.prelude().is_common_member(name);
        let has_receiver = matches!(self.facts(file).expr(callee), Expr::Member(_, called, _) if self.facts(file).name(called) == name);
        let goes_by_name = is_method && has_receiver && !is_common && !self.def(function).flags.has(Flags::CONSTRUCTOR);
        // Working the receiver out is the costly part, and could give no other method.
        if goes_by_name
            && is_compound(name)
            && self.files.count(Question::Method(name)) <= 1
            && !self.is_on_class(file, callee)
        {
            return Some(function.into());
        }
        let value = self.glance_at(file, callee);
        if value == Type::UNKNOWN {
            return goes_by_name.then(|| function.into());
        }
        let called = self.alternatives(value).into_iter().flat_map(|each| self.signatures(each)).collect::<Vec<_>>();
        let overridden = if is_method && !self.def(function).flags.has(Flags::CONSTRUCTOR) {
            self.lineage(function)
        } else {
            SmallVec::new()
        };
        let hit = called.into_iter().find(|hit| hit.def == function || overridden.contains(&hit.def))?;
        Some(Hit { def: function, ..hit })
    }

    /// Whether a method may be named through its class, so that its object is the first argument.
    fn is_on_class(&self, file: FileId, callee: ExprId) -> bool {
        let facts = self.facts(file);
        let Expr::Member(object, ..) = facts.expr(callee) else { return false };
        let is_capitalised = |name| facts.name(name).starts_with(char::is_uppercase);
        matches!(facts.expr(object), Expr::Name(name, ..) | Expr::Member(_, name, _) if is_capitalised(name))
    }

    /// A closure is given what the function that takes it passes when it calls that parameter.
    fn arguments_for_closure(&mut self, parameter: DefRef) -> Option<Vec<Sample>> {
        let facts = self.facts(parameter.file);
        let Expr::ParameterOf(closure, position) = facts.expr(self.def(parameter).ty) else { return None };
        let Expr::Expected(call, place) = facts.expr(closure) else { return None };
        let (callee, arguments) = self.call_parts(parameter.file, call)?;
        let callee = self.value(parameter.file, callee);
        let taker = *self.signatures(callee).first().filter(|taker| taker.def.file != FileId::PRELUDE)?;
        let callback = self.pair(taker, arguments).pairs.get(place as usize)?.1?;
        let (facts, mut samples) = (self.facts(callback.file), Vec::new());
        for (file, call) in self.flows_in(callback.file, &format!("{}{}", flows::PASSED, self.name_of(callback))) {
            if let Expr::Call(callee, passed) = facts.expr(call)
                && facts.expr(callee) == Expr::Def(callback.id)
            {
                samples.extend(facts.exprs(passed).nth(position as usize).map(|argument| (file, argument)));
            }
        }
        Some(samples)
    }

    /// What a function passes to its block, as a tuple.
    pub fn yielded(&mut self, function: Type) -> Type {
        let Shape::Function(_) = self.shape(function) else { return Type::UNKNOWN };
        let found = self.inherited(function, flows::YIELDED, Space::ALL);
        self.type_of(&found)
    }
}
