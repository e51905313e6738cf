//! Turns the token vocabulary into a hash table, so that counting tokens costs nothing at start.

use std::path::PathBuf;
use std::{env, fs, io};

#[path = "src/tokens/slots.rs"]
mod slots;

const VOCABULARY: &str = "src/tokens/cl100k_base.bin";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={VOCABULARY}");
    let vocabulary = fs::read(VOCABULARY)?;
    let mut table = vec![0; slots::COUNT];
    let mut start = 1;
    while let Some(token) = slots::token_at(&vocabulary, start) {
        let free = slots::probe(token).find(|&slot| table[slot] == 0).ok_or(io::ErrorKind::StorageFull)?;
        table[free] = start;
        start += token.len() as u32 + 1;
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(folder.join("token_slots.bin"), table.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}
