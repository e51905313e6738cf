//! Rewrites the uses of `*` that the grammar lacks.

use crate::languages::c::lexer::Class::*;
use crate::languages::c::prepare::Code;

impl Code<'_> {
    pub(super) fn pointers(&mut self) {
        for star in 2..self.tokens.len() {
            if !self.is(star, b'*') {
                continue;
            }
            let is_apart = self.tokens.get(star + 1).is_some_and(|next| next.span.start > self.tokens[star].span.end);
            let is_enclosed = self.is(star - 2, b'(') && self.is(star + 2, b')');
            match (self.class(star - 1), self.class(star + 1)) {
                // `object->*member`
                (Arrow, _) => self.drop(star - 1..star),
                // `int (Cart::*method)()`
                (Mark(b':'), _) if self.is_scope(star - 2) && self.class(star.wrapping_sub(3)) == Name => {
                    self.hide(star - 3..star - 2);
                    self.drop(star - 2..star);
                }
                // `int (WINAPI *function)()`
                (Name, Name) if is_enclosed && self.is_macro(star - 1) && self.is(star + 3, b'(') => {
                    self.hide(star - 1..star);
                }
                _ if self.word(star - 1) == "operator" => {}
                // `new Item*[size]`
                (Name | Primitive | Mark(b'>'), Mark(b'[')) => self.drop(star..star + 1),
                // A parameter with a default and no name, as in `void* = 0`.
                (_, Mark(b'=')) if is_apart => self.insertions.push((star + 1, "_")),
                _ => {}
            }
        }
    }
}
