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
    /// The latest function or macro of each name in an unlikely branch, with the depth and the start of that branch.
    variants: FxHashMap<NameId, (DefId, usize, u32)>,
    /// The macro that the previous directive found undefined.
    guard: &'t str,
}

#[derive(Clone, Copy)]
struct Branch {
    start: u32,
    is_likely: bool,
    /// Whether a build has left the conditional by the end of this branch, or never came to it.
    is_decided: bool,
}

impl Preprocessor<'_> {
    fn is_likely(&self) -> bool {
        self.branches.last().is_none_or(|branch| branch.is_likely)
    }

    /// The definition of a name that is in a branch which is still open, and so is the one that applies.
    pub fn variant(&self, name: NameId) -> Option<DefId> {
        let &(def, depth, start) = self.variants.get(&name)?;
        (self.branches.get(depth)?.start == start).then_some(def)
    }
}

impl<'t> Walker<'_, 't> {
    /// Declares a name at the level of the file.
    pub(super) fn declare_global(&mut self, kind: DefKind, name: NameId, space: Space, flags: Flags) -> DefId {
        let def = self.b.declare_member(DefId::ROOT, kind, name);
        self.b.def(def).space = space;
        self.b.def(def).flags |= flags | Flags::FALLBACK.when(!self.preprocessor.is_likely());
        if let Some(branch) = self.preprocessor.branches.last().filter(|branch| !branch.is_likely)
            && kind == DefKind::Function
            && !flags.has(Flags::DECLARATION)
        {
            self.preprocessor.variants.insert(name, (def, self.preprocessor.branches.len() - 1, branch.start));
        }
        def
    }

    pub(super) fn directive(&mut self, span: Span) -> Option<()> {
        let guard = std::mem::take(&mut self.preprocessor.guard);
        let tokens: SmallVec<[Token; 16]> = Lexer::within(self.source, span).without_comments().collect();
        let (keyword, operands) = tokens.get(1..)?.split_first()?;
        match self.b.text(keyword.span) {
            "include" | "include_next" | "import" => self.include(operands)?,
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
        let (path, specifier) = (self.b.intern(specifier.trim_start_matches('<')), self.b.intern(specifier));
        let module = self.b.add(Expr::Module(specifier));
        self.b.import(path, module, whole.start);
        let text = self.b.spelling(specifier).to_owned();
        self.b.set("include", &text);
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
        if self.preprocessor.is_likely() {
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
        let is_decided = match keyword.starts_with("el") {
            true => preprocessor.branches.pop().is_some_and(|previous| previous.is_decided),
            false => !preprocessor.is_likely(),
        };
        let holds = match keyword {
            "else" => true,
            "if" | "elif" => preprocessor.macros.holds(words),
            _ => {
                let (name, is_negated) = (words.next().unwrap_or_default(), keyword.ends_with("ndef"));
                preprocessor.guard = if is_negated { name } else { "" };
                preprocessor.macros.value(name).is_some() != is_negated
            }
        };
        let is_likely = holds && !is_decided;
        preprocessor.branches.push(Branch { start: span.start, is_likely, is_decided: is_decided || holds });
        for token in operands.iter().filter(|token| token.class == Class::Name) {
            if token.span.of(source) != "defined" {
                self.b.name(token.span, Space::MACRO);
            }
        }
    }
}
