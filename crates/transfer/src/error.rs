//! What can go wrong, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

use snapdex_model::OneLine;

/// Why a snapshot could not be found, moved or installed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused an operation.
    #[error("cannot {action} {}: {cause}{}", path.one_line(), remedy(cause))]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// What it was tried on.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// There is nowhere to keep the store.
    #[error("this user has no data folder to keep snapshots in\n  Set SNAPDEX_HOME to a folder.")]
    NoHome,
    /// A name is neither a folder nor the start of an id in the store.
    #[error("`{0}` is neither a folder nor a snapshot in the store\n  `snapdex list` shows the store's snapshots.")]
    UnknownSnapshot(String),
    /// Several ids start the same way.
    #[error("`{prefix}` is the start of several ids: {}\n  Give more of the id.", ids.join(", "))]
    AmbiguousId {
        /// What was asked for.
        prefix: String,
        /// The ids that start with it.
        ids: Vec<String>,
    },
    /// An id could not be the name of a folder.
    #[error("`{}` is not a snapshot id\n  Build or download the snapshot again.", .0.escape_debug())]
    MalformedId(String),
    /// The place for a snapshot is taken by something else.
    #[error(
        "{} {found}, so it was left as it is\n  Give `--out` a new or empty folder, or one that holds only a snapshot.",
        path.one_line()
    )]
    Occupied {
        /// The place.
        path: PathBuf,
        /// What is there, as the rest of a sentence.
        found: String,
    },
    /// The place for a bundle is taken by something else.
    #[error("{} is not a bundle, so it was left as it is\n  Give `--out` a new file, or remove that one first.", .0.one_line())]
    NotABundle(PathBuf),
    /// A snapshot is damaged, or could not be read.
    #[error(transparent)]
    Snapshot(#[from] snapdex_snapshot::Error),
    /// A snapshot is not what its manifest says, or is unfit for the place that it was to take.
    #[error("the snapshot in {} was refused: {problem}\n  {remedy}", origin.one_line())]
    Refused {
        /// The folder, the registry or the bundle.
        origin: PathBuf,
        /// What is wrong.
        problem: String,
        /// What to do.
        remedy: &'static str,
    },
    /// No allowed signer vouches for a snapshot.
    #[error(
        "the snapshot in {} was refused: {problem}\n  It must be signed, with `snapdex sign`, by a key that {} allows.",
        origin.one_line(), signers.one_line()
    )]
    Untrusted {
        /// The folder, the registry or the bundle.
        origin: PathBuf,
        /// What is wrong with its signature.
        problem: String,
        /// The file of allowed signers.
        signers: PathBuf,
    },
    /// A line of allowed signers makes no sense.
    #[error("line {line} of {} {problem}\n  Write each as `NAME [OPTIONS] ssh-ed25519 AAAA…`.", path.one_line())]
    MalformedSigners {
        /// The file.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
        /// The rest of a sentence.
        problem: &'static str,
    },
    /// A key can't sign.
    #[error("the key in {origin} {problem}\n  {remedy}")]
    UnfitKey {
        /// The file or the variable.
        origin: String,
        /// The rest of a sentence.
        problem: &'static str,
        /// What to do.
        remedy: &'static str,
    },
    /// A registry's address can't be used. It is not quoted, since it may hold a password.
    #[error(
        "the registry's address {0}\n  \
         Give a folder, s3://BUCKET/PATH, gs://BUCKET/PATH, az://CONTAINER/PATH or, to fetch, https://HOST/PATH."
    )]
    BadRegistry(&'static str),
    /// An S3 endpoint that has to name the bucket names another than the address does.
    #[error(
        "AWS_VIRTUAL_HOSTED_STYLE_REQUEST is on, and the endpoint does not name the bucket {0}\n  \
         Set AWS_ENDPOINT_URL to https://{0}.HOST, or turn that variable off."
    )]
    OtherBucket(String),
    /// The environment has no credentials for a cloud.
    #[error(
        "the environment has no credentials for this registry\n  Set {examples}, or {prefix}SKIP_SIGNATURE=true for a \
         public one. On a cloud machine, --instance-credentials asks its metadata service."
    )]
    NoCredentials {
        /// Variables that would do.
        examples: &'static str,
        /// What that cloud's variables start with.
        prefix: &'static str,
    },
    /// A cloud's login or settings are there, and can't be used.
    #[error("{problem}\n  {remedy}")]
    Login {
        /// Why, without secrets.
        problem: String,
        /// What to do.
        remedy: &'static str,
    },
    /// A registry turned the credentials down.
    #[error(
        "{registry} denied access: {cause}\n  Check the credentials; a static host's go in SNAPDEX_REGISTRY_TOKEN."
    )]
    Denied {
        /// Its address.
        registry: String,
        /// What it said, without secrets.
        cause: String,
    },
    /// A request to a registry failed, retries and all.
    #[error("the transfer with {registry} failed: {cause}\n  {remedy}")]
    Transfer {
        /// Its address.
        registry: String,
        /// Why, without secrets.
        cause: String,
        /// What to do.
        remedy: &'static str,
    },
    /// A later release wrote to a registry.
    #[error("{registry} has registry version {version}, which this snapdex can't read\n  Upgrade snapdex.")]
    NewerRegistry {
        /// Its address.
        registry: String,
        /// The version of one of its pointers.
        version: u64,
    },
}

impl Error {
    /// Whether a snapshot failed a check, as opposed to being absent or out of reach.
    pub fn is_refusal(&self) -> bool {
        match self {
            Self::Snapshot(error) => error.is_damage(),
            error => matches!(error, Self::Refused { .. } | Self::Untrusted { .. }),
        }
    }
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "\n  Free some space (`snapdex gc` removes old snapshots), and run it again."
        }
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem | io::ErrorKind::NotADirectory => {
            "\n  Check that path and its permissions, or choose another place with SNAPDEX_HOME or `--out`."
        }
        io::ErrorKind::ResourceBusy => "\n  A mount point cannot be replaced: give `--out` a folder inside it.",
        _ => "",
    }
}

/// Adds to an I/O error what was being done.
pub(crate) trait Doing<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, Error>;
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { action, path: path.to_owned(), cause })
    }
}
