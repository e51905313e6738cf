//! A grouped column of sorted strings. Neighbours start alike, so each holds only what differs from the one before.

use std::sync::{Arc, OnceLock};

use arrow_schema::DataType;

use super::grouped::{GROUP, Groups};
use super::schema::Array;
use super::search::partition_point;
use super::{Buffers, Bytes, ColumnType, HeapBuilder};
use crate::Result;

/// Ends a string. No UTF-8 text has this byte.
const END: u8 = 0xff;

/// For each string, a group has a byte that counts the bytes shared with the one before, the rest, and `0xff`.
#[derive(Debug, Clone)]
pub struct SortedText {
    groups: Groups,
    /// A group is written out when a row of it is first asked for, so that rows can be lent.
    expanded: Arc<OnceLock<Box<[Slot]>>>,
}

type Slot = OnceLock<Box<Expanded>>;

#[derive(Debug, Default)]
struct Expanded {
    text: String,
    ends: Vec<u32>,
}

impl ColumnType for SortedText {
    type Reader = Self;
    type Builder = HeapBuilder;
    const IS_GROUPED: bool = true;

    fn data_type() -> DataType {
        DataType::Utf8
    }

    fn open(buffers: &mut Buffers) -> Result<Self> {
        Ok(Self { groups: Groups::open(buffers)?, expanded: Arc::default() })
    }

    fn rows(builder: &HeapBuilder) -> usize {
        builder.ends.len()
    }

    fn into_array(builder: HeapBuilder) -> Result<Array> {
        let (mut groups, mut bytes, mut start) = (HeapBuilder::default(), Vec::new(), 0);
        for ends in builder.ends.chunks(GROUP as usize) {
            let mut previous: &[u8] = &[];
            bytes.clear();
            for &end in ends {
                let string = &builder.heap[start..end];
                let shared =
                    previous.iter().zip(string).take(u8::MAX.into()).take_while(|(old, new)| old == new).count();
                bytes.push(shared as u8);
                bytes.extend(&string[shared..]);
                bytes.push(END);
                (previous, start) = (string, end);
            }
            groups.push(&bytes);
        }
        Bytes::into_array(groups)
    }
}

impl SortedText {
    /// The value in `row`. Its group stays in memory from then on, so a scan should use [`scan`](Self::scan).
    #[inline]
    pub fn get(&self, row: u32) -> Result<&str> {
        let slots = self.expanded.get_or_init(|| (0..self.groups.len()).map(|_| Slot::new()).collect());
        let slot = slots.get((row / GROUP) as usize).ok_or_else(|| self.groups.out_of_range())?;
        let Expanded { text, ends } = &**match slot.get() {
            Some(expanded) => expanded,
            None => self.expand(row).map(|expanded| slot.get_or_init(|| expanded))?,
        };
        let position = (row % GROUP) as usize;
        let range = |&end: &u32| position.checked_sub(1).map_or(0, |before| ends[before] as usize)..end as usize;
        ends.get(position).and_then(|end| text.get(range(end))).ok_or_else(|| self.groups.out_of_range())
    }

    /// Calls `each` with every row from `first` on and its bytes, until that gives `false`.
    pub fn scan<E: From<crate::Error>>(
        &self,
        first: u32,
        mut each: impl FnMut(u32, &[u8]) -> Result<bool, E>,
    ) -> Result<(), E> {
        let mut string = Vec::new();
        for start in (first / GROUP..self.groups.len()).map(|group| group * GROUP) {
            let mut rest = self.groups.holding(start)?;
            string.clear();
            for row in start..self.groups.rows.min(start.saturating_add(GROUP)) {
                rest = advance(&mut string, rest).ok_or_else(|| self.groups.misshapen())?;
                if row >= first && !each(row, &string)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// The first row for which `is_before` is false.
    pub fn partition_point(&self, is_before: impl Fn(&[u8]) -> bool) -> Result<u32> {
        let mut head = Vec::new();
        let groups_before = partition_point(self.groups.len(), |group| {
            head.clear();
            advance(&mut head, self.groups.holding(group * GROUP)?).ok_or_else(|| self.groups.misshapen())?;
            Ok(is_before(&head))
        })?;
        let mut point = groups_before.saturating_sub(1) * GROUP;
        self.scan(point, |_, string| -> Result<_> {
            let is_before = is_before(string);
            point += u32::from(is_before);
            Ok(is_before)
        })?;
        Ok(point)
    }

    #[cold]
    fn expand(&self, row: u32) -> Result<Box<Expanded>> {
        let (mut bytes, mut ends) = (Vec::new(), Vec::with_capacity(GROUP as usize));
        self.scan(row - row % GROUP, |_, string| -> Result<_> {
            bytes.extend_from_slice(string);
            ends.push(bytes.len() as u32);
            Ok(ends.len() < GROUP as usize)
        })?;
        bytes.shrink_to_fit();
        Ok(Box::new(Expanded { text: String::from_utf8(bytes).map_err(|_| self.groups.misshapen())?, ends }))
    }
}

/// Turns `string` into the next one of a group, and gives what is left of the group.
#[inline]
fn advance<'a>(string: &mut Vec<u8>, group: &'a [u8]) -> Option<&'a [u8]> {
    let (&shared, rest) = group.split_first()?;
    let (own, rest) = rest.split_at(memchr::memchr(END, rest)?);
    string.truncate(shared.into());
    string.extend_from_slice(own);
    rest.get(1..)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Table;
    use crate::{PartWriter, table};

    table! {
        /// A row.
        Words, WordsBuilder, "words.arrow" {
            /// Ascending.
            word: SortedText,
        }
    }

    #[test]
    fn every_string_is_read_and_found() {
        let mut random = fastrand::Rng::with_seed(1);
        let long = "x".repeat(300);
        let mut word = || String::from_iter((0..random.usize(..6)).map(|_| ["a", "é", "è", &long][random.usize(..4)]));
        for count in [0, 1, 64, 2000] {
            let words = Vec::from_iter(std::collections::BTreeSet::from_iter((0..count).map(|_| word())));
            let (mut builder, part) = (WordsBuilder::default(), PartWriter::in_memory());
            words.iter().for_each(|word| builder.word.push(word));
            part.write_table(builder).unwrap();
            let table = Words::open(part.into_memory_part().blob(Words::FILE).unwrap()).unwrap();
            for (row, word) in (0..).zip(&words) {
                assert_eq!(table.word.get(row).unwrap(), word);
                assert_eq!(table.word.partition_point(|other| other < word.as_bytes()).unwrap(), row);
            }
            assert_eq!(table.word.partition_point(|_| true).unwrap(), table.rows);
            assert!(table.word.get(table.rows).is_err());
        }
    }
}
