//! The steps from some code to what may run it, each with its weight.

use std::sync::Arc;

use snapdex_model::{Confidence, ReferenceKind, SymbolKind, Visibility};
use snapdex_snapshot::{FileId, StoredFile, StoredSymbol};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::BareMembers;

use super::finder::{Node, Step, TestFinder, Way};
use super::weights::step;
use crate::Result;
use crate::code::{folder_prefix, is_special_name, profile_of, split_path};
use crate::walk::{Following, Link};

/// Of a name's unresolved uses, this many are followed.
const MOST_NAMED: usize = 1_000;
/// A file that supports more tests than this by lying beside them says nothing of any.
const MOST_BESIDE: usize = 60;

impl<'a> TestFinder<'a> {
    /// The weightiest step to each piece of code that may run `node`, for each confidence.
    pub(super) fn steps_from(&self, node: Node) -> Result<Arc<[Step<'a>]>> {
        self.steps.get(node, || {
            let mut steps = match node.1 {
                Some(id) => self.steps_from_symbol(&self.view.symbol(id)?)?,
                None => self.steps_from_file(node.0)?,
            };
            steps.retain(|step| step.node() != node);
            let key = |step: &Step| (step.node(), step.link.confidence == Confidence::Candidate);
            steps.sort_by(|left, right| key(left).cmp(&key(right)).then(right.weight.total_cmp(&left.weight)));
            steps.dedup_by_key(|step| key(step));
            Ok(steps.into())
        })
    }

    fn steps_from_symbol(&self, symbol: &StoredSymbol<'a>) -> Result<Vec<Step<'a>>> {
        let mut steps = Vec::new();
        for link in self.walker.uses(symbol, Following::Dependence)? {
            // A class's body that names one of its methods, to alias or mark it, does not run that.
            let is_mention = link.site.from.is_some() && self.walker.affected(&link)?.is_none();
            let is_sure = !is_mention && link.site.kind != ReferenceKind::Overrides;
            let confidence =
                if is_sure || self.walker.is_in_test(&link.site)? { link.confidence } else { Confidence::Candidate };
            let weight = self.weight_of_use(symbol, &link)? * self.chance_within(&link)?;
            steps.push(Step { link: Link { confidence, ..link }, way: Way::Use, weight });
        }
        let is_used = steps.iter().any(|step| step.link.site.kind != ReferenceKind::Overrides);
        self.add_steps_by_name(symbol, &mut steps)?;
        let parent = symbol.parent.map(|id| self.view.symbol(id)).transpose()?;
        let is_for_tests = self.is_test_code((symbol.file, Some(symbol.id)))?;
        let (holder, way, confidence, weight) = match (parent, self.walker.owner(symbol)?) {
            (Some(parent), _) if parent.kind.is_callable() => (parent, Way::Use, Confidence::Inferred, step::CLOSURE),
            // A runner calls `setUp` and its like for each test of their class.
            (_, Some(owner)) if is_for_tests && !is_used => (owner, Way::Use, Confidence::Inferred, step::SETUP),
            (_, Some(owner)) if !is_for_tests => {
                let weight = match () {
                    () if symbol.kind == SymbolKind::Constructor => step::SETUP,
                    () if is_special_name(symbol.name) => step::SPECIAL_MEMBER,
                    () if !is_used => step::UNNAMED_MEMBER,
                    () => step::MEMBER,
                };
                (owner, Way::Owner, Confidence::Candidate, weight)
            }
            (Some(module), _) if module.kind == SymbolKind::Module && symbol.kind == SymbolKind::Method => {
                (module, Way::Owner, Confidence::Candidate, step::MEMBER)
            }
            _ if !is_used && (is_for_tests || symbol.is_decorated) => {
                let link = self.link_from((symbol.file, None), Confidence::Candidate)?;
                steps.push(Step { link, way: Way::File, weight: step::REGISTERED });
                return Ok(steps);
            }
            _ => return Ok(steps),
        };
        steps.push(Step { link: self.link_from((holder.file, Some(holder.id)), confidence)?, way, weight });
        Ok(steps)
    }

    fn weight_of_use(&self, symbol: &StoredSymbol<'a>, link: &Link<'a>) -> Result<f32> {
        let is_dispatched = link.via.is_some() && symbol.kind != SymbolKind::Constructor;
        let weight = match link.site.kind {
            ReferenceKind::Call => step::CALL,
            ReferenceKind::Extends | ReferenceKind::Implements => step::HEIR,
            ReferenceKind::Overrides => step::OVERRIDE,
            ReferenceKind::Type if !self.walker.is_in_test(&link.site)? => step::ANNOTATION,
            _ if symbol.kind.is_type() => step::TYPE_AS_VALUE,
            _ if symbol.kind == SymbolKind::Variable || symbol.kind == SymbolKind::Constant => step::VARIABLE,
            _ => step::VALUE,
        };
        Ok(if is_dispatched { weight * step::DISPATCH } else { weight })
    }

    /// A value that holds many others is a table, from which each of its users takes a few.
    fn chance_within(&self, link: &Link<'a>) -> Result<f32> {
        let Some(from) = link.site.from else { return Ok(1.0) };
        if !self.view.symbol_kind(from)?.is_value() {
            return Ok(1.0);
        }
        self.table_shares.get(from, || {
            let table = self.view.symbol(from)?;
            let held = self.view.references_between(table.file, table.span.start..table.span.end)?;
            let entries = held.iter().filter(|site| site.kind == ReferenceKind::Value && site.target.is_some());
            Ok((entries.count().max(1) as f32).powf(-0.55))
        })
    }

    fn add_steps_by_name(&self, symbol: &StoredSymbol<'a>, steps: &mut Vec<Step<'a>>) -> Result<()> {
        let mut sites = self.view.unresolved_named(symbol.name, MOST_NAMED)?;
        if sites.is_empty() || symbol.kind == SymbolKind::Constructor {
            return Ok(());
        }
        let profile = profile_of(self.view, symbol.file)?;
        let needs_receiver = matches!(symbol.kind, SymbolKind::Method | SymbolKind::Field)
            && profile.scoping.bare_members != BareMembers::Freely;
        let is_hidden = (symbol.visibility == Visibility::Private && profile.usage.privacy_holds)
            || self.is_test_code((symbol.file, Some(symbol.id)))?;
        // A name that is common, or that others have too, more often means something else.
        let weight = step::NAME
            * (1.0 + self.walker.namesakes(symbol)? as f32).powf(-0.8)
            * (1.0 + sites.len() as f32 / 10.0).powf(-0.7);
        sites.retain(|site| {
            Following::Execution.includes(site.kind)
                && (site.is_member || !needs_receiver)
                && (site.file == symbol.file || !is_hidden)
        });
        for in_file in sites.chunk_by(|left, right| left.file == right.file) {
            if Profile::of(self.view.file(in_file[0].file)?.language).group == profile.group {
                for link in in_file.iter().map(|&site| Link::new(site, Some(symbol.id))) {
                    steps.push(Step { link, way: Way::Name, weight: weight * self.chance_within(&link)? });
                }
            }
        }
        Ok(())
    }

    /// What a file does at its top level bears on those that import it. A runner also loads some for a whole folder.
    fn steps_from_file(&self, id: FileId) -> Result<Vec<Step<'a>>> {
        let (file, mut steps) = (self.view.file(id)?, Vec::new());
        for import in self.view.importers_of(file.repository, file.path)? {
            let from = self.view.symbol_at_line(import.file, import.line)?;
            let mut link = self.link_from((import.file, from), Confidence::Candidate)?;
            (link.site.line, link.site.kind) = (import.line, ReferenceKind::Import);
            let weight = if file.traits.is_test { step::SUPPORT } else { step::IMPORT };
            steps.push(Step { link, way: Way::File, weight });
        }
        if file.traits.is_test && !self.is_runnable(id)? {
            let folder = folder_prefix(split_path(file.path).0);
            let is_beside =
                |other: &&StoredFile| other.repository == file.repository && other.path.starts_with(&folder);
            let beside = Vec::from_iter(self.test_files()?.iter().filter(is_beside).take(MOST_BESIDE + 1));
            for other in beside.iter().filter(|_| beside.len() <= MOST_BESIDE) {
                if self.is_runnable(other.id)? {
                    let link = self.link_from((other.id, None), Confidence::Candidate)?;
                    steps.push(Step { link, way: Way::File, weight: step::SUPPORT / (beside.len() as f32).sqrt() });
                }
            }
        }
        Ok(steps)
    }
}
