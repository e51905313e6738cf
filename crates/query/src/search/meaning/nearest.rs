//! The symbols whose vectors are nearest to a target's, over all layers and models.

use snapdex_analysis::code::{is_product, is_test_code};
use snapdex_analysis::scan::Selection;
use snapdex_embed::math;
use snapdex_model::SymbolKind;
use snapdex_snapshot::{StoredSymbol, View, ViewLayer};

use super::embedder::Embedder;
use super::index::LayerIndex;
use crate::models::Model;
use crate::text::{counted, listed};
use crate::{Context, Error, Result};

const MAX_RESULTS: usize = 100;
/// Tests can outnumber the code that they repeat, so each layer proposes many more.
const PROPOSALS_PER_LAYER: usize = 500;
/// What the cosine of a test, a copy or a section of prose is worth.
const LESSER_SHARE: f32 = 0.8;

/// What the results should be like.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Question(&'a str),
    Code(&'a str),
    Symbol(StoredSymbol<'a>),
}

type Scored<'a> = (StoredSymbol<'a>, f32);

#[derive(Default)]
pub(crate) struct Nearest<'a> {
    /// With their scores, best first.
    pub symbols: Vec<Scored<'a>>,
    pub notes: Vec<String>,
}

impl Target<'_> {
    /// Whether `symbol` is the target itself or one of its overloads.
    pub fn is(&self, symbol: &StoredSymbol) -> bool {
        matches!(self, Self::Symbol(own) if (own.file, own.container, own.name) == (symbol.file, symbol.container, symbol.name))
    }

    fn vector(&self, embedder: &Embedder) -> Result<Option<Vec<f32>>> {
        let symbol = match self {
            Self::Question(text) => return embedder.question(text),
            Self::Code(text) => return embedder.code(text),
            Self::Symbol(symbol) => symbol,
        };
        // A stored vector saves asking the endpoint, which may be out of reach.
        let place = embedder.context.view.layer(symbol.id.layer)?;
        if !embedder.model.is_static()
            && model_of(embedder.context, place) == Some(embedder.model)
            && let Some(vector) = LayerIndex::of(place, embedder)?.vector(place, symbol.key)?
        {
            return Ok(Some(vector));
        }
        Ok(embedder.symbols(&[*symbol])?.pop().flatten())
    }
}

impl<'a> Nearest<'a> {
    /// Searches the layers whose model `is_wanted`. Fails as unavailable if no layer has a model.
    pub fn find(
        context: &Context,
        selection: &Selection<'a>,
        target: Target,
        is_wanted: impl Fn(&Model) -> bool,
    ) -> Result<Self> {
        let (mut models, mut bare) = (Vec::new(), Vec::new());
        for name in selection.lookup.repositories().filter_map(|each| context.view.repositories().get(each)) {
            match context.models.of_repository(name) {
                Some(model) if models.contains(&model) => {}
                Some(model) => models.push(model),
                None => bare.push(name),
            }
        }
        if models.is_empty() {
            return Err(Error::unavailable("the snapshot has no vectors", "Run `snapdex model pull`, and index again"));
        }
        let mut nearest = Self::default();
        if !bare.is_empty() {
            nearest.notes.push(format!("not searched, for lack of vectors: {}", listed(&bare, 5)));
        }
        if models.len() > 1 {
            nearest.notes.push("the repositories have different models, whose scores compare only roughly".to_owned());
        }
        for model in models.into_iter().filter(|model| is_wanted(model)) {
            nearest.add(&Embedder { context, model }, selection, target)?;
        }
        keep_best(selection.view, &mut nearest.symbols);
        Ok(nearest)
    }

    fn add(&mut self, embedder: &Embedder, selection: &Selection<'a>, target: Target) -> Result<()> {
        let vector = target.vector(embedder)?;
        let short = vector.clone().and_then(|vector| embedder.model.description.shorten(vector));
        let (vector, short) = vector.zip(short).ok_or_else(|| {
            Error::unavailable("the model knows none of the query's words", "Describe what the code does")
        })?;
        let (view, mut found) = (selection.view, Vec::new());
        for place in selection.layers().filter(|place| model_of(embedder.context, place) == Some(embedder.model)) {
            embedder.context.stop.check()?;
            let index = LayerIndex::of(place, embedder)?;
            if index.left_out > 0 {
                let symbols = counted(index.left_out, "symbol");
                self.notes.push(format!("no vectors yet for {symbols} in edited files; run `snapdex index`"));
            }
            for (symbol, cosine) in index.search(place, selection, &short, PROPOSALS_PER_LAYER)? {
                found.push((symbol, cosine * share(view, &symbol)?));
            }
        }
        found.retain(|(symbol, _)| !target.is(symbol));
        keep_best(view, &mut found);
        if short.len() < vector.len() {
            let symbols: Vec<_> = found.iter().map(|(symbol, _)| *symbol).collect();
            for ((symbol, score), whole) in found.iter_mut().zip(embedder.symbols(&symbols)?) {
                *score = whole.map_or(0.0, |whole| math::dot(&whole, &vector)) * share(view, symbol)?;
            }
        }
        self.symbols.extend(found.into_iter().filter(|(_, score)| *score > 0.0));
        Ok(())
    }
}

fn model_of<'a>(context: &'a Context, place: &ViewLayer) -> Option<&'a Model> {
    context.models.of_repository(context.view.repositories().get(place.repository)?)
}

fn share(view: &View, symbol: &StoredSymbol) -> Result<f32> {
    let is_code = symbol.kind != SymbolKind::Section;
    let is_own = is_product(view.traits(symbol.file)?) && !is_test_code(view, symbol)?;
    Ok(if is_code && is_own { 1.0 } else { LESSER_SHARE })
}

/// Ties go by place, which is the same whatever layer a file is in.
fn keep_best(view: &View, symbols: &mut Vec<Scored>) {
    let place = |symbol: &StoredSymbol| (view.path(symbol.file).ok(), symbol.line);
    symbols.sort_by(|left, right| right.1.total_cmp(&left.1).then_with(|| place(&left.0).cmp(&place(&right.0))));
    symbols.truncate(MAX_RESULTS);
}
