//! The links through which a user keeps a file somewhere else, such as among their dotfiles.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use snapdex_model::OneLine;

/// The file that the absolute `path` leads to. It need not exist yet, but a link has to lead into a folder that does.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let (parent, name) = match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(error), Some(parts)) if error.kind() == io::ErrorKind::NotFound => parts,
        (found, _) => return found,
    };
    let folder = follow_links(parent)?;
    match fs::read_link(folder.join(name)).map(|target| folder.join(target)) {
        Ok(target) if target.parent().is_some_and(Path::is_dir) => follow_links(&target),
        Ok(target) => Err(io::Error::other(format!("it links to {}, whose folder is not there", target.one_line()))),
        Err(_) => Ok(folder.join(name)),
    }
}

/// Whether a file has hard links, which replacing it would cut.
#[cfg(unix)]
pub(super) fn has_other_names(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) > 1)
}

#[cfg(not(unix))]
pub(super) fn has_other_names(_: &Path) -> bool {
    false
}
