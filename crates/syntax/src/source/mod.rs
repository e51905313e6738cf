//! Turns a file's bytes into the text that everything else sees.
//!
//! [`prepare`] decodes, normalises line ends and masks secrets. [`is_secret_file`] names the files that stay out
//! altogether, and [`file_traits`] says what a file is for. All of it depends on the path and the bytes alone.

mod addresses;
mod commits;
mod decode;
mod secrets;
mod splice;
mod test_files;
mod traits;

use snapdex_model::TextForm;

pub use addresses::mask_addresses;
pub use commits::{commit_message, name_without_host};
pub use decode::{NotText, decode};
pub use secrets::{Masked, is_environment_file, is_secret_file, mask, mask_file, masks_in};
pub use splice::{Splice, restore, splices};
pub use test_files::{is_named_for_a_runner, is_test_file, is_test_path, settle_tests};
pub use traits::{file_traits, is_foreign_path, is_vendored};

/// A file's text as it is stored.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    /// The text, with no byte order mark, `\n` for every line end, and secrets masked.
    pub text: String,
    /// The WHATWG name of the encoding that the file was in.
    pub encoding: &'static str,
    /// Its byte order mark and line ends.
    pub form: TextForm,
    /// What was masked.
    pub masked: Masked,
}

/// Decodes the file at `path` and masks its secrets. Plain UTF-8 is neither copied nor reallocated.
pub fn prepare(path: &str, bytes: Vec<u8>) -> Result<Source, NotText> {
    let (mut text, encoding, form) = decode::decode_with_form(bytes, &|| crate::detect(path, "").is_some())?;
    let masked = mask_file(path, &mut text);
    Ok(Source { text, encoding, form, masked })
}

/// The text that [`prepare`] gives, if it has the lines that git counts in `bytes`. Only then do git's hunks fit it.
pub fn text_with_lines_of_git(path: &str, bytes: Vec<u8>) -> Option<String> {
    let line_ends = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
    let counted_by_git = line_ends(&bytes);
    Some(prepare(path, bytes).ok()?.text).filter(|text| line_ends(text.as_bytes()) == counted_by_git)
}
