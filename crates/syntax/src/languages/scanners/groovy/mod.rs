//! Groovy and Gradle scripts, read by the shapes that their tokens make.

mod tokens;

use snapdex_model::facts::Space;
use snapdex_model::{Span, SymbolKind};

use crate::marks::{Arity, MODULE, Mark, Marks, Role, Trait, span_in};
use tokens::Token;

const KEYWORDS: &str = "as assert break case catch class continue default do else enum extends false finally for if \
                        implements import in instanceof interface new null package return super switch synchronized \
                        throw throws trait true try while";
const MODIFIERS: &str = "abstract def final private protected public static transient var void volatile";
const PRIMITIVES: &str = "boolean byte char double float int long short";
/// How far a part of a declaration is looked for, in tokens.
const MAX_REACH: usize = 200;

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

struct Scanner<'t, 'm> {
    text: &'t str,
    tokens: Vec<Token<'t>>,
    marks: &'m mut Marks,
    /// The brackets that are not closed: where each closes, and the name of the type whose body it is.
    open: Vec<(usize, Option<&'t str>)>,
    /// The brace that starts the body of the type being declared, and its name.
    body: Option<(usize, &'t str)>,
    /// The expression that ends at each token.
    expressions: Vec<Span>,
}

pub(super) fn scan(text: &str, marks: &mut Marks) {
    let tokens = tokens::tokens(text, marks);
    let expressions = tokens.iter().map(|token| span_in(text, token.text)).collect();
    let mut scanner = Scanner { text, tokens, marks, open: Vec::new(), body: None, expressions };
    let mut position = 0;
    while position < scanner.tokens.len() {
        while scanner.open.pop_if(|open| open.0 <= position).is_some() {}
        position = scanner.read(position) + 1;
    }
}

impl<'t> Scanner<'t, '_> {
    /// An empty token where there is none.
    fn at(&self, position: usize) -> Token<'t> {
        self.tokens.get(position).copied().unwrap_or(Token { starts_line: true, close: position, ..Token::default() })
    }

    fn before(&self, position: usize) -> Token<'t> {
        self.at(position.wrapping_sub(1))
    }

    fn span(&self, first: usize, last: usize) -> Span {
        let place = |position: usize| span_in(self.text, self.tokens[position.min(self.tokens.len() - 1)].text);
        Span { start: place(first).start, end: place(last).end }
    }

    /// The first token of the statement, or of the item in a list.
    fn start_of(&self, position: usize) -> usize {
        let starts = |&at: &usize| self.at(at).starts_line || is_among(self.before(at).text, "{ } ; (");
        (position.saturating_sub(MAX_REACH)..=position).rfind(starts).unwrap_or(position)
    }

    /// The last token of the statement, or of the item in a list.
    fn end_of(&self, mut position: usize) -> usize {
        for _ in 0..MAX_REACH {
            position = self.at(position).close;
            if self.at(position + 1).starts_line || is_among(self.at(position + 1).text, "; , ) } ->") {
                break;
            }
            position += 1;
        }
        position
    }

    /// Marks what starts at a token, and gives the last token that needs no more reading.
    fn read(&mut self, position: usize) -> usize {
        let (token, next) = (self.at(position), self.at(position + 1));
        let is_member = self.before(position).text == ".";
        match token.text {
            "(" | "[" | "{" => {
                let class = self.body.take_if(|body| body.0 == position).map(|body| body.1);
                if token.text == "{" && class.is_none() {
                    self.marks.add(Role::Scope, self.span(position, token.close));
                }
                self.open.push((token.close, class));
            }
            _ if is_member && token.is_name() => self.mention(position),
            "package" | "import" if token.starts_line && next.is_name() => return self.directive(position),
            "class" | "interface" | "trait" | "enum" if next.is_name() => return self.class(position),
            "if" | "for" | "while" | "case" | "catch" | "&&" | "||" => {
                self.marks.branches.push(self.span(position, position).start);
            }
            "this" => _ = self.marks.add(Role::This, self.span(position, position)),
            word if is_among(word, KEYWORDS) || is_among(word, MODIFIERS) => {}
            _ if (token.is_name() || token.is_string()) && self.declaration(position) => {}
            _ if token.is_name() && next.text != ":" => self.mention(position),
            _ => {}
        }
        position
    }

    /// The last token of the dotted name that starts at one.
    fn path_end(&self, mut position: usize) -> usize {
        while self.at(position + 1).text == "." && self.at(position + 2).is_name() {
            position += 2;
        }
        position
    }

    fn directive(&mut self, keyword: usize) -> usize {
        let first = keyword + 1 + usize::from(self.at(keyword + 1).text == "static");
        let last = self.path_end(first);
        let path = self.span(first, last);
        if self.at(keyword).text == "package" {
            let whole = Span { end: self.text.len() as u32, ..self.span(keyword, keyword) };
            let package = self.marks.define(SymbolKind::Module, whole, path);
            package.with(Trait::Dotted).with(Trait::Namespace);
            return last;
        }
        self.marks.refer(path, Space::ALL).with(Trait::Dotted);
        self.marks.add(Role::Import, path).value = path;
        if self.at(last + 2).text == "*" {
            self.marks.add(Role::Glob, path);
            return last + 2;
        }
        let name = if self.at(last + 1).text == "as" { last + 2 } else { last };
        let (whole, written) = (self.span(keyword, name), self.span(name, name));
        let alias = self.marks.add(Role::Alias, whole).with(Trait::Sequential);
        (alias.name, alias.value) = (written, path);
        name
    }

    fn class(&mut self, keyword: usize) -> usize {
        let Some(brace) = (keyword..keyword + MAX_REACH).find(|&at| self.at(at).text == "{") else { return keyword };
        let kind = SymbolKind::from_name(self.at(keyword).text).unwrap_or(SymbolKind::Class);
        let (whole, name) =
            (self.span(self.start_of(keyword), self.at(brace).close), self.span(keyword + 1, keyword + 1));
        self.marks.define(kind, whole, name).with(Trait::Open);
        self.body = Some((brace, self.at(keyword + 1).text));
        let (mut depth, mut is_implemented) = (0, false);
        for position in keyword + 2..brace {
            let previous = self.before(position).text;
            depth += i32::from(previous == "<") - i32::from(previous == ">");
            is_implemented |= previous == "implements";
            if depth == 0 && is_among(previous, "extends implements ,") {
                let base = self.span(position, self.path_end(position));
                self.marks.refer(base, Space::TYPE).with(Trait::Dotted);
                self.marks.add(Role::Base, base).when(Trait::Declaration, is_implemented);
            }
        }
        brace - 1
    }

    /// Marks the method, field or local that a token names, if it does.
    fn declaration(&mut self, position: usize) -> bool {
        let (token, previous, next) = (self.at(position), self.before(position), self.at(position + 1));
        let class = self.open.last().and_then(|open| open.1);
        let is_type = previous.text.starts_with(char::is_uppercase)
            || is_among(previous.text, PRIMITIVES)
            || (previous.text == "]" && self.before(position - 1).text == "[")
            || (previous.text == ">" && class.is_some());
        let is_declared = !token.starts_line && (is_type || is_among(previous.text, MODIFIERS));
        let is_constructor = class == Some(token.text) && previous.text != "new";
        let (start, mut name) = (self.start_of(position), self.span(position, position));
        let is_private = (start..position).any(|at| self.at(at).text == "private");
        if next.text == "(" && (is_declared || is_constructor) && (class.is_some() || self.open.is_empty()) {
            let throws = self.at(next.close + 1).text == "throws";
            let body =
                (next.close + 1..next.close + if throws { MAX_REACH } else { 2 }).find(|&at| self.at(at).text == "{");
            let whole = self.span(start, body.map_or(next.close, |brace| self.at(brace).close));
            if token.is_string() {
                name = span_in(self.text, token.text.trim_matches(['"', '\'']));
            }
            let (parameters, arity) = (self.span(position + 1, next.close), self.arity(position + 1, true));
            let kind = if is_constructor { SymbolKind::Constructor } else { SymbolKind::Function };
            let mark = self.marks.define(kind, whole, name).when(Trait::Private, is_private);
            (mark.parameters, mark.arity) = (parameters, Some(arity));
            mark.when(Trait::Declaration, body.is_none()).when(Trait::Test, token.is_string());
            return true;
        }
        let is_parameter = next.text == "->" || (next.text == "in" && previous.text == "(");
        let ends = next.starts_line || is_among(next.text, "= ; , ) : in }");
        if !token.is_name() || !(is_parameter || (is_declared && ends)) {
            return false;
        }
        let end = if next.text == "=" { self.end_of(position) } else { position };
        let mut mark = match class {
            Some(_) => Mark::new(Role::Definition, self.span(start, end)),
            None => Mark::new(Role::Local, self.span(position, end)),
        };
        (mark.kind, mark.name) = (SymbolKind::Field, name);
        mark.ty = if is_type { self.expressions[position - 1] } else { Span::default() };
        mark.value = if end > position + 1 { self.span(position + 2, end) } else { Span::default() };
        self.marks.all.push(*mark.when(Trait::Private, is_private));
        true
    }

    /// Counts the items in parentheses. Parameters with no type are declared on the way.
    fn arity(&mut self, opening: usize, declares: bool) -> Arity {
        let (mut arity, mut position, mut depth) = (Arity::default(), opening + 1, 0);
        while position < self.at(opening).close {
            let (token, previous) = (self.at(position), self.before(position).text);
            depth += i32::from(declares) * (i32::from(token.text == "<") - i32::from(token.text == ">"));
            let starts_item = position == opening + 1 || (previous == "," && depth == 0);
            arity.count += usize::from(starts_item);
            arity.optional = arity.count.min(arity.optional + usize::from(token.text == "="));
            if declares && starts_item && is_among(self.at(position + 1).text, ", ) =") {
                self.marks.add(Role::Local, self.span(position, position));
            }
            position = token.close + 1;
        }
        arity
    }

    /// Marks a use of a name, and its call.
    fn mention(&mut self, position: usize) {
        let (token, previous, next) = (self.at(position), self.before(position), self.at(position + 1));
        let name = self.span(position, position);
        let mut mark = Mark::new(Role::Reference, name);
        if previous.text == "." && position >= 2 {
            let last = position - 2;
            mark.object = self.expressions[last - usize::from(last > 0 && self.at(last).text == "?")];
            mark.whole.start = mark.object.start;
        }
        let is_new = previous.text == "new";
        let is_command = (token.starts_line || previous.text == "{")
            && token.text.starts_with(char::is_lowercase)
            && !is_among(token.text, PRIMITIVES)
            && (next.is_string() || (next.is_name() && !is_among(next.text, KEYWORDS)));
        let is_called = !next.starts_line && (is_command || is_among(next.text, "( {")) && previous.text != "@";
        let is_type = is_new || (!is_called && !next.starts_line && next.is_name() && !is_among(next.text, KEYWORDS));
        mark.space = Some(if is_type { Space::TYPE } else { Space::VALUE | Space::TYPE | MODULE });
        self.marks.all.push(mark);
        self.expressions[position] = mark.whole;
        if is_called {
            let (last, arity) = (next.close, (next.text == "(").then(|| self.arity(position + 1, false)));
            let start = if is_new { self.span(position - 1, position).start } else { mark.whole.start };
            let whole = if is_command { mark.whole } else { Span { start, ..self.span(position, last) } };
            let call = self.marks.add(Role::Call, whole);
            (call.object, call.arity) = (mark.whole, arity);
            if !is_command {
                self.expressions[last] = whole;
            }
        }
    }
}
