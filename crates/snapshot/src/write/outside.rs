//! The tables of the uses of what lies outside the project.

use rustc_hash::FxHashMap;
use snapdex_model::{Name, OutsideUse};

use super::{ranks, renumber, row};
use crate::postings::invert;
use crate::rows::RowsBuilder;
use crate::table::GROUP;
use crate::tables::{OutsideNamesBuilder, OutsideUsesBuilder};
use crate::{PartWriter, Result};

#[derive(Debug, Default)]
pub(super) struct OutsideTables {
    uses: OutsideUsesBuilder,
    /// Its column that waits until all names are known.
    used: Vec<u32>,
    /// Each module, member and supplier, numbered in the order in which they arrive.
    numbers: FxHashMap<(Name, Name, u8), u32>,
}

impl OutsideTables {
    pub(super) fn add(&mut self, edge_file: u32, uses: &[OutsideUse]) -> Result<()> {
        for each in uses {
            let (name, next) = ((each.module.clone(), each.member.clone(), each.supplier.code()), self.numbers.len());
            self.used.push(*self.numbers.entry(name).or_insert(next as u32));
            self.uses.edge_file.push(edge_file);
            self.uses.offset.push(each.offset);
            self.uses.line.push(each.line);
            self.uses.from.push(each.from.map_or(0, |position| position + 1));
            self.uses.kind.push(each.kind.code());
            self.uses.confidence.push(each.confidence.code());
        }
        row(self.used.len(), "uses of outside names").map(drop)
    }

    pub(super) fn write(mut self, part: &PartWriter) -> Result<()> {
        if self.numbers.is_empty() {
            return Ok(());
        }
        let mut sorted = Vec::from_iter(self.numbers);
        sorted.sort_unstable();
        renumber(&mut self.used, &ranks(&Vec::from_iter(sorted.iter().map(|&(_, number)| number))));
        let mut names = OutsideNamesBuilder::default();
        invert(&self.used, sorted.len(), |rows| {
            names.groups.push(RowsBuilder::from_iter(rows.iter().map(|row| row / GROUP)).bytes());
        });
        for ((module, member, supplier), _) in sorted {
            names.module.push(module.as_str());
            names.member.push(member.as_str());
            names.supplier.push(supplier);
        }
        part.write_table(names)?;
        self.uses.name = self.used.into_iter().collect();
        part.write_table(self.uses)
    }
}
