//! Why shards could not be joined.

use snapdex_syntax::EXTRACTOR_VERSION;

/// Why shards can't make one snapshot.
#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    /// Names are how edges find a repository.
    #[error("two repositories are named `{0}`\n  Leave one out, or give it another name in the workspace file.")]
    SameName(String),
    /// Facts mean something only to their own extractor.
    #[error(
        "{0} was built by extractor version {1}, and this snapdex has version {EXTRACTOR_VERSION}\n  \
         Build and link all shards with one release."
    )]
    Extractor(String, u32),
    /// A snapshot has one model.
    #[error("{0} and {1} have vectors from different models\n  Build all shards with the same --model.")]
    Model(String, String),
}
