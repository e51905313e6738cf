//! Tells a C++ header from a C header.

use memchr::memmem;

use crate::languages::c::lexer::{Class, Lexer, Token, macro_likeness};

/// A header without any of these is not read.
const SIGNS: [&str; 9] =
    ["::", "class ", "namespace ", "template", "public:", "virtual ", "using ", "struct ", "__global__"];

/// Whether it has what only C++ allows, outside the parts that depend on `__cplusplus`.
pub(super) fn is_cpp(text: &str) -> bool {
    let has = |word: &&str| memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    if !SIGNS.iter().any(has) {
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
        } else if guarded_depth == 0
            && ((token.class == Class::Record && is_cpp_struct(text, tokens.clone()))
                || (token.class == Class::Name && starts_cpp(text, token, tokens.clone())))
        {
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
        "class" if text[..name.span.start as usize].ends_with("enum ") => next.next() == Some(Class::Name),
        _ if !name.starts_line => false,
        "__global__" => true,
        "namespace" => matches!(next.next(), Some(Class::Name | Class::Mark(b'{'))),
        "class" | "using" | "virtual" => matches!(next.next(), Some(Class::Name | Class::Primitive)),
        "template" => next.next() == Some(Class::Mark(b'<')),
        "public" => after.starts_with(':'),
        _ => false,
    }
}

/// Whether what follows `struct` has a base, or a member that is a function or has a default.
fn is_cpp_struct(text: &str, mut tokens: impl Iterator<Item = Token>) -> bool {
    /// Enough for the first members, and a bound on the work where structs nest.
    const MAX_TOKENS: usize = 2_000;
    let (Some(name), Some(after)) = (tokens.next().filter(|name| name.class == Class::Name), tokens.next()) else {
        return false;
    };
    match after.class {
        Class::Mark(b'{') => {}
        Class::Mark(b':') => return tokens.take(3).any(|token| token.class == Class::Mark(b'{')),
        _ => return false,
    }
    // The tokens of the member so far, less what lies in its brackets.
    let (mut member, mut depth) = (Vec::<Token>::new(), 0);
    for token in tokens.take(MAX_TOKENS) {
        let is_outermost = depth == 0;
        depth += i32::from(matches!(token.class, Class::Mark(b'(' | b'{' | b'[')));
        depth -= i32::from(matches!(token.class, Class::Mark(b')' | b'}' | b']')));
        match token.class {
            _ if depth < 0 => break,
            Class::Directive if token.span.of(text).contains("__cplusplus") => break,
            _ if !is_outermost => {}
            Class::Mark(b'=' | b'~') if member.iter().all(|part| part.class != Class::Mark(b':')) => return true,
            Class::Mark(b';' | b'{' | b':') | Class::Modifier if is_method(text, &member, name, token) => return true,
            Class::Mark(b';') => member.clear(),
            _ => member.push(token),
        }
    }
    false
}

/// Whether the head of a member, which `next` follows, is that of a function. In C a macro may look like one.
fn is_method(text: &str, head: &[Token], class: Token, next: Token) -> bool {
    let [before @ .., name, open] = head else { return false };
    let (word, arguments) = (name.span.of(text), text[open.span.end as usize..].trim_start());
    let has_type =
        before.last().is_some_and(|ty| matches!(ty.class, Class::Primitive | Class::Name | Class::Mark(b'*' | b'&')));
    let is_alone = before.iter().filter(|part| part.class == Class::Name).count() <= 1;
    let takes_types = !arguments.starts_with(|first: char| first.is_ascii_digit() || first == '*');
    (open.class, name.class) == (Class::Mark(b'('), Class::Name)
        && takes_types
        && match word == class.span.of(text) {
            true => before.is_empty() || before[0].span.of(text) == "explicit",
            false => {
                has_type
                    && is_alone
                    && macro_likeness(word) == 0
                    && !word.starts_with('_')
                    && next.class != Class::Mark(b':')
            }
        }
}
