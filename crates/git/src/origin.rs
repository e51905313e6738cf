//! A repository's name, from the address that it was cloned from.

use crate::Repository;

impl Repository {
    /// The path of the `origin` remote, such as `acme/shop`. It has no host, credential or local folder in it.
    pub fn origin_name(&self) -> Option<String> {
        name_from_url(&self.own_settings().strings("remote.origin.url")?.first()?.to_string())
    }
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
