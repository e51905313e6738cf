//! Tells a C++ header from a C header.

use memchr::memmem;

use crate::languages::c::lexer::{Class, Lexer, Token};

/// Whether it has what only C++ allows, outside the parts that depend on `__cplusplus`.
pub(super) fn is_cpp(text: &str) -> bool {
    let has = |word: &&str| memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    if !["::", "class ", "namespace ", "template", "public:", "virtual ", "using "].iter().any(has) {
        return false;
    }
    let (mut tokens, mut guarded_depth) = (Lexer::new(text).without_comments(), 0u32);
    while let Some(token) = tokens.next() {
        if token.class == Class::Directive {
            let line = token.span.of(text)[1..].trim_start();
            let guards = guarded_depth > 0 || line.contains("__cplusplus") || line.starts_with("if 0");
            guarded_depth +=
                u32::from(guards && (line.starts_with("if") || (guarded_depth == 0 && line.starts_with("elif"))));
            guarded_depth = guarded_depth.saturating_sub(line.starts_with("endif").into());
        } else if guarded_depth == 0 && token.class == Class::Name && starts_cpp(text, token, tokens.clone()) {
            return true;
        }
    }
    false
}

fn starts_cpp(text: &str, name: Token, rest: impl Iterator<Item = Token>) -> bool {
    let after = &text[name.span.end as usize..];
    let mut next = rest.map(|token| token.class);
    match name.span.of(text) {
        _ if after.strip_prefix("::").is_some_and(|member| member.starts_with(char::is_alphabetic)) => true,
        _ if !name.starts_line => false,
        "namespace" => matches!(next.next(), Some(Class::Name | Class::Mark(b'{'))),
        "class" | "using" | "virtual" => matches!(next.next(), Some(Class::Name | Class::Primitive)),
        "template" => next.next() == Some(Class::Mark(b'<')),
        "public" => after.starts_with(':'),
        _ => false,
    }
}
