//! What Hugging Face's own tools keep on this machine: the saved login, and the files that they downloaded.

use std::fs;
use std::path::PathBuf;

use crate::http::variable;

/// The token that `hf auth login` saved.
pub(crate) fn saved_login() -> Option<String> {
    let file = variable("HF_TOKEN_PATH").map(PathBuf::from).or_else(|| Some(home()?.join("token")))?;
    fs::read_to_string(file).ok().filter(|token| !token.trim().is_empty())
}

/// A file of a model, at a branch or a commit, if those tools have it.
pub(crate) fn cached(model: &str, revision: &str, file: &str) -> Option<Vec<u8>> {
    let named = variable("HF_HUB_CACHE").or_else(|| variable("HUGGINGFACE_HUB_CACHE"));
    let cache = named.map(PathBuf::from).or_else(|| Some(home()?.join("hub")))?;
    let folder = cache.join(format!("models--{}", model.replace('/', "--")));
    let commit = fs::read_to_string(folder.join("refs").join(revision)).unwrap_or_else(|_| revision.to_owned());
    fs::read(folder.join("snapshots").join(commit.trim()).join(file)).ok()
}

/// They use `~/.cache` on every system.
fn home() -> Option<PathBuf> {
    let caches =
        || variable("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".cache")));
    variable("HF_HOME").map(PathBuf::from).or_else(|| Some(caches()?.join("huggingface")))
}
