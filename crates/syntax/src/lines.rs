//! From offsets to lines.

/// Where each line of a text starts.
pub(crate) struct Lines {
    starts: Vec<u32>,
    length: u32,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end as u32 + 1);
        Self { starts: std::iter::once(0).chain(later).collect(), length: text.len() as u32 }
    }

    /// The line, from 1, that holds a byte.
    pub fn at(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// The bytes in the longest line.
    pub fn longest(&self) -> usize {
        let ends = self.starts.iter().skip(1).map(|next| next - 1).chain([self.length]);
        ends.zip(&self.starts).map(|(end, start)| end - start).max().unwrap_or(0) as usize
    }
}
