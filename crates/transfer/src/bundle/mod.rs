//! A bundle: one snapshot as a `.tar.zst`, for places that no network reaches.
//!
//! The manifest comes first and its signature second, so that a reader can refuse a bundle before it writes a byte.

mod read;
mod write;

pub use read::import;
pub use write::Bundle;

/// The folder in the archive that holds the snapshot.
const SNAPSHOT: &str = "snapshot/";
/// What `--with-binary` adds. A reader passes over these.
const PROGRAMS: [&str; 2] = ["snapdex", "snapdex.exe"];
const INSTRUCTIONS: &str = "README.txt";
