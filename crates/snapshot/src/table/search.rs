//! Binary search over rows whose reading can fail.

use std::ops::Range;

use crate::Result;

/// How often the place of a hash is guessed before the rows that are left are halved.
const GUESSES: usize = 6;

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

/// The first of `rows` whose hash is at least `wanted`, where the hashes ascend. They are spread evenly, so a hash says
/// about where it stands, and a few reads find it among millions.
pub(crate) fn first_hash_from(rows: Range<u32>, wanted: u64, hash_in: impl Fn(u32) -> Result<u64>) -> Result<u32> {
    let (Range { start: mut low, end: mut high }, mut below, mut above) = (rows, 0, u64::MAX);
    for _ in 0..GUESSES {
        if low >= high {
            return Ok(low);
        }
        let share = wanted.saturating_sub(below) as f64 / above.saturating_sub(below).max(1) as f64;
        let guess = low + ((share * f64::from(high - low)) as u32).min(high - low - 1);
        match hash_in(guess)? {
            hash if hash < wanted => (low, below) = (guess + 1, hash),
            hash => (high, above) = (guess, hash),
        }
    }
    // The last guess was close, so steps that double from its side soon pass the row.
    let (is_near_low, mut step) = (wanted.saturating_sub(below) < above.saturating_sub(wanted), 1);
    while step < high.saturating_sub(low) {
        let row = if is_near_low { low + step - 1 } else { high - step };
        if hash_in(row)? < wanted {
            low = row + 1
        } else {
            high = row
        }
        step = step.saturating_mul(2);
    }
    Ok(low + partition_point(high.saturating_sub(low), |index| Ok(hash_in(low + index)? < wanted))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_found_however_the_others_are_spread() {
        let mut random = fastrand::Rng::with_seed(1);
        for (rows, shift) in [0, 1, 2, 3000].into_iter().flat_map(|rows| [0, 20, 60].map(|shift| (rows, shift))) {
            let mut hashes = Vec::from_iter((0..rows).map(|_| random.u64(..) >> shift));
            hashes.sort_unstable();
            for wanted in hashes.iter().flat_map(|&hash| [hash, hash + 1]).chain([0, u64::MAX]) {
                let found = first_hash_from(5..5 + rows, wanted, |row| Ok(hashes[row as usize - 5])).unwrap();
                assert_eq!(found as usize - 5, hashes.partition_point(|&hash| hash < wanted));
            }
        }
    }
}
