//! The arguments of `health` and `report` that name something to read, and that a server therefore lacks.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context as _, Result};
use snapdex_coverage::{Error, Problem, Report, measure};
use snapdex_query::{Attachments, Context, Stop};
use snapdex_snapshot::PartWriter;
use snapdex_snapshot::coverage::Coverage;

use crate::output;
use crate::source::Source;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Evidence")]
pub struct AttachmentArguments {
    /// A coverage report, to use in place of the snapshot's own coverage
    #[arg(long, value_name = "FILE")]
    coverage: Option<snapdex_coverage::Source>,
    /// An earlier snapshot's folder, or its id in the store, for `fitness` to compare with
    #[arg(long, value_name = "SNAPSHOT")]
    baseline: Option<PathBuf>,
}

impl AttachmentArguments {
    /// The source's context, with what these arguments name.
    pub fn open(&self, source: &Source) -> Result<Context> {
        let report = self.coverage.as_ref().map(snapdex_coverage::Source::read).transpose()?;
        let baseline =
            self.baseline.as_deref().map(|name| source.open_other(name).context("--baseline")).transpose()?;
        let attachments = Arc::new(Attachments { has_report: report.is_some(), baseline });
        let mut context = Context { attachments, ..source.open(Stop::default())? };
        report.into_iter().try_for_each(|report| lay_over(&mut context, &[report]))?;
        Ok(context)
    }
}

/// Gives each repository that the reports are about their coverage. They have to be about one.
fn lay_over(context: &mut Context, reports: &[Report]) -> Result<()> {
    let (view, mut refusals) = (context.view.clone(), Vec::new());
    for (repository, name) in view.repositories().iter().enumerate() {
        match measure(&view, repository, context.folders.get(&repository).map(PathBuf::as_path), reports) {
            Ok(measured) => {
                measured.warnings.iter().for_each(|warning| output::log(format_args!("warning: {warning}")));
                let part = PartWriter::in_memory();
                measured.measurement.write(&part)?;
                Arc::make_mut(&mut context.coverages).insert(name.clone(), Coverage::open(part.into_memory_part())?);
            }
            Err(error @ Error::Report { problem: Problem::OtherCode(_) | Problem::OtherCommit { .. }, .. }) => {
                refusals.push(error);
            }
            Err(error) => return Err(error.into()),
        }
    }
    let is_refused = refusals.len() == view.repositories().len();
    refusals.pop().filter(|_| is_refused).map_or(Ok(()), |error| Err(error.into()))
}
