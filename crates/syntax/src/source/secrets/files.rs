//! What a file's name says about the secrets in it.

use memchr::memmem;

use super::names::{self, Meaning};
use super::private_key;
use crate::{Language, detect};

#[rustfmt::skip]
const NAMES: &[&str] = &[
    ".netrc", "_netrc", ".authinfo", ".pgpass", "pgpass.conf", ".pypirc", ".htpasswd", "htpasswd", ".htdigest",
    ".git-credentials", ".dockercfg", ".dockerconfigjson", ".s3cfg", ".boto", ".passwd-s3fs", ".smbcredentials",
    ".vault-token", ".mylogin.cnf", "rclone.conf", "kubeconfig", "credentials.tfrc.json", ".erlang.cookie",
    "application_default_credentials.json", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "id_ecdsa_sk", "id_ed25519_sk",
];
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    ".key", ".p8", ".p12", ".pfx", ".pkcs12", ".jks", ".keystore", ".keytab", ".ppk", ".kdbx", ".ovpn", ".tfstate",
    ".tfstate.backup", ".publishsettings", ".kubeconfig", ".aws/credentials", ".kube/config", ".docker/config.json",
    ".gem/credentials", ".cargo/credentials", ".cargo/credentials.toml", "etc/shadow",
];
const ENVIRONMENT_NAMES: &[&str] = &[".flaskenv", ".renviron", ".dev.vars"];
/// What marks a `.env` file as documentation of the variables.
const EXAMPLE_MARKS: &[&str] = &["example", "sample", "template", "dist"];
/// The formats, and the shell's languages, in which a value needs no quotes.
#[rustfmt::skip]
const SETTINGS_EXTENSIONS: &[&str] = &[
    "yaml", "yml", "toml", "json", "ini", "cfg", "conf", "cnf", "config", "properties", "xml", "plist", "xcconfig", "env",
    "service", "tfvars", "bat", "cmd", "pubxml", "csproj",
];
const SETTINGS_LANGUAGES: &[&str] = &["bash", "dockerfile", "make", "msbuild", "json", "toml", "yaml"];
const PROSE_EXTENSIONS: &[&str] = &["md", "markdown", "mdx", "txt", "rst", "adoc", "log", "http", "csv", "po"];
/// In a path, these mark texts for people, which have a word for "password" in every language.
const TRANSLATION_MARKS: &[&str] = &["locale", "i18n", "l10n", "lang", "translation", "messages", "strings"];
const PEM_START: &[u8] = b"-----BEGIN ";

/// What a word with no quotes is in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A value.
    Settings,
    /// A value, or a word of a sentence.
    Prose,
    /// A name, unless it lies in a string or a comment.
    Code,
}

impl Kind {
    pub fn of(path: &str, language: Option<&Language>) -> Self {
        let path = path.to_ascii_lowercase();
        // A template or a copy keeps the extension before its own, as in `app.yml.j2`.
        let has_extension = |known: &[&str]| file_name(&path).split('.').skip(1).any(|part| known.contains(&part));
        let is_plain = !file_name(&path).trim_start_matches('.').contains('.');
        let is_settings = match language {
            Some(language) => SETTINGS_LANGUAGES.contains(&language.name),
            None => is_plain || has_extension(SETTINGS_EXTENSIONS),
        };
        match is_settings {
            true if TRANSLATION_MARKS.iter().any(|mark| path.contains(mark)) => Self::Prose,
            true => Self::Settings,
            false if language.is_none_or(|it| it.name == "markdown") && has_extension(PROSE_EXTENSIONS) => Self::Prose,
            false => Self::Code,
        }
    }
}

/// Whether the file is a key or a file of credentials, which stays out of a snapshot.
///
/// With empty `bytes` it judges by the path alone, so that most such files need not be opened.
pub fn is_secret_file(path: &str, bytes: &[u8]) -> bool {
    let path = path.to_ascii_lowercase();
    let name = file_name(&path);
    let is_pem = name.ends_with(".pem") || bytes.trim_ascii_start().starts_with(PEM_START);
    NAMES.contains(&name) || ENDINGS.iter().any(|ending| path.ends_with(ending)) || (is_pem && has_private_key(bytes))
}

/// Whether the file sets environment variables, so that only its keys are kept. `.env.ts` is source code.
pub fn is_environment_file(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let has_suffix = name.strip_prefix(".env").is_some_and(|rest| rest.starts_with(['.', '-', '_']));
    (has_suffix || name.ends_with(".env") || ENVIRONMENT_NAMES.contains(&&*name))
        && !name.split(['.', '-', '_']).any(|part| EXAMPLE_MARKS.contains(&part))
        && detect(path, "")
            .is_none_or(|language| language.wraps_any_text() || SETTINGS_LANGUAGES.contains(&language.name))
}

/// Whether the file is named for the secrets that it holds, as `secrets.yml`, `db_password.txt` and `.envrc` are.
pub(super) fn is_named_for_secrets(path: &str) -> bool {
    let name = file_name(path);
    let stem = name.trim_start_matches('.').split('.').next().unwrap_or_default();
    let is_in_folder = path.rsplit('/').nth(1).is_some_and(|folder| folder.trim_start_matches('.') == "secrets");
    is_in_folder || stem == "envrc" || names::meaning(stem.as_bytes(), false).is_some_and(|it| it != Meaning::Hint)
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn has_private_key(bytes: &[u8]) -> bool {
    memmem::find_iter(bytes, PEM_START).any(|start| private_key::header_end(bytes, start + PEM_START.len()).is_some())
}
