//! Shares a budget among definitions, so that the last still shows and the first shows most.

/// With fewer tokens a definition says nothing, and is better left to the next page.
const LEAST_TOKENS: usize = 90;
/// A definition's claim is one over this plus its position.
const FLATNESS: f32 = 3.0;

/// The tokens for each definition, best first, given what each would take whole. `spare` is what the budget has left
/// for source. What a short one does not need goes to the others.
pub(super) fn allowances(sizes: &[usize], spare: usize, budget: usize) -> Vec<usize> {
    let most = budget / 3;
    let claim = |position: usize| 1.0 / (FLATNESS + position as f32);
    let mut order = Vec::from_iter(0..sizes.len());
    let hunger = |position: usize| sizes[position].min(most) as f32 / claim(position);
    order.sort_by(|&left, &right| hunger(left).total_cmp(&hunger(right)));
    let (mut spare, mut claims) = (spare, (0..sizes.len()).map(claim).sum::<f32>());
    let mut allowances = vec![0; sizes.len()];
    for position in order {
        let share = (spare as f32 * claim(position) / claims.max(claim(position))) as usize;
        allowances[position] = share.max(LEAST_TOKENS).min(sizes[position]).min(most);
        spare = spare.saturating_sub(allowances[position]);
        claims -= claim(position);
    }
    allowances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_definitions_are_whole_and_long_ones_share_the_rest_by_rank() {
        assert_eq!(allowances(&[100, 200], 5_000, 6_000), [100, 200]);
        assert_eq!(allowances(&[9_000], 5_000, 6_000), [2_000]);
        let shares = allowances(&[900, 50, 900, 900], 1_000, 6_000);
        assert!(shares[0] > shares[2] && shares[2] > shares[3] && shares[1] == 50, "{shares:?}");
        assert!((990..=1_000).contains(&shares.iter().sum::<usize>()), "{shares:?}");
    }
}
