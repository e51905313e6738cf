//! The rules that git takes from outside the worktree: the user's, and those of one clone.

use std::env;
use std::path::{Path, PathBuf};

use crate::{Repository, read_text};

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
    pub fn local_rules(&self) -> [RuleFiles; 2] {
        let settings = self.config_files().into_iter().filter_map(|file| read_text(&file).ok()?);
        let settings = settings.collect::<String>().to_ascii_lowercase();
        // Git is asked only if its answer may not be the default. Elsewhere its own settings have no fixed place.
        let is_open =
            !cfg!(target_os = "linux") || env::var_os("GIT_CONFIG_COUNT").is_some() || settings.contains("[include");
        [("excludesfile", "ignore", "exclude"), ("attributesfile", "attributes", "attributes")].map(
            |(key, default, own)| {
                let named =
                    (is_open || settings.contains(key)).then(|| self.setting(&format!("core.{key}"), "path")).flatten();
                let user = named.map(|path| self.root().join(path)).or_else(|| Some(user_folder()?.join(default)));
                RuleFiles { user, clone: self.common_dir.join("info").join(own) }
            },
        )
    }

    /// The files with git's settings, apart from any that they include. They need not exist.
    pub(crate) fn config_files(&self) -> Vec<PathBuf> {
        let system = env::var_os("GIT_CONFIG_SYSTEM").map_or_else(|| "/etc/gitconfig".into(), PathBuf::from);
        let user = match env::var_os("GIT_CONFIG_GLOBAL") {
            Some(named) => [Some(named.into()), None],
            None => {
                [user_folder().map(|folder| folder.join("config")), env::home_dir().map(|home| home.join(".gitconfig"))]
            }
        };
        let own = [self.common_dir.join("config"), self.git_dir().join("config.worktree")];
        [system].into_iter().chain(user.into_iter().flatten()).chain(own).collect()
    }

    /// Whether git's patterns match in any letter case here, as on the usual disks of macOS and Windows.
    pub fn ignores_case(&self) -> bool {
        self.config_value("core", "ignorecase").is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Whether the command that is set for the filter of this name is one that encrypts.
    pub fn runs_cipher(&self, filter: &str) -> bool {
        let commands =
            ["clean", "process"].into_iter().map(|step| self.setting(&format!("filter.{filter}.{step}"), "path"));
        // The folder that a program is installed in says nothing.
        let is_cipher =
            |word: &str| Path::new(word).file_name().is_some_and(|name| names_cipher(&name.to_string_lossy()));
        filter != "lfs" && commands.flatten().any(|command| command.split_whitespace().any(is_cipher))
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
