//! Checks a commit out somewhere else, and leaves the repository as it is.

use std::fs;
use std::io;
use std::path::Path;

use crate::large_files::MAX_LFS_POINTER;
use crate::{EntryKind, Error, Repository, Subtree, lfs_digest};

impl Subtree {
    /// Makes the empty folder `top` a checkout of `commit`, with this subtree at its usual place, and with the
    /// submodules that are checked out here. Gives the paths of the others.
    ///
    /// The new checkout borrows the objects and nothing else: no local rule, filter or sparse cone applies to it.
    pub fn export(&self, commit: &str, top: &Path) -> Result<Vec<String>, Error> {
        let copy = self.repository.borrowed_by(top, commit).map_err(|cause| failure(top, cause))?;
        copy.run("read-tree", [commit])?;
        let listing = copy.run("ls-files", ["-z", "--stage"])?;
        let entries = listing.split_inclusive(|&byte| byte == 0).filter_map(|line| {
            let tab = line.iter().position(|&byte| byte == b'\t')?;
            Some((line.starts_with(b"120000"), &line[tab + 1..]))
        });
        // A file of rules may be a link to anywhere in the commit.
        let needs_all = entries.clone().any(|(is_link, path)| is_link && self.may_hold_rules(path));
        let is_wanted =
            |path: &&[u8]| needs_all || path.starts_with(self.prefix.as_bytes()) || self.may_hold_rules(path);
        let wanted = Vec::from_iter(entries.map(|(_, path)| path).filter(is_wanted));
        copy.pipe("checkout-index", &["--force", "-z", "--stdin"], &wanted.concat()).map_err(first_complaint)?;

        let (large_files, mut absent) = (self.repository.common_dir.join("lfs/objects"), Vec::new());
        let has_large_files = large_files.is_dir();
        for entry in self.entries(commit)? {
            let in_checkout = format!("{}{}", self.prefix, entry.path);
            let place = top.join(&in_checkout);
            match entry.kind {
                EntryKind::File if has_large_files => {
                    replace_pointer(&place, &large_files).map_err(|cause| failure(&place, cause))?
                }
                EntryKind::Submodule if place.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) => {
                    let Some(repository) = Repository::open(&self.repository.root().join(in_checkout)) else {
                        absent.push(entry.path);
                        continue;
                    };
                    let inner = Self { repository, prefix: String::new(), screen: None }.export(&entry.id, &place)?;
                    absent.extend(inner.iter().map(|inner| format!("{}/{inner}", entry.path)));
                }
                _ => {}
            }
        }
        Ok(absent)
    }

    /// Whether a path is that of a file at the subtree's top, or of a hidden one in it or above it.
    fn may_hold_rules(&self, path: &[u8]) -> bool {
        let (folder, name) = path.split_at(path.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1));
        let prefix = self.prefix.as_bytes();
        folder == prefix || name.starts_with(b".") && (prefix.starts_with(folder) || folder.starts_with(prefix))
    }
}

impl Repository {
    fn borrowed_by(&self, top: &Path, commit: &str) -> io::Result<Self> {
        let git = top.join(".git");
        fs::create_dir_all(git.join("objects/info"))?;
        fs::create_dir(git.join("refs"))?;
        fs::write(git.join("HEAD"), commit)?;
        let objects = self.common_dir.join("objects");
        // Git does not understand the prefix of a canonical path on Windows.
        let objects = objects.as_os_str().as_encoded_bytes();
        fs::write(git.join("objects/info/alternates"), objects.strip_prefix(br"\\?\").unwrap_or(objects))?;
        let (format, has_links) = (self.hash_kind(), cfg!(unix));
        let config = format!(
            "[core]\nrepositoryformatversion = 1\nautocrlf = false\nlongpaths = true\nsymlinks = {has_links}\n\
             [extensions]\nobjectformat = {format}\n"
        );
        fs::write(git.join("config"), config)?;
        Self::open(top).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// Puts a file of Git LFS in its pointer's place, if the clone has it.
fn replace_pointer(place: &Path, large_files: &Path) -> io::Result<()> {
    if !place.symlink_metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() < MAX_LFS_POINTER) {
        return Ok(());
    }
    let pointer = fs::read(place)?;
    let file = lfs_digest(&pointer).map(|digest| large_files.join(&digest[..2]).join(&digest[2..4]).join(digest));
    let Some(file) = file.filter(|file| file.is_file()) else { return Ok(()) };
    fs::remove_file(place)?;
    fs::hard_link(&file, place).or_else(|_| fs::copy(&file, place).map(drop))
}

/// Git complains of each file that it lacks, and a partial clone may lack thousands.
fn first_complaint(mut error: Error) -> Error {
    if let Error::Failed { message, .. } = &mut error {
        message.truncate(message.find('\n').unwrap_or(message.len()));
    }
    error
}

fn failure(path: &Path, cause: io::Error) -> Error {
    Error::Failed { subcommand: "checkout-index".to_owned(), message: format!("{}: {cause}", path.display()) }
}
