//! The rules that git takes from outside the worktree: the user's, and those of one clone.

use std::env;
use std::path::{Path, PathBuf};

use crate::config::{Settings, is_on};
use crate::{Error, Repository};

/// The name or the command of a filter that encrypts has one of these in it.
const CIPHER_PARTS: &[&str] = &["crypt", "cipher", "secret", "vault", "strongbox", "seal", "redact"];
/// Or it has one of these as a word.
const CIPHER_WORDS: &[&str] = &["sops", "gpg", "gpg2", "pgp", "age", "rage", "openssl", "enc", "gitenc", "kms", "aes"];

/// A file of rules for all the user's repositories, and one for this clone, which overrides it. Neither need exist.
#[derive(Debug, Clone)]
pub struct RuleFiles {
    /// The user's.
    pub user: Option<PathBuf>,
    /// The clone's, which its linked worktrees share.
    pub clone: PathBuf,
}

impl Repository {
    /// The files with patterns to ignore, and those with attributes.
    pub fn local_rules(&self) -> Result<[RuleFiles; 2], Error> {
        Ok(self.rules_by(&self.settings()?))
    }

    pub(crate) fn rules_by(&self, settings: &Settings) -> [RuleFiles; 2] {
        [("core.excludesFile", "ignore", "exclude"), ("core.attributesFile", "attributes", "attributes")].map(
            |(key, default, own)| {
                let user = settings.path(key).unwrap_or_else(|| Some(user_folder()?.join(default)));
                RuleFiles {
                    user: user.map(|path| self.root().join(path)),
                    clone: self.common_dir.join("info").join(own),
                }
            },
        )
    }

    /// Whether git's patterns match in any letter case here, as on the usual disks of macOS and Windows.
    pub fn ignores_case(&self) -> bool {
        is_on(&self.own_settings(), "core.ignoreCase")
    }

    /// Whether the command that is set for the filter of this name is one that encrypts, or may be.
    pub fn runs_cipher(&self, filter: &str) -> bool {
        let Ok(settings) = self.settings() else { return true };
        let commands = ["clean", "process"].map(|step| settings.values.string_by("filter", filter, step));
        // The folder that a program is installed in says nothing.
        let is_cipher =
            |word: &str| Path::new(word).file_name().is_some_and(|name| names_cipher(&name.to_string_lossy()));
        filter != "lfs"
            && commands.iter().flatten().any(|command| command.to_string().split_whitespace().any(is_cipher))
    }
}

/// Whether a filter's name is that of one which encrypts, as those of git-crypt, transcrypt and sops are.
pub fn names_cipher(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    CIPHER_PARTS.iter().any(|part| name.contains(part))
        || name.split(|letter: char| !letter.is_ascii_alphanumeric()).any(|word| CIPHER_WORDS.contains(&word))
}

fn user_folder() -> Option<PathBuf> {
    let named = env::var_os("XDG_CONFIG_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    Some(named.or_else(|| Some(env::home_dir()?.join(".config")))?.join("git"))
}
