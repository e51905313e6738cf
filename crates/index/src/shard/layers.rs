//! Chooses between a full build, a delta over the earlier base, and a new base from earlier facts.

use std::sync::Arc;

use snapdex_snapshot::{Layer, PartWriter, SnapshotWriter, View};
use snapdex_syntax::Limits;

use super::Earlier;
use super::report::{Mode, ShardReport};
use crate::changes::everything;
use crate::compiler::{Evidence, LanguageServer, Record, ask_servers};
use crate::monitor::Stage;
use crate::stack::view_of;
use crate::walk::{Walk, Walker};
use crate::{Build, Change, Changes, CompilerEdges, Identity, Inventory, LayerJob, Result, StatCache, Work};

/// A delta becomes a new base when it passes this share of the base's text or files.
const BASE_PER_DELTA: u64 = 10;
/// In a small repository any edit would pass that share.
const FILES_ALWAYS_IN_DELTA: usize = 8;

type NamedLayers = Vec<(String, Arc<Layer>)>;

pub(super) struct LayerPlanner<'a> {
    pub build: &'a Build<'a>,
    pub walker: &'a Walker,
    /// A commit's snapshot is the same whatever it is built on, so it keeps no file that the walk lacks.
    pub is_committed: bool,
    pub walk: &'a Walk,
    pub limits: Limits,
    pub evidence: Evidence,
    pub cache: &'a mut StatCache,
    pub writer: &'a mut SnapshotWriter,
}

/// The one layer that a run writes.
struct Plan<'a> {
    mode: Mode,
    reason: Option<&'static str>,
    changes: Changes,
    /// The earlier base, if it is kept.
    below: &'a [Arc<Layer>],
    /// Layers whose files need no second parse.
    parsed: View,
}

impl LayerPlanner<'_> {
    /// Writes or shares the shard's layers, and gives them from the bottom up.
    pub fn run(&mut self, earlier: Option<&Earlier>, servers: &[LanguageServer]) -> Result<(NamedLayers, ShardReport)> {
        let monitor = self.build.monitor;
        let (mut plan, is_unchanged) = self.plan(earlier)?;
        let first_work = if servers.is_empty() { Work::default() } else { self.consult(&mut plan, servers)? };
        let lsp_answers = self.evidence.answers.values().map(Vec::len).sum();
        let report = |mode, work| ShardReport { mode, reason: plan.reason.map(str::to_owned), work, lsp_answers };
        if let Some(earlier) = earlier.filter(|earlier| is_unchanged && earlier.evidence == self.evidence.record()) {
            let work = Work { scip: earlier.entry.scip, ..Work::default() };
            return Ok((self.share(&earlier.layers)?, report(Mode::Unchanged, work)));
        }

        let mut layers = self.share(plan.below)?;
        let has_evidence =
            self.evidence.record() != Record::default() || plan.below.iter().any(|base| base.has_compiler_edges());
        if plan.changes.is_empty() && !layers.is_empty() && !has_evidence {
            return Ok((layers, report(plan.mode, first_work)));
        }
        let part = self.writer.start_part()?;
        let mut work = self.fill(&part, &plan, has_evidence)?;
        (work.parsed, work.secrets_masked) =
            (work.parsed + first_work.parsed, work.secrets_masked + first_work.secrets_masked);
        let (name, layer) = monitor.on_all_threads(Stage::Checksums, || self.writer.add_layer(part))?;
        layers.push((name, Arc::new(layer)));
        Ok((layers, report(plan.mode, work)))
    }

    /// Also says whether the earlier layers hold the files as they are.
    fn plan<'a>(&mut self, earlier: Option<&'a Earlier>) -> Result<(Plan<'a>, bool)> {
        let Some(earlier) = earlier else {
            let changes = everything(self.walk);
            return Ok((Plan { mode: Mode::Full, reason: None, changes, below: &[], parsed: View::default() }, false));
        };
        self.build.monitor.begin("finding changes", 0);
        let inventory = self
            .build
            .monitor
            .on_all_threads(Stage::Read, || Inventory::take(self.walker.root(), self.walk, self.cache));
        let (parsed, below) = (view_of(&earlier.layers), &earlier.layers[..1]);
        let inventory =
            if self.is_committed { inventory } else { inventory.trusting(self.walker, &parsed, &earlier.entry)? };
        let changes = inventory.compare(&view_of(below), &[""])?;
        let is_unchanged = earlier.outdated.is_none()
            && if earlier.layers.len() == 1 {
                changes.is_empty()
            } else {
                inventory.compare(&parsed, &[""])?.is_empty()
            };
        let outgrown = !is_unchanged && has_outgrown(&changes, &view_of(below))?;
        let plan = match earlier.outdated.or(outgrown.then_some("the changes passed a tenth of the base")) {
            None => Plan { mode: Mode::Delta, reason: None, changes, below, parsed },
            reason => {
                let changes = inventory.compare(&View::default(), &[""])?;
                Plan { mode: Mode::Compacted, reason, changes, below: &[], parsed }
            }
        };
        Ok((plan, is_unchanged))
    }

    /// Servers are asked only what is still unresolved, so the layer is first built in memory to see what that is.
    fn consult(&mut self, plan: &mut Plan, servers: &[LanguageServer]) -> Result<Work> {
        let part = PartWriter::in_memory();
        let work = self.fill(&part, plan, true)?;
        plan.parsed = view_of(&[plan.below, &[Arc::new(Layer::open(part.into_memory_part())?)]].concat());
        self.evidence.answers = ask_servers(servers, self.walker.root(), &plan.parsed, self.build.monitor)?;
        for (path, change) in &mut plan.changes {
            if let (Change::File(_, identity), Some(id)) = (change, plan.parsed.file_at(0, path)?) {
                *identity = Some(Identity::stored(&plan.parsed, id)?);
            }
        }
        Ok(work)
    }

    fn fill(&mut self, part: &PartWriter, plan: &Plan, has_evidence: bool) -> Result<Work> {
        let job = LayerJob {
            root: self.walker.root(),
            changes: &plan.changes,
            below: &view_of(plan.below),
            earlier: &plan.parsed,
            limits: self.limits,
            embedding: self.build.embedding.filter(|_| part.folder().is_some()),
            compiler_edges: if has_evidence { CompilerEdges::From(&self.evidence) } else { CompilerEdges::Kept },
            jobs: self.build.jobs,
            monitor: self.build.monitor,
        };
        job.build(part, self.cache)
    }

    fn share(&mut self, layers: &[Arc<Layer>]) -> Result<NamedLayers> {
        layers.iter().map(|layer| Ok((self.writer.share_layer(layer)?, layer.clone()))).collect()
    }
}

fn has_outgrown(changes: &Changes, base: &View) -> Result<bool> {
    if changes.len() <= FILES_ALWAYS_IN_DELTA {
        return Ok(false);
    }
    let size = |change: &Change| if let Change::File(file, _) = change { file.stamp.size } else { 0 };
    let (bytes, counts) = (changes.values().map(size).sum::<u64>(), base.count(0)?);
    Ok(bytes * BASE_PER_DELTA > counts.bytes || changes.len() as u64 * BASE_PER_DELTA > counts.files)
}
