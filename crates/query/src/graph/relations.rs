//! Each relation between symbols, as a walk and the candidates that go with it.

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{place_of, shown_path};
use snapdex_analysis::lookup::{self, Place};
use snapdex_analysis::walk::{Following, Link, Walk};
use snapdex_model::{Confidence, SymbolKind};
use snapdex_snapshot::StoredSymbol;

use super::findings::{Findings, Found, Subject};
use super::question::{Question, Start};
use super::{Graph, Relation};
use crate::read::Read;
use crate::text::listed;
use crate::{Error, Result, Step};

/// A folder with more symbols than this is too wide a question.
const MOST_START_SYMBOLS: usize = 20_000;
const EXTERNAL_NAMES_LISTED: usize = 12;

impl<'a> Question<'a> {
    /// The findings for each of the few definitions that the request may mean.
    pub fn find_each(&mut self) -> Result<Vec<Findings<'a>>> {
        if let Some(outside) = self.outside(&self.request.symbol)? {
            return Ok(vec![self.relate_outside(outside)?]);
        }
        let mut meanings = self.find_in_project()?;
        meanings.iter_mut().try_for_each(|findings| self.mention_namesake(findings))?;
        Ok(meanings)
    }

    fn find_in_project(&mut self) -> Result<Vec<Findings<'a>>> {
        let error = match self.find() {
            Err(error @ Error::Analysis(snapdex_analysis::Error::Ambiguous { .. })) => error,
            findings => return Ok(vec![findings?]),
        };
        let meanings = self.lookup.few_meanings(&self.request.symbol);
        if meanings.is_empty() || self.request.relation == Relation::Path {
            return Err(error);
        }
        let find = |chosen| {
            self.meant = Some(chosen);
            self.find()
        };
        meanings.into_iter().map(find).collect()
    }

    fn find(&self) -> Result<Findings<'a>> {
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
        let place = self.meant.as_ref().and_then(|chosen| place_of(self.view, &chosen.symbol).ok());
        Step::new::<Graph>(&[("relation", relation), ("symbol", place.as_ref().unwrap_or(&self.request.symbol))])
    }

    pub fn place_subject(&self, place: &Place) -> Result<Subject> {
        let name = match place {
            Place::File(file) => shown_path(self.view, *file)?,
            Place::Folder { path, .. } => format!("{}/", if path.is_empty() { "." } else { path }),
        };
        Ok(Subject { name, ..Subject::default() })
    }

    fn start(&self, written: &str, notes: &mut Vec<String>) -> Result<(Start<'a>, Subject)> {
        let meant = self.meant.clone().map(lookup::Subject::Symbol);
        let place = match meant.map_or_else(|| self.lookup.symbol_or_place(written), Ok)? {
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
        let mut usage = self.usage(start, following)?;
        let mut walk = match start.named.filter(|_| self.depth == 1) {
            Some(_) => Walk { links: std::mem::take(&mut usage.edges), ..Walk::default() },
            None => self.walker.users(&start.symbols, following, self.depth)?,
        };
        // An import of a file as a whole names none of its symbols.
        let lines = FxHashSet::from_iter(walk.links.iter().map(|link| (link.site.file, link.site.line)));
        let imports = usage.edges.iter().filter(|link| link.target.is_none() && !are_callers);
        walk.links.extend(imports.filter(|link| !lines.contains(&(link.site.file, link.site.line))));
        // A call of a class leads to each of its constructors.
        let mut seen = FxHashSet::default();
        walk.links.retain(|link| seen.insert(link.identity()));
        findings.next = Some(self.step(if are_callers { "tests" } else { "impact" }));
        self.take_incoming(start, walk, findings)?;
        self.add_doubts(usage, following, findings)
    }

    fn callees(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let mut walk = self.walker.callees(&start.symbols, self.depth)?;
        let mut seen = FxHashSet::default();
        walk.links.retain(|link| seen.insert((link.identity(), link.target)));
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
        let mut walk = self.walker.implementations(&start.symbols, self.depth)?;
        for slot in start.symbols.iter().filter(|symbol| symbol.kind.is_value()) {
            walk.links.extend(self.walker.stored_in(slot)?);
        }
        self.take(start, walk, findings)?;
        let Some(named) = &start.named else { return Ok(()) };
        let candidates = self.walker.candidates(named, Following::Inheritance)?;
        if candidates.is_cut {
            findings.notes.push(format!("`{}` has more unresolved uses than were looked at.", named.name));
        }
        findings.candidates.extend(candidates.links.into_iter().map(Found::Link));
        Ok(())
    }

    fn supertypes(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        self.take(start, self.walker.supertypes(&start.symbols, self.depth)?, findings)
    }

    fn impact(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let mut files = Vec::from_iter(start.files.iter().copied());
        files.sort();
        let walk = self.walker.impact(&self.with_members(start)?, &files, self.depth)?;
        findings.next = Some(self.step("tests"));
        self.take_incoming(start, walk, findings)?;
        self.add_doubts(self.usage(start, Following::Dependence)?, Following::Dependence, findings)
    }

    fn path(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let missing = || Error::argument("to", "the relation `path` needs it. Give the symbol to reach.");
        let written = self.request.to.as_deref().ok_or_else(missing)?;
        if let Some(end) = self.outside(written)? {
            return self.path_outside(&self.with_members(start)?, end, findings);
        }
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
    pub(super) fn with_members(&self, start: &Start<'a>) -> Result<Vec<StoredSymbol<'a>>> {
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
}

fn is_resolved_chain(walk: &Walk) -> bool {
    !walk.links.is_empty() && walk.links.iter().all(|link| link.confidence != Confidence::Candidate)
}
