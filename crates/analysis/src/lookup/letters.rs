//! Finds the names that are like a word among millions, by first comparing which letters they have.

use std::ops::Range;
use std::sync::OnceLock;

use snapdex_snapshot::Layer;

use crate::memo::remembered;
use crate::{Error, Result, Stop, parallel};

const ROWS_PER_RUN: u32 = 1 << 14;
/// Reading on to a name this many rows ahead costs less than starting at its group.
const ROWS_PASSED: u32 = 32;
/// The letters, and then the even and the odd digits.
const CLASSES: u32 = 28;
const LENGTH_SHIFT: u32 = 2 * CLASSES;

/// Which ASCII letters and digits a name has, which of them it has twice, and its length without underscores.
#[derive(Clone, Copy)]
pub struct Letters(u64);

/// The letters of each of a layer's names, in runs that are worked out when first needed: 8 bytes for a name.
struct Runs(Box<[OnceLock<Box<[Letters]>>]>);

/// The bit of each byte's class; none for the other bytes.
static BITS: [u32; 256] = {
    let (mut bits, mut byte) = ([0; 256], 0_u8);
    while byte < 128 {
        bits[byte as usize] = match byte.to_ascii_lowercase() {
            letter @ b'a'..=b'z' => 1 << (letter - b'a'),
            digit @ b'0'..=b'9' => 1 << (26 + digit % 2),
            _ => 0,
        };
        byte += 1;
    }
    bits
};

impl Letters {
    /// Those of a name, in either case.
    pub fn of(name: &[u8]) -> Self {
        let (mut once, mut twice, mut length) = (0, 0, 0_u64);
        for &byte in name {
            twice |= once & BITS[usize::from(byte)];
            once |= BITS[usize::from(byte)];
            length += u64::from(byte != b'_');
        }
        Self(length.min(255) << LENGTH_SHIFT | u64::from(twice) << CLASSES | u64::from(once))
    }

    /// Whether this name may have the other as a part of it.
    #[inline]
    pub fn may_hold(self, part: Self) -> bool {
        part.beyond(self) == 0
    }

    /// Whether this many typing errors may turn one name into the other. Each takes away a letter at most, and adds one.
    #[inline]
    pub fn may_be_within(self, errors: usize, other: Self) -> bool {
        (self.0 >> LENGTH_SHIFT).abs_diff(other.0 >> LENGTH_SHIFT) as usize <= errors
            && self.beyond(other).count_ones().max(other.beyond(self).count_ones()) as usize <= errors
    }

    fn beyond(self, other: Self) -> u64 {
        self.0 & !other.0 & ((1 << LENGTH_SHIFT) - 1)
    }
}

/// What `take` makes of the row and the text of each name that symbols have and whose letters pass `may_be_like`. It comes
/// in order, in growing batches, so that the first cost little.
pub fn names_like<'a, Found: Send>(
    layer: &'a Layer,
    stop: &'a Stop,
    may_be_like: impl Fn(Letters) -> bool + Sync + 'a,
    take: impl Fn(u32, &[u8]) -> Option<Found> + Sync + 'a,
) -> Result<impl Iterator<Item = Result<Vec<Found>>> + 'a> {
    let count = layer.names.rows.div_ceil(ROWS_PER_RUN);
    let runs = layer.cached(|| Ok::<_, Error>(Runs((0..count).map(|_| OnceLock::new()).collect())))?;
    let in_run = move |&run: &u32| {
        stop.check()?;
        let rows = run * ROWS_PER_RUN..layer.names.rows.min((run + 1).saturating_mul(ROWS_PER_RUN));
        let letters = remembered(&runs.0[run as usize], || letters_in(layer, rows.clone()))?;
        let likely =
            Vec::from_iter(rows.zip(letters).filter(|&(_, &letters)| may_be_like(letters)).map(|(row, _)| row));
        let mut found = Vec::new();
        for mut near in likely.chunk_by(|earlier, later| later - earlier <= ROWS_PASSED) {
            layer.names.text.scan(near[0], |row, name| -> Result<bool> {
                if row == near[0] {
                    near = &near[1..];
                    if let Some(taken) = take(row, name)
                        && !layer.names.symbols.get(row)?.is_empty()
                    {
                        found.push(taken);
                    }
                }
                Ok(!near.is_empty())
            })?;
        }
        Ok::<_, Error>(found)
    };
    let waves = std::iter::successors(Some(0..1), |wave: &Range<u32>| Some(wave.end..wave.end.saturating_mul(8)));
    Ok(waves.take_while(move |wave| wave.start < count).map(move |wave| {
        let found = match Vec::from_iter(wave.start..wave.end.min(count)).as_slice() {
            [only] => vec![in_run(only)?],
            runs => parallel::map(runs, &in_run)?,
        };
        Ok(found.into_iter().flatten().collect())
    }))
}

fn letters_in(layer: &Layer, rows: Range<u32>) -> Result<Box<[Letters]>> {
    let mut letters = Vec::with_capacity(rows.len());
    layer.names.text.scan(rows.start, |row, name| -> Result<bool> {
        letters.push(Letters::of(name));
        Ok(row + 1 < rows.end)
    })?;
    Ok(letters.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_never_rule_out_a_near_name() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut word = |most| {
            String::from_iter((0..random.usize(..most)).filter_map(|_| random.choice(['a', 'b', 'c', '1', '2', '$'])))
        };
        for _ in 0..5_000 {
            let (left, right) = (word(9), word(9));
            let [own, other, both] = [&left, &right, &format!("{left}_{right}")].map(|it| Letters::of(it.as_bytes()));
            assert!(own.may_be_within(strsim::osa_distance(&left, &right), other), "{left} {right}");
            assert!(both.may_hold(own) && both.may_hold(other), "{left} {right}");
        }
        assert!(!Letters::of(b"parse").may_hold(Letters::of(b"pass")));
        assert!(!Letters::of(b"parse").may_be_within(2, Letters::of(b"build")));
    }
}
