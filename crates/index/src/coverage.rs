//! A shard's coverage: that of the reports that were given, or else what the earlier snapshot had.

use std::path::Path;

use snapdex_coverage::{Report, measure};
use snapdex_snapshot::coverage::CoverageEntry;
use snapdex_snapshot::{Snapshot, SnapshotWriter, View};

use crate::inputs::position_of;
use crate::{Monitor, Result};

/// Writes what `reports` say of the files in `view`, which are those of the folder `root` at `commit`.
pub(crate) fn from_reports(
    reports: &[Report],
    view: &View,
    root: &Path,
    commit: Option<&str>,
    writer: &mut SnapshotWriter,
    monitor: &Monitor,
) -> Result<CoverageEntry> {
    monitor.begin("matching coverage", 0);
    let measured = measure(view, 0, Some(root), reports)?;
    measured.warnings.into_iter().for_each(|warning| monitor.warn(warning));
    let part = writer.start_part()?;
    measured.measurement.write(&part)?;
    Ok(CoverageEntry { part: writer.add_coverage(part)?, commit: commit.map(str::to_owned), counts: measured.counts })
}

/// Takes over the coverage of the repository `name`, less the paths of the tests that are deleted or excluded now.
pub(crate) fn carried(
    previous: &Snapshot,
    name: &str,
    view: &View,
    writer: &mut SnapshotWriter,
) -> Result<Option<CoverageEntry>> {
    let earlier = position_of(previous.manifest(), name).map(|position| &previous.manifest().repositories[position]);
    let Some((entry, coverage)) = earlier.and_then(|it| it.coverage.as_ref().zip(previous.coverages().get(&it.name)))
    else {
        return Ok(None);
    };
    let (mut gone, mut last) = (Vec::new(), ("", false));
    for number in coverage.tests() {
        let (path, _) = coverage.test(number)?;
        if path != last.0 {
            last = (path, view.file_at(0, path)?.is_none());
        }
        gone.extend(last.1.then_some(number as usize));
    }
    if gone.is_empty() {
        return Ok(Some(CoverageEntry { part: writer.share_coverage(coverage.part())?, ..entry.clone() }));
    }
    let (mut measurement, part) = (coverage.measurement()?, writer.start_part()?);
    gone.into_iter().for_each(|number| measurement.tests[number] = None);
    measurement.write(&part)?;
    Ok(Some(CoverageEntry { part: writer.add_coverage(part)?, ..entry.clone() }))
}
