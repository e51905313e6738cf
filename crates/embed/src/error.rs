//! What can go wrong.

use std::io;
use std::path::{Path, PathBuf};

/// The error of a byte source or a vector index.
pub type BoxedError = Box<dyn std::error::Error + Send + Sync>;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a model could not be had or used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The name is neither a folder nor a model's name on the hub.
    #[error("`{0}` is neither a folder nor a model name of the form owner/name")]
    UnknownModel(String),
    /// The model would have to be downloaded.
    #[error("{0} is not in the model cache, and downloads are off; run `snapdex model pull {0}` while online")]
    Offline(String),
    /// The hub did not deliver a file.
    #[error("cannot download {file} of {model}: {reason}")]
    Download {
        /// The model's name.
        model: String,
        /// The file's name.
        file: &'static str,
        /// What happened, and what might help.
        reason: String,
    },
    /// The files are not those of a static model.
    #[error(
        "{model} is not a usable model: {reason}; expected a model2vec model with tokenizer.json and model.safetensors"
    )]
    InvalidModel {
        /// The model's name.
        model: String,
        /// What is wrong with it.
        reason: String,
    },
    /// An endpoint can't be reached, or its answer can't be used.
    #[error("the {purpose} endpoint {problem}")]
    Endpoint {
        /// What it is for: `embeddings` or `rerank`.
        purpose: &'static str,
        /// What it did, as the rest of the sentence.
        problem: String,
    },
    /// A token table contradicts itself.
    #[error("the token table is malformed: {0}; rebuild the snapshot with the `index` command")]
    MalformedTable(String),
    /// A token table's bytes could not be read.
    #[error(transparent)]
    Source(BoxedError),
    /// A file could not be read or written.
    #[error("cannot access {}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}
