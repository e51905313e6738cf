//! A workspace as the resolver sees it: one repository, with a folder for each member.
//!
//! Each language's rules already find a package by its name anywhere in a repository, so linking needs no others.

use rustc_hash::FxHashMap;
use snapdex_model::{AnnotationKind, Body, LookupKey, Outline, SymbolKey};
use snapdex_resolve::{Definitions, FileNumber, index_keys};
use snapdex_snapshot::{FileId, Postings, PostingsBuilder, RepositoryId, View};

use crate::ordered::map_in_order;
use crate::{Result, facts};

#[derive(Default)]
pub(super) struct Monorepo {
    /// By path.
    pub files: Vec<Member>,
    providers: Postings,
    /// The repository and the real key for each key that the resolver makes from a longer path.
    symbols: FxHashMap<SymbolKey, (RepositoryId, SymbolKey)>,
    /// The same for the hash of each SCIP symbol; `None` where two repositories define it.
    scip_symbols: FxHashMap<u64, Option<(RepositoryId, SymbolKey)>>,
    folders: FxHashMap<String, RepositoryId>,
}

pub(super) struct Member {
    pub id: FileId,
    pub repository: RepositoryId,
    /// After its repository's folder.
    path: String,
    outline: Outline,
    /// Kept only if it has routing.
    body: Option<Body>,
}

/// What one file adds.
struct Listed {
    member: Member,
    lookups: Vec<LookupKey>,
    symbols: Vec<(SymbolKey, SymbolKey)>,
    scip_symbols: Vec<(u64, SymbolKey)>,
}

impl Monorepo {
    pub fn new(view: &View, jobs: usize) -> Result<Self> {
        let (mut monorepo, mut files, mut providers) = (Self::default(), Vec::new(), PostingsBuilder::default());
        for repository in 0..view.repositories().len() {
            // A name such as `tests` or `node_modules` would mean something to the rules.
            let folder = format!("@{repository:06}");
            let members = view.files_with_prefix(repository, "")?.into_iter();
            files.extend(members.map(|(path, id)| (format!("{folder}/{path}"), id)));
            monorepo.folders.insert(folder, repository);
        }
        map_in_order(
            &files,
            jobs,
            |(): &mut (), (path, id)| list(view, path, *id),
            |_, listed| {
                monorepo.add(listed, &mut providers);
                Ok(())
            },
        )?;
        Ok(Self { providers: providers.into(), ..monorepo })
    }

    fn add(&mut self, Listed { member, lookups, symbols, scip_symbols }: Listed, providers: &mut PostingsBuilder<u64>) {
        let (number, repository) = (self.files.len() as FileNumber, member.repository);
        lookups.iter().for_each(|key| providers.push(key.0, number));
        self.symbols.extend(symbols.into_iter().map(|(made, real)| (made, (repository, real))));
        for (hash, key) in scip_symbols {
            self.scip_symbols.entry(hash).or_insert(Some((repository, key))).take_if(|first| first.0 != repository);
        }
        self.files.push(member);
    }

    pub fn symbol(&self, key: SymbolKey) -> Option<(RepositoryId, SymbolKey)> {
        self.symbols.get(&key).copied()
    }

    pub fn scip_symbol(&self, hash: u64) -> Option<(RepositoryId, SymbolKey)> {
        *self.scip_symbols.get(&hash)?
    }

    /// The repository of a file or folder, and its path there.
    pub fn place<'a>(&self, path: &'a str) -> Option<(RepositoryId, &'a str)> {
        let (folder, rest) = path.split_once('/').unwrap_or((path, ""));
        Some((*self.folders.get(folder)?, rest))
    }
}

fn list(view: &View, path: &str, id: FileId) -> Result<Listed> {
    let (place, real_path) = (view.layer(id.layer)?, view.path(id)?);
    let outline = facts::unpack(real_path, &place.layer.outline(id.row)?)?;
    let mut symbols = Vec::new();
    for symbol in view.symbols_in(id)? {
        let key = SymbolKey(place.layer.symbols.key.get(symbol.row)?);
        symbols.push((SymbolKey::new(path, key.local_in(real_path)), key));
    }
    let mut scip_symbols = Vec::new();
    for defined in view.annotations_in(id)?.iter().filter(|note| note.kind == AnnotationKind::Defines) {
        if let Some(symbol) = view.symbol_at_offset(id, defined.offset)? {
            scip_symbols.push((defined.key, view.symbol(symbol)?.key));
        }
    }
    let lookups = index_keys(path, &outline);
    let body = outline.has_routing().then(|| facts::unpack(real_path, &place.layer.body(id.row)?)).transpose()?;
    let member = Member { id, repository: place.repository, path: path.to_owned(), outline, body };
    Ok(Listed { member, lookups, symbols, scip_symbols })
}

impl Definitions for Monorepo {
    fn providers(&self, key: LookupKey) -> Vec<FileNumber> {
        self.providers.get(key.0).collect()
    }

    fn path(&self, file: FileNumber) -> &str {
        &self.files[file as usize].path
    }

    fn is_repository(&self, folder: &str) -> bool {
        self.folders.contains_key(folder)
    }

    fn body(&self, file: FileNumber) -> Option<Body> {
        self.files.get(file as usize)?.body.clone()
    }

    fn outline(&self, file: FileNumber) -> Option<&Outline> {
        self.files.get(file as usize).map(|member| &member.outline)
    }
}
