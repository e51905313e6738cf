//! BM25 on a passage's text, and a bonus for a match in a short name.

use snapdex_snapshot::text::TextIndex;

/// What a match adds in a name of one word.
const NAME_BONUS: f32 = 0.2;

/// Both tables go by the code of a field's length.
pub(super) struct Bm25 {
    saturation: [f32; 256],
    name_bonus: [f32; 256],
}

impl Bm25 {
    /// `k1` is the saturation, and `b` the regard for length.
    pub fn new((k1, b): (f32, f32), average_length: f32) -> Self {
        let length = |code: usize| TextIndex::length(code as u8) as f32;
        Self {
            saturation: std::array::from_fn(|code| k1 * (1.0 - b + b * length(code) / average_length.max(1.0))),
            name_bonus: std::array::from_fn(|code| NAME_BONUS / length(code).max(1.0).sqrt()),
        }
    }

    #[inline]
    pub fn in_text(&self, count: u32, length: u8) -> f32 {
        count as f32 / (count as f32 + self.saturation[usize::from(length)])
    }

    #[inline]
    pub fn in_name(&self, length: u8) -> f32 {
        self.name_bonus[usize::from(length)]
    }
}

/// The inverse document frequency.
pub(super) fn rarity(frequency: u64, documents: u64) -> f32 {
    (1.0 + (documents.saturating_sub(frequency) as f32 + 0.5) / (frequency as f32 + 0.5)).ln()
}
