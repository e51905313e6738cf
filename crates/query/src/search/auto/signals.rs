//! What is measured of a candidate, and what each measure is worth.

use rustc_hash::FxHashMap;
use snapdex_model::SymbolKind;
use snapdex_snapshot::text::Role;
use snapdex_snapshot::{FileId, StoredSymbol, View};

use super::Ranked;
use super::candidates::Candidate;
use super::question::Question;
use super::reading::{Reader, Reading};
use crate::Result;
use crate::lookup::Written;
use crate::search::hit::Share;
use crate::search::symbol::{fit, standing};

macro_rules! signals {
    ($($(#[$doc:meta])* $signal:ident $name:literal $brief:literal $long:literal,)+) => {
        #[derive(Clone, Copy)]
        pub(super) enum Signal { $($(#[$doc])* $signal,)+ }

        /// Each signal's name, and its weights for a brief query and for a long one.
        const WEIGHTS: &[(&str, f32, f32)] = &[$(($name, $brief, $long),)+];
    };
}

signals! {
    Text "text" 1.0 1.0,
    Likeness "likeness" 0.5 0.5,
    Window "window" 0.6 0.6,
    Neighbours "neighbours" 0.6 0.6,
    Literal "literal" 1.0 1.0,
    Name "name" 1.5 0.5,
    FileMass "file" 0.3 0.3,
    Size "size" 0.6 0.6,
    Uses "uses" 0.4 0.0,
    Outside "outside" -0.5 -0.5,
    Value "value" -0.5 -0.5,
    Mention "mention" 0.2 0.2,
    Prose "prose" -0.6 -0.6,
    Test "test" -1.0 -1.0,
    Derived "derived" -1.5 -1.5,
    Identifier "identifier" 4.0 4.0,
    Frame "frame" 5.0 5.0,
}

pub(super) struct Signals([f32; WEIGHTS.len()]);

impl Signals {
    fn set(&mut self, signal: Signal, value: impl Into<f32>) {
        self.0[signal as usize] = value.into();
    }

    fn each(&self, question: &Question) -> impl Iterator<Item = Share> {
        let brevity = question.brevity;
        let share = move |(&(signal, brief, long), value): (&(_, f32, f32), f32)| Share {
            signal,
            value,
            share: value * (brevity * brief + (1.0 - brevity) * long),
        };
        WEIGHTS.iter().zip(self.0).map(share)
    }

    pub fn shares(&self, question: &Question) -> Vec<Share> {
        self.each(question).filter(|share| share.value != 0.0).collect()
    }
}

pub(super) struct Judge<'a, 'r, 'q> {
    view: &'a View,
    reader: &'r mut Reader<'q>,
    question: &'q Question<'q>,
    files: FxHashMap<FileId, f32>,
}

impl<'a, 'r, 'q> Judge<'a, 'r, 'q> {
    pub fn new(view: &'a View, reader: &'r mut Reader<'q>) -> Self {
        Self { view, question: reader.question, reader, files: FxHashMap::default() }
    }

    pub fn judge(mut self, candidates: &[Candidate]) -> Result<Vec<Ranked<'a>>> {
        let mut results = candidates.iter().map(|candidate| self.measure(candidate)).collect::<Result<Vec<_>>>()?;
        let heaviest = self.files.values().copied().fold(f32::MIN_POSITIVE, f32::max);
        for ranked in &mut results {
            let mass = self.files.get(&ranked.file).copied().unwrap_or_default();
            ranked.signals.set(Signal::FileMass, (mass / heaviest).sqrt());
            ranked.score = ranked.signals.each(self.question).map(|share| share.share).sum();
        }
        Ok(results)
    }

    fn measure(&mut self, candidate: &Candidate) -> Result<Ranked<'a>> {
        let (view, question, passages) = (self.view, self.question, &candidate.index.passages);
        let file = FileId { layer: candidate.layer, row: passages.file.get(candidate.row)? };
        let passage = passages.get(candidate.row)?;
        let symbol = view.symbol_of_passage(file, passages, candidate.row)?.map(|id| view.symbol(id)).transpose()?;
        let path = view.path(file)?;
        let mut signals = Signals([0.0; WEIGHTS.len()]);

        let mut text = symbol.map_or_else(String::new, |symbol| symbol.qualified_name());
        for piece in &passage.pieces {
            text.push('\n');
            text += &view.span_text(file, *piece)?;
        }
        let body = self.reader.read(&text)?;
        signals.set(Signal::Text, candidate.text);
        signals.set(Signal::Frame, candidate.frame);
        signals.set(Signal::Likeness, body.likeness(question));
        signals.set(Signal::Window, body.window(question, 8));
        signals.set(Signal::Neighbours, body.neighbours(question));
        signals.set(Signal::Literal, self.reader.literal(&text, &body));
        signals.set(Signal::Size, (5.0 + body.length.min(400) as f32).ln() / 6.0);
        signals.set(Signal::Prose, passage.role == Role::Prose);
        signals.set(Signal::Test, (passage.role == Role::Test) != question.asks_for_tests);
        signals.set(Signal::Derived, passage.role == Role::Derived);
        signals.set(
            Signal::Outside,
            passage.role != Role::Prose && symbol.is_none_or(|symbol| symbol.kind == SymbolKind::Module),
        );

        let own = if passage.role == Role::Code { candidate.text } else { 0.6 * candidate.text };
        *self.files.entry(file).or_default() += own.powi(4);
        if let Some(symbol) = &symbol {
            self.measure_symbol(symbol, path, candidate.named, &mut signals)?;
        }
        Ok(Ranked { file, symbol, passage, score: 0.0, signals, advice: Vec::new() })
    }

    fn measure_symbol(
        &mut self,
        symbol: &StoredSymbol,
        path: &str,
        named: Option<usize>,
        signals: &mut Signals,
    ) -> Result<()> {
        let question = self.question;
        let name: Reading = self.reader.read(symbol.name)?;
        signals.set(Signal::Name, name.precision() * name.coverage(question));

        signals.set(Signal::Uses, (self.view.estimate_references_to(symbol.id)? as f32).ln_1p() / 5.0);
        signals.set(Signal::Value, symbol.kind.is_value());
        match question.identifier.map(Written::parse) {
            Some(Written::Name(written)) => {
                let likeness = resemblance(written.name, symbol.name)
                    * (0.5 + 0.5 * standing(self.view, symbol)? + 0.5 * fit(&written, symbol, path));
                signals
                    .set(Signal::Identifier, likeness + named.map_or(0.0, |place| 0.25 + 0.25 / (1.0 + place as f32)));
            }
            _ => signals.set(Signal::Mention, named.is_some()),
        }
        Ok(())
    }
}

/// The Dice coefficient of two names' letter pairs, case and underscores aside; 0 for names that are not alike.
fn resemblance(written: &str, name: &str) -> f32 {
    let fold = |name: &str| name.replace(['_', '-'], "").to_lowercase();
    let dice = strsim::sorensen_dice(&fold(written), &fold(name)) as f32;
    if dice < 0.5 { 0.0 } else { dice * dice }
}
