//! Minimises the softmax loss by Newton's method. The loss is convex, so where it starts makes no difference.

use std::collections::BTreeMap;
use std::ops::Range;

use snapdex_embed::math::add_scaled;

use super::problem::{Problem, Query, Ranks};

const PENALTY: f32 = 1.0;
const MAX_STEPS: usize = 50;
/// No weight moves further in a step, and the steps end when none moves as far as the second number.
const LONGEST_STEP: f32 = 1.0;
const SETTLED: f32 = 0.02;
/// A row that is less likely adds too little to the curvature to be worth its time.
const NEGLIGIBLE: f32 = 1e-3;

pub struct Fit<'a> {
    problem: &'a Problem,
    /// The weights that are held at 0.
    dropped: Range<usize>,
    pub weights: Vec<f32>,
}

/// The gradient, and then the rows of the Hessian.
struct Slope(Vec<Vec<f32>>);

impl<'a> Fit<'a> {
    pub fn new(problem: &'a Problem, dropped: Option<Range<usize>>, start: &[f32]) -> Self {
        let mut fit = Self { problem, dropped: dropped.unwrap_or_default(), weights: start.to_vec() };
        fit.weights[fit.dropped.clone()].fill(0.0);
        fit.weights = fit.settle(fit.weights.clone(), None);
        fit
    }

    /// Each query's ranks by weights that were fitted without its project. Unless `is_exact`, those are one step from
    /// the weights for all, which is close and much quicker.
    pub fn left_out(&self, is_exact: bool) -> Vec<Ranks> {
        let (size, queries) = (self.weights.len(), &self.problem.queries);
        let mut slopes: BTreeMap<&str, Slope> = BTreeMap::new();
        queries
            .iter()
            .for_each(|it| slopes.entry(&it.project).or_insert_with(|| Slope::new(size)).add(it, &self.weights));
        let without = |project: &'a str| {
            let (mut slope, mut weights) = (Slope::new(size), self.weights.clone());
            for (_, other) in slopes.iter().filter(|(name, _)| **name != project) {
                slope.0.iter_mut().zip(&other.0).for_each(|(sum, row)| add_scaled(sum, 1.0, row));
            }
            self.step(&mut weights, slope);
            (project, if is_exact { self.settle(weights, Some(project)) } else { weights })
        };
        let folds = BTreeMap::from_iter(slopes.keys().copied().map(without));
        queries.iter().map(|query| query.ranks(&folds[query.project.as_str()])).collect()
    }

    fn settle(&self, mut weights: Vec<f32>, left_out: Option<&str>) -> Vec<f32> {
        for _ in 0..MAX_STEPS {
            let mut slope = Slope::new(weights.len());
            let queries = self.problem.queries.iter().filter(|query| Some(query.project.as_str()) != left_out);
            queries.for_each(|query| slope.add(query, &weights));
            if self.step(&mut weights, slope) < SETTLED {
                break;
            }
        }
        weights
    }

    /// Returns the longest move.
    fn step(&self, weights: &mut [f32], Slope(mut rows): Slope) -> f32 {
        let mut gradient = rows.remove(0);
        add_scaled(&mut gradient, PENALTY, weights);
        for (position, (row, slope)) in rows.iter_mut().zip(gradient).enumerate() {
            let is_dropped = self.dropped.contains(&position);
            if is_dropped {
                row.fill(0.0);
            }
            row[position] += PENALTY;
            row.push(if is_dropped { 0.0 } else { slope });
        }
        let moves = solve(rows);
        let longest = moves.iter().fold(0.0, |longest: f32, step| longest.max(step.abs()));
        add_scaled(weights, -(LONGEST_STEP / longest).min(1.0), &moves);
        longest
    }
}

impl Slope {
    fn new(size: usize) -> Self {
        Self(vec![vec![0.0; size]; size + 1])
    }

    fn add(&mut self, query: &Query, weights: &[f32]) {
        let Some((gradient, hessian)) = self.0.split_first_mut().filter(|_| query.say > 0.0) else { return };
        let probabilities = Vec::from_iter(query.log_probabilities(weights).into_iter().map(f32::exp));
        let mut mean = vec![0.0; weights.len()];
        for (row, &probability) in query.rows.iter().zip(&probabilities) {
            add_scaled(gradient, query.say * (probability - row.target), &row.values);
            add_scaled(&mut mean, probability, &row.values);
        }
        for (row, &probability) in query.rows.iter().zip(&probabilities).filter(|(_, it)| **it > NEGLIGIBLE) {
            let mut centred = row.values.clone();
            add_scaled(&mut centred, -1.0, &mean);
            for (sums, &value) in hessian.iter_mut().zip(&centred).filter(|(_, value)| **value != 0.0) {
                add_scaled(sums, query.say * probability * value, &centred);
            }
        }
    }
}

/// Gauss-Jordan elimination of rows that end in the right-hand side. The penalty keeps every pivot above 0.
fn solve(mut rows: Vec<Vec<f32>>) -> Vec<f32> {
    for position in 0..rows.len() {
        let pivot = Vec::from_iter(rows[position].iter().map(|value| value / rows[position][position]));
        for row in &mut rows {
            let factor = row[position];
            add_scaled(row, -factor, &pivot);
        }
        rows[position] = pivot;
    }
    rows.iter().filter_map(|row| row.last().copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::super::data::{Candidate, Corpus, Data, Explained};
    use super::*;

    /// The answer of each query is the one candidate that has the project's own signal.
    fn problem(signals_of_projects: [usize; 3]) -> Problem {
        let corpus = |(signal, project): (usize, &str)| {
            let candidate = |file: usize| Candidate {
                file,
                answers: Vec::from_iter((file == 19).then_some(0)),
                values: (0..2).map(|own| f32::from(own == signal && file == 19)).collect(),
            };
            let query = Explained {
                blend: [0.0, 0.0, 1.0],
                files: vec![vec![19]],
                candidates: (0..20).map(candidate).collect(),
            };
            Corpus { set: "set".into(), project: project.into(), queries: vec![query] }
        };
        let corpora = signals_of_projects.into_iter().zip(["a", "b", "c"]).map(corpus).collect();
        let signals = vec![("shared".into(), [0.0; 3]), ("lone".into(), [0.0; 3])];
        Problem::new(&Data { signals, corpora }, &[2], &|_| true)
    }

    #[test]
    fn a_signal_that_only_one_project_has_is_no_help_once_that_is_left_out() {
        let problem = problem([0, 0, 1]);
        let fit = Fit::new(&problem, None, &problem.shipped);
        assert!(fit.weights.iter().all(|&weight| weight > 2.0), "{:?}", fit.weights);
        let losses = Vec::from_iter(fit.left_out(true).iter().map(|ranks| ranks.loss));
        assert!(losses[0] < 0.2 && losses[1] < 0.2 && (losses[2] - 20f32.ln()).abs() < 0.05, "{losses:?}");
        assert_eq!(Fit::new(&problem, Some(1..2), &fit.weights).weights[1], 0.0);
    }
}
