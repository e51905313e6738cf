//! What travels ahead of a snapshot's files.

use std::path::Path;

use snapdex_snapshot::{Manifest, Verified, verify};

use crate::signature::read_signature;
use crate::{Error, Signer, Signers};

/// The most bytes of a manifest that are taken from a registry or a bundle.
pub(crate) const MAX_MANIFEST: u64 = 64 << 20;

/// A manifest, with the bytes that a signature covers and that signature.
#[derive(Debug, Clone)]
pub struct Envelope {
    /// What the snapshot holds.
    pub manifest: Manifest,
    pub(crate) bytes: Vec<u8>,
    pub(crate) signature: Option<String>,
}

impl Envelope {
    /// That of the snapshot in `folder`, once all its files are checked, so that no damage is signed or passed on.
    pub fn of_whole(folder: &Path) -> Result<Self, Error> {
        let Verified { manifest, manifest_bytes: bytes, problems } = verify(folder)?;
        if let Some(problem) = problems.into_iter().next() {
            return Err(problem.into());
        }
        Ok(Self { manifest, bytes, signature: read_signature(folder)? })
    }

    /// Whether it has a signature, whoever made it.
    pub fn is_signed(&self) -> bool {
        self.signature.is_some()
    }
}

/// An envelope from elsewhere that has passed the check of its origin. No file is taken without one.
#[derive(Debug)]
pub struct Admitted {
    pub(crate) envelope: Envelope,
    signer: Option<Signer>,
}

impl Admitted {
    /// Checks the signature before anything parses the manifest. `origin` is for errors.
    pub(crate) fn new(
        bytes: Vec<u8>,
        signature: Option<String>,
        signers: Option<&Signers>,
        origin: &Path,
    ) -> Result<Self, Error> {
        let signer = signers.map(|signers| signers.check(&bytes, signature.as_deref(), origin)).transpose()?;
        Ok(Self { envelope: Envelope { manifest: Manifest::parse(&bytes, origin)?, bytes, signature }, signer })
    }

    /// What the snapshot holds.
    pub fn manifest(&self) -> &Manifest {
        &self.envelope.manifest
    }

    /// Who signed it, if signers were set.
    pub fn signer(&self) -> Option<&Signer> {
        self.signer.as_ref()
    }
}
