//! What is measured of a candidate, and what each measure is worth.
//!
//! A brief query tends to describe a name, and a long one what some code does, so each signal has two weights.

use super::question::Question;
use crate::search::hit::Share;

macro_rules! signals {
    ($($(#[$doc:meta])* $signal:ident $name:literal $brief:literal $long:literal,)+) => {
        #[derive(Clone, Copy)]
        pub(super) enum Signal { $($(#[$doc])* $signal,)+ }

        /// Each signal's name, and its weights for a brief query and for a long one.
        const WEIGHTS: &[(&str, f32, f32)] = &[$(($name, $brief, $long),)+];
    };
}

signals! {
    /// BM25, over the best candidate's.
    Text "text" 1.1 1.1,
    /// The share of the query in the text, its container and its path, related words included.
    Coverage "coverage" 0.2 1.3,
    /// The largest share of the query within a few words.
    Window "window" 0.9 1.3,
    /// The share of the query's pairs of neighbouring words that the text has too.
    Phrase "phrase" 0.5 0.5,
    /// How much of one string literal the query repeats.
    Literal "literal" 0.5 1.3,
    /// The cosine of the query and the code, without its doc comment.
    Code "code" 1.7 1.7,
    /// The cosine of the query and the name with the first sentence of the doc comment.
    Summary "summary" 0.9 0.9,
    /// How far the query accounts for the words of the name.
    Name "name" 0.9 0.0,
    /// The same for the container.
    Container "container" 0.4 0.4,
    /// The same for the file's name.
    FileName "file_name" 0.4 0.4,
    /// How well the file's other candidates match.
    File "file" 0.4 0.0,
    /// The share of the query that it lacks and one of its callers has.
    Caller "caller" 0.4 1.8,
    /// How much it is used.
    Uses "uses" 0.3 0.3,
    /// The logarithm of its number of words, since BM25 favours stubs.
    Size "size" 1.2 0.0,
    /// How much it branches.
    Logic "logic" 0.0 0.7,
    /// The share of its text that is doc comment, which mentions more than the code does.
    Commentary "commentary" 0.0 -0.6,
    /// A class, struct or the like.
    Type "type" 0.0 -0.9,
    /// It belongs to a type or function.
    Member "member" -0.4 -0.4,
    /// A variable, constant or field.
    Value "value" -1.5 -1.5,
    /// A prototype or an overload's signature.
    Declaration "declaration" -1.3 -1.3,
    /// Code outside any definition, such as imports.
    Outside "outside" -0.5 -0.5,
    /// Documents, settings and data.
    Prose "prose" -1.2 -1.2,
    /// A test when none was asked for, or the reverse.
    Test "test" -2.0 -2.0,
    /// Generated or vendored.
    Derived "derived" -2.5 -2.5,
    /// A better result has the same name in the same file.
    Repeat "repeat" -0.7 -0.7,
    /// For a query of one word: how much the name resembles it.
    Identifier "identifier" 5.0 5.0,
    /// A stack trace names it, the innermost frame most.
    Frame "frame" 8.0 8.0,
}

pub(super) struct Signals([f32; WEIGHTS.len()]);

impl Default for Signals {
    fn default() -> Self {
        Self([0.0; WEIGHTS.len()])
    }
}

impl Signals {
    pub fn set(&mut self, signal: Signal, value: impl Into<f32>) {
        self.0[signal as usize] = value.into();
    }

    pub fn get(&self, signal: Signal) -> f32 {
        self.0[signal as usize]
    }

    pub fn score(&self, question: &Question) -> f32 {
        self.shares(question).map(|share| share.share).sum()
    }

    /// What each adds to the score, if anything.
    pub fn shares(&self, question: &Question) -> impl Iterator<Item = Share> {
        let brevity = question.brevity;
        let share = move |(&(signal, brief, long), value): (&(_, f32, f32), f32)| Share {
            signal,
            value,
            share: value * (brevity * brief + (1.0 - brevity) * long),
        };
        WEIGHTS.iter().zip(self.0).map(share).filter(|share| share.value != 0.0)
    }
}
