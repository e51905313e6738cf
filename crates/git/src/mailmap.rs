//! The names that a repository gives its authors (see `gitmailmap(5)`).

use std::collections::HashMap;

use crate::{Commit, Error, Repository};

/// A committed `.mailmap`. Git's own reading would add the worktree's file and the user's, which differ by machine.
#[derive(Debug, Clone, Default)]
pub struct Mailmap {
    text: String,
    /// By the lower-case address and name that a commit gives; an empty name stands for any.
    entries: HashMap<(String, String), Proper>,
}

#[derive(Debug, Clone, Default)]
struct Proper {
    name: Option<String>,
    email: Option<String>,
}

impl Repository {
    /// The `.mailmap` of the commit with this id; an empty one if it has none.
    pub fn mailmap(&self, commit: &str) -> Result<Mailmap, Error> {
        let mut text = String::new();
        self.read_blobs(&[format!("{commit}:.mailmap")], u64::MAX, |_, bytes| {
            text = String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned();
        })?;
        Ok(Mailmap::parse(text))
    }
}

impl Mailmap {
    fn parse(text: String) -> Self {
        let mut entries = HashMap::<_, Proper>::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let Some((name, email, rest)) = person(line) else { continue };
            let written = person(rest);
            let (old_name, old_email) = written.map_or(("", email), |(name, email, _)| (name, email));
            let proper = entries.entry((old_email.to_lowercase(), old_name.to_lowercase())).or_default();
            if !name.is_empty() {
                proper.name = Some(name.to_owned());
            }
            if written.is_some() {
                proper.email = Some(email.to_owned());
            }
        }
        Self { text, entries }
    }

    /// The file that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The proper name and address of a commit's author.
    pub fn author<'a>(&'a self, commit: &'a Commit) -> (&'a str, &'a str) {
        let entry = |name: &str| self.entries.get(&(commit.email.to_lowercase(), name.to_lowercase()));
        let proper = entry(&commit.author).or_else(|| entry(""));
        (
            proper.and_then(|proper| proper.name.as_deref()).unwrap_or(&commit.author),
            proper.and_then(|proper| proper.email.as_deref()).unwrap_or(&commit.email),
        )
    }
}

/// Splits `Name <address> rest`.
fn person(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.split_once('<')?;
    let (email, rest) = rest.split_once('>')?;
    Some((name.trim(), email, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_entry_applies() {
        let text = "# Note <a@x>\nAnn <a@x>\n<b@new> <b@x>\nCy <c@new> <C@x>\nDee <d@new> build <c@x> # shared\n";
        let mailmap = Mailmap::parse(text.to_owned());
        for (written, proper) in [
            (("a", "A@x"), ("Ann", "A@x")),
            (("b", "b@x"), ("b", "b@new")),
            (("c", "c@x"), ("Cy", "c@new")),
            (("Build", "c@x"), ("Dee", "d@new")),
            (("e", "e@x"), ("e", "e@x")),
        ] {
            let (author, email) = (written.0.to_owned(), written.1.to_owned());
            let commit = Commit { id: String::new(), parent: None, author, email, time: 0, message: String::new() };
            assert_eq!(mailmap.author(&commit), proper);
        }
    }
}
