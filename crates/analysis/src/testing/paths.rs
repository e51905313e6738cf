//! The weightiest paths from tests to a subject.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{Confidence, ReferenceKind};
use snapdex_snapshot::FileId;

use super::finder::{Node, Step, TestFinder, Way};
use super::subject::{Bounds, Subject};
use super::weights::{LEAST_PATH, step};
use crate::Result;
use crate::walk::Link;

/// Past the subject itself, what has more uses than this leads to everything, and is not followed.
const MOST_USES: usize = 3_000;
const STEPS_PER_SYMBOL: usize = 20;

/// Some code, and a way from it to the subject.
#[derive(Debug, Clone, Copy)]
pub(super) struct Reached<'a> {
    /// Its first step, with the depth, confidence and weight of the whole way.
    pub step: Step<'a>,
    /// The position of where that leads to; none for the subject itself.
    pub next: Option<usize>,
}

/// What a walk from a subject found.
#[derive(Default)]
pub(super) struct Paths<'a> {
    pub all: Vec<Reached<'a>>,
    /// The positions of the code that was followed, the weightiest first.
    pub followed: Vec<usize>,
    /// For each test file, its tests and the positions of their ways, the weightiest first. Some stand for the file.
    pub arrivals: BTreeMap<FileId, Vec<(Node, usize)>>,
    pub goes_deeper: bool,
}

impl<'a> Paths<'a> {
    /// A file's tests and the positions of their ways, the weightiest first.
    pub fn arrivals_in(&self, file: FileId) -> &[(Node, usize)] {
        self.arrivals.get(&file).map_or(&[], Vec::as_slice)
    }

    /// The way from a position to the subject.
    pub fn way(&self, position: usize) -> impl Iterator<Item = &Reached<'a>> {
        std::iter::successors(self.all.get(position), |reached| self.all.get(reached.next?))
    }
}

impl Reached<'_> {
    /// Whether no step of it goes by a name or a guess.
    pub fn is_firm(&self) -> bool {
        self.step.link.confidence != Confidence::Candidate
    }
}

impl<'a> TestFinder<'a> {
    /// Follows the weightiest way first, so what a bound cuts off is the least likely. Code is reached once by its
    /// weightiest way, and again by a lighter one only if that is the first to be firm.
    pub(super) fn paths_to(&self, subject: &Subject<'a>, bounds: Bounds) -> Result<Paths<'a>> {
        let (mut paths, mut queue) = (Paths::default(), BinaryHeap::new());
        let mut best = FxHashMap::<(Node, bool), f32>::default();
        let mut push = |paths: &mut Paths<'a>, queue: &mut BinaryHeap<_>, reached: Reached<'a>| {
            let known = best.entry((reached.step.node(), reached.is_firm())).or_insert(LEAST_PATH);
            if reached.step.weight > *known {
                *known = reached.step.weight;
                queue.push((reached.step.weight.to_bits(), Reverse(paths.all.len())));
                paths.all.push(reached);
            }
        };
        let starts = subject.symbols.iter().map(|symbol| (symbol.file, Some(symbol.id)));
        for node in starts.chain(subject.whole.map(|file| (file, None))) {
            let link = Link { depth: 0, ..self.link_from(node, Confidence::Compiler)? };
            push(&mut paths, &mut queue, Reached { step: Step { link, way: Way::Use, weight: 1.0 }, next: None });
        }
        for &link in &subject.outer_uses {
            let (way, weight) =
                if link.confidence == Confidence::Candidate { (Way::Name, step::NAME) } else { (Way::Use, step::CALL) };
            push(&mut paths, &mut queue, Reached { step: Step { link, way, weight }, next: None });
        }
        let (most_followed, mut seen, mut dead_ends) =
            (bounds.symbols + paths.all.len(), FxHashSet::default(), Vec::new());
        while let Some((_, Reverse(position))) = queue.pop() {
            let reached = paths.all[position];
            let (node, Link { depth, confidence, .. }) = (reached.step.node(), reached.step.link);
            if seen.contains(&(node, true)) || !seen.insert((node, reached.is_firm())) {
                continue;
            }
            let is_for_tests = self.is_test_code(node)?;
            if let Some(case) = node.1.filter(|_| is_for_tests).map(|id| self.case_around(id)).transpose()?.flatten() {
                paths.arrivals.entry(node.0).or_default().push(((node.0, Some(case)), position));
                continue;
            }
            let is_spent = paths.followed.len() >= most_followed || paths.all.len() >= most_followed * STEPS_PER_SYMBOL;
            let uses = node.1.filter(|_| depth > 0 && !is_spent).map(|id| self.view.estimate_references_to(id));
            let goes_on = depth == 0 || !(is_spent || depth >= bounds.depth || uses.transpose()? > Some(MOST_USES));
            paths.goes_deeper |= depth >= bounds.depth;
            let steps = if goes_on { self.steps_from(node)? } else { [].into() };
            // A helper stands for the tests that use it. A class or a file's top level stands for all that it holds.
            let is_helper = node.1.map(|id| self.view.symbol_kind(id)).transpose()?.is_some_and(|kind| !kind.is_type());
            if is_for_tests && !(is_helper && steps.iter().any(|step| step.way == Way::Use)) {
                match self.is_runnable(node.0)? {
                    true => paths.arrivals.entry(node.0).or_default().push(((node.0, None), position)),
                    false => dead_ends.extend(reached.is_firm().then_some((node, position))),
                }
            }
            self.codebase.stop.check()?;
            paths.followed.extend(goes_on.then_some(position));
            for step in steps.iter() {
                let link = Link { depth: depth + 1, confidence: step.link.confidence.max(confidence), ..step.link };
                // Whatever imports a file depends on it as a whole.
                let is_import = depth == 0 && node.1.is_none() && step.link.site.kind == ReferenceKind::Import;
                let (link, weight) = match is_import {
                    true => (Link { confidence: Confidence::Resolved, ..link }, step::SUPPORT),
                    false => (link, step.weight * reached.step.weight),
                };
                push(&mut paths, &mut queue, Reached { step: Step { link, weight, ..*step }, next: Some(position) });
            }
        }
        // Some tests are programs of their own, which nothing tells from the support of others.
        if paths.arrivals.is_empty() {
            dead_ends.into_iter().for_each(|end| paths.arrivals.entry(end.0.0).or_default().push(end));
        }
        Ok(paths)
    }
}
