//! SSH signatures of manifests, as `ssh-keygen -Y` makes and checks them.

mod file;
mod signers;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::{fs, io};

use snapdex_snapshot::SIGNATURE;
use ssh_key::{HashAlg, LineEnding, PrivateKey};

pub use signers::{Signer, Signers};

use crate::error::Doing;
use crate::{Envelope, Error, write_atomically};
use file::NAMESPACE;
pub(crate) use file::{MAX_SIGNATURE, is_signature, read_signature};

/// An OpenSSH Ed25519 private key.
pub struct SigningKey(PrivateKey);

impl SigningKey {
    /// The key in a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = fs::read(path).doing("read", path)?;
        Self::parse(&String::from_utf8_lossy(&bytes), &path.display().to_string())
    }

    /// The key in `text`. `origin` is for errors, which never quote the text.
    pub fn parse(text: &str, origin: &str) -> Result<Self, Error> {
        const MAKE: &str = "Make one with `ssh-keygen -t ed25519 -N '' -f KEY`, and give KEY, not KEY.pub.";
        let unfit = |problem, remedy| Error::UnfitKey { origin: origin.to_owned(), problem, remedy };
        let key = PrivateKey::from_openssh(text.trim()).map_err(|_| unfit("is not an OpenSSH private key", MAKE))?;
        if !key.algorithm().is_ed25519() {
            return Err(unfit("is not an Ed25519 key", MAKE));
        }
        if key.is_encrypted() {
            let remedy = "Use a key with none, or run `ssh-keygen -Y sign -n snapdex -f KEY SNAPSHOT/manifest.json`.";
            return Err(unfit("has a passphrase", remedy));
        }
        Ok(Self(key))
    }

    /// The public key's fingerprint, as `ssh-keygen -l` prints it.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }

    /// Checks the snapshot in `folder` and signs it, in the place of any earlier signature.
    pub fn sign(&self, folder: &Path) -> Result<Envelope, Error> {
        let (envelope, path) = (Envelope::of_whole(folder)?, folder.join(SIGNATURE));
        let signature = self.signature_of(&envelope.bytes).map_err(io::Error::other).doing("write", &path)?;
        write_atomically(&path, signature.as_bytes())?;
        Ok(Envelope { signature: Some(signature), ..envelope })
    }

    fn signature_of(&self, bytes: &[u8]) -> ssh_key::Result<String> {
        self.0.sign(NAMESPACE, HashAlg::Sha512, bytes)?.to_pem(LineEnding::LF)
    }
}
