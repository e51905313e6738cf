//! The relations of a dependency or a variable. A walk goes on from the symbols that use it.

use rustc_hash::FxHashSet;
use snapdex_analysis::walk::{Following, Link, Walk};
use snapdex_model::{Confidence, ReferenceKind};
use snapdex_snapshot::{StoredReference, StoredSymbol};

use super::Outside;
use crate::graph::Relation;
use crate::graph::findings::{Findings, Found};
use crate::graph::question::Question;
use crate::text::counted;
use crate::{Error, Result};

impl<'a> Question<'a> {
    pub(in crate::graph) fn relate_outside(&self, outside: Outside<'a>) -> Result<Findings<'a>> {
        let (Outside { mut findings, mut uses, definitions, is_variable }, relation) = (outside, self.request.relation);
        let following = match relation {
            Relation::Callees | Relation::Supertypes | Relation::Imports | Relation::Path => {
                let problem = "the project does not define it, so only what uses it is known. Ask for `references`, or give it as `to`.";
                return Err(Error::argument("symbol", problem));
            }
            _ if is_variable => Following::Everything,
            Relation::Callers => Following::Calls,
            Relation::Implementations => Following::Inheritance,
            Relation::Impact | Relation::Tests => Following::Dependence,
            Relation::References | Relation::Importers | Relation::Definition => Following::Everything,
        };
        uses.retain(|(site, why)| why.is_some() || following.includes(site.kind));
        let holders = self.holders(&uses)?;
        let mut seen = FxHashSet::default();
        let walk = match relation {
            Relation::Definition => {
                uses = definitions;
                Walk::default()
            }
            Relation::Importers if !is_variable => {
                uses.retain(|(site, why)| {
                    why.is_some() || (site.kind == ReferenceKind::Import && seen.insert((site.file, None)))
                });
                findings.next = Some(self.step("references"));
                Walk::default()
            }
            Relation::Tests => {
                self.tests_of_uses(uses.iter().map(|(site, _)| *site), &mut findings)?;
                return Ok(findings);
            }
            Relation::Impact => {
                uses.retain(|(site, _)| seen.insert((site.file, site.from)));
                self.walker.impact(&holders, &[], self.depth - 1)?
            }
            Relation::Implementations => self.walker.implementations(&holders, self.depth - 1)?,
            _ => {
                uses.extend(definitions.into_iter().filter(|_| is_variable));
                self.walker.users(&holders, following, self.depth - 1)?
            }
        };
        if walk.goes_deeper && self.depth > 1 {
            findings.notes.push(format!("Stopped at depth {}; a greater depth may find more.", self.depth));
        }
        let further = walk.links.into_iter().filter(|link| !seen.contains(&(link.site.file, link.site.from)));
        let further = further.map(|link| (link.confidence, Found::Link(Link { depth: link.depth + 1, ..link })));
        let direct = uses.into_iter().map(|(site, why)| (site.confidence, Found::Outside { site, why, depth: 1 }));
        let (candidates, certain): (Vec<_>, Vec<_>) =
            direct.chain(further).partition(|it| it.0 == Confidence::Candidate);
        findings.certain = self.in_order(certain.into_iter().map(|it| it.1).collect(), None)?;
        findings.certain.sort_by_key(|found| (found.depth(), matches!(found, Found::Outside { why: Some("set"), .. })));
        findings.candidates = self.in_order(candidates.into_iter().map(|it| it.1).collect(), None)?;
        Ok(findings)
    }

    /// A shortest chain from some symbols to a use of it.
    pub(in crate::graph) fn path_outside(
        &self,
        from: &[StoredSymbol<'a>],
        mut end: Outside<'a>,
        findings: &mut Findings<'a>,
    ) -> Result<()> {
        end.uses
            .retain(|(site, _)| Following::Execution.includes(site.kind) && site.confidence != Confidence::Candidate);
        let use_in = |holder| end.uses.iter().find(|(site, _)| site.from == Some(holder));
        let direct = from.iter().find_map(|symbol| use_in(symbol.id));
        let links = if direct.is_some() {
            Vec::new()
        } else {
            self.walker.path(from, &self.holders(&end.uses)?, self.depth - 1)?.links
        };
        let Some(&(site, why)) = direct.or_else(|| use_in(links.last()?.target?)) else {
            let name = &end.findings.subject.name;
            findings.notes.push(format!(
                "No chain of resolved calls leads to {name}, which is used in {}.",
                counted(end.uses.len(), "place")
            ));
            return Ok(());
        };
        let is_resolved = links.iter().all(|link| link.confidence != Confidence::Candidate);
        let last = Found::Outside { site, why, depth: links.len() as u32 + 1 };
        *if is_resolved { &mut findings.certain } else { &mut findings.candidates } =
            links.into_iter().map(Found::Link).chain([last]).collect();
        Ok(())
    }

    /// The symbols around the certain uses.
    fn holders(&self, uses: &[(StoredReference<'a>, Option<&'static str>)]) -> Result<Vec<StoredSymbol<'a>>> {
        let (certain, mut seen) =
            (uses.iter().filter(|(site, _)| site.confidence != Confidence::Candidate), FxHashSet::default());
        let ids = certain.filter_map(|(site, _)| site.from).filter(|&id| seen.insert(id));
        Ok(ids.map(|id| self.view.symbol(id)).collect::<Result<_, _>>()?)
    }
}
