//! Every place where a name is written, whatever the graph knows of it.

use snapdex_analysis::code::{family, is_prose};
use snapdex_analysis::scan::Selection;
use snapdex_analysis::{Filter, spots};
use snapdex_model::{Confidence, Span, SymbolKind};
use snapdex_snapshot::{StoredReference, StoredSymbol};
use snapdex_syntax::{Extractor, Limits, Spelling, Spellings, detect};

use super::report::{Role, Spot};
use crate::search::files_holding;
use crate::{Context, Result, Scope};

/// A name that is in more files than this is too common to check.
const MOST_FILES: usize = 2_000;

/// A name as a whole word at one place.
pub(super) struct Mention<'a> {
    pub spot: Spot,
    pub spelling: Spelling,
    /// The edges that start there.
    pub references: Vec<StoredReference<'a>>,
    /// The symbol that is named there.
    pub definition: Option<StoredSymbol<'a>>,
    /// Whether its file is code that could refer to the symbol by name.
    pub is_in_reach: bool,
    is_in_prose: bool,
}

impl Mention<'_> {
    /// How to list it, if it is not known to be the symbol; `None` if it is known to be something else.
    pub fn doubt(&self) -> Option<(Role, &'static str)> {
        let is_unresolved = |site: &StoredReference| site.confidence == Confidence::Candidate;
        Some(match self.spelling {
            _ if self.is_in_prose => (Role::Mention, "docs"),
            Spelling::Comment => (Role::Mention, "comment"),
            Spelling::String => (Role::Uncertain, "string"),
            _ if !self.is_in_reach && (self.definition.is_some() || !self.references.is_empty()) => return None,
            _ if !self.is_in_reach => (Role::Uncertain, "text"),
            Spelling::Shorthand | Spelling::ShorthandPattern { .. } => (Role::Uncertain, "shorthand"),
            _ if self.references.iter().any(is_unresolved) => (Role::Uncertain, "candidate"),
            Spelling::Key if self.references.iter().all(|site| site.target.is_none()) => (Role::Uncertain, "key"),
            _ if self.definition.is_some() || !self.references.is_empty() => return None,
            _ => (Role::Uncertain, "same name"),
        })
    }
}

/// The mentions of a symbol's name by file, and whether they are all.
pub(super) fn of<'a>(context: &'a Context, _scope: &Scope, symbol: &StoredSymbol) -> Result<(Vec<Mention<'a>>, bool)> {
    let (view, name) = (&context.view, symbol.name);
    let files = files_holding(&Selection::new(context, None, Filter::default())?, name)?;
    let (language, mut extractor) = (family(view.file(symbol.file)?.language), Extractor::new());
    let (mut mentions, mut files_read) = (Vec::new(), 0);
    for id in files {
        context.stop.check()?;
        let (file, text) = (view.file(id)?, view.text(id)?);
        let spots = spots(id, &text, name);
        files_read += usize::from(!spots.is_empty());
        if files_read > MOST_FILES {
            return Ok((mentions, false));
        }
        let grammar = detect(file.path, &text).filter(|_| !spots.is_empty());
        let tree: Option<Spellings> = grammar.and_then(|it| extractor.spellings(it, &text, &Limits::default()));
        for spot in spots {
            let around = view.symbol_at_offset(id, spot.offset)?.map(|id| view.symbol(id)).transpose()?;
            let span = Span { start: spot.offset, end: spot.offset + name.len() as u32 };
            let is_in_docs = around.is_some_and(|around| around.doc.contains(spot.offset));
            mentions.push(Mention {
                spot,
                spelling: tree
                    .as_ref()
                    .map_or(Spelling::Name, |tree| if is_in_docs { Spelling::Comment } else { tree.of(span) }),
                references: view.references_between(id, span.start..span.start + 1)?,
                definition: around.filter(|it| it.name_offset == spot.offset && it.kind != SymbolKind::Section),
                is_in_reach: family(file.language) == language,
                is_in_prose: is_prose(file.path),
            });
        }
    }
    Ok((mentions, true))
}
