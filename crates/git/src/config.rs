//! The few values that are needed from a repository's own `config`.

use crate::{Repository, read_text};

impl Repository {
    /// The path of the `origin` remote, such as `acme/shop`. It has no host, credential or local folder in it.
    pub fn origin_name(&self) -> Option<String> {
        name_from_url(&self.config_value("remote \"origin\"", "url")?)
    }

    /// Whether it was cloned with a filter, and so may lack objects without being damaged.
    pub fn is_partial(&self) -> bool {
        self.run("config", ["--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$"]).is_ok()
    }

    pub(crate) fn uses_sha256(&self) -> bool {
        self.config_value("extensions", "objectformat").is_some_and(|format| format == "sha256")
    }

    /// The first value of a key. Included files and the user's settings are left out: they differ between machines.
    pub(crate) fn config_value(&self, section: &str, key: &str) -> Option<String> {
        let config = read_text(&self.common_dir.join("config")).ok()??;
        let mut in_section = false;
        for line in config.lines().map(str::trim) {
            if let Some((header, _)) = line.strip_prefix('[').and_then(|line| line.split_once(']')) {
                in_section = header.eq_ignore_ascii_case(section);
            } else if let Some((name, value)) = line.split_once('=')
                && in_section
                && name.trim().eq_ignore_ascii_case(key)
            {
                return Some(unquote(value));
            }
        }
        None
    }
}

fn unquote(value: &str) -> String {
    let mut unquoted = String::new();
    let mut in_quotes = false;
    let mut characters = value.chars();
    while let Some(character) = characters.next() {
        match character {
            '"' => in_quotes = !in_quotes,
            '\\' => unquoted.extend(characters.next()),
            '#' | ';' if !in_quotes => break,
            _ => unquoted.push(character),
        }
    }
    unquoted.trim().to_owned()
}

fn name_from_url(url: &str) -> Option<String> {
    // A password may hold any character, so everything up to the last `@` goes first.
    let after_user = |text| str::rsplit(text, '@').next();
    let path = match (url.split_once("://"), url.split_once(':')) {
        (Some((scheme, rest)), _) if scheme != "file" => after_user(rest)?.split_once('/')?.1,
        (None, Some((host, _))) if host.len() > 1 && !host.contains(['/', '\\']) => {
            match after_user(url)?.split_once(':')?.1 {
                absolute if absolute.starts_with(['/', '~']) && absolute.matches('/').count() > 2 => {
                    last_folder(absolute)?
                }
                path => path,
            }
        }
        _ => last_folder(url)?,
    };
    let path = path.split(['?', '#']).next()?.trim_matches('/');
    let name = path.strip_suffix(".git").unwrap_or(path);
    (!name.is_empty() && !name.contains(char::is_control)).then(|| name.to_owned())
}

fn last_folder(path: &str) -> Option<&str> {
    path.rsplit(['/', '\\']).find(|part| !matches!(*part, "" | "." | ".." | ".git"))
}

#[cfg(test)]
mod tests {
    use super::name_from_url;

    #[test]
    fn every_form_of_url_gives_the_same_name() {
        for url in [
            "https://example.com/acme/shop",
            "https://example.com/acme/shop.git/",
            "https://ci:pass/word@example.com:8443/acme/shop.git?token=1",
            "ssh://git@example.com:22/acme/shop.git",
            "git@example.com:acme/shop.git",
            "example.com:/acme/shop",
        ] {
            assert_eq!(name_from_url(url).as_deref(), Some("acme/shop"), "{url}");
        }
    }

    #[test]
    fn a_local_origin_gives_only_its_last_folder() {
        for url in ["/home/ann/shop.git", "file:///home/ann/shop/.git", r"C:\Users\ann\shop", "../shop/"] {
            assert_eq!(name_from_url(url).as_deref(), Some("shop"), "{url}");
        }
        assert_eq!(name_from_url("https://token@example.com"), None);
    }
}
