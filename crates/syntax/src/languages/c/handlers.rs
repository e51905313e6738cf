//! Functions as values: a name that stands alone after `=`, among arguments or in a list.
//!
//! Most statements have no tree, so this goes by the text around the name.

use snapdex_model::Span;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Space};

use super::Walker;

/// How far back the bracket around a name is looked for, in bytes.
const MAX_DISTANCE: usize = 1_000;
/// The words by which the name of a type says that it points to a function.
const FUNCTION_WORDS: [&str; 7] = ["callback", "cb", "fn", "func", "handler", "hook", "proc"];

/// The variable that was declared last, with a value.
#[derive(Clone, Copy, Default)]
pub(super) struct Initialised {
    pub variable: DefId,
    pub declaration: Span,
}

/// Whether the text of a parameter or a field declares a pointer to a function.
pub(super) fn points_to_function(declaration: &str) -> bool {
    let is_telling = |ty: &str| {
        let ty = ty.strip_suffix("_t").unwrap_or(ty).as_bytes();
        FUNCTION_WORDS
            .iter()
            .any(|word| ty[ty.len().saturating_sub(word.len())..].eq_ignore_ascii_case(word.as_bytes()))
    };
    declaration.contains('(') && declaration.contains('*') || declaration.split(' ').next().is_some_and(is_telling)
}

/// The bracket that is open at the end of `before`, and how many commas follow it.
fn opening(before: &[u8]) -> Option<(usize, u32)> {
    let (mut depth, mut commas) = (0, 0);
    for (at, byte) in before.iter().enumerate().rev().take(MAX_DISTANCE) {
        match byte {
            b')' | b']' | b'}' => depth += 1,
            b'(' | b'[' | b'{' if depth == 0 => return Some((at, commas)),
            b'(' | b'[' | b'{' => depth -= 1,
            b',' if depth == 0 => commas += 1,
            b';' => break,
            _ => {}
        }
    }
    None
}

impl Walker<'_, '_> {
    /// Notes where `value`, which is written at `name`, is stored or passed, if it may be a function.
    pub(super) fn note_handler(&mut self, name: Span, value: ExprId) -> Option<()> {
        let (source, Expr::Name(id, ..)) = (self.source.as_bytes(), self.b.expr(value)) else { return None };
        let stands_alone = matches!(source[name.end as usize..].trim_ascii_start().first()?, b';' | b',' | b')' | b'}');
        let before = source[..name.start as usize].trim_ascii_end();
        let before = before.strip_suffix(b"&").unwrap_or(before).trim_ascii_end();
        if !stands_alone || !matches!(before.last()?, b'=' | b'(' | b',' | b'{') {
            return None;
        }
        let declared = self.b.declared(id, Space::VALUE, name.start).map(|def| self.b.def(def).kind);
        if declared == Some(DefKind::Variable) || !self.b.text(name).contains(char::is_lowercase) {
            return None;
        }
        let variable = self.initialised.declaration.contains(name.start).then_some(self.initialised.variable);
        match before {
            [.., b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'|' | b'&', b'='] => {}
            [left @ .., b'='] => {
                let mut left = left.trim_ascii_end();
                if let [inside @ .., b']'] = left {
                    left = &left[..opening(inside)?.0];
                }
                match self.b.written_before(left.len() as u32) {
                    Some(slot) => self.b.keep_in(slot, value),
                    None => self.b.keep_in_variable(variable?, value),
                }
            }
            _ => match opening(before).filter(|&(at, _)| source[at] == b'(' || variable.is_some()) {
                Some((at, position)) if source[at] == b'(' => {
                    let callee = self.b.written_before(source[..at].trim_ascii_end().len() as u32)?;
                    self.b.pass(callee, position, value);
                }
                Some((_, position)) => self.note_listed(variable?, position, value),
                None => self.b.keep_in_variable(variable?, value),
            },
        }
        Some(())
    }

    /// An item of a list goes to the field at its position, or else is an element of the variable.
    fn note_listed(&mut self, variable: DefId, position: u32, value: ExprId) {
        let (whole, name) = (self.b.add(Expr::Def(variable)), self.b.intern(format!("#{position}")));
        let field = self.b.add(Expr::Member(whole, name, Space::VALUE));
        let slot = self.b.join(Expr::Union, &[field, whole]);
        self.b.keep_in(slot, value);
    }

    /// Lists a field that points to a function by its position too.
    pub(super) fn number_field(&mut self, field: DefId, declaration: Span) {
        if points_to_function(self.b.text(declaration)) {
            let (record, name) = (self.b.owner(), self.b.intern(format!("#{}", self.fields)));
            let alias = self.b.declare_member(record, DefKind::Import, name);
            self.b.def(alias).value = self.b.add(Expr::Def(field));
        }
        self.fields += 1;
    }
}
