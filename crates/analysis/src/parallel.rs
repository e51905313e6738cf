//! Spreads one request's work over the cores, without making another request wait for it.

use std::sync::{Mutex, TryLockError};

use rayon::prelude::*;

/// What `each` gives for every item, in order.
///
/// The pool would finish one request's items before it took up the next's, so while it is busy a request works alone.
pub fn map<Item: Sync, Found: Send, Error: Send>(
    items: &[Item],
    each: impl Fn(&Item) -> Result<Found, Error> + Send + Sync,
) -> Result<Vec<Found>, Error> {
    static POOL: Mutex<()> = Mutex::new(());
    match POOL.try_lock() {
        Err(TryLockError::WouldBlock) => items.iter().map(each).collect(),
        _held => items.par_iter().map(each).collect(),
    }
}
