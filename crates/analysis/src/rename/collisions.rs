//! What already has the new name.

use rustc_hash::FxHashSet;
use snapdex_model::{ReferenceKind, SymbolKind, Visibility};
use snapdex_snapshot::{FileId, StoredSymbol, View};
use snapdex_syntax::is_aliased;
use snapdex_syntax::profile::{Part, Profile, Sharing};

use super::plan::Remark;
use crate::code::{is_member, profile_of, split_path};
use crate::walk::{HIERARCHY_DEPTH, Walker};
use crate::{Codebase, Result, Spot, spots};

/// What would share a scope with the renamed definitions, and what may hide them at the `bare` uses, which have no
/// receiver or qualifier.
pub(super) fn find(
    codebase: &Codebase,
    kin: &[StoredSymbol],
    bare: &[Spot],
    name: &str,
) -> Result<Vec<(Spot, Remark)>> {
    let (view, mut found) = (&codebase.view, Vec::new());
    let word = profile_of(view, kin[0].file)?.names.without_escape(name);
    let mut holders = Vec::new();
    for spelling in [name].into_iter().chain((word != name).then_some(word)) {
        for id in view.symbols_named(spelling)? {
            holders.extend(Some(view.symbol(id)?).filter(|other| other.kind != SymbolKind::Section));
        }
    }
    let files: FxHashSet<FileId> = bare.iter().map(|spot| spot.file).collect();
    for symbol in kin.iter().filter(|_| !holders.is_empty()) {
        let (relatives, home) = (relatives(codebase, symbol)?, view.file(symbol.file)?);
        let Profile { group, scoping, .. } = Profile::of(home.language);
        for other in &holders {
            if scoping.fields_stand_apart && is_member(symbol) && symbol.kind != other.kind {
                continue;
            }
            let there = view.file(other.file)?;
            let is_alike = (there.repository, Profile::of(there.language).group) == (home.repository, *group)
                && other.container == symbol.container;
            let distance = match () {
                _ if there.id == home.id => Sharing::File,
                _ if split_path(there.path).0 == split_path(home.path).0 => Sharing::Folder,
                _ => Sharing::Repository,
            };
            // Where all files share their names, two of them may still belong to different programs.
            let is_sure = distance == Sharing::File || scoping.sharing == Sharing::Folder;
            let is_shared = is_alike && distance <= scoping.sharing;
            let is_at_a_use = symbol.container.is_empty() && other.container.is_empty() && files.contains(&there.id);
            if (is_shared && is_sure) || is_at_a_use || relatives.contains(&(other.file, other.container.to_owned())) {
                found.push((other.into(), Remark::Taken(other.kind)));
            } else if is_shared && (other.visibility != Visibility::Private || is_member(other)) {
                found.push((other.into(), Remark::MayBeTaken));
            }
        }
    }
    for in_file in bare.chunk_by(|left, right| left.file == right.file) {
        codebase.stop.check()?;
        find_in_file(view, in_file, word, &mut found)?;
    }
    Ok(found)
}

/// The files and names of the types above and below a member's own.
fn relatives(codebase: &Codebase, member: &StoredSymbol) -> Result<FxHashSet<(FileId, String)>> {
    let walker = Walker::new(codebase);
    let owner = Vec::from_iter(walker.owner(member)?);
    let above = walker.supertypes(&owner, HIERARCHY_DEPTH)?.links.into_iter().filter_map(|link| link.target);
    let below = walker.implementations(&owner, HIERARCHY_DEPTH)?.links.into_iter().filter_map(|link| link.site.from);
    above.chain(below).map(|id| Ok(codebase.view.symbol(id).map(|it| (it.file, it.qualified_name()))?)).collect()
}

fn find_in_file(view: &View, bare: &[Spot], name: &str, found: &mut Vec<(Spot, Remark)>) -> Result<()> {
    let (file, text) = (bare[0].file, view.text(bare[0].file)?);
    let mut regions = profile_of(view, file)?.lexis.regions(&text);
    for spot in spots(file, &text, name) {
        let part = regions.part_at(spot.offset);
        let sites = view.references_between(file, spot.offset..spot.offset + 1)?;
        let around = view.symbol_at_offset(file, spot.offset)?.map(|id| view.symbol(id)).transpose()?;
        // The alias of an import, for one, stands outside any function and has no edge.
        let is_near_a_use = match around {
            Some(it) => {
                part != Part::Comment && it.kind.is_callable() && bare.iter().any(|at| it.span.contains(at.offset))
            }
            None => part == Part::Code,
        };
        if sites.iter().any(|site| site.kind == ReferenceKind::Import)
            && !is_aliased(&text[spot.offset as usize + name.len()..])
        {
            found.push((spot, Remark::Imported));
        } else if sites.iter().any(|site| !site.is_member && site.target.is_none()) {
            found.push((spot, Remark::MayBeHidden));
        } else if is_near_a_use && sites.is_empty() {
            found.push((spot, Remark::MayHide));
        }
    }
    Ok(())
}
