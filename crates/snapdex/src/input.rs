//! Text that the command line takes from a file, or from standard input for `-`.

use std::fs::File;
use std::io::{self, Read};

use anyhow::{Result, ensure};
use snapdex_syntax::source::decode;

const LARGEST_INPUT: u64 = 32 << 20;

/// The text is never empty, since an empty argument counts as left out.
pub fn read_text(path: &str) -> Result<String> {
    let input: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(LARGEST_INPUT + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_INPUT, "it is over {} MiB", LARGEST_INPUT >> 20);
    let text = String::from_utf8(bytes).or_else(|error| decode(error.into_bytes()).map(|(text, _)| text))?;
    Ok(if text.is_empty() { "\n".to_owned() } else { text })
}
