//! Makes each request's context from the snapshots and the worktree that the flags name.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};
use snapdex_analysis::history::Histories;
pub use snapdex_live::locate::{named, named_or_current, shared_snapshot, stat_cache, store_folder};
use snapdex_live::{Comparison, Follower, Lag, Opened, Tracking, Worktree};
use snapdex_model::OneLine;
use snapdex_query::{Context, Evidence, Freshness, Models, Reply, Services, Stop};
use snapdex_server::{Provider, ProviderError};
use snapdex_snapshot::Snapshot;

use crate::hosts::project_folder;
use crate::models::EndpointArguments;
use crate::output;
use crate::start_folder::StartFolder;
use crate::trust::TrustArguments;

#[derive(clap::Args)]
#[command(next_help_heading = "Source")]
pub struct SourceArguments {
    /// A snapshot's folder, or its id in the store; repeat it for several [default: the worktree's]
    #[arg(long = "snapshot", value_name = "SNAPSHOT")]
    snapshots: Vec<PathBuf>,
    /// The checkout to compare the snapshot with [default: the current folder, or none with --snapshot]
    #[arg(long, value_name = "DIR")]
    worktree: Option<PathBuf>,
    #[command(flatten)]
    trust: TrustArguments,
    #[command(flatten)]
    endpoints: EndpointArguments,
}

impl SourceArguments {
    /// For a command that an agent's host starts, which may be in another folder than the project.
    pub fn under_a_host(mut self) -> Self {
        if let Some(unfilled) = self.worktree.take_if(|path| path.to_string_lossy().contains("${") && !path.is_dir()) {
            output::log(format_args!("warning: the host did not fill in --worktree {}", unfilled.one_line()));
        }
        if self.are_default() {
            self.worktree = project_folder();
        }
        self
    }

    /// Whether they leave the snapshot and the worktree to the current folder.
    pub fn are_default(&self) -> bool {
        self.snapshots.is_empty() && self.worktree.is_none()
    }
}

pub struct Source {
    follower: Follower,
    services: Services,
    start: StartFolder,
    /// The last snapshots, and their context without the worktree, whose models keep what they have loaded.
    last: Mutex<Option<(Arc<Opened>, Context)>>,
}

impl Source {
    /// A source for one request.
    pub fn new(arguments: SourceArguments) -> Result<Self> {
        Self::tracking(arguments, Tracking::Once)
    }

    /// The same, for a command that is about a snapshot itself, so that one in memory will not do.
    pub fn of_snapshots(arguments: SourceArguments) -> Result<Self> {
        let source = Self::new(arguments)?;
        Ok(Self { follower: source.follower.needing_a_snapshot(), ..source })
    }

    /// A source for many requests, which follows its worktree. It fails if it would refuse every request.
    pub fn lasting(arguments: SourceArguments, tracking: Tracking) -> Result<Self> {
        let arguments = arguments.under_a_host();
        let is_unchecked = !arguments.snapshots.is_empty() && !arguments.trust.has_signers();
        let source = Self { start: StartFolder::here(), ..Self::tracking(arguments, tracking)? };
        if is_unchecked {
            output::log("note: integrity is checked, and origin is not; --allowed-signers checks that too");
        }
        source.follower.check_origin()?;
        Ok(source)
    }

    fn tracking(arguments: SourceArguments, tracking: Tracking) -> Result<Self> {
        let SourceArguments { snapshots, worktree, trust, endpoints } = arguments;
        if let Some(worktree) = &worktree {
            ensure!(worktree.is_dir(), "{} is not a folder. Give --worktree a checkout.", worktree.one_line());
        }
        let services = endpoints.services()?;
        let follower = Follower::new(snapshots, worktree, trust.signers()?, tracking);
        Ok(Self { follower, services, start: StartFolder::default(), last: Mutex::default() })
    }

    /// The same, but it embeds every symbol when one is first searched by meaning, and uses no stored vectors.
    pub fn with_exact_vectors(self) -> Self {
        Self { services: Services { vectors: None, ..self.services }, ..self }
    }

    /// The context for one request.
    pub fn open(&self, stop: Stop) -> Result<Context> {
        self.context_of(&self.follower.current()?, stop)
    }

    /// The context of another snapshot alone, opened as this source's own are.
    pub fn open_other(&self, name: &Path) -> Result<Context> {
        bare_context(&self.follower.other(name)?)
    }

    /// The folders of the snapshots behind the last context. One in memory has none.
    pub fn opened_folders(&self) -> Vec<PathBuf> {
        let last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let stored = last.iter().filter(|(opened, _)| opened.in_memory.is_none());
        stored.flat_map(|(opened, _)| &opened.snapshots).map(|snapshot| snapshot.folder().to_owned()).collect()
    }

    fn context_of(&self, opened: &Arc<Opened>, stop: Stop) -> Result<Context> {
        let mut context = Context { services: self.services.clone(), ..self.kept_context(opened)? };
        context.stop = stop;
        opened.worktree.iter().for_each(|worktree| lay_over(&mut context, worktree));
        context.screens = Arc::new(opened.screens());
        context.prefixes = Arc::new(opened.prefixes());
        Ok(context)
    }

    fn kept_context(&self, opened: &Arc<Opened>) -> Result<Context> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        match last.as_ref().filter(|(known, _)| Arc::ptr_eq(known, opened)) {
            Some((_, context)) => Ok(context.clone()),
            None => Ok(last.insert((Arc::clone(opened), bare_context(opened)?)).1.clone()),
        }
    }
}

impl Provider for Source {
    fn answer(
        &self,
        stop: Stop,
        ask: &dyn Fn(&Context) -> Result<Reply, ProviderError>,
    ) -> Result<Reply, ProviderError> {
        self.start.go_back();
        self.follower.read(|opened| ask(&self.context_of(opened, stop.clone())?))?
    }

    fn evidence(&self) -> Result<Evidence, ProviderError> {
        self.start.go_back();
        Ok(self.follower.read(|opened| self.context_of(opened, Stop::default()))??.evidence)
    }

    fn manifests(&self) -> Result<Vec<String>, ProviderError> {
        self.start.go_back();
        let opened = self.follower.current()?;
        self.kept_context(&opened)?;
        let text = |snapshot: &Snapshot| String::from_utf8_lossy(snapshot.manifest_bytes()).into_owned();
        Ok(opened.snapshots.iter().map(text).collect())
    }
}

fn bare_context(opened: &Opened) -> Result<Context> {
    let evidence = Evidence { snapshot: opened.id.clone(), freshness: Freshness::Snapshot, ..Evidence::default() };
    let mut context = Context { models: Models::of(&opened.snapshots)?, ..Context::new(opened.view.clone(), evidence) };
    context.histories = Histories::of(&opened.snapshots);
    context.coverages = Arc::new(opened.snapshots.iter().flat_map(|snapshot| snapshot.coverages().clone()).collect());
    context.has_older_edges = opened.snapshots.iter().any(|snapshot| snapshot.manifest().format_version == 1);
    if let (Some(built), Some(worktree)) = (&opened.in_memory, &opened.worktree) {
        let root = worktree.root().one_line();
        let note = format!("{root} was indexed in memory, without vectors. `snapdex index` there keeps a snapshot.");
        context.evidence.notes.push(note);
        context.evidence.notes.extend(built.warnings.iter().map(|warning| warning.replace("\n  ", "; ")));
    }
    Ok(context)
}

/// Brings a worktree's edits, and the word on freshness, into a context.
fn lay_over(context: &mut Context, worktree: &Worktree) {
    let compared = worktree.compare();
    (context.worktree, context.folders) = (Some(worktree.root().to_owned()), worktree.folders());
    let (evidence, names) = (&mut context.evidence, context.codebase.view.repositories());
    let Comparison { view, edits_digest, lags } = match compared {
        Ok(comparison) => comparison,
        Err(problem) => {
            evidence.freshness = Freshness::Unknown;
            let problem = problem.to_string().replace("\n  ", "; ");
            return evidence.notes.push(format!("The worktree could not be compared with the snapshot: {problem}"));
        }
    };
    for Lag { repository, paths, reason } in &lags {
        let (count, name, root) = (paths.len(), names[*repository].one_line(), worktree.root().one_line());
        let flag = if names.len() > 1 { " --workspace FILE" } else { "" };
        evidence.notes.push(format!(
            "The snapshot lacks changes to {count} of the files of {name}: {reason}. \
             Run `snapdex index{flag}` in {root}."
        ));
    }
    if names.len() > 1 && edits_digest.is_some() {
        evidence.notes.push("New uses of other repositories are candidates until the next `index`.".to_owned());
    }
    evidence.freshness = match (lags.is_empty(), edits_digest) {
        (false, _) => Freshness::Stale,
        (true, Some(_)) => Freshness::Overlay,
        (true, None) => Freshness::Fresh,
    };
    evidence.edits_digest = edits_digest.unwrap_or(0);
    let unite = |all: Arc<BTreeSet<_>>, more: Arc<BTreeSet<_>>| Arc::new(&*all | &*more);
    evidence.stale_paths = lags.into_iter().map(|lag| lag.paths).reduce(unite).unwrap_or_default();
    context.view = view;
}
