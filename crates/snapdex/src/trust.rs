//! Whose snapshots are trusted. That comes from a flag or the environment, and never from a repository or a snapshot.

use std::path::PathBuf;

use anyhow::Result;
use snapdex_transfer::{Signer, Signers};

#[derive(clap::Args)]
pub struct TrustArguments {
    /// Refuse any snapshot that is not signed by a key in this file, which has OpenSSH's format
    #[arg(long, value_name = "FILE", env = "SNAPDEX_ALLOWED_SIGNERS")]
    allowed_signers: Option<PathBuf>,
}

impl TrustArguments {
    pub fn has_signers(&self) -> bool {
        self.allowed_signers.is_some()
    }

    pub fn signers(&self) -> Result<Option<Signers>> {
        Ok(self.allowed_signers.as_deref().map(Signers::read).transpose()?)
    }
}

/// Says what is known of where a snapshot came from.
pub fn origin(signer: Option<&Signer>) -> String {
    match signer {
        Some(Signer { principals, fingerprint }) => {
            format!("It is signed by {principals}, with the key {fingerprint}.")
        }
        None => "Its integrity was checked, and its origin was not.".to_owned(),
    }
}
