//! Reading stored text, a frame at a time.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use snapdex_model::Span;

use crate::table::{Column, partition_point};
use crate::tables::Frames;
use crate::{Blob, Result, packed};

/// The cache holds at most this many frames of at most this size: 16 MiB as a rule, and 32 at worst.
const CACHED_FRAMES: usize = 512;
const MAX_CACHED_FRAME: usize = 64 * 1024;
/// With fewer, the frames of one answer would push one another out.
const FRAMES_PER_SLOT: usize = 8;
const CACHE_SLOTS: usize = CACHED_FRAMES / FRAMES_PER_SLOT;

/// The newest first.
type Slot = Mutex<VecDeque<(u32, Arc<String>)>>;

/// Some whole lines of a file.
#[derive(Debug, Clone)]
pub struct Frame {
    /// Where they start.
    pub offset: u32,
    /// The first one's number.
    pub line: u32,
    /// With their line ends.
    pub text: Arc<String>,
}

#[derive(Debug)]
pub(crate) struct Content {
    frames: Frames,
    blob: Blob,
    cache: OnceLock<Box<[Slot]>>,
}

impl Content {
    pub(crate) fn new(frames: Frames, blob: Blob) -> Self {
        Self { frames, blob, cache: OnceLock::new() }
    }

    /// The whole text of a file's `frames`. Scans use this, so it leaves the cache alone.
    pub(crate) fn text(&self, mut frames: Range<u32>) -> Result<String> {
        let mut text = frames.next().map(|first| self.unpack(first)).transpose()?.unwrap_or_default();
        for frame in frames {
            text += &self.unpack(frame)?;
        }
        Ok(text)
    }

    pub(crate) fn frame_count(&self) -> u32 {
        self.frames.rows
    }

    pub(crate) fn frame(&self, frame: u32, keep: bool) -> Result<Frame> {
        let text = if keep { self.cached(frame)? } else { Arc::new(self.unpack(frame)?) };
        Ok(Frame { offset: self.frames.offset.get(frame)?, line: self.frames.line.get(frame)?, text })
    }

    /// What there is of `span`, cut inwards to whole characters.
    pub(crate) fn span(&self, frames: Range<u32>, span: Span) -> Result<String> {
        let mut text = String::new();
        for frame in frames_from(frames, &self.frames.offset, span.start)? {
            let offset = self.frames.offset.get(frame)?;
            if offset >= span.end {
                break;
            }
            let frame = self.cached(frame)?;
            let start = frame.ceil_char_boundary(span.start.saturating_sub(offset) as usize);
            text += frame.get(start..frame.floor_char_boundary((span.end - offset) as usize)).unwrap_or_default();
        }
        Ok(text)
    }

    /// What there is of `lines` with their line ends, and the offset at which that starts.
    pub(crate) fn lines(&self, frames: Range<u32>, lines: RangeInclusive<u32>) -> Result<(u32, String)> {
        let (mut offset, mut text) = (0, String::new());
        for frame in frames_from(frames, &self.frames.line, *lines.start())? {
            let first = self.frames.line.get(frame)?;
            if first > *lines.end() {
                break;
            }
            let content = self.cached(frame)?;
            let start = after_lines(&content, lines.start().saturating_sub(first) as usize);
            let wanted = (lines.end().saturating_sub(first.max(*lines.start())) as usize).saturating_add(1);
            if text.is_empty() {
                offset = self.frames.offset.get(frame)?.saturating_add(start as u32);
            }
            text += &content[start..start + after_lines(&content[start..], wanted)];
        }
        Ok((offset, text))
    }

    /// The line that holds the byte at `offset`.
    pub(crate) fn line_at(&self, frames: Range<u32>, offset: u32) -> Result<u32> {
        let Some(frame) = frames_from(frames, &self.frames.offset, offset)?.next() else { return Ok(1) };
        let content = self.cached(frame)?;
        let before = content.len().min(offset.saturating_sub(self.frames.offset.get(frame)?) as usize);
        let line_ends = memchr::memchr_iter(b'\n', &content.as_bytes()[..before]).count();
        Ok(self.frames.line.get(frame)?.saturating_add(line_ends as u32))
    }

    fn cached(&self, frame: u32) -> Result<Arc<String>> {
        let slots = self.cache.get_or_init(|| (0..CACHE_SLOTS).map(|_| Slot::default()).collect());
        let slot = || slots[frame as usize % CACHE_SLOTS].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, text)) = slot().iter().find(|(held, _)| *held == frame) {
            return Ok(text.clone());
        }
        let text = Arc::new(self.unpack(frame)?);
        if text.len() <= MAX_CACHED_FRAME {
            let mut slot = slot();
            slot.truncate(FRAMES_PER_SLOT - 1);
            slot.push_front((frame, text.clone()));
        }
        Ok(text)
    }

    fn unpack(&self, frame: u32) -> Result<String> {
        let range = self.frames.content_end.range_ending_at(frame)?;
        let bytes = packed::unpack(self.blob.slice(range.start as usize..range.end as usize)?);
        String::from_utf8(bytes.map_err(|cause| self.blob.malformed(cause))?)
            .map_err(|_| self.blob.malformed("a frame is not UTF-8"))
    }
}

/// The frames from the one that holds `position` on, given the column of where each starts.
fn frames_from(frames: Range<u32>, starts: &Column<u32>, position: u32) -> Result<Range<u32>> {
    let later = partition_point(frames.len() as u32, |index| Ok(starts.get(frames.start + index)? <= position))?;
    Ok(frames.start + later.saturating_sub(1)..frames.end)
}

/// The offset after `count` lines, or the end of the text.
fn after_lines(text: &str, count: usize) -> usize {
    let Some(last) = count.checked_sub(1) else { return 0 };
    memchr::memchr_iter(b'\n', text.as_bytes()).nth(last).map_or(text.len(), |newline| newline + 1)
}
