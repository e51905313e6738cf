//! What an answer may have missed. An empty one always says why it may be wrong.

use snapdex_analysis::usage::{Effort, Mention, Usage, Weight};
use snapdex_analysis::walk::Following;
use snapdex_model::ReferenceKind;
use snapdex_snapshot::StoredSymbol;

use super::Relation;
use super::findings::{Findings, Found};
use super::question::{Question, Start};
use crate::text::{counted, listed};
use crate::{Result, wording};

/// How many of the symbols on the way are checked for unresolved uses.
const MOST_CHECKED: usize = 500;
const UNSEEN_USES: &str = "Uses by reflection, or from outside the index, are not seen.";

impl<'a> Question<'a> {
    /// The usage of a subject. Only an answer with no edge needs the reasons why it may be reached all the same.
    pub(super) fn usage(&self, start: &Start<'a>, following: Following) -> Result<Usage<'a>> {
        Ok(match (&start.named, Vec::from_iter(start.files.iter().copied())) {
            (Some(_), _) => match self.usages.of_symbol(&start.symbols, following, Effort::Glance)? {
                usage if usage.edges.is_empty() => {
                    self.usages.of_symbol(&start.symbols, following, Effort::Thorough)?
                }
                usage => usage,
            },
            (None, files) if files.len() == 1 => self.usages.of_files(&files)?,
            (None, _) => Usage::default(),
        })
    }

    /// Lists or counts all of a usage but its edges.
    pub(super) fn add_doubts(&self, usage: Usage<'a>, following: Following, findings: &mut Findings<'a>) -> Result<()> {
        let is_listed = |mention: &Mention| mention.weight == Weight::Likely || following == Following::Everything;
        let (listed, faint): (Vec<Mention>, Vec<_>) = usage.doubts().copied().partition(is_listed);
        let candidates = usage.candidates.iter().filter(|link| following.includes(link.site.kind));
        findings.candidates.extend(candidates.copied().map(Found::Link).chain(listed.into_iter().map(Found::Mention)));
        if !faint.is_empty() {
            let places = counted(faint.len(), "more place");
            findings
                .notes
                .push(format!("Its name stands in {places}, most likely for something else; see `references`."));
        }
        for entry in usage.entries.iter().filter(|_| findings.certain.is_empty()) {
            findings.notes.push(wording::sentence(&wording::entry(self.view, entry)?));
        }
        findings.notes.extend(wording::blind_spots(&usage.blind_spots).iter().map(|clause| wording::sentence(clause)));
        findings.is_in_doubt |= !(faint.is_empty() && usage.entries.is_empty() && usage.blind_spots.is_empty());
        Ok(())
    }

    pub(super) fn add_caveats(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let relation = self.request.relation;
        let asks_for_users =
            matches!(relation, Relation::Callers | Relation::References | Relation::Impact | Relation::Tests);
        if let Some(symbol) = &start.named {
            let file = self.view.file(symbol.file)?;
            if file.status.is_incomplete() {
                findings.notes.push(format!("{} was not parsed whole ({}).", file.path, file.status));
            }
            if self.view.routes_of(symbol.id)?.iter().any(|route| !route.is_whole) {
                findings
                    .notes
                    .push("A part of its pattern, or a prefix before it, could not be worked out.".to_owned());
            }
            if relation == Relation::Callers {
                self.mention_values(symbol, findings)?;
            }
            if !findings.candidates.is_empty()
                && !relation.is_outgoing()
                && relation != Relation::Tests
                && self.meant.is_none()
            {
                let namesakes = self.walker.namesakes(symbol)?;
                let others = counted(namesakes, "other definition");
                let note = || format!("Candidates may mean {others} of `{}` outside tests.", symbol.name);
                findings.notes.extend((namesakes > 0).then(note));
            }
        } else if start.files.len() > 1 && asks_for_users && relation != Relation::Tests {
            findings.notes.push("Candidates are listed only when one symbol or one file is asked about.".to_owned());
            findings.is_in_doubt = true;
        }
        if asks_for_users && relation != Relation::Tests {
            self.mention_unfollowed(findings)?;
        }
        if asks_for_users && findings.certain.is_empty() && findings.candidates.is_empty() {
            let is_measured = relation == Relation::Tests && !self.codebase.coverages.is_empty();
            findings.notes.extend((!is_measured).then(|| UNSEEN_USES.to_owned()));
            findings.next = match relation {
                Relation::Callers => Some(self.step("references")),
                Relation::Tests => Some(self.step("impact")),
                _ => None,
            };
        }
        Ok(())
    }

    /// Only the subject's candidates are listed, but the symbols on the way may have some too.
    fn mention_unfollowed(&self, findings: &mut Findings<'a>) -> Result<()> {
        let mut names = Vec::new();
        let passed = Vec::from_iter(findings.certain.iter().take_while(|found| found.depth() < self.depth));
        for found in passed.iter().take(MOST_CHECKED) {
            if let Found::Link(link) = found
                && let Some(from) = link.site.from.map(|from| self.view.symbol(from)).transpose()?
                && !names.contains(&from.name)
                && !self.view.unresolved_named(from.name, 1)?.is_empty()
            {
                names.push(from.name);
            }
        }
        if passed.len() > MOST_CHECKED {
            findings.notes.push("Unresolved uses of the symbols on the way were not followed.".to_owned());
        } else if !names.is_empty() {
            findings.notes.push(format!("Unresolved uses of {} were not followed.", listed(&names, 3)));
        }
        Ok(())
    }

    /// What is passed around is called under other names.
    fn mention_values(&self, symbol: &StoredSymbol<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let resolved = self.view.references_to(symbol.id)?;
        let mut count = resolved.iter().filter(|site| site.kind == ReferenceKind::Value).count();
        if findings.certain.is_empty() {
            let unresolved = self.walker.candidates(symbol, Following::Execution)?.links;
            count += unresolved.iter().filter(|link| link.site.kind == ReferenceKind::Value).count();
        }
        if count > 0 && !symbol.kind.is_type() {
            findings.notes.push(format!("Its name is used without a call in {}.", counted(count, "place")));
            (findings.next, findings.is_in_doubt) = (Some(self.step("references")), true);
        }
        Ok(())
    }
}
