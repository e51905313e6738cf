//! The parts of files in which a pattern could match, going by their trigrams.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use snapdex_snapshot::text::{Field, Lexicon};
use snapdex_snapshot::{FileId, Gaps, Layer, View, trigram};

use super::selection::Selection;
use super::trigrams::Plan;
use crate::Result;
use crate::text::is_in_name;

/// Reading a frame costs more than reading this many bytes of postings.
const POSTING_BYTES_PER_FRAME: usize = 1_000;

/// A file in which a pattern could match.
pub struct Holder {
    /// The file.
    pub file: FileId,
    /// Rows of its layer's `frames`, ascending. A frame holds whole lines, so no match crosses from one to the next.
    pub frames: Vec<u32>,
}

/// A project's own files come first, then its tests, then what it generates or copies.
pub fn holders(selection: &Selection, plan: &Plan) -> Result<Vec<Holder>> {
    let mut found = Vec::new();
    for place in selection.layers() {
        let (layer, ends) = (&place.layer, &place.layer.files.frames_end);
        let rows = rows_meeting(layer, plan, None)?.unwrap_or_else(|| (0..layer.frame_count()).collect());
        let mut rest = rows.as_slice();
        while let Some(&first) = rest.first() {
            let file = FileId { layer: place.index, row: ends.row_holding(first)? };
            let end = ends.get(file.row)?;
            let (frames, later) = rest.split_at(rest.partition_point(|&row| row < end).max(1));
            rest = later;
            if selection.has_file(file)? {
                let (traits, path) = (selection.view.traits(file)?, selection.view.path(file)?);
                let rank = (traits.is_generated || traits.is_vendored, traits.is_test, place.repository, path);
                found.push((rank, Holder { file, frames: frames.to_vec() }));
            }
        }
    }
    found.sort_by_key(|&(rank, _)| rank);
    Ok(found.into_iter().map(|(_, holder)| holder).collect())
}

/// A name that is made of common words shares its trigrams with much other text, but is one term of the text index.
pub(super) fn keep_those_with_word(view: &View, word: &str, holders: &mut Vec<Holder>) -> Result<()> {
    let term = Lexicon::with(|lexicon| {
        let joined = lexicon.tokens(word).last().copied().filter(|token| token.is_joined && !token.is_stop);
        joined.map(|token| lexicon.text(token.term).to_owned())
    });
    let Some(term) = term.filter(|_| word.is_ascii() && word.chars().all(is_in_name)) else { return Ok(()) };
    let mut files = FxHashSet::default();
    for place in view.layers().iter().filter(|place| holders.iter().any(|holder| holder.file.layer == place.index)) {
        let (index, mut rows) = (place.layer.text_index()?, Vec::new());
        for segment in &index.segments {
            segment.postings(Field::Text, &term, |document, _, _| rows.push(segment.rows.start + document as u32))?;
        }
        for row in rows {
            files.insert(FileId { layer: place.index, row: index.passages.file.get(row)? });
        }
    }
    holders.retain(|holder| files.contains(&holder.file));
    Ok(())
}

/// Narrows `rows`, where `None` stands for every frame. Some that do not meet the plan may stay.
pub(super) fn rows_meeting(layer: &Layer, plan: &Plan, mut rows: Option<Vec<u32>>) -> Result<Option<Vec<u32>>> {
    match plan {
        Plan::Trigram(bytes) => Ok(Some(layer.frames_with_trigram(trigram(*bytes), |listed| among(listed, rows))?)),
        Plan::Pair([first, second]) => {
            let mut holding = Vec::new();
            let others = (0..=u8::MAX).filter(|other| !other.is_ascii_uppercase());
            for bytes in others.flat_map(|other| [[other, *first, *second], [*first, *second, other]]) {
                layer.frames_with_trigram(trigram(bytes), |listed| holding.extend(listed))?;
            }
            holding.sort_unstable();
            holding.dedup();
            holding.retain(|row| rows.as_ref().is_none_or(|rows| rows.binary_search(row).is_ok()));
            Ok(Some(holding))
        }
        Plan::All(members) => {
            let cost = |member: &Plan| match member {
                Plan::Trigram(bytes) => layer.frames_with_trigram(trigram(*bytes), |listed| listed.byte_len()),
                _ => Ok(usize::MAX),
            };
            let mut members = members.iter().map(|member| Ok((cost(member)?, member))).collect::<Result<Vec<_>>>()?;
            members.sort_by_key(|&(cost, _)| cost);
            for (_, member) in members {
                rows = rows_meeting(layer, member, rows)?;
            }
            Ok(rows)
        }
        Plan::Any(members) => {
            let mut union = BTreeSet::new();
            for member in members {
                let Some(found) = rows_meeting(layer, member, rows.clone())? else { return Ok(None) };
                union.extend(found);
            }
            Ok(Some(union.into_iter().collect()))
        }
    }
}

fn among(listed: Gaps, rows: Option<Vec<u32>>) -> Vec<u32> {
    let Some(mut rows) = rows else { return listed.collect() };
    if listed.byte_len() <= rows.len() * POSTING_BYTES_PER_FRAME {
        let mut listed = listed.peekable();
        rows.retain(|row| {
            while listed.next_if(|other| other < row).is_some() {}
            listed.peek() == Some(row)
        });
    }
    rows
}
