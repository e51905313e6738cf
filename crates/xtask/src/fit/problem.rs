//! The queries as numbers: a score is a fixed part, plus the product of a row and the weights that are being fitted.

use std::collections::BTreeSet;

use snapdex_embed::math::dot;

use super::data::{Data, Explained};

/// Each set has this much say in all, beside a penalty of 1 for a weight's square.
const SAY_OF_A_SET: f32 = 220.0;
/// As in `snapdex eval`.
const PAGE: usize = 10;
const FILES: usize = 5;
const DEPTH: usize = 100;

pub struct Problem {
    /// Of the signals that are fitted.
    pub names: Vec<String>,
    /// Their weights in the binary, for each signal and then each column.
    pub shipped: Vec<f32>,
    pub queries: Vec<Query>,
}

pub struct Query {
    pub set: String,
    pub project: String,
    /// How much its loss counts; 0 if no candidate answers it.
    pub say: f32,
    pub rows: Vec<Row>,
    files: Vec<Vec<usize>>,
}

pub struct Row {
    pub values: Vec<f32>,
    /// The probability that it should get. Each thing that is needed has an equal share.
    pub target: f32,
    fixed: f32,
    file: usize,
    answers: Vec<usize>,
}

pub struct Ranks {
    pub loss: f32,
    pub reciprocal: f32,
    pub has_functions: bool,
    pub has_files: bool,
}

impl Problem {
    /// Of the queries for which these `columns` of the weights count.
    pub fn new(data: &Data, columns: &[usize], is_free: &dyn Fn(&str) -> bool) -> Self {
        let (free, ruled): (Vec<usize>, Vec<usize>) =
            (0..data.signals.len()).partition(|&it| is_free(&data.signals[it].0));
        let cells = Vec::from_iter(free.iter().flat_map(|&signal| columns.iter().map(move |&column| (signal, column))));
        let mut queries = Vec::new();
        for corpus in &data.corpora {
            for explained in corpus.queries.iter().filter(|it| columns.iter().any(|&column| it.blend[column] > 0.0)) {
                let mut fixed = vec![0.0; data.signals.len()];
                ruled.iter().for_each(|&signal| fixed[signal] = dot(&data.signals[signal].1, &explained.blend));
                let (set, project, files) = (corpus.set.clone(), corpus.project.clone(), explained.files.clone());
                queries.push(Query { set, project, say: 0.0, rows: rows(explained, &cells, &fixed), files });
            }
        }
        share_out_say(&mut queries);
        let shipped = cells.iter().map(|&(signal, column)| data.signals[signal].1[column]).collect();
        Self { names: free.iter().map(|&signal| data.signals[signal].0.clone()).collect(), shipped, queries }
    }
}

fn rows(explained: &Explained, cells: &[(usize, usize)], fixed: &[f32]) -> Vec<Row> {
    let answers = Vec::from_iter(explained.candidates.iter().flat_map(|candidate| &candidate.answers));
    let found = BTreeSet::from_iter(&answers).len();
    let share = |need: &usize| 1.0 / (found * answers.iter().filter(|other| **other == need).count()) as f32;
    let row = |candidate: &super::data::Candidate| Row {
        values: cells.iter().map(|&(signal, column)| candidate.values[signal] * explained.blend[column]).collect(),
        target: candidate.answers.iter().map(share).sum(),
        fixed: dot(&candidate.values, fixed),
        file: candidate.file,
        answers: candidate.answers.clone(),
    };
    explained.candidates.iter().map(row).collect()
}

/// Sets count alike, and within one a project counts by the root of its size, so that the largest does not decide.
fn share_out_say(queries: &mut [Query]) {
    let say = |query: &Query| {
        let size = queries.iter().filter(|it| (&it.set, &it.project) == (&query.set, &query.project)).count();
        f32::from(query.rows.iter().any(|row| row.target > 0.0)) / (size as f32).sqrt()
    };
    let says = Vec::from_iter(queries.iter().map(|query| (query.set.clone(), say(query))));
    for (query, (set, say)) in queries.iter_mut().zip(&says) {
        let total: f32 = says.iter().filter(|(other, _)| other == set).map(|(_, say)| say).sum();
        query.say = SAY_OF_A_SET * say / total.max(f32::MIN_POSITIVE);
    }
}

impl Query {
    /// The logarithm of each row's softmax.
    pub fn log_probabilities(&self, weights: &[f32]) -> Vec<f32> {
        let scores = Vec::from_iter(self.rows.iter().map(|row| row.fixed + dot(&row.values, weights)));
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let total = top + scores.iter().map(|score| (score - top).exp()).sum::<f32>().ln();
        scores.into_iter().map(|score| score - total).collect()
    }

    pub fn ranks(&self, weights: &[f32]) -> Ranks {
        let mut ranked = Vec::from_iter(self.log_probabilities(weights).into_iter().zip(&self.rows));
        ranked.sort_by(|left, right| right.0.total_cmp(&left.0));
        let page = Vec::from_iter(ranked.iter().take(PAGE).map(|(_, row)| &row.answers));
        let mut files = Vec::new();
        for (_, row) in ranked.iter().take(DEPTH) {
            files.extend((files.len() < FILES && !files.contains(&row.file)).then_some(row.file));
        }
        Ranks {
            loss: ranked.iter().map(|(logarithm, row)| -logarithm * row.target).sum(),
            reciprocal: page.iter().position(|answers| !answers.is_empty()).map_or(0.0, |at| 1.0 / (at + 1) as f32),
            has_functions: (0..self.files.len()).all(|need| page.iter().any(|answers| answers.contains(&need))),
            has_files: self.files.iter().all(|holders| holders.iter().any(|file| files.contains(file))),
        }
    }
}
