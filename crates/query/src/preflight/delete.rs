//! Finds what would miss a symbol, a file or a folder.

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{is_prose, place_of, shown_path};
use snapdex_analysis::lookup::{Chosen, Place, Subject};
use snapdex_analysis::walk::{Following, Walker};
use snapdex_model::{ParseStatus, ReferenceKind, SymbolKind};
use snapdex_snapshot::{FileId, StoredSymbol};

use super::mentions;
use super::report::{Report, Role, Spot, Verdict};
use crate::text::counted;
use crate::{Context, Result, Scope};

pub(super) fn check(context: &Context, scope: &Scope, subject: Subject, report: &mut Report) -> Result<()> {
    match subject {
        Subject::Symbol(chosen) => check_symbol(context, scope, chosen, report)?,
        Subject::Place(place) => check_files(context, &place, report)?,
    }
    for (role, verdict, effect) in
        [(Role::Broken, Verdict::Blocked, "would break"), (Role::Uncertain, Verdict::Caution, "may mean it")]
    {
        if report.count(role) > 0 {
            report.add(verdict, format!("{} {effect}", counted(report.count(role), "line")));
        }
    }
    if report.verdict() == Verdict::Ready {
        report.add(Verdict::Ready, "nothing in the index refers to it");
    }
    Ok(())
}

fn check_symbol(context: &Context, scope: &Scope, chosen: Chosen, report: &mut Report) -> Result<()> {
    let (view, walker, symbol) = (&context.view, Walker::new(context), chosen.symbol);
    report.subject = format!("delete {}  {}", symbol.qualified_name(), place_of(view, &symbol)?);
    report.notes.extend(chosen.note);
    let mut doomed = [chosen.overloads, walker.twins(&symbol)?].concat();
    let members = if symbol.kind.is_callable() { Vec::new() } else { walker.members(&symbol)? };
    doomed.extend(members);
    let is_doomed = |spot: Spot| {
        doomed.iter().any(|it| it.file == spot.file && (it.span.contains(spot.offset) || it.doc.contains(spot.offset)))
    };
    let inherits = overrides(context, &symbol, report)?;
    for each in &doomed {
        for link in walker.uses(each, Following::Everything)?.iter().filter(|link| !is_doomed((&link.site).into())) {
            match link.site.kind {
                ReferenceKind::Overrides => report.list(Role::Uncertain, &link.site, "overrides it"),
                _ if inherits || link.via.is_some() => report.list(Role::Uncertain, &link.site, "would run other code"),
                kind => report.list(Role::Broken, &link.site, kind.as_str()),
            }
        }
    }
    let (mentions, is_whole) = mentions::of(context, scope, &symbol)?;
    let keys: FxHashSet<_> = doomed.iter().map(|each| each.key).collect();
    for mention in mentions.iter().filter(|mention| !is_doomed(mention.spot)) {
        let is_listed = mention.references.iter().any(|site| site.target.is_some_and(|(_, key)| keys.contains(&key)));
        if let Some((role, why)) = mention.doubt().filter(|_| !is_listed) {
            report.list(role, mention.spot, why);
        }
    }
    if !is_whole {
        report.add(Verdict::Caution, "the name is in too many files to check them all");
    }
    report.add_unseen_users(&symbol, walker.hidden_caller(&symbol)?);
    Ok(())
}

/// Whether a member overrides another, which then takes its place.
fn overrides(context: &Context, symbol: &StoredSymbol, report: &mut Report) -> Result<bool> {
    if symbol.kind.is_type() {
        return Ok(false);
    }
    let links = Walker::new(context).supertypes(&[*symbol], 1)?.links;
    for link in &links {
        match link.target.map(|base| context.view.symbol(base)).transpose()? {
            Some(base) if base.is_declaration => {
                report.add(Verdict::Blocked, format!("it implements {}, which has no body", base.qualified_name()));
            }
            Some(base) => report.add(Verdict::Caution, format!("{} would take its place", base.qualified_name())),
            None => report.add(Verdict::Caution, "it overrides or implements something outside the index"),
        }
    }
    Ok(!links.is_empty())
}

fn check_files(context: &Context, place: &Place, report: &mut Report) -> Result<()> {
    let (view, walker) = (&context.view, Walker::new(context));
    report.subject = match place {
        Place::File(file) => format!("delete {}", shown_path(view, *file)?),
        Place::Folder { path, files } => format!("delete {path}/, {}", counted(files.len(), "file")),
    };
    let doomed: FxHashSet<FileId> = place.files().iter().copied().collect();
    for &id in place.files() {
        let file = view.file(id)?;
        if file.status != ParseStatus::Parsed && !is_prose(file.path) {
            report.add(Verdict::Caution, "it holds text that the index does not follow; search for its name");
        }
        for import in view.importers_of(file.repository, file.path)?.iter().filter(|it| !doomed.contains(&it.file)) {
            let offset = view.line(import.file, import.line)?.0;
            report.list(Role::Broken, Spot { file: import.file, offset, line: import.line }, "import");
        }
        for symbol in view.symbols_in(id)? {
            context.stop.check()?;
            for site in view.references_to(symbol)?.iter().filter(|site| !doomed.contains(&site.file)) {
                report.list(Role::Broken, site, site.kind.as_str());
            }
            let symbol = view.symbol(symbol)?;
            if symbol.kind != SymbolKind::Section && walker.namesakes(&symbol)? == 0 {
                let links = walker.candidates(&symbol, Following::Everything)?.links;
                for link in links.iter().filter(|link| !doomed.contains(&link.site.file)) {
                    report.list(Role::Uncertain, &link.site, "candidate");
                }
            }
        }
    }
    report.notes.push("Uses by path, in strings or from outside the index are not seen.".to_owned());
    Ok(())
}
