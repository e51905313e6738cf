//! Edges that an overlay can't work out again, and takes over from the layers below: those that a compiler gave,
//! and those that lead to other repositories.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{Confidence, FileEdges, OutsideUse, Reference, SymbolKey, Target};

/// What was said of an unchanged file still holds, for as long as the target exists.
pub(super) fn into_unchanged(old: &FileEdges, new: &mut FileEdges, gone: &FxHashSet<SymbolKey>) {
    let is_kept = |old: &&Reference| match &old.target {
        Target::Linked(_) => true,
        Target::Symbol(key) if gone.contains(key) => false,
        _ => old.confidence == Confidence::Compiler,
    };
    let places: FxHashSet<_> = old.references.iter().filter(is_kept).map(|site| (site.offset, site.kind)).collect();
    new.references.retain(|site| !places.contains(&(site.offset, site.kind)));
    new.references.extend(old.references.iter().filter(is_kept).cloned());
    new.references.sort_by_key(|site| site.offset);
    new.annotations.clone_from(&old.annotations);
    carry_imports(old, new);
    carry_outside(old, new);
}

/// In an edited file, a name that led to one symbol of another repository is taken to lead there still.
pub(super) fn into_edited(old: &FileEdges, new: &mut FileEdges) {
    let mut targets = FxHashMap::default();
    for site in &old.references {
        targets
            .entry((&site.name, site.is_member))
            .or_insert(Some(&site.target))
            .take_if(|first| **first != site.target);
    }
    for site in new.references.iter_mut().filter(|site| matches!(site.target, Target::External | Target::Unresolved)) {
        if let Some(&Some(target @ Target::Linked(_))) = targets.get(&(&site.name.clone(), site.is_member)) {
            (site.target, site.confidence) = (target.clone(), Confidence::Inferred);
        }
    }
    carry_imports(old, new);
    carry_outside(old, new);
}

fn carry_imports(old: &FileEdges, new: &mut FileEdges) {
    for import in new.imports.iter_mut().filter(|import| import.target_path.is_none()) {
        if let Some(linked) =
            old.imports.iter().find(|old| old.module == import.module && old.target_repository.is_some())
        {
            import.target_path.clone_from(&linked.target_path);
            import.target_repository.clone_from(&linked.target_repository);
        }
    }
}

/// What another repository passed on from a package, it is taken to pass on still. Linking put that after the
/// file's own use, at the same place.
fn carry_outside(old: &FileEdges, new: &mut FileEdges) {
    let pairs = old.outside.windows(2).filter(|pair| pair[0].offset > 0 && pair[0].offset == pair[1].offset);
    let passed_on = FxHashMap::from_iter(pairs.map(|pair| ((&pair[0].module, &pair[0].member), &pair[1])));
    for own in std::mem::take(&mut new.outside) {
        let further = passed_on.get(&(&own.module, &own.member)).filter(|_| own.offset > 0).map(|further| OutsideUse {
            module: further.module.clone(),
            member: further.member.clone(),
            supplier: further.supplier,
            ..own
        });
        new.outside.extend([own].into_iter().chain(further));
    }
}
