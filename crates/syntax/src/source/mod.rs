//! Turns a file's bytes into the text that everything else sees.
//!
//! [`prepare`] decodes, normalises line ends and masks secrets. [`is_secret_file`] names the files that stay out
//! altogether, and [`file_traits`] says what a file is for. All of it depends on the path and the bytes alone.

mod addresses;
mod decode;
mod secrets;
mod splice;
mod test_files;
mod traits;

pub use addresses::mask_addresses;
pub use decode::{NotText, decode};
pub use secrets::{MASK, Masked, is_secret_file, mask};
pub use splice::{Splice, splices};
pub use test_files::{is_test_file, is_test_path, settle_tests};
pub use traits::file_traits;

/// A file's text as it is stored.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    /// The text, with no byte order mark, `\n` for every line end, and secrets masked.
    pub text: String,
    /// The WHATWG name of the encoding that the file was in.
    pub encoding: &'static str,
    /// What was masked.
    pub masked: Masked,
}

/// Decodes a file and masks its secrets. UTF-8 is neither copied nor reallocated unless it has a `\r`.
pub fn prepare(bytes: Vec<u8>) -> Result<Source, NotText> {
    let (mut text, encoding) = decode(bytes)?;
    let masked = mask(&mut text);
    Ok(Source { text, encoding, masked })
}
