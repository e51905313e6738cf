//! How much of a previous snapshot can be used again.

use std::sync::Arc;

use serde::Deserialize;
use snapdex_snapshot::{Layer, Repository, Snapshot};
use snapdex_syntax::{EXTRACTOR_VERSION, Limits};

use super::options::Options;
use crate::Build;
use crate::compiler::Record;
use crate::inputs::position_of;

/// The previous shard of the same repository, whose facts still hold.
pub(super) struct Earlier {
    pub layers: Vec<Arc<Layer>>,
    /// Why its base can't be kept all the same.
    pub outdated: Option<&'static str>,
    /// What compilers had said.
    pub evidence: Record,
    /// What its manifest says.
    pub entry: Repository,
}

impl Earlier {
    /// The shard to build on, or why there is none.
    pub fn find(build: &Build, previous: &Snapshot, name: &str, limits: Limits) -> Result<Self, String> {
        let manifest = previous.manifest();
        if manifest.extractor_version != EXTRACTOR_VERSION {
            let version = manifest.extractor_version;
            return Err(format!("the extractor is version {EXTRACTOR_VERSION}, and was version {version}"));
        }
        let position = position_of(manifest, name);
        let position = position.ok_or_else(|| format!("the earlier snapshot has no repository named {name}"))?;
        let repository = &manifest.repositories[position];
        let options = Options::deserialize(&repository.options).ok().filter(|options| options.limits == limits);
        Ok(Self {
            evidence: options.ok_or("the limits on parsing changed")?.evidence,
            layers: previous.own_layers(position),
            outdated: (manifest.model != build.model()).then_some("the model changed"),
            entry: repository.clone(),
        })
    }
}
