//! zstd frames.

use std::cell::RefCell;
use std::io;

use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::CParameter;

const LEVEL: i32 = 3;
/// One less than the level has for large frames. It makes code and facts a little smaller, and takes no longer.
const MIN_MATCH: u32 = 4;
/// A frame states its own size, so a damaged one must not be able to ask for all memory.
const MAX_UNPACKED: u64 = 1 << 30;

thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// Bytes compressed as one zstd frame. No bytes pack to no bytes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Packed(pub(crate) Box<[u8]>);

impl Packed {
    /// Compresses `bytes`.
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        if bytes.is_empty() {
            return Ok(Self::default());
        }
        COMPRESSOR.with_borrow_mut(|compressor| {
            compressor.set_compression_level(LEVEL)?;
            compressor.set_parameter(CParameter::MinMatch(MIN_MATCH))?;
            Ok(Self(compressor.compress(bytes)?.as_slice().into()))
        })
    }

    /// The bytes that were compressed.
    pub fn unpack(&self) -> io::Result<Vec<u8>> {
        unpack(&self.0)
    }
}

pub(crate) fn unpack(frame: &[u8]) -> io::Result<Vec<u8>> {
    if frame.is_empty() {
        return Ok(Vec::new());
    }
    let size = zstd::zstd_safe::get_frame_content_size(frame).ok().flatten().filter(|&size| size <= MAX_UNPACKED);
    let size = size.ok_or_else(|| io::Error::other("a zstd frame has no plausible size"))?;
    DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(frame, size as usize))
}
