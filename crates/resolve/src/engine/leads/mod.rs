//! Lists what a file uses of the outside, under the names that it has there.
//!
//! An outside type is known by its last name alone, which is all that choosing an edge needs. So this is a pass of its
//! own, after the edges, and follows imports and variables back to the module that they started from.

mod imports;
mod lead;
mod tracer;
mod values;

use snapdex_model::facts::{Expr, ExprId, ImportSite, Site};
use snapdex_model::{Body, Confidence, Import, OutsideUse, ReferenceKind, Supplier};

use self::lead::{Form, Lead};
use self::tracer::Tracer;
use super::{Engine, FileId, Shape};

const HOME: FileId = FileId::HOME;

impl<'a> Engine<'a> {
    /// In order of line. `imports` are the file's, as resolved.
    pub(super) fn outside_uses(&mut self, body: &Body, imports: &[Import]) -> Vec<OutsideUse> {
        let (rules, mut tracer, mut uses) = (self.rules, Tracer::new(self), Vec::<OutsideUse>::new());
        let sites = if rules.has_outside_paths(tracer.engine) { body.sites.as_slice() } else { &[] };
        let mut qualifier = None;
        for site in sites {
            let Some((named, lead)) = tracer.of_site(site) else { continue };
            // `jwt.decode` is one use, and not also one of `jwt`.
            if matches!(tracer.engine.facts(HOME).expr(named), Expr::Member(object, ..) if Some(object) == qualifier) {
                uses.pop();
            }
            qualifier = (site.kind != ReferenceKind::Call).then_some(named);
            uses.push(lead.used(site));
        }
        let named = Vec::from_iter(uses.iter().filter(|it| it.kind == ReferenceKind::Import).map(|it| it.line));
        for import in body.imports.iter().filter(|import| named.binary_search(&import.line).is_err()) {
            let site =
                Site { expr: import.expr, kind: ReferenceKind::Import, offset: 0, line: import.line, from: None };
            uses.extend(tracer.of_import(import, imports).map(|lead| lead.used(&site)));
        }
        uses.sort_by_key(|it| (it.line, it.offset));
        uses.dedup();
        uses
    }
}

impl<'a> Tracer<'_, 'a> {
    /// What a site names, if that is a use of something outside, and not just of a variable that holds it.
    fn of_site(&mut self, site: &Site) -> Option<(ExprId, Lead<'a>)> {
        self.engine.budget.start_site();
        let callee = self.engine.call_parts(HOME, site.expr).map_or(site.expr, |(callee, _)| callee);
        let named = match self.engine.facts(HOME).expr(callee) {
            Expr::Apply(generic, _) => generic,
            _ => callee,
        };
        let (lead, is_call) = (self.lead(HOME, named)?, site.kind == ReferenceKind::Call);
        let is_use = match lead.form {
            _ if site.kind == ReferenceKind::Overrides => false,
            Form::Named => !lead.is_mere_word(),
            Form::Held => is_call && !lead.is_mere_word(),
            Form::Instance => false,
            Form::Member => is_call || lead.confidence != Confidence::Candidate,
        };
        is_use.then_some((named, lead))
    }

    fn of_import(&mut self, site: &ImportSite, resolved: &[Import]) -> Option<Lead<'a>> {
        self.engine.budget.start_site();
        if let Some(lead) = self.lead(HOME, site.expr) {
            return (lead.form == Form::Named).then_some(lead);
        }
        // The project adds to this namespace, but nowhere that the file can see.
        let (facts, ty) = (self.engine.facts(HOME), self.engine.value(HOME, site.expr));
        let written = facts.name(site.module);
        let is_lost = |it: &Import| it.line == site.line && it.module == written && it.target_path.is_none();
        (matches!(self.engine.shape(ty), Shape::Package(_)) && resolved.iter().any(is_lost))
            .then(|| Lead::module(written, Supplier::Unknown))
    }
}
