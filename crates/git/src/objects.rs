//! Commits by the names that users give them, and the bytes of blobs.

use std::io::{self, BufRead, Read};

use crate::{Error, Repository};

impl Repository {
    /// The id of the commit that a branch, tag or other revision names. Only such ids are passed on to git.
    pub fn resolve(&self, revision: &str) -> Result<String, Error> {
        if revision.is_empty() || revision.starts_with('-') || revision.contains(char::is_control) {
            return Err(Error::BadRevision(revision.to_owned()));
        }
        match self.run("rev-parse", ["--verify", "--quiet", &format!("{revision}^{{commit}}")]) {
            Ok(output) => object_id(&output).ok_or_else(|| Error::UnknownRevision(revision.to_owned())),
            Err(Error::Failed { subcommand, message }) if subcommand == "rev-parse" && !message.contains("dubious") => {
                Err(Error::UnknownRevision(revision.to_owned()))
            }
            Err(error) => Err(error),
        }
    }

    /// The newest commit that both of these descend from, unless they share none that this clone has.
    pub(crate) fn merge_base(&self, left: &str, right: &str) -> Result<Option<String>, Error> {
        match self.run("merge-base", [left, right]) {
            Err(Error::Failed { message, .. }) if message.is_empty() => Ok(None),
            output => Ok(object_id(&output?)),
        }
    }

    /// The id of the tree with no files, which every repository has.
    pub(crate) fn empty_tree(&self) -> String {
        self.hash_kind().empty_tree().to_string()
    }

    /// Hands `each` the position and bytes of every named object in turn, or `None` for one that is no blob here
    /// or has over `max_size` bytes.
    pub(crate) fn read_blobs(
        &self,
        names: &[String],
        max_size: u64,
        mut each: impl FnMut(usize, Option<Vec<u8>>),
    ) -> Result<(), Error> {
        if names.is_empty() {
            return Ok(());
        }
        // A name with a line end can't be asked for, and an empty line is answered as missing.
        let lines = names.iter().map(|name| if name.contains(['\n', '\r']) { "" } else { name });
        let input: String = lines.flat_map(|name| [name, "\n"]).collect();
        let mut command = self.command("cat-file")?;
        command.args(["--batch", "--buffer"]);
        Self::exchange("cat-file", command, input.as_bytes(), |output| {
            (0..names.len()).try_for_each(|position| next_blob(output, max_size).map(|bytes| each(position, bytes)))
        })
    }
}

fn next_blob(output: &mut dyn BufRead, max_size: u64) -> io::Result<Option<Vec<u8>>> {
    let mut header = String::new();
    if output.read_line(&mut header)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut words = header.trim_end().rsplit(' ');
    let Some(size) = words.next().and_then(|size| size.parse::<u64>().ok()) else { return Ok(None) };
    if size > max_size || words.next() != Some("blob") {
        return io::copy(&mut output.take(size + 1), &mut io::sink()).map(|_| None);
    }
    let mut bytes = Vec::with_capacity(size.min(1 << 24) as usize + 1);
    output.take(size + 1).read_to_end(&mut bytes)?;
    bytes.pop();
    Ok(Some(bytes))
}

/// The id that git printed, if that is what it printed.
pub(crate) fn object_id(output: &[u8]) -> Option<String> {
    Some(String::from_utf8_lossy(output).trim().to_owned()).filter(|id| is_object_id(id))
}

pub(crate) fn is_object_id(text: &str) -> bool {
    matches!(text.len(), 40 | 64) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
