//! What an answer may have missed. An empty one always says why it may be wrong.

use snapdex_analysis::walk::Following;
use snapdex_model::ReferenceKind;
use snapdex_snapshot::StoredSymbol;

use super::Relation;
use super::findings::{Findings, Found};
use super::relations::{Question, Start};
use crate::Result;
use crate::text::{counted, listed};

/// How many of the symbols on the way are checked for unresolved uses.
const MOST_CHECKED: usize = 500;
const UNSEEN_USES: &str = "Uses by reflection, in strings or templates, or from outside the index are not seen.";

impl<'a> Question<'a> {
    pub(super) fn add_caveats(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let relation = self.request.relation;
        let asks_for_users =
            matches!(relation, Relation::Callers | Relation::References | Relation::Impact | Relation::Tests);
        let is_empty = findings.certain.is_empty();
        if let Some(symbol) = &start.named {
            let file = self.view.file(symbol.file)?;
            if file.status.is_incomplete() {
                findings.notes.push(format!("{} was not parsed whole ({}).", file.path, file.status));
            }
            if relation == Relation::Callers {
                self.mention_values(symbol, findings)?;
            }
            if asks_for_users && is_empty {
                findings.notes.extend(self.walker.hidden_caller(symbol)?);
            }
            if !findings.candidates.is_empty() && !relation.is_outgoing() {
                let namesakes = self.walker.namesakes(symbol)?;
                let others = counted(namesakes, "other definition");
                let note = || format!("Candidates may mean {others} of `{}` outside tests.", symbol.name);
                findings.notes.extend((namesakes > 0).then(note));
            }
        }
        if asks_for_users && relation != Relation::Tests {
            self.mention_unfollowed(findings)?;
        }
        if asks_for_users && is_empty && findings.candidates.is_empty() {
            findings.notes.push(UNSEEN_USES.to_owned());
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
        for found in findings.certain.iter().take_while(|found| found.depth() < self.depth).take(MOST_CHECKED) {
            if let Found::Link(link) = found
                && let Some(from) = link.site.from.map(|from| self.view.symbol(from)).transpose()?
                && !names.contains(&from.name)
                && !self.view.unresolved_named(from.name, 1)?.is_empty()
            {
                names.push(from.name);
            }
        }
        let note = || format!("Unresolved uses of {} were not followed.", listed(&names, 3));
        findings.notes.extend((!names.is_empty()).then(note));
        Ok(())
    }

    /// What is passed around is called under other names.
    fn mention_values(&self, symbol: &StoredSymbol<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let resolved = self.view.references_to(symbol.id)?;
        let mut count = resolved.iter().filter(|site| site.kind == ReferenceKind::Value).count();
        if findings.certain.is_empty() && findings.candidates.is_empty() {
            count += self.walker.candidates(symbol, Following::Execution)?.links.len();
        }
        if count > 0 && !symbol.kind.is_type() {
            findings.notes.push(format!("Its name is used without a call in {}.", counted(count, "place")));
            findings.next = Some(self.step("references"));
        }
        Ok(())
    }
}
