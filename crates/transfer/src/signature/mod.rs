//! SSH signatures of manifests, as `ssh-keygen -Y` makes and checks them.

mod signers;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use snapdex_snapshot::SIGNATURE;
use ssh_key::{HashAlg, LineEnding, PrivateKey, SshSig};

pub use signers::{Signer, Signers};

use crate::error::Doing;
use crate::{Envelope, Error, write_atomically};

/// Keeps a signature that was made for another purpose from passing as ours.
const NAMESPACE: &str = "snapdex";
/// No signature is near this long.
pub(crate) const MAX_SIGNATURE: u64 = 16 << 10;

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
