//! Binary search over rows whose reading can fail.

use crate::Result;

/// The first row in `0..rows` for which `is_before` is false, in a table sorted to suit it.
pub fn partition_point(rows: u32, mut is_before: impl FnMut(u32) -> Result<bool>) -> Result<u32> {
    let (mut low, mut high) = (0, rows);
    while low < high {
        let middle = low + (high - low) / 2;
        if is_before(middle)? {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Ok(low)
}
