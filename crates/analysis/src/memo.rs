//! Work that is done at most once, and may fail.

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::Result;

/// What `cell` holds, worked out now if it is empty.
pub fn remembered<T, E>(cell: &OnceLock<T>, work_out: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    if let Some(known) = cell.get() {
        return Ok(known);
    }
    let value = work_out()?;
    Ok(cell.get_or_init(|| value))
}

/// Answers by their questions. The lock is not held while one is worked out.
pub(crate) struct Memo<Key, Value>(Mutex<FxHashMap<Key, Value>>);

impl<Key, Value> Default for Memo<Key, Value> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Key: std::hash::Hash + Eq, Value: Clone> Memo<Key, Value> {
    pub fn get(&self, key: Key, work_out: impl FnOnce() -> Result<Value>) -> Result<Value> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = known().get(&key) {
            return Ok(value.clone());
        }
        let value = work_out()?;
        known().insert(key, value.clone());
        Ok(value)
    }
}
