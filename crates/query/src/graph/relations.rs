//! Each relation between symbols, as a walk and the candidates that go with it.

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{place_of, shown_path};
use snapdex_analysis::lookup::{self, Lookup, Place};
use snapdex_analysis::walk::{Following, Link, Walk, Walker};
use snapdex_model::{Confidence, SymbolKind};
use snapdex_snapshot::{FileId, StoredSymbol, View};

use super::findings::{Findings, Found, Subject};
use super::{Graph, Relation, Request};
use crate::read::Read;
use crate::text::listed;
use crate::{Error, Result, Step};

/// A folder with more symbols than this is too wide a question.
const MOST_START_SYMBOLS: usize = 20_000;
const EXTERNAL_NAMES_LISTED: usize = 12;

/// One request, and the means to answer it.
pub(super) struct Question<'a> {
    pub view: &'a View,
    pub walker: Walker<'a>,
    pub lookup: Lookup<'a>,
    pub request: &'a Request,
    pub depth: u32,
}

/// The symbols that a walk starts from.
pub(super) struct Start<'a> {
    /// The one that was named; `None` for a file or folder.
    pub named: Option<StoredSymbol<'a>>,
    /// That with its overloads, or all in the files.
    pub symbols: Vec<StoredSymbol<'a>>,
    /// The files that were named, whose uses of one another are not of interest.
    pub files: FxHashSet<FileId>,
}

impl<'a> Question<'a> {
    pub fn find(&self) -> Result<Findings<'a>> {
        let mut findings = Findings::default();
        let relate = match self.request.relation {
            Relation::Definition => return self.definitions(),
            Relation::Imports | Relation::Importers => return self.imports(),
            Relation::References | Relation::Callers => Self::users,
            Relation::Callees => Self::callees,
            Relation::Implementations => Self::implementations,
            Relation::Supertypes => Self::supertypes,
            Relation::Tests => Self::tests,
            Relation::Impact => Self::impact,
            Relation::Path => Self::path,
        };
        let (start, subject) = self.start(&self.request.symbol, &mut findings.notes)?;
        findings.subject = subject;
        relate(self, &start, &mut findings)?;
        self.add_caveats(&start, &mut findings)?;
        Ok(findings)
    }

    /// The same symbol under another relation.
    pub fn step(&self, relation: &str) -> Step {
        Step::new::<Graph>(&[("relation", relation), ("symbol", &self.request.symbol)])
    }

    pub fn place_subject(&self, place: &Place) -> Result<Subject> {
        let name = match place {
            Place::File(file) => shown_path(self.view, *file)?,
            Place::Folder { path, .. } => format!("{}/", if path.is_empty() { "." } else { path }),
        };
        Ok(Subject { name, ..Subject::default() })
    }

    fn start(&self, written: &str, notes: &mut Vec<String>) -> Result<(Start<'a>, Subject)> {
        let place = match self.lookup.symbol_or_place(written)? {
            lookup::Subject::Place(place) => place,
            lookup::Subject::Symbol(chosen) => {
                notes.extend(chosen.note);
                let start = Start { named: Some(chosen.symbol), symbols: chosen.overloads, files: Default::default() };
                return Ok((start, self.subject(&chosen.symbol)?));
            }
        };
        let mut symbols = Vec::new();
        for &file in place.files() {
            for id in self.view.symbols_in(file)? {
                symbols.extend(Some(self.view.symbol(id)?).filter(|symbol| symbol.kind != SymbolKind::Section));
            }
            if symbols.len() > MOST_START_SYMBOLS {
                let problem = format!("it holds over {MOST_START_SYMBOLS} symbols. Name a smaller folder or a file.");
                return Err(Error::argument("symbol", problem));
            }
        }
        Ok((
            Start { named: None, symbols, files: place.files().iter().copied().collect() },
            self.place_subject(&place)?,
        ))
    }

    fn definitions(&self) -> Result<Findings<'a>> {
        let symbols = self.lookup.symbols(&self.request.symbol)?;
        let first = symbols.first().map(|symbol| place_of(self.view, symbol)).transpose()?;
        let subject = match symbols.as_slice() {
            [only] => self.subject(only)?,
            _ => Subject { name: self.request.symbol.trim().to_owned(), ..Subject::default() },
        };
        let next = first.map(|place| Step::new::<Read>(&[("target", &place)]));
        Ok(Findings {
            subject,
            certain: symbols.into_iter().map(Found::Definition).collect(),
            next,
            ..Findings::default()
        })
    }

    fn users(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let are_callers = self.request.relation == Relation::Callers;
        let following = if are_callers { Following::Calls } else { Following::Everything };
        let mut walk = self.walker.users(&start.symbols, following, self.depth)?;
        // A call of a class leads to each of its constructors.
        let mut seen = FxHashSet::default();
        walk.links.retain(|link| seen.insert((link.site.file, link.site.offset)));
        findings.next = Some(self.step(if are_callers { "tests" } else { "impact" }));
        self.take_incoming(start, walk, findings)?;
        self.add_candidates(start, following, findings)
    }

    fn callees(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let mut walk = self.walker.callees(&start.symbols, self.depth)?;
        let mut seen = FxHashSet::default();
        walk.links.retain(|link| seen.insert((link.site.file, link.site.offset)));
        let mut external = Vec::new();
        walk.links.retain(|link| {
            let is_external = link.target.is_none() && link.confidence != Confidence::Candidate;
            if is_external && !external.contains(&link.site.name) {
                external.push(link.site.name);
            }
            !is_external
        });
        if !external.is_empty() {
            let names = listed(&external, EXTERNAL_NAMES_LISTED);
            findings.notes.push(format!("Also calls, outside the index or through variables: {names}."));
        }
        self.take(start, walk, findings)
    }

    fn implementations(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        self.take(start, self.walker.implementations(&start.symbols, self.depth)?, findings)?;
        self.add_candidates(start, Following::Inheritance, findings)
    }

    fn supertypes(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        self.take(start, self.walker.supertypes(&start.symbols, self.depth)?, findings)
    }

    fn tests(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let walk = self.walker.tests(&self.with_members(start)?, self.depth)?;
        self.take(start, walk, findings)
    }

    fn impact(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let walk = self.walker.impact(&self.with_members(start)?, self.depth)?;
        findings.next = Some(self.step("tests"));
        self.take_incoming(start, walk, findings)?;
        self.add_candidates(start, Following::Dependence, findings)
    }

    fn path(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let missing = || Error::argument("to", "the relation `path` needs it. Give the symbol to reach.");
        let written = self.request.to.as_deref().ok_or_else(missing)?;
        let (end, subject) = self.start(written, &mut findings.notes)?;
        let (from, to) = (self.with_members(start)?, self.with_members(&end)?);
        let walk = self.walker.path(&from, &to, self.depth)?;
        let chain = Vec::from_iter(walk.links.iter().copied().map(Found::Link));
        if is_resolved_chain(&walk) {
            findings.certain = chain;
            return Ok(());
        }
        findings.notes.push(format!("No chain of resolved calls leads to {}.", subject.name));
        if !chain.is_empty() {
            findings.notes.push("This one holds only if each candidate step does: check them.".to_owned());
            findings.candidates = chain;
            return Ok(());
        }
        findings.next = Some(if !is_resolved_chain(&self.walker.path(&to, &from, self.depth)?) {
            Step::new::<Graph>(&[("relation", "callers"), ("symbol", written)])
        } else {
            findings.notes.push("There is a path the other way.".to_owned());
            Step::new::<Graph>(&[("relation", "path"), ("symbol", written), ("to", &self.request.symbol)])
        });
        self.take(start, walk, findings)
    }

    /// To depend on a type's member is to depend on the type.
    fn with_members(&self, start: &Start<'a>) -> Result<Vec<StoredSymbol<'a>>> {
        let mut symbols = start.symbols.clone();
        if let Some(owner) = start.named.filter(|named| named.kind.is_type() || named.kind == SymbolKind::Module) {
            symbols.extend(self.walker.members(&owner)?);
        }
        Ok(symbols)
    }

    fn take_incoming(&self, start: &Start<'a>, mut walk: Walk<'a>, findings: &mut Findings<'a>) -> Result<()> {
        walk.links.retain(|link| !start.files.contains(&link.site.file));
        self.take(start, walk, findings)
    }

    fn take(&self, start: &Start<'a>, walk: Walk<'a>, findings: &mut Findings<'a>) -> Result<()> {
        if walk.is_cut {
            findings.notes.push("The walk stopped at its bound on size, so its last depth is incomplete.".to_owned());
        } else if walk.goes_deeper && self.depth > 1 {
            findings.notes.push(format!("Stopped at depth {}; a greater depth may find more.", self.depth));
        }
        let (candidates, certain): (Vec<Link>, Vec<Link>) =
            walk.links.into_iter().partition(|link| link.confidence == Confidence::Candidate);
        let home = start.named.map(|named| named.file);
        findings.certain = self.in_order(certain.into_iter().map(Found::Link).collect(), home)?;
        findings.candidates = candidates.into_iter().map(Found::Link).collect();
        Ok(())
    }

    fn add_candidates(&self, start: &Start<'a>, following: Following, findings: &mut Findings<'a>) -> Result<()> {
        let Some(named) = &start.named else {
            findings.notes.push("Unresolved uses are listed only when one symbol is asked about.".to_owned());
            return Ok(());
        };
        let candidates = self.walker.candidates(named, following)?;
        if candidates.is_cut {
            findings.notes.push(format!("`{}` has more unresolved uses than were looked at.", named.name));
        }
        findings.candidates.extend(candidates.links.into_iter().map(Found::Link));
        Ok(())
    }
}

fn is_resolved_chain(walk: &Walk) -> bool {
    !walk.links.is_empty() && walk.links.iter().all(|link| link.confidence != Confidence::Candidate)
}
