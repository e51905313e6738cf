//! One result, with its line of source.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::code::{doc_summary, is_test_code, profile_of, repository_of, signature, snippet};
use snapdex_analysis::testing::Age;
use snapdex_analysis::usage::Mention;
use snapdex_analysis::walk::Link;
use snapdex_model::{Confidence, ReferenceKind, SymbolKind, Wire};
use snapdex_snapshot::{StoredImport, StoredSymbol, SymbolId};

use super::Relation;
use super::findings::Found;
use super::question::Question;
use crate::Result;
use crate::text::is_false;

/// An unresolved call is given a likely target only if its name has this few definitions to look through.
const MOST_DEFINITIONS_WEIGHED: usize = 50;

/// A place where one symbol names another, or a definition.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Row {
    pub repo: String,
    /// The file of the use.
    pub path: String,
    /// The line of the use.
    pub line: u32,
    /// The bare name of what was found: the symbol around the use, or for callees, supertypes, imports and path what
    /// the use names. Null for a use at the top level of a file.
    pub name: Option<String>,
    /// That name after those of its containers.
    pub qualified_name: Option<String>,
    /// What that symbol is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<SymbolKind>,
    /// That of the least trusted step from the subject to here; in a path, that of this step.
    pub confidence: Confidence,
    /// For a mention: what stands there, such as `string`, `text`, `other language` or `other spelling`. For an
    /// environment variable: `read` or `set`, where that can be told. For a test: why its file is listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Cow<'static, str>>,
    /// Present for a test whose file was seen to run the subject.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<Age>,
    /// The position in `meanings` of the definition that it is about. A candidate may be about any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meaning: Option<usize>,
    #[serde(skip)]
    pub is_aside: bool,
    /// The line without its indentation, or a definition's signature.
    pub text: String,
    /// 1 for a direct relation, 2 for a relation of one of those, and so on.
    pub depth: u32,
    /// How the name is used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub used_as: Option<ReferenceKind>,
    /// The qualified name of the symbol around the use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// What the use leads to, or for a candidate may lead to. Absent if that is outside the index or unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// What the use names, if it reaches its target indirectly: a method that the target overrides, or a class that
    /// it initialises.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    /// What the edge goes by, where a framework makes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<Wire>,
    /// For callees: how many methods override the target, and so may run in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrides: Option<usize>,
    /// Present when the use lies in a test or its support.
    #[serde(skip_serializing_if = "is_false")]
    pub in_test: bool,
    /// The last line of a definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end_line: Option<u32>,
    /// The first sentence of a definition's docs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doc: Option<String>,
}

/// A definition, or an imported file or folder.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Target {
    pub repo: String,
    pub path: String,
    /// The line of a definition's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub qualified_name: Option<String>,
}

impl Row {
    /// About the bytes that it takes as text, without its file's heading.
    pub(super) fn size(&self) -> usize {
        "  1234    \n".len() + self.text.len() + self.qualified_name.as_ref().map_or(0, String::len)
    }

    fn about(self, symbol: &StoredSymbol) -> Self {
        let (name, qualified_name) = (Some(symbol.name.to_owned()), Some(symbol.qualified_name()));
        Self { name, qualified_name, kind: Some(symbol.kind), ..self }
    }

    fn named(self, written: &str) -> Self {
        Self { name: Some(written.to_owned()), qualified_name: Some(written.to_owned()), ..self }
    }
}

impl<'a> Question<'a> {
    pub(super) fn row(&self, found: &Found<'a>) -> Result<Row> {
        let row = Row {
            repo: repository_of(self.view, found.file())?.to_owned(),
            path: self.view.path(found.file())?.to_owned(),
            line: found.line(),
            name: None,
            qualified_name: None,
            kind: None,
            confidence: Confidence::Resolved,
            why: None,
            measured: None,
            meaning: None,
            is_aside: false,
            text: String::new(),
            depth: found.depth(),
            used_as: None,
            from: None,
            target: None,
            via: None,
            by: None,
            overrides: None,
            in_test: self.is_in_test(found)?,
            end_line: None,
            doc: None,
        };
        match found {
            Found::Definition(symbol) => {
                let (text, doc) = (signature(self.view, symbol)?, doc_summary(self.view, symbol)?);
                Ok(Row { text, doc, end_line: Some(symbol.end_line), ..row.about(symbol) })
            }
            Found::Link(link) => self.link_row(row, link),
            Found::Mention(Mention { site, why, .. }) => {
                let around = site.from.map(|from| self.view.symbol(from)).transpose()?;
                let row = Row {
                    confidence: Confidence::Candidate,
                    why: Some(why.as_str().into()),
                    text: snippet(self.view, site.file, site.line, site.offset)?,
                    from: around.map(|around| around.qualified_name()),
                    ..row
                };
                Ok(around.map_or(row.clone(), |around| row.about(&around)))
            }
            Found::Outside { site, why, .. } => {
                let link = Link { site: *site, target: None, via: None, depth: row.depth, confidence: site.confidence };
                let used_as =
                    Some(site.kind).filter(|_| why.is_none() && self.request.relation != Relation::Definition);
                Ok(Row { why: why.map(Cow::from), target: None, used_as, ..self.link_row(row, &link)? })
            }
            Found::Import { import, .. } => self.import_row(row, import),
        }
    }

    fn link_row(&self, row: Row, link: &Link<'a>) -> Result<Row> {
        let symbol = |id: Option<SymbolId>| id.map(|id| self.view.symbol(id)).transpose();
        let (site, from, known) = (&link.site, symbol(link.site.from)?, symbol(link.target)?);
        let target = match known {
            None if link.confidence == Confidence::Candidate && !site.name.is_empty() => self.only_namesake(link)?,
            known => known,
        };
        let may_dispatch = |target: &StoredSymbol| target.kind == SymbolKind::Method;
        let overrides = match known.filter(may_dispatch).filter(|_| self.request.relation == Relation::Callees) {
            Some(method) => {
                self.walker.implementations(&[method], Relation::Implementations.default_depth())?.links.len()
            }
            None => 0,
        };
        let row = Row {
            confidence: link.confidence,
            text: snippet(self.view, site.file, site.line, site.offset)?,
            used_as: Some(site.kind),
            from: from.map(|from| from.qualified_name()),
            target: target.map(|target| self.target(&target)).transpose()?,
            via: symbol(link.via)?.map(|via| via.qualified_name()),
            by: site.via,
            overrides: (overrides > 0).then_some(overrides),
            ..row
        };
        Ok(match (self.request.relation.is_outgoing(), from, known) {
            (true, _, Some(symbol)) | (false, Some(symbol), _) => row.about(&symbol),
            (true, _, None) => row.named(site.name),
            (false, None, _) => row,
        })
    }

    fn import_row(&self, row: Row, import: &StoredImport) -> Result<Row> {
        let target = import.target.map(|(repository, path)| Target {
            repo: self.view.repositories().get(repository).cloned().unwrap_or_default(),
            path: path.to_owned(),
            line: None,
            qualified_name: None,
        });
        let text = snippet(self.view, import.file, import.line, 0)?;
        let row = Row { text, used_as: Some(ReferenceKind::Import), target, ..row };
        Ok(if self.request.relation.is_outgoing() { row.named(import.module) } else { row })
    }

    fn target(&self, symbol: &StoredSymbol) -> Result<Target> {
        Ok(Target {
            repo: repository_of(self.view, symbol.file)?.to_owned(),
            path: self.view.path(symbol.file)?.to_owned(),
            line: Some(symbol.line),
            qualified_name: Some(symbol.qualified_name()),
        })
    }

    /// The one definition outside tests that an unresolved name could mean.
    fn only_namesake(&self, link: &Link) -> Result<Option<StoredSymbol<'a>>> {
        let ids = self.view.symbols_named(link.site.name)?;
        if ids.len() > MOST_DEFINITIONS_WEIGHED {
            return Ok(None);
        }
        let (group, mut fitting) = (profile_of(self.view, link.site.file)?.group, Vec::new());
        for id in ids {
            let symbol = self.view.symbol(id)?;
            let can_be_named = (symbol.kind.is_callable() || symbol.kind.is_type())
                && (link.site.is_member || symbol.kind != SymbolKind::Method);
            let is_in_reach = profile_of(self.view, symbol.file)?.group == group;
            if can_be_named && is_in_reach && !is_test_code(self.view, &symbol)? {
                fitting.push(symbol);
            }
        }
        Ok(fitting.pop().filter(|_| fitting.is_empty()))
    }
}
