//! Keeps a folder's snapshots trusted from one build to the next.

use std::path::Path;

use anyhow::Result;
use snapdex_snapshot::{Manifest, Snapshot};
use snapdex_transfer::{Error, Lineage, Signers, Store};

use crate::output;

/// What a build for the store may use of `previous`, and the lineage that this gives it.
///
/// With signers, nothing is taken from a snapshot that they refuse, so the build is always one that they accept.
/// `last` is the folder of the snapshot that it replaces.
pub(super) fn vet(
    previous: Option<Snapshot>,
    last: Option<&Path>,
    store: &Store,
    signers: Option<&Signers>,
) -> Result<(Option<Snapshot>, Lineage)> {
    let Some(previous) = previous else {
        // A rebuild from nothing, as after damage, is as trusted as what it replaces.
        let inherited = |last| store.inherited_lineage(last, &Manifest::read_with_bytes(last).ok()?.1).ok();
        let is_vouched = signers.is_some() || last.and_then(inherited).is_some_and(|last| last != Lineage::Unvouched);
        return Ok((None, if is_vouched { Lineage::OwnFiles } else { Lineage::Unvouched }));
    };
    let (folder, manifest) = (previous.folder(), previous.manifest_bytes());
    let lineage = match signers {
        Some(signers) => store.check_origin(folder, manifest, signers),
        None => store.inherited_lineage(folder, manifest),
    };
    match lineage {
        Err(Error::Untrusted { problem, .. }) => {
            output::log(format_args!("warning: indexing every file, as the earlier snapshot is refused: {problem}"));
            Ok((None, Lineage::OwnFiles))
        }
        lineage => Ok((Some(previous), lineage?)),
    }
}
