//! Pairs a call's arguments with a function's parameters.

use smallvec::SmallVec;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Facts, Flags, NameId};

use super::{Arguments, DefRef, Engine, Hit, Shape, Type};

/// The most arguments and parameters that are paired.
const MAX_ARGUMENTS: usize = 64;

/// How a call's arguments line up with a function's parameters.
pub(crate) struct Pairing {
    /// For each argument, its parameter.
    pub pairs: SmallVec<[(ExprId, Option<DefRef>); 4]>,
    /// Whether every argument has a parameter, and every required parameter an argument.
    pub is_complete: bool,
}

impl Engine<'_> {
    /// The parameter that receives the object of a call, if the function declares one.
    pub fn receiver_parameter(&self, function: DefRef) -> Option<DefRef> {
        receiver_parameter(self.facts(function.file), function.id).map(|id| function.with(id))
    }

    /// Whether a method is reached through its type, so that its object is the first argument.
    pub fn is_unbound(&self, function: Hit) -> bool {
        matches!(self.shape(function.receiver), Shape::Static(_)) && !self.def(function.def).flags.has(Flags::STATIC)
    }

    /// The parameters that arguments go to. The receiver's is one only where a method is called on its type.
    pub fn parameters(&self, function: Hit) -> SmallVec<[DefRef; 6]> {
        let facts = self.facts(function.def.file);
        let takes_receiver = self.is_unbound(function);
        let all = facts.header(function.def.id, DefKind::Parameter);
        let passed = all.filter(|&id| takes_receiver || !facts.def(id).flags.has(Flags::RECEIVER));
        passed.take(MAX_ARGUMENTS).map(|id| function.def.with(id)).collect()
    }

    /// Whether every argument has a parameter, and every required parameter an argument.
    pub fn accepts(&self, function: Hit, arguments: Arguments) -> bool {
        self.pair(function, arguments).is_complete
    }

    pub fn pair(&self, function: Hit, arguments: Arguments) -> Pairing {
        let (facts, parameters) = (self.facts(arguments.file), self.parameters(function));
        let has = |parameter: DefRef, flags| self.def(parameter).flags.has(flags);
        let mut positional = parameters.iter().copied().filter(|&parameter| !has(parameter, Flags::KEYWORD)).peekable();
        let (mut pairs, mut has_spread, mut is_complete) = (SmallVec::<[_; 4]>::new(), false, true);
        for argument in facts.exprs(arguments.list).take(MAX_ARGUMENTS) {
            let parameter = match facts.expr(argument) {
                Expr::Keyword(NameId::EMPTY, _) => {
                    let last =
                        parameters.iter().copied().rfind(|&parameter| !self.is_passed_by_name(parameter, arguments));
                    last.filter(|&last| pairs.iter().all(|pair: &(_, _)| pair.1 != Some(last)))
                }
                Expr::Keyword(name, _) => {
                    let named = parameters.iter().find(|&&parameter| self.name_of(parameter) == facts.name(name));
                    let takes_rest = |&&last: &&DefRef| has(last, Flags::VARIADIC) && has(last, Flags::KEYWORD);
                    positional.next_if(|next| Some(next) == named);
                    let named = named.filter(|&&named| pairs.iter().all(|pair| pair.1 != Some(named)));
                    named.or(parameters.last().filter(takes_rest)).copied()
                }
                other if has_spread || other == Expr::Spread => {
                    has_spread = true;
                    pairs.push((argument, None));
                    continue;
                }
                _ => positional.next_if(|&next| !has(next, Flags::VARIADIC)).or_else(|| positional.peek().copied()),
            };
            is_complete &= parameter.is_some();
            pairs.push((argument, parameter));
        }
        let is_supplied = |&parameter: &DefRef| {
            has(parameter, Flags::OPTIONAL | Flags::VARIADIC) || pairs.iter().any(|pair| pair.1 == Some(parameter))
        };
        is_complete &= has_spread || parameters.iter().all(is_supplied);
        Pairing { pairs, is_complete }
    }

    fn is_passed_by_name(&self, parameter: DefRef, arguments: Arguments) -> bool {
        let facts = self.facts(arguments.file);
        facts.exprs(arguments.list).take(MAX_ARGUMENTS).any(|argument| match facts.expr(argument) {
            Expr::Keyword(name, _) => name != NameId::EMPTY && facts.name(name) == self.name_of(parameter),
            _ => false,
        })
    }

    /// The declared type of one argument that goes to a parameter.
    pub fn argument_type(&mut self, parameter: DefRef) -> Type {
        let def = self.def(parameter);
        let ty = self.spelled(parameter.file, def.ty);
        match (def.flags.has(Flags::VARIADIC), def.flags.has(Flags::KEYWORD)) {
            (false, _) => ty,
            (true, false) => self.part(ty, 0),
            (true, true) => self.type_argument(ty, 1),
        }
    }
}

/// Like [`Engine::receiver_parameter`], for listing a file, where there is no engine.
pub(crate) fn receiver_parameter(facts: Facts, function: DefId) -> Option<DefId> {
    facts.header(function, DefKind::Parameter).next().filter(|&first| facts.def(first).flags.has(Flags::RECEIVER))
}
