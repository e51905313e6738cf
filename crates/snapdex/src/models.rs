//! Chooses the models that an index run or a query uses.
//!
//! Addresses and tokens come from flags and the environment alone, never from a repository or a manifest.

use std::sync::Arc;

use anyhow::{Context, Result};
use clap::builder::{FalseyValueParser, RangedU64ValueParser};
use snapdex_embed::{
    DEFAULT_MODEL, Endpoint, EndpointCache, Error, Hub, InputRules, ModelCache, ModelDescription, ModelKind, Reranker,
    StaticModel, TABLE_FILE,
};
use snapdex_index::embedding::Embedding;
use snapdex_query::Services;
use snapdex_snapshot::Snapshot;
use snapdex_transfer::Store;
use snapdex_vectors::LanceStore;

use crate::output;

const NO_MODEL: &str = "none";
const EMBEDDINGS_URL: &str = "SNAPDEX_EMBEDDINGS_URL";
const BATCH: usize = 32;

/// The options of `index` that decide its vectors.
#[derive(clap::Args)]
#[command(next_help_heading = "Vectors")]
pub struct ModelArguments {
    /// A static model's name on the hub, or its folder; with --embeddings-url, the name there
    /// [default: sentence-transformers/all-MiniLM-L6-v2]
    #[arg(long, env = "SNAPDEX_MODEL", value_name = "NAME|DIR|none")]
    model: Option<String>,
    /// Download no model; if the default one is not cached, index without vectors
    #[arg(long, env = "SNAPDEX_OFFLINE", value_parser = FalseyValueParser::new())]
    offline: bool,
    #[command(flatten)]
    embeddings: EmbeddingsAddress,
    /// For an endpoint: what goes before each query, such as "query: "
    #[arg(long, value_name = "TEXT", requires = "embeddings_url")]
    query_prefix: Option<String>,
    /// For an endpoint: what goes before each symbol's text, such as "passage: "
    #[arg(long, value_name = "TEXT", requires = "embeddings_url")]
    document_prefix: Option<String>,
    /// For an endpoint: cut each text to about this many tokens
    #[arg(long, value_name = "N", default_value_t = 512)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(16..=1 << 20))]
    embeddings_max_tokens: usize,
    /// For an endpoint: the most texts in one request
    #[arg(long, value_name = "N", default_value_t = BATCH)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=512))]
    embeddings_batch: usize,
}

/// The endpoints that a query may use.
#[derive(clap::Args)]
#[command(next_help_heading = "Endpoints")]
pub struct EndpointArguments {
    #[command(flatten)]
    embeddings: EmbeddingsAddress,
    /// A Cohere-compatible API that reranks the best results; its token is read from SNAPDEX_RERANK_TOKEN
    #[arg(long, env = "SNAPDEX_RERANK_URL", hide_env_values = true, value_name = "URL")]
    rerank_url: Option<String>,
    /// The model's name at --rerank-url
    #[arg(long, env = "SNAPDEX_RERANK_MODEL", value_name = "NAME")]
    rerank_model: Option<String>,
}

#[derive(clap::Args)]
struct EmbeddingsAddress {
    /// An OpenAI-compatible API that embeds text; its token is read from SNAPDEX_EMBEDDINGS_TOKEN
    #[arg(long, env = EMBEDDINGS_URL, hide_env_values = true, value_name = "URL")]
    embeddings_url: Option<String>,
}

impl ModelArguments {
    /// The embedding for an index run. `None` means no vectors: the user asked for that, or has just been told.
    /// A token table that `previous` carries saves a download.
    pub fn embedding(&self, previous: Option<&Snapshot>) -> Result<Option<Embedding>> {
        let store = Arc::new(LanceStore::default());
        let model = match (given(&self.model), self.embeddings.endpoint()?) {
            (Some(NO_MODEL), _) => return Ok(None),
            (name, Some(endpoint)) => return Ok(Some(Embedding::from_endpoint(self.connect(endpoint, name)?, store))),
            (Some(name), None) => self.static_model(name, previous)?,
            (None, None) => match self.static_model(DEFAULT_MODEL, previous) {
                Ok(model) => model,
                Err(error) => {
                    output::log(format_args!(
                        "warning: indexing without vectors, so `search` will rank by words alone\n  {error:#}"
                    ));
                    return Ok(None);
                }
            },
        };
        Ok(Some(Embedding::from_table(model, store)?))
    }

    /// Whether the run is to make vectors, if it can.
    pub fn wants_vectors(&self) -> bool {
        given(&self.model) != Some(NO_MODEL)
    }

    fn static_model(&self, name: &str, previous: Option<&Snapshot>) -> Result<StaticModel> {
        let cache = model_cache()?;
        match cache.get(name, None, &|_| ()) {
            Err(Error::Offline(_)) => {}
            found => return Ok(found?),
        }
        let carried = previous.and_then(|snapshot| carried_model(snapshot, name));
        carried.map_or_else(|| pull(&cache, name, self.offline), Ok)
    }

    fn connect(&self, endpoint: Endpoint, name: Option<&str>) -> Result<EndpointCache> {
        let name = name.context("an embeddings endpoint is set, but no model. Give its name there with --model.")?;
        let rules = InputRules {
            query_prefix: self.query_prefix.clone().unwrap_or_default(),
            document_prefix: self.document_prefix.clone().unwrap_or_default(),
            max_tokens: self.embeddings_max_tokens,
        };
        EndpointCache::connect(endpoint.for_indexing(), name, rules, self.embeddings_batch, &model_cache()?)
            .map_err(|error| anyhow::anyhow!("{error}\n  Nothing was indexed. Check --embeddings-url and --model."))
    }
}

impl EndpointArguments {
    /// What queries may call on. Nothing is contacted or started here.
    pub fn services(&self) -> Result<Services> {
        let rerank = given(&self.rerank_url).map(|url| Endpoint::rerank(url, token("SNAPDEX_RERANK_TOKEN")));
        let model = given(&self.rerank_model).map(str::to_owned);
        Ok(Services {
            vectors: Some(Arc::new(LanceStore::default())),
            embeddings: self.embeddings.endpoint()?,
            reranker: rerank.transpose()?.map(|endpoint| Reranker { endpoint, model }),
        })
    }
}

impl EmbeddingsAddress {
    fn endpoint(&self) -> Result<Option<Endpoint>, Error> {
        given(&self.embeddings_url).map(|url| Endpoint::embeddings(url, token("SNAPDEX_EMBEDDINGS_TOKEN"))).transpose()
    }
}

/// The embedding that made a snapshot's vectors. An endpoint's are mostly in the cache, but it has to answer.
pub fn embedding_of(snapshot: &Snapshot) -> Result<Option<Embedding>> {
    let Some(recorded) = snapshot.manifest().model.clone() else { return Ok(None) };
    let ModelDescription { name, kind, .. } = serde_json::from_value(recorded)?;
    let (store, remedy) = (Arc::new(LanceStore::default()), "run `snapdex index --committed`");
    let ModelKind::Endpoint(rules) = kind else {
        let model =
            carried_model(snapshot, &name).with_context(|| format!("the snapshot's model is damaged; {remedy}"))?;
        return Ok(Some(Embedding::from_table(model, store)?));
    };
    let endpoint = EmbeddingsAddress { embeddings_url: std::env::var(EMBEDDINGS_URL).ok() }.endpoint()?;
    let endpoint = endpoint
        .with_context(|| format!("a new base needs vectors from {name}\n  Set {EMBEDDINGS_URL}, or {remedy}."))?;
    let cache = EndpointCache::connect(endpoint.for_indexing(), &name, rules, BATCH, &model_cache()?)?;
    Ok(Some(Embedding::from_endpoint(cache, store)))
}

/// The store's models, unless `SNAPDEX_MODEL_CACHE` names another folder.
pub fn model_cache() -> Result<ModelCache> {
    ModelCache::from_environment().map_or_else(|| Ok(ModelCache::new(Store::locate()?.models_dir())), Ok)
}

/// A model from the cache, a folder or the hub. A download is announced first.
pub fn pull(cache: &ModelCache, name: &str, offline: bool) -> Result<StaticModel> {
    let hub = Hub::from_environment().filter(|_| !offline);
    Ok(cache.clone().with_hub_cache().get(name, hub.as_ref(), &|download| output::log(download))?)
}

fn carried_model(snapshot: &Snapshot, name: &str) -> Option<StaticModel> {
    let recorded: ModelDescription = serde_json::from_value(snapshot.manifest().model.clone()?).ok()?;
    let model = StaticModel::new(name, snapshot.model()?.get(TABLE_FILE)?.all().ok()?.to_vec()).ok()?;
    (model.description == recorded).then_some(model)
}

/// CI systems pass a variable that has no value as an empty one.
fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|value| !value.is_empty())
}

/// Tokens have no flags, since other users can read a command line.
fn token(variable: &str) -> Option<String> {
    // A host that is told to pass on a variable which is not set may pass its name.
    std::env::var(variable).ok().filter(|token| !token.is_empty() && token.strip_prefix('$') != Some(variable))
}
