//! The one place that maps files, and that keeps a server alive when a mapped file is cut short.

#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Deref;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use memmap2::Mmap;

use crate::{Error, Result};

/// The length of each mapping, by its address.
static MAPPINGS: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());
static LOST: AtomicU64 = AtomicU64::new(0);

/// The bytes of a file.
pub(crate) struct Mapping(Mmap);

/// Maps the regular file at `path` for reading.
pub(crate) fn map(path: &Path) -> Result<Mapping> {
    // Opening a FIFO would block.
    if !path.metadata().map_err(Error::reading(path))?.is_file() {
        return Err(Error::Missing(path.to_owned()));
    }
    let file = File::open(path).map_err(Error::reading(path))?;
    // SAFETY: a mapping is sound while its file is not changed in place. Snapshot files are written once, under
    // a temporary name, and are afterwards only linked, renamed or unlinked, which leaves mappings intact. If another
    // program writes to one all the same, a server drops the mapping and whatever it made of those bytes.
    let bytes = unsafe { Mmap::map(&file) }.map_err(Error::io("map", path))?;
    mappings().insert(bytes.as_ptr().addr(), bytes.len());
    Ok(Mapping(bytes))
}

impl Deref for Mapping {
    type Target = Mmap;

    #[inline]
    fn deref(&self) -> &Mmap {
        &self.0
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        mappings().remove(&self.0.as_ptr().addr());
    }
}

fn mappings() -> MutexGuard<'static, BTreeMap<usize, usize>> {
    MAPPINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many mapped files have turned to zeros so far, because they were cut short or could no longer be read.
///
/// Until the first call such a file ends the process, with `SIGBUS`. Whoever calls this takes on the duty to call it
/// again after reading a snapshot, and to throw away what was read if the number has grown.
pub fn lost_mappings() -> u64 {
    #[cfg(unix)]
    bus_error::catch();
    LOST.load(Ordering::SeqCst)
}

/// Windows refuses to cut a mapped file short.
#[cfg(unix)]
mod bus_error {
    use std::ffi::{c_int, c_void};
    use std::sync::OnceLock;
    use std::sync::atomic::Ordering;
    use std::{mem, ptr};

    use super::{LOST, mappings};

    static EARLIER_ACTION: OnceLock<libc::sigaction> = OnceLock::new();

    pub(super) fn catch() {
        // SAFETY: all zeros are a valid `sigaction`, and `handle` has the signature that `SA_SIGINFO` asks for.
        EARLIER_ACTION.get_or_init(|| unsafe {
            let (mut action, mut earlier): (libc::sigaction, libc::sigaction) = mem::zeroed();
            action.sa_sigaction = handle as *const () as libc::sighandler_t;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(libc::SIGBUS, &action, &mut earlier);
            earlier
        });
    }

    /// On return the read that failed is made again: of zeros, or else under the earlier action.
    extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _context: *mut c_void) {
        // SAFETY: the kernel passes a valid `siginfo_t`.
        let (code, address) = unsafe { ((*info).si_code, (*info).si_addr().addr()) };
        let is_fault = matches!(code, libc::BUS_ADRALN | libc::BUS_ADRERR | libc::BUS_OBJERR);
        if !(is_fault && replace_with_zeros(address))
            && let Some(earlier) = EARLIER_ACTION.get()
        {
            // SAFETY: the action came from the system.
            unsafe { libc::sigaction(signal, earlier, ptr::null_mut()) };
        }
    }

    /// A fault is delivered to the thread that read, and no thread reads a mapping while it holds the lock.
    fn replace_with_zeros(address: usize) -> bool {
        let mappings = mappings();
        let holder = mappings.range(..=address).next_back().filter(|&(start, length)| address - start < *length);
        let Some((&start, &length)) = holder else { return false };
        LOST.fetch_add(1, Ordering::SeqCst);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
        // SAFETY: the range is exactly one of our own mappings, which can't be dropped while the lock is held.
        unsafe { libc::mmap(start as *mut c_void, length, libc::PROT_READ, flags, -1, 0) != libc::MAP_FAILED }
    }
}
