//! The symbols that the most code runs through, and how deep each lies in the graph's core.

use std::cmp::Reverse;

use snapdex_analysis::census::{Adjacency, Tally};
use snapdex_model::SymbolKind;

use super::Check;
use super::finding::{Finding, Outcome};
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

/// What has fewer users is not central, however much it uses.
pub(super) const FEWEST_USERS: u32 = 2;

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    // A constructor is part of its type.
    let nodes =
        survey.symbols(|it| (it.kind.is_callable() || it.kind.is_type()) && it.kind != SymbolKind::Constructor)?;
    let mut users = survey.census.users(&nodes)?;
    let cores = core_numbers(nodes.len(), std::mem::take(&mut users.links));
    let mut central = Vec::from_iter((0..nodes.len()).filter_map(|node| {
        let tally = users.tally(node);
        (tally.users >= FEWEST_USERS).then(|| (Reverse((tally.users + tally.uses, cores[node])), node))
    }));
    let unworded = central.len().saturating_sub(survey.most_shown);
    if unworded > 0 {
        central.select_nth_unstable(survey.most_shown);
        central.truncate(survey.most_shown);
    }
    central.sort_unstable();
    let findings = survey.gather(&central, |&(_, node)| {
        let Tally { users, files, uses } = users.tally(node);
        let [fan_in, files, fan_out, core] = [users, files, uses, cores[node]].map(|count| count as usize);
        let text = format!("{} in {}, uses {fan_out}, core {core}", counted(fan_in, "user"), counted(files, "file"));
        let symbol = survey.view.symbol(nodes[node])?;
        let finding = Finding::of_symbol(Check::Hubs, survey.view, &symbol, text)?.with_count("fan_in", fan_in);
        Ok([finding.with_count("fan_out", fan_out).with_count("files", files).with_count("core", core)])
    })?;
    let deepest = cores.iter().copied().max().unwrap_or_default();
    let members = counted(cores.iter().filter(|&&core| core == deepest).count(), "symbol");
    let headline = format!("hubs by users and uses; the innermost core is the {deepest}-core, of {members}");
    let note = "Tests and unresolved uses do not count. Each symbol of the k-core is linked to k others in it.";
    Ok(Outcome { unworded, ..Outcome::new(headline, findings, vec![note.to_owned()]) })
}

/// Peels off the nodes with at most one neighbour left, then those with at most two, and so on.
fn core_numbers(nodes: usize, links: Vec<Vec<[u32; 2]>>) -> Vec<u32> {
    let both_ways = links.iter().flatten().flat_map(|&[left, right]| [[left, right], [right, left]]);
    let graph = Adjacency::new(nodes, both_ways);
    drop(links);
    let graph = graph.without_repeats();
    let mut degrees = Vec::from_iter((0..nodes as u32).map(|node| graph.of(node).len() as u32));
    let mut left = Vec::from_iter((0..nodes as u32).filter(|&node| degrees[node as usize] > 0));
    while let Some(core) = left.iter().map(|&node| degrees[node as usize]).min() {
        let mut pending = Vec::from_iter(left.iter().copied().filter(|&node| degrees[node as usize] == core));
        let mut next = 0;
        while let Some(&node) = pending.get(next) {
            for &other in graph.of(node) {
                let degree = &mut degrees[other as usize];
                pending.extend((*degree == core + 1).then_some(other));
                *degree -= u32::from(*degree > core);
            }
            next += 1;
        }
        left.retain(|&node| degrees[node as usize] > core);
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
            let mut links = Vec::from_iter((0..random.usize(..50)).map(|_| [random.u32(..12), random.u32(..12)]));
            links.retain(|[left, right]| left != right);
            let mut linked = [[false; 12]; 12];
            for [left, right] in links.iter().map(|link| link.map(|node| node as usize)) {
                (linked[left][right], linked[right][left]) = (true, true);
            }
            let cores = core_numbers(12, vec![links]);
            for k in 0..12 {
                let mut kept = Vec::from_iter(0..12);
                for _ in 0..12 {
                    let before: Vec<usize> = kept.clone();
                    kept.retain(|&node| before.iter().filter(|&&other| linked[node][other]).count() >= k);
                }
                assert_eq!(kept, Vec::from_iter((0..12).filter(|&node| cores[node] as usize >= k)));
            }
        }
    }
}
