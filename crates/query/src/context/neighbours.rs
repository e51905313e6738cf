//! The callers, callees, types and tests nearest to a definition.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use snapdex_analysis::code::signature;
use snapdex_analysis::testing::{Bounds, Subject, TestFinder};
use snapdex_analysis::usage::{Effort, Usages, Weight};
use snapdex_analysis::walk::{Following, Walker};
use snapdex_model::{Confidence, ReferenceKind};
use snapdex_snapshot::{StoredSymbol, SymbolId, View};

use super::{Item, Role, Taken, Uses};
use crate::search::Hit;
use crate::{Context, Result, test_wording};

/// How many of each are shown, in this order.
const SHOWN: [(Role, usize); 4] = [(Role::Caller, 3), (Role::Callee, 4), (Role::Type, 3), (Role::Test, 3)];
const MAX_CONSIDERED: usize = 1_000;
/// Of the likeliest tests, this many are weighed against the task.
const TESTS_CONSIDERED: usize = 8;

pub(super) struct Neighbours {
    pub items: Vec<Item>,
    pub uses: Uses,
}

/// Nearby symbols, each with its role and its most trusted edge, and why each test is among them.
#[derive(Default)]
struct Edges {
    roles: BTreeMap<SymbolId, (Role, Confidence)>,
    reasons: FxHashMap<SymbolId, String>,
}

impl Neighbours {
    /// `scores` says how well symbols match the task. What stands on a line in `taken` is left out.
    pub fn of<'a>(
        context: &'a Context,
        symbol: &StoredSymbol<'a>,
        scores: &FxHashMap<SymbolId, f32>,
        taken: &mut Taken,
    ) -> Result<Self> {
        let (view, mut edges) = (&context.view, Edges::default());
        let uses = edges.add_incoming(context, symbol)?;
        edges.add_outgoing(view, symbol)?;

        let mut nearest = Vec::new();
        for (id, (role, confidence)) in edges.roles {
            let neighbour = view.symbol(id)?;
            if role == Role::Test && neighbour.kind.is_value() {
                continue;
            }
            let score = scores.get(&id).copied().unwrap_or(0.0).max(0.0);
            // What everything uses says little about this definition.
            let uses = if role == Role::Callee { view.estimate_references_to(id)? } else { 0 };
            let place = (view.path(neighbour.file)?, neighbour.line);
            let key = (
                confidence > Confidence::Inferred,
                Reverse(score.to_bits()),
                neighbour.file != symbol.file,
                uses,
                place,
            );
            nearest.push((key, role, confidence, score, neighbour));
        }
        nearest.sort_by_key(|&(key, ..)| key);
        let mut items = Vec::new();
        for (role, most) in SHOWN {
            let fresh =
                nearest.iter().filter(|(_, own, .., other)| *own == role && taken.insert((other.file, other.line)));
            for &(_, _, confidence, score, neighbour) in fresh.take(most) {
                let hit = Hit { text: signature(view, &neighbour)?, ..Hit::of_symbol(view, &neighbour, score)? };
                items.push(Item {
                    role,
                    hit,
                    confidence: Some(confidence),
                    why: edges.reasons.remove(&neighbour.id),
                    source: Vec::new(),
                    links: Vec::new(),
                    uses: None,
                });
            }
        }
        Ok(Self { items, uses })
    }
}

impl Edges {
    fn add(&mut self, id: SymbolId, role: Role, confidence: Confidence) {
        let edge = self.roles.entry(id).or_insert((role, confidence));
        edge.1 = edge.1.min(confidence);
    }

    fn add_incoming<'a>(&mut self, context: &'a Context, symbol: &StoredSymbol<'a>) -> Result<Uses> {
        let (walker, usages) = (Walker::new(context), Usages::new(context));
        let usage = usages.of_symbol(&[*symbol], Following::Dependence, Effort::Glance)?;
        let links = &usage.edges;
        for link in links.iter().filter(|link| link.site.kind != ReferenceKind::Overrides).take(MAX_CONSIDERED) {
            if let (Some(from), false) = (link.site.from, walker.is_in_test(&link.site)?) {
                self.add(from, Role::Caller, link.confidence);
            }
        }
        let subject = Subject::new(&context.view, symbol.file, vec![*symbol])?;
        let files = TestFinder::new(context).rank(&[subject], Bounds::GLANCE)?.files;
        // A guess is too weak to spend the budget on; the count of unresolved uses stands for those.
        let tests = files.iter().flat_map(|file| file.tests.iter().map(move |link| (file, link)));
        let known = tests.filter(|(_, link)| link.confidence != Confidence::Candidate && link.depth > 0);
        for (file, link) in known.take(TESTS_CONSIDERED) {
            let Some(test) = link.site.from else { continue };
            self.add(test, Role::Test, link.confidence);
            self.reasons.insert(test, test_wording::why(file));
        }
        let mentions = usage.mentions.iter().filter(|mention| mention.weight == Weight::Likely).count();
        let (references, unresolved) = (links.len(), usage.candidates.len());
        let has_entry = references == 0 && !usages.own_entries(symbol)?.is_empty();
        Ok(Uses { references, unresolved, mentions, may_have_more: has_entry || !usage.blind_spots.is_empty() })
    }

    fn add_outgoing(&mut self, view: &View, symbol: &StoredSymbol) -> Result<()> {
        let references = view.references_between(symbol.file, symbol.span.start..symbol.span.end)?;
        let own = references.iter().filter(|reference| symbol.kind.is_callable() || reference.from == Some(symbol.id));
        for reference in own.take(MAX_CONSIDERED) {
            let Some(target) = view.target_of(reference)? else { continue };
            if view.symbol_kind(target)?.is_type() {
                self.add(target, Role::Type, reference.confidence);
            } else if reference.kind == ReferenceKind::Call {
                self.add(target, Role::Callee, reference.confidence);
            }
        }
        Ok(())
    }
}
