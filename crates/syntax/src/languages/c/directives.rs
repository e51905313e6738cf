//! Includes, macros and conditionals.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use snapdex_model::facts::{DefId, DefKind, Expr, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind};

use super::Walker;
use super::conditions::{Macros, number};
use super::lexer::{Class, Lexer, Token};

/// What the directives so far amount to.
#[derive(Default)]
pub(super) struct Preprocessor<'t> {
    macros: Macros<'t>,
    /// The macros whose text starts with `static`.
    pub static_macros: Vec<&'t str>,
    branches: Vec<Branch>,
    /// The functions and macros in unlikely branches.
    variants: FxHashMap<NameId, Vec<Variant>>,
    /// The macro that the previous directive found undefined.
    guard: &'t str,
}

/// A definition, with the depth and the start of the innermost unlikely branch around it.
struct Variant {
    def: DefId,
    depth: usize,
    start: u32,
}

#[derive(Clone, Copy)]
struct Branch {
    start: u32,
    /// The depth of the innermost branch, among this and those around it, that a common build does not take.
    untaken: Option<usize>,
    /// Whether a common build takes this branch or an earlier one, if it comes to the conditional.
    is_decided: bool,
}

impl Preprocessor<'_> {
    pub fn assume_cpp(&mut self) {
        self.macros.0.insert("__cplusplus", 202_002);
    }

    pub fn is_cpp(&self) -> bool {
        self.macros.0.contains_key("__cplusplus")
    }

    pub fn untaken(&self) -> Option<usize> {
        self.branches.last()?.untaken
    }

    /// The definition of a name that is in an unlikely branch which is still open, and so is the one that applies.
    pub fn variant(&mut self, name: NameId) -> Option<DefId> {
        self.untaken()?;
        let variants = self.variants.get_mut(&name)?;
        let is_open =
            |variant: &Variant| self.branches.get(variant.depth).is_some_and(|open| open.start == variant.start);
        while variants.pop_if(|last| !is_open(last)).is_some() {}
        variants.last().map(|variant| variant.def)
    }
}

impl<'t> Walker<'_, 't> {
    /// Declares a name at the level of the file.
    pub(super) fn declare_global(&mut self, kind: DefKind, name: NameId, space: Space, flags: Flags) -> DefId {
        let def = self.b.declare_member(DefId::ROOT, kind, name);
        self.b.def(def).space = space;
        let untaken = self.preprocessor.untaken();
        self.b.def(def).flags |= flags | Flags::FALLBACK.when(untaken.is_some());
        if let Some(depth) = untaken.filter(|_| kind == DefKind::Function && !flags.has(Flags::DECLARATION)) {
            let start = self.preprocessor.branches[depth].start;
            self.preprocessor.variants.entry(name).or_default().push(Variant { def, depth, start });
        }
        def
    }

    pub(super) fn directive(&mut self, span: Span) -> Option<()> {
        let guard = std::mem::take(&mut self.preprocessor.guard);
        let tokens: SmallVec<[Token; 16]> = Lexer::within(self.source, span).without_comments().collect();
        let (keyword, operands) = tokens.get(1..)?.split_first()?;
        match self.b.text(keyword.span) {
            "include" | "include_next" | "import" => {
                self.b.import_statement(span);
                self.include(operands)?;
            }
            "define" => self.define(span.start, operands, guard)?,
            "undef" => _ = self.preprocessor.macros.0.remove(self.b.text(operands.first()?.span)),
            "endif" => _ = self.preprocessor.branches.pop(),
            keyword if keyword.starts_with("if") || keyword.starts_with("el") => self.branch(keyword, operands, span),
            _ => {}
        }
        Some(())
    }

    /// The specifier of a module keeps its opening `<`, which says that it is not looked for beside the file.
    fn include(&mut self, operands: &[Token]) -> Option<()> {
        let whole = Span { start: operands.first()?.span.start, end: operands.last()?.span.end };
        let written = self.b.text(whole);
        let specifier = match written.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?.0,
            None => written.split_once('>').filter(|_| written.starts_with('<'))?.0,
        };
        self.b.set(if self.preprocessor.untaken().is_some() { "unlikely include" } else { "include" }, specifier);
        let (path, specifier) = (self.b.intern(specifier.trim_start_matches('<')), self.b.intern(specifier));
        let module = self.b.add(Expr::Module(specifier));
        self.b.import(path, module, whole.start);
        Some(())
    }

    fn define(&mut self, start: u32, operands: &[Token], guard: &str) -> Option<()> {
        let (name, rest) = operands.split_first().filter(|(name, _)| name.class == Class::Name)?;
        let text = self.b.text(name.span);
        let has_parameters =
            rest.first().is_some_and(|open| open.class == Class::Mark(b'(') && open.span.start == name.span.end);
        let header = rest.iter().position(|token| token.class == Class::Mark(b')')).filter(|_| has_parameters);
        let (parameters, body) = rest.split_at(header.map_or(0, |close| close + 1));
        let first_word = body.first().map_or("", |first| self.b.text(first.span));
        if self.preprocessor.untaken().is_none_or(|depth| depth + 1 < self.preprocessor.branches.len()) {
            self.preprocessor.macros.0.insert(text, number(first_word).unwrap_or(1));
        }
        if first_word == "static" && parameters.is_empty() {
            self.preprocessor.static_macros.push(text);
        }
        let marks_inclusion = text == guard && rest.is_empty() && self.preprocessor.branches.len() == 1;
        // A macro that stands for its own name only says that a function of that name exists.
        if marks_inclusion || (first_word == text && rest.len() == 1) {
            return None;
        }
        self.loose(body, parameters);

        let id = self.b.intern(text);
        let def = match has_parameters {
            true => self.declare_global(DefKind::Function, id, Space::VALUE | Space::MACRO, Flags::NONE),
            false => self.declare_global(DefKind::Variable, id, Space::VALUE | Space::TYPE | Space::MACRO, Flags::NONE),
        };
        let whole = Span { start, end: operands.last()?.span.end };
        let first_line = self.b.text(whole).split('\n').next()?.trim_end_matches(['\\', ' ', '\t']);
        let doc = self.doc(whole);
        let symbol =
            self.b.symbol(def, if has_parameters { SymbolKind::Macro } else { SymbolKind::Constant }, whole, name.span);
        symbol.doc = doc;
        symbol.signature.end = match parameters.last() {
            Some(close) => close.span.end,
            None => symbol.signature.end.min(start + first_line.len() as u32),
        };
        Some(())
    }

    fn branch(&mut self, keyword: &str, operands: &[Token], span: Span) {
        let source = self.source;
        let mut words = operands.iter().map(|token| token.span.of(source));
        let preprocessor = &mut self.preprocessor;
        let is_decided = keyword.starts_with("el") && preprocessor.branches.pop().is_some_and(|last| last.is_decided);
        let holds = match keyword {
            "else" => true,
            "if" | "elif" => preprocessor.macros.holds(words),
            _ => {
                let (name, is_negated) = (words.next().unwrap_or_default(), keyword.ends_with("ndef"));
                preprocessor.guard = if is_negated { name } else { "" };
                preprocessor.macros.value(name).is_some() != is_negated
            }
        };
        let untaken = if holds && !is_decided { preprocessor.untaken() } else { Some(preprocessor.branches.len()) };
        preprocessor.branches.push(Branch { start: span.start, untaken, is_decided: is_decided || holds });
        for token in operands.iter().filter(|token| token.class == Class::Name) {
            if token.span.of(source) != "defined" {
                self.b.name(token.span, Space::MACRO);
            }
        }
    }
}
