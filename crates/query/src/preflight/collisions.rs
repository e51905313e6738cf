//! What already has the new name.

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{family, split_path};
use snapdex_analysis::walk::{HIERARCHY_DEPTH, Walker};
use snapdex_model::{ReferenceKind, SymbolKind};
use snapdex_snapshot::{FileId, StoredSymbol};

use super::mentions::spots;
use super::names::is_member;
use super::report::{Report, Role, Spot};
use crate::{Context, Result};

/// Lists what would share a scope with the renamed definitions, and what may hide them at the `bare` uses, which
/// have no receiver or qualifier.
pub(super) fn find(
    context: &Context,
    kin: &[StoredSymbol],
    bare: &[Spot],
    name: &str,
    report: &mut Report,
) -> Result<()> {
    let view = &context.view;
    let holders = view.symbols_named(name)?.into_iter().map(|id| view.symbol(id)).collect::<Result<Vec<_>, _>>()?;
    let files: FxHashSet<FileId> = bare.iter().map(|spot| spot.file).collect();
    for symbol in kin.iter().filter(|_| !holders.is_empty()) {
        let relatives = relatives(context, symbol)?;
        let home = view.file(symbol.file)?;
        let language = family(home.language);
        for other in holders.iter().filter(|other| other.kind != SymbolKind::Section) {
            let there = view.file(other.file)?;
            let is_in_package = there.repository == home.repository
                && family(there.language) == language
                && matches!(language, "go" | "java")
                && split_path(there.path).0 == split_path(home.path).0;
            let is_beside = other.container == symbol.container && (there.id == home.id || is_in_package);
            let is_at_a_use = symbol.container.is_empty() && other.container.is_empty() && files.contains(&there.id);
            // In these languages a field and a method may share a name.
            let is_apart = matches!(language, "rust" | "java") && is_member(symbol) && symbol.kind != other.kind;
            if (is_beside || is_at_a_use || relatives.contains(&(other.file, other.container.to_owned()))) && !is_apart
            {
                report.list(Role::Collision, other, other.kind.as_str());
            }
        }
    }
    for in_file in bare.chunk_by(|left, right| left.file == right.file) {
        context.stop.check()?;
        find_in_file(context, in_file, name, report)?;
    }
    Ok(())
}

/// The files and names of the types above and below a member's own.
fn relatives(context: &Context, member: &StoredSymbol) -> Result<FxHashSet<(FileId, String)>> {
    let walker = Walker::new(context);
    let owner = Vec::from_iter(walker.owner(member)?);
    let above = walker.supertypes(&owner, HIERARCHY_DEPTH)?.links.into_iter().filter_map(|link| link.target);
    let below = walker.implementations(&owner, HIERARCHY_DEPTH)?.links.into_iter().filter_map(|link| link.site.from);
    above.chain(below).map(|id| Ok(context.view.symbol(id).map(|it| (it.file, it.qualified_name()))?)).collect()
}

fn find_in_file(context: &Context, bare: &[Spot], name: &str, report: &mut Report) -> Result<()> {
    let (view, file) = (&context.view, bare[0].file);
    let text = view.text(file)?;
    for spot in spots(file, &text, name) {
        let sites = view.references_between(file, spot.offset..spot.offset + 1)?;
        let around = view.symbol_at_offset(file, spot.offset)?.map(|id| view.symbol(id)).transpose()?;
        let is_near_a_use =
            around.is_some_and(|it| it.kind.is_callable() && bare.iter().any(|at| it.span.contains(at.offset)));
        let is_alias_source = text[spot.offset as usize + name.len()..].starts_with(" as ");
        if sites.iter().any(|site| site.kind == ReferenceKind::Import) && !is_alias_source {
            report.list(Role::Collision, spot, "import");
        } else if sites.iter().any(|site| !site.is_member && site.target.is_none()) {
            report.list(Role::Uncertain, spot, "may be hidden by the new name");
        } else if is_near_a_use && sites.is_empty() {
            report.list(Role::Uncertain, spot, "may hide the new name");
        }
    }
    Ok(())
}
