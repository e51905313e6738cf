//! Builds one layer from a set of changes. A base, a delta and an overlay differ only in what lies below them.

mod affected;
mod analyse;
mod carried;
mod definitions;
mod job;
mod scip;

use std::collections::BTreeMap;
use std::time::SystemTime;

use rustc_hash::FxHashSet;
use snapdex_model::{FileEdges, SymbolKey};
use snapdex_resolve::scip::{Graph, Placed};
use snapdex_resolve::{Definitions, FileNumber, Resolver};
use snapdex_snapshot::text::TextWriter;
use snapdex_snapshot::{FileId, LayerWriter, PartWriter, PostingsBuilder};

use crate::embedding::VectorWriter;
use crate::monitor::Stage;
use crate::ordered::map_in_order;
use crate::walk::{SkipReason, WalkedFile};
use crate::{Change, Result, StatCache};
use affected::Affected;
use analyse::{Analysed, Origin};
use definitions::{NewFile, NewFiles, Stacked};
pub use job::{CompilerEdges, LayerJob, Work};

/// A layer between its two passes.
struct Draft<'a> {
    writer: LayerWriter,
    new: NewFiles<'a>,
    /// The rows of the new files under their keys, until all have been added.
    providers: PostingsBuilder<u64>,
    /// Of the new symbols; collected only over other layers.
    keys: FxHashSet<SymbolKey>,
    /// The SCIP documents that are not stale, by path.
    placed: BTreeMap<String, Placed>,
    work: Work,
}

/// These need no edges, so they are finished while files are resolved.
struct SearchIndexes<'a> {
    text: TextWriter,
    vectors: Option<VectorWriter<'a>>,
}

impl<'a> LayerJob<'a> {
    /// Fills `part`. What is found in the files that are read goes into `cache`.
    pub fn build(&self, part: &PartWriter, cache: &mut StatCache) -> Result<Work> {
        let writer = LayerWriter::new(part.clone())?;
        let (new, providers, keys, placed, work) = Default::default();
        let mut draft = Draft { writer, new, providers, keys, placed, work };
        let vectors = self.embedding.map(|embedding| VectorWriter::new(embedding, part.clone()));
        let mut search = SearchIndexes { text: TextWriter::new(part.clone()), vectors };
        self.add_files(&mut draft, &mut search, cache)?;
        std::thread::scope(|scope| {
            let finishing = scope.spawn(|| -> Result<()> {
                self.monitor.on_thread(Stage::TextIndex, || search.text.finish())?;
                Ok(self.monitor.on_thread(Stage::Embed, || search.vectors.map_or(Ok(()), VectorWriter::finish))?)
            });
            let resolved = self.end_files(&mut draft).and_then(|()| self.add_edges(&mut draft));
            finishing.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            resolved
        })?;
        self.monitor.begin("writing", 0);
        let Draft { writer, new: NewFiles { files, providers }, work, .. } = draft;
        self.monitor.on_all_threads(Stage::Tables, || {
            drop(files);
            writer.finish(providers)
        })?;
        Ok(work)
    }

    fn add_files(&self, draft: &mut Draft<'a>, search: &mut SearchIndexes, cache: &mut StatCache) -> Result<()> {
        let mut files = Vec::new();
        for (path, change) in self.changes {
            if !self.below.layers().is_empty() {
                draft.writer.hide(path);
            }
            match change {
                Change::File(file, identity) => files.push((file, identity.as_ref())),
                Change::Skipped(reason) => draft.writer.add_skipped(path, reason.as_str()),
                Change::Removed => {}
            }
        }
        self.monitor.begin("parsing", files.len());
        let start = SystemTime::now();
        let add = |&(file, _): &(&'a WalkedFile, _), analysed: Result<Analysed, SkipReason>| {
            self.monitor.advance();
            match analysed {
                Ok(analysed) => {
                    if let Origin::Worktree { identity, secrets_masked } = &analysed.origin {
                        cache.insert(file, &Ok(identity.clone()), start);
                        draft.work.parsed += 1;
                        draft.work.secrets_masked += secrets_masked;
                    }
                    self.add_file(draft, search, &file.path, analysed)
                }
                Err(reason) => {
                    cache.insert(file, &Err(reason), start);
                    draft.writer.add_skipped(&file.path, reason.as_str());
                    Ok(())
                }
            }
        };
        map_in_order(&files, self.jobs, |extractor, &(file, identity)| self.analyse(extractor, file, identity), add)
    }

    fn add_file(&self, draft: &mut Draft<'a>, search: &mut SearchIndexes, path: &'a str, file: Analysed) -> Result<()> {
        let Analysed { prepared, documents, vectors, placed, outline, keys, .. } = file;
        let row = self.monitor.on_thread(Stage::Tables, || draft.writer.add_file(&prepared))?;
        self.monitor.on_thread(Stage::TextIndex, || search.text.add(row, &documents))?;
        if let Some(writer) = &mut search.vectors {
            self.monitor.on_thread(Stage::Embed, || writer.add(row, vectors))?;
        }
        if !self.below.layers().is_empty() {
            draft.keys.extend(prepared.symbols.iter().map(|symbol| SymbolKey::new(path, symbol.local_key)));
        }
        draft.placed.extend(placed.map(|placed| (path.to_owned(), placed)));
        keys.iter().for_each(|key| draft.providers.push(key.0, row));
        draft.new.files.push(NewFile { path, outline, body: prepared.facts.body });
        Ok(())
    }

    fn end_files(&self, draft: &mut Draft<'a>) -> Result<()> {
        self.monitor.on_thread(Stage::Tables, || {
            draft.new.providers = std::mem::take(&mut draft.providers).into();
            Ok(draft.writer.end_files()?)
        })
    }

    /// The file that was at `path`, if its edges may lead to other repositories.
    fn linked_copy(&self, path: &str) -> Result<Option<FileId>> {
        Ok(if self.below.repositories().len() > 1 { self.below.file_at(0, path)? } else { None })
    }

    fn add_edges(&self, draft: &mut Draft<'a>) -> Result<()> {
        self.place_unchanged_documents(draft)?;
        let Draft { writer, new, keys, placed, work, .. } = draft;
        let definitions = Stacked::new(new, self.below, self.changes);
        let resolver = Resolver::new(&definitions);
        let mut affected = Affected::find(self.below, self.changes, (new, keys), &definitions)?;
        let follow_routes = || affected.add_users_of_routes(self.changes, new, &definitions, &resolver);
        self.monitor.contain("routes", "joining", follow_routes).transpose()?;
        let evidence = self.evidence().map(|evidence| (evidence, Graph::new(&evidence.scip, placed)));
        if evidence.is_some() {
            affected.files.extend(self.unchanged_files()?.into_iter().map(|(_, id)| id));
        }
        let unchanged = affected.files.iter().map(|&id| definitions.number(id));
        let mut files: Vec<FileNumber> = (0..new.files.len() as FileNumber).chain(unchanged).collect();
        files.sort_by_key(|&file| definitions.path(file));
        work.resolved = files.len();

        self.monitor.begin("resolving", files.len());
        let resolve = |file: FileNumber| {
            let body = definitions.unpacked_body(file)?;
            let edges = self.monitor.contain(definitions.path(file), "resolving", || resolver.resolve(file, &body));
            let mut edges = edges.unwrap_or_else(FileEdges::failed);
            if let CompilerEdges::Copied = self.compiler_edges
                && let Some(copy) = self.earlier.file_at(0, definitions.path(file))?
            {
                edges = FileEdges { lookups: edges.lookups, ..self.earlier.resolved_edges(copy)? };
            }
            if let Some((evidence, graph)) = &evidence {
                graph.upgrade(definitions.path(file), &mut edges);
                evidence.apply_answers(definitions.path(file), &mut edges);
            }
            match definitions.stored(file) {
                Some(id) => affected.news(id, edges, evidence.is_none()),
                None => {
                    if let (None, Some(old)) = (&evidence, self.linked_copy(definitions.path(file))?) {
                        carried::into_edited(&self.below.resolved_edges(old)?, &mut edges);
                    }
                    Ok(Some(edges))
                }
            }
        };
        let add = |&file: &FileNumber, edges: Option<FileEdges>| {
            self.monitor.advance();
            let (path, row) = (definitions.path(file), definitions.stored(file).is_none().then_some(file));
            let Some(edges) = edges else { return Ok(()) };
            Ok(self.monitor.on_thread(Stage::Tables, || writer.add_edges(path, row, &edges))?)
        };
        let timed = |(): &mut (), &file: &FileNumber| self.monitor.on_thread(Stage::Resolve, || resolve(file));
        map_in_order(&files, self.jobs, timed, add)?;
        Ok(definitions.finish()?)
    }
}
