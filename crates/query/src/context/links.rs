//! The edges among the definitions of one answer.

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_model::{Confidence, ReferenceKind};
use snapdex_snapshot::{StoredSymbol, View};

use crate::Result;

const MAX_LINKS: usize = 6;

/// An edge to another definition of the answer.
#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct Link {
    pub kind: ReferenceKind,
    /// The first line of this definition that has the edge.
    pub line: u32,
    pub confidence: Confidence,
    /// The `qualified_name` of the other definition.
    pub target_name: String,
    pub target_path: String,
    pub target_line: u32,
}

/// The edges from `symbol` to the `shown` definitions, those to the best first.
pub(super) fn links(view: &View, symbol: &StoredSymbol, shown: &[StoredSymbol]) -> Result<Vec<Link>> {
    let mut references = view.references_between(symbol.file, symbol.span.start..symbol.span.end)?;
    references.retain(|reference| symbol.kind.is_callable() || reference.from == Some(symbol.id));
    let mut links = Vec::new();
    for target in shown.iter().filter(|target| target.id != symbol.id) {
        let wanted = Some((view.layer(target.file.layer)?.repository, target.key));
        let edges = references.iter().filter(|reference| reference.target == wanted);
        let Some(edge) = edges.min_by_key(|edge| edge.kind != ReferenceKind::Call) else { continue };
        links.push(Link {
            kind: edge.kind,
            line: edge.line,
            confidence: edge.confidence,
            target_name: target.qualified_name(),
            target_path: view.path(target.file)?.to_owned(),
            target_line: target.line,
        });
    }
    links.truncate(MAX_LINKS);
    Ok(links)
}
