//! The symbols that the most code runs through, and how deep each lies in the graph's core.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::is_product;
use snapdex_model::{ReferenceKind, SymbolKind};
use snapdex_snapshot::{FileId, StoredSymbol, SymbolId};

use super::Check;
use super::finding::{Finding, Outcome};
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

/// What has fewer users is not central, however much it uses.
pub(super) const FEWEST_USERS: usize = 2;

/// A symbol, or the top level of a file.
type User = (FileId, Option<SymbolId>);

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let symbols = survey.symbols()?.iter().filter(|symbol| symbol.kind.is_callable() || symbol.kind.is_type());
    let (constructors, nodes): (Vec<&StoredSymbol>, Vec<&StoredSymbol>) =
        symbols.partition(|symbol| symbol.kind == SymbolKind::Constructor);
    let mut positions: FxHashMap<SymbolId, usize> = nodes.iter().map(|symbol| symbol.id).zip(0..).collect();
    // A constructor is part of its type.
    for constructor in constructors {
        let owner = constructor.parent.and_then(|parent| positions.get(&parent).copied());
        positions.extend(owner.map(|owner| (constructor.id, owner)));
    }
    let links = survey.gather(&nodes, |symbol| Ok([(users(survey, symbol)?, count_used(survey, symbol)?)]))?;
    let mut neighbours = vec![Vec::new(); nodes.len()];
    for (node, (users, _)) in links.iter().enumerate() {
        for &user in users.iter().filter_map(|(_, user)| positions.get(user.as_ref()?)) {
            neighbours[node].push(user);
            neighbours[user].push(node);
        }
    }
    let cores = core_numbers(neighbours);
    let mut central = Vec::from_iter((0..nodes.len()).filter(|&node| links[node].0.len() >= FEWEST_USERS));
    central.sort_by_key(|&node| Reverse((links[node].0.len() + links[node].1, cores[node])));
    let findings = survey.gather(&central, |&node| {
        let ((users, fan_out), core) = (&links[node], cores[node]);
        let files = FxHashSet::from_iter(users.iter().map(|user| user.0)).len();
        let text =
            format!("{} in {}, uses {fan_out}, core {core}", counted(users.len(), "user"), counted(files, "file"));
        let finding =
            Finding::of_symbol(Check::Hubs, survey.view, nodes[node], text)?.with_count("fan_in", users.len());
        Ok([finding.with_count("fan_out", *fan_out).with_count("files", files).with_count("core", core)])
    })?;
    let deepest = cores.iter().copied().max().unwrap_or_default();
    let members = counted(cores.iter().filter(|&&core| core == deepest).count(), "symbol");
    let headline = format!("hubs by users and uses; the innermost core is the {deepest}-core, of {members}");
    let note = "Tests and unresolved uses do not count. Each symbol of the k-core is linked to k others in it.";
    Ok(Outcome::new(headline, findings, vec![note.to_owned()]))
}

/// The distinct places in the product that name a symbol, other than imports and overrides.
pub(super) fn users(survey: &Survey, symbol: &StoredSymbol) -> Result<Vec<User>> {
    let mut sites = survey.references_from_outside(symbol)?;
    sites.retain(|site| !matches!(site.kind, ReferenceKind::Import | ReferenceKind::Overrides));
    sites.sort_unstable_by_key(|site| (site.file, site.from));
    sites.dedup_by_key(|site| (site.file, site.from));
    let mut users = Vec::new();
    for site in sites {
        if is_product(survey.view.traits(site.file)?) && !survey.walker.is_in_test(&site)? {
            users.push((site.file, site.from));
        }
    }
    Ok(users)
}

fn count_used(survey: &Survey, symbol: &StoredSymbol) -> Result<usize> {
    let sites = survey.view.references_between(symbol.file, symbol.span.start..symbol.span.end)?;
    let own = sites.iter().filter(|site| site.from == Some(symbol.id) && site.kind != ReferenceKind::Value);
    Ok(FxHashSet::from_iter(own.filter_map(|site| site.target).filter(|target| target.1 != symbol.key)).len())
}

/// Peels off the node with the fewest neighbours left, again and again.
fn core_numbers(mut neighbours: Vec<Vec<usize>>) -> Vec<usize> {
    for list in &mut neighbours {
        list.sort_unstable();
        list.dedup();
    }
    let mut degrees = Vec::from_iter(neighbours.iter().map(Vec::len));
    let mut queue = BinaryHeap::from_iter(degrees.iter().copied().zip(0_usize..).map(Reverse));
    while let Some(Reverse((degree, node))) = queue.pop() {
        if degree != degrees[node] {
            continue;
        }
        for &other in &neighbours[node] {
            if degrees[other] > degree {
                degrees[other] -= 1;
                queue.push(Reverse((degrees[other], other)));
            }
        }
    }
    degrees
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn core_numbers_agree_with_their_definition() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..100 {
            let mut linked = [[false; 12]; 12];
            for (left, right) in
                Vec::from_iter((0..random.usize(..50)).map(|_| (random.usize(..12), random.usize(..12))))
            {
                (linked[left][right], linked[right][left]) = (left != right, left != right);
            }
            let cores = core_numbers(linked.iter().map(|row| (0..12).filter(|&other| row[other]).collect()).collect());
            for k in 0..12 {
                let mut kept = Vec::from_iter(0..12);
                for _ in 0..12 {
                    let before: Vec<usize> = kept.clone();
                    kept.retain(|&node| before.iter().filter(|&&other| linked[node][other]).count() >= k);
                }
                assert_eq!(kept, Vec::from_iter((0..12).filter(|&node| cores[node] >= k)));
            }
        }
    }
}
