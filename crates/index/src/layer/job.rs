//! What a layer is built from, and how much work it took.

use std::path::Path;

use snapdex_snapshot::{ScipCounts, View};
use snapdex_syntax::Limits;

use crate::compiler::Evidence;
use crate::embedding::Embedding;
use crate::{Changes, Monitor};

/// What a layer is built from. Each view is of this one repository, and may be empty.
pub struct LayerJob<'a> {
    /// The worktree.
    pub root: &'a Path,
    /// How the worktree differs from `below`.
    pub changes: &'a Changes,
    /// The layers that the new one will lie on.
    pub below: &'a View,
    /// Layers that may hold some of the changed files as they are now, which saves parsing those.
    pub earlier: &'a View,
    /// Where parsing stops.
    pub limits: Limits,
    /// What gives symbols their vectors. A layer in memory needs none.
    pub embedding: Option<&'a Embedding>,
    /// Where `compiler` edges come from.
    pub compiler_edges: CompilerEdges<'a>,
    /// The number of threads.
    pub jobs: usize,
    /// Takes progress, timings and warnings.
    pub monitor: &'a Monitor<'a>,
}

/// Where a layer's `compiler` edges come from.
#[derive(Debug, Clone, Copy)]
pub enum CompilerEdges<'a> {
    /// Unchanged files keep those that they have below, if any.
    Kept,
    /// From this evidence alone. Every file is resolved again, and those whose edges differ enter the layer.
    From(&'a Evidence),
    /// Each file has just the edges that it has in the earlier layers, whatever gave them.
    Copied,
}

/// How much work a layer took.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Work {
    /// The files that were read from the worktree and parsed.
    pub parsed: usize,
    /// The files whose edges were worked out.
    pub resolved: usize,
    /// The secrets that were masked in the parsed files.
    pub secrets_masked: usize,
    /// How the SCIP documents fared, if there were any.
    pub scip: Option<ScipCounts>,
}
