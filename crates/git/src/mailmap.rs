//! The names that a repository gives its authors (see `gitmailmap(5)`).

use gix_actor::SignatureRef;
use gix_ref::bstr::BStr;

use crate::{Commit, Error, Repository};

/// A committed `.mailmap`. Git's own reading would add the worktree's file and the user's, which differ by machine.
#[derive(Debug, Clone, Default)]
pub struct Mailmap {
    text: String,
    people: gix_mailmap::Snapshot,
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
        Self { people: gix_mailmap::Snapshot::from_bytes(text.as_bytes()), text }
    }

    /// The file that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The proper name and address of a commit's author.
    pub fn author<'a>(&'a self, commit: &'a Commit) -> (&'a str, &'a str) {
        let written =
            SignatureRef { name: commit.author.as_str().into(), email: commit.email.as_str().into(), time: "" };
        let (name, email) =
            self.people.try_resolve_ref(written).map_or((None, None), |proper| (proper.name, proper.email));
        let text = |proper: Option<&'a BStr>| str::from_utf8(proper?).ok();
        (text(name).unwrap_or(&commit.author), text(email).unwrap_or(&commit.email))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_entry_applies() {
        let text = "# Note <a@x>\nAnn <a@x>\n<b@new> <b@x>\nCy <c@new> <C@x>\nDee <d@new> build <c@x> # shared\n";
        let mailmap = Mailmap::parse(text.to_owned());
        for (written, proper) in [
            (("a", "A@x"), ("Ann", "a@x")),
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
