//! Finds what would miss a symbol, a file or a folder.

use snapdex_analysis::code::{place_of, shown_path};
use snapdex_analysis::lookup::{Place, Subject};
use snapdex_analysis::usage::{Entry, Usages};
use snapdex_model::{ReferenceKind, Wire};

use super::report::{Report, Role, Verdict};
use crate::text::counted;
use crate::{Context, Result};

pub(super) fn check(context: &Context, subject: Subject, report: &mut Report) -> Result<()> {
    let (view, usages) = (&context.view, Usages::new(context));
    let usage = match &subject {
        Subject::Symbol(chosen) => {
            report.subject = format!("delete {}  {}", chosen.symbol.qualified_name(), place_of(view, &chosen.symbol)?);
            report.notes.extend(chosen.note.clone());
            report.note_if_public(&chosen.symbol);
            usages.of_deletion(&chosen.overloads)?
        }
        Subject::Place(place) => {
            report.subject = match place {
                Place::File(file) => format!("delete {}", shown_path(view, *file)?),
                Place::Folder { path, files } => format!("delete {path}/, {}", counted(files.len(), "file")),
            };
            report.notes.push("Uses from outside the index are not seen.".to_owned());
            usages.of_files(place.files())?
        }
    };
    let is_symbol = matches!(subject, Subject::Symbol(_));
    let mut is_replaced = false;
    for entry in &usage.entries {
        match entry {
            Entry::Overrides(Some(base)) if is_symbol && base.is_declaration => {
                report.add(Verdict::Blocked, format!("it implements {}, which has no body", base.qualified_name()));
            }
            Entry::Overrides(Some(base)) if is_symbol => {
                report.add(Verdict::Caution, format!("{} would take its place", base.qualified_name()));
            }
            entry => report.add_entry(entry)?,
        }
        is_replaced |= is_symbol && matches!(entry, Entry::Overrides(_));
    }
    for link in &usage.edges {
        match link.site.kind {
            ReferenceKind::Overrides if is_symbol => report.list(Role::Uncertain, &link.site, "overrides it"),
            _ if let Some(by @ (Wire::Request | Wire::RouteName | Wire::Rpc)) = link.site.via
                && (!is_replaced || by == Wire::Rpc) =>
            {
                report.list(Role::Broken, &link.site, by.as_str())
            }
            _ if is_replaced || link.via.is_some() => report.list(Role::Uncertain, &link.site, "would run other code"),
            kind => report.list(Role::Broken, &link.site, kind.as_str()),
        }
    }
    report.add_doubts(&usage);
    for (role, verdict, effect) in
        [(Role::Broken, Verdict::Blocked, "would break"), (Role::Uncertain, Verdict::Caution, "may mean it")]
    {
        if report.count(role) > 0 {
            report.add(verdict, format!("{} {effect}", counted(report.count(role), "line")));
        }
    }
    if usage.is_unused() {
        report.add(Verdict::Ready, "nothing in the index refers to it");
    }
    Ok(())
}
