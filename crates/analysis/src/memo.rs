//! Work that is done at most once, and may fail.

use std::sync::OnceLock;

/// What `cell` holds, worked out now if it is empty.
pub fn remembered<T, E>(cell: &OnceLock<T>, work_out: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    if let Some(known) = cell.get() {
        return Ok(known);
    }
    let value = work_out()?;
    Ok(cell.get_or_init(|| value))
}
