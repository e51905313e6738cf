//! A text that was rewritten for the parser, and the way back to the original.

use snapdex_model::Span;

/// What the parser reads in place of a file, and what was learnt of the file on the way.
#[derive(Default)]
pub(crate) struct Prepared {
    pub text: String,
    /// For each byte of `text`, the offset in the file that it stands for.
    origins: Vec<u32>,
    /// What was left out for the walker to read, by start.
    pub hidden: Vec<Span>,
    /// The names in what was left out and has been read already, by start.
    pub steps: Vec<Step>,
    /// Where control flow forks in that.
    pub branches: Vec<u32>,
    pub comments: Vec<Span>,
    pub strings: Vec<Span>,
    /// Where what is around the code has errors of its own.
    pub errors: Vec<u32>,
}

/// One part of a chain such as `a.b(c).d`.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub span: Span,
    pub kind: StepKind,
    /// A member or a call continues the last step of the same depth. What lies in brackets is deeper.
    pub depth: u8,
}

#[derive(Clone, Copy)]
pub(crate) enum StepKind {
    Name,
    Member,
    Call,
}

impl Prepared {
    /// With room for what is usually left of `text`.
    pub fn for_text(text: &str) -> Self {
        let room = text.len() * 2 / 3;
        Self { text: String::with_capacity(room), origins: Vec::with_capacity(room), ..Self::default() }
    }

    /// Adds a part of the file as it is.
    pub fn copy(&mut self, source: &str, span: Span) {
        self.text.push_str(span.of(source));
        self.origins.extend(span.start..span.end);
    }

    /// Adds text that stands for the byte at `origin`.
    pub fn push(&mut self, text: &str, origin: u32) {
        self.text.push_str(text);
        self.origins.resize(self.text.len(), origin);
    }

    /// The offset in the file of an offset in `text`.
    pub fn origin(&self, offset: u32) -> u32 {
        self.origins.get(offset as usize).or(self.origins.last()).copied().unwrap_or(0)
    }

    /// The span in the file of a span in `text`.
    pub fn original(&self, span: Span) -> Span {
        let end = span.end.checked_sub(1).map_or(0, |last| self.origin(last) + 1);
        Span { start: if span.is_empty() { end } else { self.origin(span.start) }, end }
    }
}
