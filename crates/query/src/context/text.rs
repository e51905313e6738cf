//! The answer as plain text: each definition's source, and then a line for each of its neighbours.

use snapdex_model::{Confidence, ReferenceKind};

use super::links::Link;
use super::{Briefing, Item, Role, Uses};
use crate::search::Line;
use crate::text::{counted, push_line};
use crate::{Page, notes};

pub(super) fn write(page: &Page<Briefing>) -> String {
    let definitions = page.results.iter().filter(|item| item.role == Role::Definition).count();
    let mut text = match page.total {
        0 => "nothing matches the task\n".to_owned(),
        _ => format!("{}, best first\n", counted(definitions, "definition")),
    };
    notes::write(&page.summary.team_notes, &mut text);
    page.results.iter().for_each(|item| item.write(&page.path(&item.hit.repo, &item.hit.path), &mut text));
    text
}

impl Item {
    pub(super) fn write(&self, path: &str, text: &mut String) {
        let (hit, name) = (&self.hit, self.hit.qualified_name.as_deref().unwrap_or_default());
        let relation = match self.role {
            Role::Definition => return self.write_definition(path, text),
            Role::Caller => "used by",
            Role::Callee => "calls",
            Role::Type => "type",
            Role::Test => "test",
        };
        let doubt = self.confidence.map(doubt).unwrap_or_default();
        let signature = if self.role == Role::Test { "" } else { &hit.text };
        push_line!(text, "{}", format!("  {relation}{doubt} {name}  {path}:{}  {signature}", hit.line).trim_end());
    }

    fn write_definition(&self, path: &str, text: &mut String) {
        let hit = &self.hit;
        let name = hit.qualified_name.as_ref().map_or_else(String::new, |name| format!("  {name}"));
        let uses = self.uses.map(Uses::words).unwrap_or_default();
        push_line!(text, "\n{path}:{}-{}{name}{uses}", hit.line, hit.end_line);
        let indent = |line: &Line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
        let margin = self.source.iter().filter(|line| !line.text.trim().is_empty()).map(indent).min().unwrap_or(0);
        let mut last: Option<u32> = None;
        for line in &self.source {
            if last.replace(line.line).is_some_and(|last| last + 1 < line.line) {
                text.push_str("…\n");
            }
            if !line.text.trim().is_empty() {
                push_line!(text, "{} {}", line.line, line.text.get(margin..).unwrap_or_default());
            }
        }
        if last.is_some_and(|last| last < hit.end_line) {
            text.push_str("…\n");
        }
        if !self.links.is_empty() {
            push_line!(text, "  also shown: {}", Vec::from_iter(self.links.iter().map(Link::words)).join(", "));
        }
    }
}

impl Link {
    fn words(&self) -> String {
        let relation = match self.kind {
            ReferenceKind::Call => "calls",
            ReferenceKind::Overrides => "overrides",
            ReferenceKind::Extends => "extends",
            ReferenceKind::Implements => "implements",
            _ => "uses",
        };
        format!("line {} {relation}{} {}", self.line, doubt(self.confidence), self.target_name)
    }
}

fn doubt(confidence: Confidence) -> String {
    if confidence > Confidence::Resolved { format!(" ({confidence})") } else { String::new() }
}

impl Uses {
    fn words(self) -> String {
        let parts = [
            Some(counted(self.references, "reference")),
            (self.unresolved > 0).then(|| format!("{} unresolved by this name", self.unresolved)),
            (self.mentions > 0).then(|| counted(self.mentions, "mention")),
            self.may_have_more.then(|| "perhaps more".to_owned()),
        ];
        format!("  ({})", Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}
