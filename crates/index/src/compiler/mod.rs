//! What compilers say of a repository: SCIP indexes, the indexers that make them, and language servers.

mod indexers;
mod lsp;
mod process;
mod projects;
mod scip_files;
mod scip_source;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use snapdex_model::{Confidence, FileEdges, Target};
use snapdex_resolve::scip;
use snapdex_snapshot::Digest;

pub(crate) use indexers::run_indexers;
pub use lsp::LanguageServer;
pub(crate) use lsp::ask_servers;

pub use scip_source::{SCIP_FILE, ScipError, ScipFile};

/// Which compilers to hear. Only the user's flags may fill this in, since it names programs to run.
#[derive(Debug, Clone, Default)]
pub struct Compilers {
    /// SCIP files that have to be usable.
    pub scip_files: Vec<ScipFile>,
    /// Whether to use each `index.scip` in the repository.
    pub finds_scip: bool,
    /// Runs the installed indexers, each for at most this long.
    pub run_indexers: Option<Duration>,
    /// The servers to ask about calls that are still unresolved.
    pub servers: Vec<LanguageServer>,
}

/// All that compilers said of one repository.
#[derive(Debug, Default)]
pub struct Evidence {
    pub(crate) scip: scip::Index,
    /// From language servers: for each path, the targets of calls by ascending offset.
    pub(crate) answers: BTreeMap<String, Vec<(u32, Target)>>,
    scip_inputs: Vec<ScipInput>,
}

/// Names some evidence in the manifest, and so in the id.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scip: Vec<ScipInput>,
    /// The digest of the language servers' answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    lsp: Option<Digest>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct ScipInput {
    sha256: Digest,
    root: String,
}

impl Evidence {
    pub(crate) fn record(&self) -> Record {
        let answers = postcard::to_stdvec(&self.answers).ok().filter(|_| !self.answers.is_empty());
        Record { scip: self.scip_inputs.clone(), lsp: answers.map(|bytes| Digest::of(&bytes)) }
    }

    /// Gives the calls of the file at `path` the targets that language servers named.
    pub(crate) fn apply_answers(&self, path: &str, edges: &mut FileEdges) {
        let Some(answers) = self.answers.get(path) else { return };
        for site in edges.references.iter_mut().filter(|site| site.target == Target::Unresolved) {
            if let Ok(found) = answers.binary_search_by_key(&site.offset, |answer| answer.0) {
                (site.target, site.confidence) = (answers[found].1.clone(), Confidence::Compiler);
            }
        }
    }
}
