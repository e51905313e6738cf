//! What can go wrong with a table.

use std::path::PathBuf;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Lance(#[from] lance::Error),
    #[error(transparent)]
    LanceDb(#[from] lancedb::Error),
    #[error(transparent)]
    Arrow(#[from] arrow_schema::ArrowError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("LanceDB can't address the folder {}", .0.display())]
    Folder(PathBuf),
    #[error("the column `{0}` is missing or has another type")]
    Column(&'static str),
    #[error("the table refers to files outside its folder")]
    Elsewhere,
    #[error("LanceDB stopped unexpectedly")]
    Stopped,
}
