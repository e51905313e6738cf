//! Git's binary patches: a delta as in a pack file, deflated and written in base 85.

use miniz_oxide::deflate::{CompressionLevel, compress_to_vec_zlib};
use snapdex_syntax::source::Splice;

use super::{Target, paths};
use crate::text::push_line;

const DIGITS: &[u8; 85] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
/// A line starts with the letter that counts its bytes.
const COUNTS: &[u8] = DIGITS.split_at(62).0.split_at(10).1;
/// The instruction to copy from the old file, followed by four bytes of offset and two of size.
const COPY: u8 = 0b1011_1111;
const LONGEST_INSERTION: usize = 0x7f;

pub(super) fn write(target: &Target, edited: &[u8], splices: &[Splice]) -> String {
    let [from, to] = ["a", "b"].map(|side| paths::quote(&format!("{side}/{}{}", target.prefix, target.path)));
    let mut patch = format!("diff --git {from} {to}\n");
    let delta = delta(target.bytes.len(), edited.len(), splices);
    push_line!(patch, "index {}..{}\nGIT binary patch\ndelta {}", blob_id(target.bytes), blob_id(edited), delta.len());
    for line in compress_to_vec_zlib(&delta, CompressionLevel::DefaultLevel as u8).chunks(COUNTS.len()) {
        patch.push(COUNTS[line.len() - 1].into());
        for group in line.chunks(4) {
            let number = (0..4).fold(0, |number, index| (number << 8) | u32::from(*group.get(index).unwrap_or(&0)));
            patch.extend((0..5).rev().map(|place| char::from(DIGITS[(number / 85_u32.pow(place) % 85) as usize])));
        }
        patch.push('\n');
    }
    patch + "\n"
}

fn blob_id(bytes: &[u8]) -> String {
    let mut hash = sha1_smol::Sha1::from(format!("blob {}\0", bytes.len()));
    hash.update(bytes);
    hash.digest().to_string()
}

fn delta(old_size: usize, new_size: usize, splices: &[Splice]) -> Vec<u8> {
    let mut delta = Vec::new();
    for mut size in [old_size, new_size] {
        while size >= 0x80 {
            delta.push(size as u8 | 0x80);
            size >>= 7;
        }
        delta.push(size as u8);
    }
    let mut done = 0;
    for (range, bytes) in splices.iter().chain(&[(old_size..old_size, Vec::new())]) {
        for start in (done..range.start).step_by(u16::MAX.into()) {
            delta.push(COPY);
            delta.extend((start as u32).to_le_bytes());
            delta.extend(u16::try_from(range.start - start).unwrap_or(u16::MAX).to_le_bytes());
        }
        for inserted in bytes.chunks(LONGEST_INSERTION) {
            delta.push(inserted.len() as u8);
            delta.extend(inserted);
        }
        done = range.end;
    }
    delta
}
