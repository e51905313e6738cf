//! `snapdex list`.

use std::fmt;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::Result;
use indicatif::{HumanBytes, HumanDuration};
use serde::Serialize;
use snapdex_model::OneLine;
use snapdex_query::text::{counted, listed};
use snapdex_snapshot::Manifest;
use snapdex_transfer::{Current, Store, StoredSnapshot};

use crate::outcome::Outcome;
use crate::output::{self, short_id};

const NAMES_SHOWN: usize = 3;

/// List the snapshots in the store, newest first
#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    store: String,
    snapshots: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    id: String,
    path: String,
    /// In seconds since 1970.
    installed_at: u64,
    #[serde(skip)]
    age: Duration,
    pinned: bool,
    /// The source folders whose queries it answers.
    current_for: Vec<String>,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content {
    /// The size counts the layers that it shares with other snapshots.
    Readable {
        repositories: Vec<Repository>,
        files: u64,
        symbols: u64,
        size: u64,
    },
    Unreadable {
        error: String,
    },
}

#[derive(Serialize)]
struct Repository {
    name: String,
    commit: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let store = Store::locate()?;
    let folders = store.folders()?;
    let snapshots = store.snapshots()?.into_iter().map(|snapshot| Entry::new(snapshot, &store, &folders)).collect();
    output::report(&Listing { store: store.root().display().to_string(), snapshots }, arguments.json)?;
    Ok(Outcome::Success)
}

impl Entry {
    fn new(snapshot: StoredSnapshot, store: &Store, folders: &[Current]) -> Self {
        let served = folders.iter().filter(|current| current.snapshot.path == snapshot.path);
        Self {
            path: snapshot.path.display().to_string(),
            installed_at: snapshot.installed.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
            age: snapshot.installed.elapsed().unwrap_or_default(),
            pinned: store.is_pinned(&snapshot.id),
            current_for: served.map(|current| current.folder.display().to_string()).collect(),
            content: match Manifest::read(&snapshot.path) {
                Ok(manifest) => Content::of(manifest),
                Err(error) => Content::Unreadable { error: error.to_string() },
            },
            id: snapshot.id,
        }
    }
}

impl Content {
    fn of(manifest: Manifest) -> Self {
        let size = manifest.size();
        let repositories = manifest.repositories.into_iter();
        let repositories = repositories.map(|each| Repository { name: each.name, commit: each.commit }).collect();
        Self::Readable { repositories, files: manifest.counts.files, symbols: manifest.counts.symbols, size }
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} in {}", counted(self.snapshots.len(), "snapshot"), self.store.one_line())?;
        if self.snapshots.is_empty() {
            write!(out, "\nRun `snapdex index` in a repository to make one.")?;
        }
        for Entry { id, content, age, pinned, current_for, .. } in &self.snapshots {
            let pin = if *pinned { ", pinned" } else { "" };
            write!(out, "\n{}  {} ago{pin}  {content}", short_id(id), HumanDuration(*age))?;
            current_for.iter().try_for_each(|folder| write!(out, "\n  current for {}", folder.one_line()))?;
        }
        Ok(())
    }
}

impl fmt::Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { error } => write!(out, "unreadable: {error}"),
            Self::Readable { repositories, files, symbols, size } => {
                let name = |each: &Repository| output::at_commit(&each.name, each.commit.as_deref());
                let names = listed(&repositories.iter().map(name).collect::<Vec<_>>(), NAMES_SHOWN);
                let (files, symbols) = (counted(*files as usize, "file"), counted(*symbols as usize, "symbol"));
                write!(out, "{names}: {files}, {symbols}, {}", HumanBytes(*size))
            }
        }
    }
}
