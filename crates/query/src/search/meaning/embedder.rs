//! Makes vectors at query time, as the snapshot's model did when it was indexed.

use snapdex_embed::{EmbeddingClient, TokenTable};
use snapdex_snapshot::StoredSymbol;
use snapdex_snapshot::text::{Field, Lexicon, words};

use super::gist_text;
use crate::models::Model;
use crate::text::clip;
use crate::{Context, Error, Result};

/// A query's further words add little, and each costs a look-up in every layer.
const MAX_QUERY_WORDS: usize = 200;

/// A vector of length one; `None` if the model knows none of the words.
type Vector = Option<Vec<f32>>;

pub(super) struct Embedder<'a> {
    pub context: &'a Context,
    pub model: &'a Model,
}

impl Embedder<'_> {
    pub fn question(&self, text: &str) -> Result<Vector> {
        match self.model.table()? {
            Some(table) => self.sum_by_rarity(table, text),
            None => Ok(Some(self.client()?.query(text)?)),
        }
    }

    /// A piece of code, which an endpoint takes for a document.
    pub fn code(&self, text: &str) -> Result<Vector> {
        match self.model.table()? {
            Some(table) => self.sum_by_rarity(table, text),
            None => Ok(self.client()?.documents(&[text.to_owned()])?.pop()),
        }
    }

    /// The vectors of symbols at full length, in their order.
    pub fn symbols(&self, symbols: &[StoredSymbol]) -> Result<Vec<Vector>> {
        let view = &self.context.view;
        let Some(table) = self.model.table()? else {
            let texts: Vec<String> = symbols.iter().map(|symbol| gist_text(view, symbol)).collect::<Result<_>>()?;
            return Ok(self.client()?.documents(&texts)?.into_iter().map(Some).collect());
        };
        Lexicon::with(|lexicon| {
            let embed = |symbol| Ok(view.with_gist(symbol, |gist| table.text_vector(gist.words(lexicon)))??);
            symbols.iter().map(embed).collect()
        })
    }

    /// A table has no attention, so the words that few documents hold are given more say.
    fn sum_by_rarity(&self, table: &TokenTable, text: &str) -> Result<Vector> {
        let layers = self.context.view.layers().iter();
        let indexes = layers.map(|place| place.layer.text_index()).collect::<Result<Vec<_>, _>>()?;
        let documents: f32 = indexes.iter().map(|index| index.passages.rows as f32).sum();
        Lexicon::with(|lexicon| {
            let mut tokens: Vec<_> =
                words(text).take(MAX_QUERY_WORDS).flat_map(|(_, word)| lexicon.tokens(word).to_vec()).collect();
            tokens.retain(|token| !token.is_stop && !token.is_joined);
            let mut weighted = Vec::new();
            for token in tokens {
                let frequencies = indexes.iter().map(|index| index.frequency(Field::Text, lexicon.text(token.term)));
                let frequency = frequencies.sum::<Result<u64, _>>()? as f32;
                let rarity = (documents / (frequency + documents / 100.0 + 1.0)).ln_1p();
                weighted.push((lexicon.text(token.spelling), rarity));
            }
            Ok(table.text_vector(weighted)?)
        })
    }

    fn client(&self) -> Result<EmbeddingClient> {
        let (endpoint, model) = (self.context.services.embeddings.clone(), &self.model.description);
        endpoint.and_then(|endpoint| EmbeddingClient::of(endpoint, model)).ok_or_else(|| {
            Error::unavailable(
                format!("the vectors are from `{}` at an endpoint, and none was given", clip(&model.name, 80)),
                "Set --embeddings-url or SNAPDEX_EMBEDDINGS_URL",
            )
        })
    }
}
