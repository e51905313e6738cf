//! What is measured of a candidate, and what each measure is worth.
//!
//! A brief query tends to describe a name, a sentence what some code does, and a report what went wrong. So each
//! signal has three weights. `cargo xtask fit` finds them.

use super::question::Question;
use crate::search::hit::Share;

/// A number for a brief query, one for a sentence and one for a report.
pub(crate) type Weights = [f32; 3];

macro_rules! signals {
    ($($(#[$doc:meta])* $signal:ident $name:literal $brief:literal $long:literal $report:literal,)+) => {
        #[derive(Clone, Copy)]
        pub(super) enum Signal { $($(#[$doc])* $signal,)+ }

        /// Each signal's name and weights.
        pub(crate) const WEIGHTS: &[(&str, Weights)] = &[$(($name, [$brief, $long, $report]),)+];
    };
}

signals! {
    /// BM25, over the best candidate's.
    Text "text" 1.1 1.1 2.2,
    /// The share of the query in the text, its container and its path, related words included.
    Coverage "coverage" 0.2 1.3 2.4,
    /// The largest share of the query within a few words.
    Window "window" 0.9 1.3 0.0,
    /// The share of the query's pairs of neighbouring words that the text has too.
    Phrase "phrase" 0.5 0.5 1.3,
    /// How much of one string literal the query repeats.
    Literal "literal" 0.5 1.3 1.3,
    /// The cosine of the query and the code, without its doc comment.
    Code "code" 1.7 1.7 1.1,
    /// The cosine of the query and the name with the first sentence of the doc comment.
    Summary "summary" 0.9 0.9 0.0,
    /// How far the query accounts for the words of the name.
    Name "name" 0.9 0.0 0.5,
    /// The same for the container.
    Container "container" 0.4 0.4 0.5,
    /// The same for the file's name.
    FileName "file_name" 0.4 0.4 0.7,
    /// How well the file's other candidates match.
    File "file" 0.4 0.0 0.0,
    /// How well the file's best candidate matches.
    FileBest "file_best" 0.5 0.7 1.9,
    /// For a report: BM25 of its title for the whole file.
    FileTitle "file_title" 0.0 0.0 1.0,
    /// A report names the file.
    FileMention "file_mention" 0.0 0.0 1.5,
    /// For a report: how well the definition around it matches.
    Owner "owner" 0.0 0.0 1.0,
    /// A report names it.
    Mention "mention" 0.0 0.0 0.9,
    /// What a report names, or a frame of its trace, uses it.
    Reached "reached" 0.0 0.0 0.9,
    /// The best results use it.
    Callee "callee" 0.1 0.4 0.6,
    /// How well the message of a commit that changed it matches.
    History "history" 0.8 0.8 1.5,
    /// The share of the query that it lacks and one of its callers has.
    Caller "caller" 0.4 1.8 1.0,
    /// How much it is used.
    Uses "uses" 0.3 0.3 -0.4,
    /// The logarithm of its number of words, since BM25 favours stubs.
    Size "size" 1.2 -0.4 -1.3,
    /// The logarithm of its number of lines.
    Length "length" 0.0 0.0 1.5,
    /// How much it branches.
    Logic "logic" 0.0 0.7 1.3,
    /// The share of its text that is doc comment, which mentions more than the code does.
    Commentary "commentary" 0.0 -0.6 -1.2,
    /// A class, struct or the like.
    Type "type" 0.0 -0.9 -2.4,
    /// It belongs to a type or function.
    Member "member" -0.4 -0.4 -0.5,
    /// A variable, constant or field.
    Value "value" -1.5 -1.5 -1.3,
    /// A prototype or an overload's signature.
    Declaration "declaration" -1.3 -1.3 -0.6,
    /// Code outside any definition, such as imports.
    Outside "outside" -0.5 -0.5 -1.4,
    /// An example, a benchmark or a script.
    Aside "aside" -0.5 -0.5 -1.0,
    /// Documents, settings and data.
    Prose "prose" -1.2 -1.2 -4.5,
    /// A test when none was asked for, or the reverse.
    Test "test" -2.0 -2.0 -6.0,
    /// Generated or vendored.
    Derived "derived" -2.5 -2.5 -7.0,
    /// A better result has the same name in the same file.
    Repeat "repeat" -0.7 -0.7 -0.3,
    /// How many better results its file has.
    Crowd "crowd" 0.0 0.0 -0.8,
    /// It is one of a few places that hold a literal query letter for letter, or it is what that names.
    Exact "exact" 8.0 8.0 0.0,
    /// For a query of one word: how much the name resembles it.
    Identifier "identifier" 5.0 5.0 0.0,
    /// A stack trace names it, the innermost frame most.
    Frame "frame" 8.0 8.0 0.4,
    /// The square of that, for a report that is little more than its trace.
    Trace "trace" 0.0 0.0 8.0,
}

/// How far each of a signal's weights counts for a query.
pub(super) fn blend(is_report: bool, brevity: f32) -> Weights {
    if is_report { [0.0, 0.0, 1.0] } else { [brevity, 1.0 - brevity, 0.0] }
}

#[derive(Clone)]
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

    /// Sets it, unless it is higher already.
    pub fn raise(&mut self, signal: Signal, value: f32) {
        self.set(signal, value.max(self.get(signal)));
    }

    pub fn get(&self, signal: Signal) -> f32 {
        self.0[signal as usize]
    }

    pub fn score(&self, question: &Question) -> f32 {
        self.shares(question).map(|share| share.share).sum()
    }

    /// What each adds to the score, if anything.
    pub fn shares(&self, question: &Question) -> impl Iterator<Item = Share> {
        let blend = blend(question.is_report, question.brevity);
        let share = move |(&(signal, weights), value): (&(_, Weights), f32)| Share {
            signal,
            value,
            share: value * (blend[0] * weights[0] + blend[1] * weights[1] + blend[2] * weights[2]),
        };
        WEIGHTS.iter().zip(self.0).map(share).filter(|share| share.value != 0.0)
    }
}
