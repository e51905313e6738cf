//! A signature as it lies beside a snapshot's manifest.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use snapdex_snapshot::SIGNATURE;
use ssh_key::SshSig;

use crate::Error;
use crate::error::Doing;

/// Keeps a signature that was made for another purpose from passing as ours.
pub(super) const NAMESPACE: &str = "snapdex";

/// No signature is near this long.
pub(crate) const MAX_SIGNATURE: u64 = 16 << 10;

/// Whether there is a signature, and not the empty or cut file that a failed attempt leaves.
pub(crate) fn is_signature(text: Option<&str>) -> bool {
    text.is_some_and(|text| SshSig::from_pem(text.trim()).is_ok())
}

/// The signature of the snapshot in `folder`, if it has one.
pub(crate) fn read_signature(folder: &Path) -> Result<Option<String>, Error> {
    let (path, mut bytes) = (folder.join(SIGNATURE), Vec::new());
    if !path.is_file() {
        return Ok(None);
    }
    File::open(&path).and_then(|file| file.take(MAX_SIGNATURE).read_to_end(&mut bytes)).doing("read", &path)?;
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}
