//! The folder of converted models.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::convert::convert;
use crate::hub::is_model_name;
use crate::{Error, Hub, ModelDescription, ModelKind, Result, TABLE_FILE, TokenTable, http, hub_files};

/// The model that is used when none is named. Only its input embedding matrix is read.
pub const DEFAULT_MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
const DEFAULT_MODEL_BYTES: u64 = 91_334_623;
/// The commit that has the files with these digests.
const DEFAULT_REVISION: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const DEFAULT_TOKENIZER_SHA256: &str = "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037";
const DEFAULT_TENSORS_SHA256: &str = "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db";

pub(crate) const TOKENIZER_FILE: &str = "tokenizer.json";
pub(crate) const TENSORS_FILE: &str = "model.safetensors";
const DESCRIPTION_FILE: &str = "model.json";
const BRANCH: &str = "main";

/// A converted model, in memory.
#[derive(Clone)]
pub struct StaticModel {
    /// What a manifest says about it.
    pub description: ModelDescription,
    /// The content of its [`TABLE_FILE`].
    pub bytes: Arc<Vec<u8>>,
}

impl StaticModel {
    /// Opens its table.
    pub fn table(&self) -> Result<TokenTable> {
        TokenTable::open(self.bytes.clone())
    }

    pub(crate) fn convert(name: &str, tokenizer: &[u8], tensors: &[u8]) -> Result<Self> {
        let bytes =
            convert(tokenizer, tensors).map_err(|reason| Error::InvalidModel { model: name.to_owned(), reason })?;
        Self::new(name, bytes)
    }

    /// The model called `name` whose [`TABLE_FILE`] holds `bytes`.
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let bytes = Arc::new(bytes);
        let dimensions = TokenTable::open(bytes.clone())?.dimensions();
        let kind = ModelKind::Static { digest: sha256(&bytes) };
        Ok(Self { description: ModelDescription { name: name.to_owned(), dimensions, kind }, bytes })
    }
}

/// A download that is about to start. It displays as a notice for the user.
#[derive(Debug, Clone)]
pub struct Download {
    model: String,
    host: String,
}

impl std::fmt::Display for Download {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "downloading the model {} from {}", self.model, self.host)?;
        if self.model == DEFAULT_MODEL {
            write!(formatter, " ({} MB, Apache-2.0)", DEFAULT_MODEL_BYTES / 1_000_000)?;
        }
        write!(formatter, "; it is kept for later runs")
    }
}

/// Holds each model that was downloaded or converted. Several processes can share it.
#[derive(Debug, Clone)]
pub struct ModelCache {
    folder: PathBuf,
    reads_hub_cache: bool,
}

impl ModelCache {
    /// The cache in `folder`, which is created when first needed.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, reads_hub_cache: false }
    }

    /// The same cache, which also takes what the hub's own tools have downloaded.
    pub fn with_hub_cache(self) -> Self {
        Self { reads_hub_cache: true, ..self }
    }

    /// The cache in `$SNAPDEX_MODEL_CACHE`, if that is set.
    pub fn from_environment() -> Option<Self> {
        http::variable("SNAPDEX_MODEL_CACHE").map(|folder| Self::new(folder.into()))
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The model in the folder `name`, or else the one with that name on the hub. What is not cached is downloaded
    /// from `hub`, after a call to `notify`; with no hub that is an error.
    pub fn get(&self, name: &str, hub: Option<&Hub>, notify: &dyn Fn(&Download)) -> Result<StaticModel> {
        if name != DEFAULT_MODEL && Path::new(name).is_dir() {
            return self.convert_folder(Path::new(name));
        }
        if !is_model_name(name) {
            return Err(Error::UnknownModel(name.to_owned()));
        }
        let entry = self.folder.join(name.replace('/', "@"));
        if let Some(model) = load(&entry) {
            return Ok(model);
        }
        let [tokenizer, tensors] = match self.reads_hub_cache.then(|| downloaded_by_others(name)).flatten() {
            Some(files) => files,
            None => {
                let hub = hub.ok_or_else(|| Error::Offline(name.to_owned()))?;
                notify(&Download { model: name.to_owned(), host: hub.host() });
                let revision = if name == DEFAULT_MODEL { DEFAULT_REVISION } else { BRANCH };
                let download = |file| checked(name, file, hub.download(name, revision, file)?);
                [download(TOKENIZER_FILE)?, download(TENSORS_FILE)?]
            }
        };
        let model = StaticModel::convert(name, &tokenizer, &tensors)?;
        save(&entry, &model)?;
        Ok(model)
    }

    /// The models that are cached and intact, by name.
    pub fn list(&self) -> Result<Vec<StaticModel>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(Error::io(&self.folder))?,
        };
        let mut models: Vec<_> = entries.flatten().filter_map(|entry| load(&entry.path())).collect();
        models.sort_by(|left, right| left.description.name.cmp(&right.description.name));
        Ok(models)
    }

    fn convert_folder(&self, folder: &Path) -> Result<StaticModel> {
        let folder = folder.canonicalize().map_err(Error::io(folder))?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let read = |file: &str| {
            let reason = |error| format!("cannot read {} ({error})", folder.join(file).display());
            fs::read(folder.join(file))
                .map_err(|error| Error::InvalidModel { model: name.to_string(), reason: reason(error) })
        };
        let (tokenizer, tensors) = (read(TOKENIZER_FILE)?, read(TENSORS_FILE)?);
        let identity = [name.as_bytes(), &tokenizer, &tensors].map(sha256).concat();
        let entry = self.folder.join(&sha256(identity.as_bytes())[..32]);
        if let Some(model) = load(&entry) {
            return Ok(model);
        }
        let model = StaticModel::convert(&name, &tokenizer, &tensors)?;
        save(&entry, &model)?;
        Ok(model)
    }
}

/// The tokenizer and the tensors, from the cache of the hub's own tools.
fn downloaded_by_others(model: &str) -> Option<[Vec<u8>; 2]> {
    [DEFAULT_REVISION, BRANCH].into_iter().find_map(|revision| {
        let read = |file| checked(model, file, hub_files::cached(model, revision, file)?).ok();
        Some([read(TOKENIZER_FILE)?, read(TENSORS_FILE)?])
    })
}

fn checked(model: &str, file: &'static str, bytes: Vec<u8>) -> Result<Vec<u8>> {
    let pinned = if file == TOKENIZER_FILE { DEFAULT_TOKENIZER_SHA256 } else { DEFAULT_TENSORS_SHA256 };
    let found = sha256(&bytes);
    if model == DEFAULT_MODEL && found != pinned {
        let reason = format!("its SHA-256 is {found}, not the pinned {pinned}; check HF_ENDPOINT and any proxy");
        return Err(Error::Download { model: model.to_owned(), file, reason });
    }
    Ok(bytes)
}

/// An entry that is incomplete, damaged or of another version counts as absent, and so gets replaced.
fn load(entry: &Path) -> Option<StaticModel> {
    let recorded: ModelDescription = serde_json::from_slice(&fs::read(entry.join(DESCRIPTION_FILE)).ok()?).ok()?;
    let model = StaticModel::new(&recorded.name, fs::read(entry.join(TABLE_FILE)).ok()?).ok()?;
    (model.description == recorded).then_some(model)
}

fn save(entry: &Path, model: &StaticModel) -> Result<()> {
    let description = serde_json::json!(model.description).to_string();
    write_atomically(entry, TABLE_FILE, &model.bytes)?;
    write_atomically(entry, DESCRIPTION_FILE, description.as_bytes())
}

/// Readers see the old file or the whole new one.
pub(crate) fn write_atomically(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    let path = folder.join(name);
    let write = || {
        fs::create_dir_all(folder)?;
        // The default would be readable by its owner alone, and a cache can be shared.
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(&path)?;
        Ok(())
    };
    write().map_err(Error::io(&path))
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
