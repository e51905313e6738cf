//! Files whose whole purpose is to hold secrets.

use memchr::memmem;

use super::private_key;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    ".netrc", "_netrc", ".pgpass", ".pypirc", ".htpasswd", ".git-credentials", ".dockercfg", ".s3cfg", "id_rsa",
    "id_dsa", "id_ecdsa", "id_ed25519", "id_ecdsa_sk", "id_ed25519_sk",
];
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    ".key", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx", ".tfstate", ".tfstate.backup",
    ".aws/credentials",
];
/// What marks a `.env` file as documentation of the variables.
const EXAMPLE_MARKS: &[&str] = &["example", "sample", "template", "dist"];
const PEM_START: &[u8] = b"-----BEGIN ";

/// Whether the file is a key or an environment file, which stays out of a snapshot.
///
/// With empty `bytes` it judges by the path alone, so that most such files need not be opened.
pub fn is_secret_file(path: &str, bytes: &[u8]) -> bool {
    let path = path.to_ascii_lowercase();
    let name = path.rsplit('/').next().unwrap_or(&path);
    if name.starts_with(".env.") || name.starts_with(".env-") || name.ends_with(".env") {
        return !name.split(['.', '-', '_']).any(|part| EXAMPLE_MARKS.contains(&part));
    }
    let is_pem = name.ends_with(".pem") || bytes.trim_ascii_start().starts_with(PEM_START);
    NAMES.contains(&name) || ENDINGS.iter().any(|ending| path.ends_with(ending)) || (is_pem && has_private_key(bytes))
}

fn has_private_key(bytes: &[u8]) -> bool {
    memmem::find_iter(bytes, PEM_START).any(|start| private_key::header_end(bytes, start + PEM_START.len()).is_some())
}
