//! Makes the patch that renames a symbol, and lists what that may miss.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{family, place_of};
use snapdex_analysis::lookup::Chosen;
use snapdex_analysis::on_disk;
use snapdex_analysis::patch::{self, Target};
use snapdex_git::Subtree;
use snapdex_model::{Confidence, ReferenceKind, Span, SymbolKey, SymbolKind};
use snapdex_snapshot::{FileId, RepositoryId, StoredReference, StoredSymbol};
use snapdex_syntax::Spelling;
use snapdex_syntax::source::splices;

use super::mentions::{self, Mention};
use super::names::{self, is_member};
use super::report::{Report, Role, Spot, Verdict};
use super::{collisions, hazards, kin};
use crate::text::counted;
use crate::{Context, Result, Scope};

/// How much text beside a name shows what it is part of, in bytes.
const NEARBY: u32 = 200;
/// These are listed after the other uncertain places, in this order.
const FAINT_DOUBTS: [&str; 3] = ["string", "same name", "text"];

struct Rename<'a> {
    context: &'a Context,
    symbol: StoredSymbol<'a>,
    kin: Vec<StoredSymbol<'a>>,
    keys: FxHashSet<(RepositoryId, SymbolKey)>,
    language: &'a str,
    new_name: &'a str,
    /// Whether it is a Go type that others embed, as a field of its name.
    is_embedded: bool,
}

pub(super) fn plan(
    context: &Context,
    scope: &Scope,
    chosen: &Chosen,
    new_name: &str,
    report: &mut Report,
) -> Result<()> {
    let (view, symbol) = (&context.view, chosen.symbol);
    let home = view.file(symbol.file)?;
    let language = family(home.language);
    names::check(new_name, &symbol, language)?;
    report.subject = format!("rename {} to {new_name}  {}", symbol.qualified_name(), place_of(view, &symbol)?);
    report.notes.extend(chosen.note.clone());
    if let Some(obstacle) = hazards::obstacle(context, &symbol, language)? {
        report.add(Verdict::Blocked, obstacle);
        return Ok(());
    }
    let kin = kin::of(context, symbol, report)?;
    let keys = kin.iter().map(|each| Ok((view.file(each.file)?.repository, each.key))).collect::<Result<_>>()?;
    let is_embedded =
        language == "go" && view.references_to(symbol.id)?.iter().any(|it| it.kind == ReferenceKind::Extends);
    let rename = Rename { context, symbol, kin, keys, language, new_name, is_embedded };
    let (mentions, is_whole) = mentions::of(context, scope, &symbol)?;
    if !is_whole {
        report.add(Verdict::Blocked, "the name is in too many files to check them all");
        return Ok(());
    }
    let (mut edits, mut bare, mut doubts) = (BTreeMap::<FileId, Vec<_>>::new(), Vec::new(), Vec::new());
    for mention in &mentions {
        context.stop.check()?;
        if !rename.is_meant(mention)? {
            doubts.extend(rename.doubt(mention)?.map(|(role, why)| (role, mention.spot, why)));
        } else if view.file(mention.spot.file)?.repository != home.repository {
            report.list(Role::Uncertain, mention.spot, "in another repository");
        } else {
            let (span, text) = rename.replacement(mention, report)?;
            edits.entry(mention.spot.file).or_default().push((mention.spot, (span, text)));
            let is_bare = mention.references.iter().all(|site| !site.is_member || site.kind == ReferenceKind::Import);
            bare.extend((is_bare && !is_member(&symbol)).then_some(mention.spot));
        }
    }
    doubts.sort_by_key(|(.., why)| FAINT_DOUBTS.iter().position(|faint| faint == why));
    doubts.into_iter().for_each(|(role, spot, why)| report.list(role, spot, why));
    collisions::find(context, &rename.kin, &bare, new_name, report)?;
    hazards::judge(context, &symbol, new_name, &Vec::from_iter(edits.keys().copied()), report)?;
    let (sites, files) = (edits.values().map(Vec::len).sum(), edits.len());
    for in_file in edits.into_values() {
        let (spots, replacements): (Vec<Spot>, Vec<_>) = in_file.into_iter().unzip();
        write_patch(context, spots[0], &replacements, report)?;
    }
    if report.verdict() != Verdict::Blocked {
        let (definitions, sites) = (counted(rename.kin.len(), "definition"), counted(sites, "place"));
        report
            .add(Verdict::Ready, format!("the patch renames {definitions}, at {sites} in {}", counted(files, "file")));
    }
    Ok(())
}

fn write_patch(context: &Context, first: Spot, replacements: &[(Span, String)], report: &mut Report) -> Result<()> {
    let file = context.view.file(first.file)?;
    let (path, folder) = (file.path, context.folders.get(&file.repository));
    let Some(on_disk) = on_disk::read(context, first.file)? else {
        let problem = match folder {
            Some(_) => "differs from the indexed file. Run `snapdex index`",
            None => "has masked secrets or line ends that the snapshot lacks, so its patch needs a worktree",
        };
        report.add(Verdict::Blocked, format!("{path} {problem}"));
        return Ok(());
    };
    let (bytes, encoding) = (&on_disk.bytes, on_disk.source.encoding);
    let Some(splices) = splices(bytes, encoding, replacements) else {
        report.add(Verdict::Blocked, format!("{path} is in {encoding}, which cannot hold the new name"));
        return Ok(());
    };
    let checkout = folder.and_then(|folder| Subtree::at(folder));
    let prefix = checkout.as_ref().map_or("", Subtree::prefix);
    report.add_patch(
        first,
        patch::write(&Target { path, prefix, bytes, masked_lines: &on_disk.source.masked.lines }, &splices),
    );
    Ok(())
}

impl Rename<'_> {
    fn leads_here(&self, site: &StoredReference) -> bool {
        site.target.is_some_and(|target| self.keys.contains(&target))
    }

    fn is_definition(&self, spot: Spot) -> bool {
        self.kin.iter().any(|each| (each.file, each.name_offset) == (spot.file, spot.offset))
    }

    /// Whether a mention with no edge to the symbol can hardly mean anything else.
    fn is_guess(&self, mention: &Mention) -> bool {
        let is_field = |site: &StoredReference| {
            site.confidence == Confidence::Candidate && (site.is_member || mention.spelling == Spelling::Key)
        };
        let is_entry = self.symbol.kind == SymbolKind::Field
            && mention.literal_of.is_some_and(|it| Some(it) == self.symbol.parent);
        is_entry || (self.is_embedded && mention.is_in_reach && mention.references.iter().any(is_field))
    }

    /// Whether a mention is known to mean the symbol.
    fn is_meant(&self, mention: &Mention) -> Result<bool> {
        if self.is_definition(mention.spot) || self.is_guess(mention) {
            return Ok(true);
        }
        let site = mention.references.iter().find(|site| self.leads_here(site));
        if self.language != "javascript" || !is_member(&self.symbol) {
            return Ok(site.is_some() || self.calls_constructor(mention)?);
        }
        // A member is never reached by its bare name here: that is a variable which holds its value.
        let is_qualified =
            mention.spelling != Spelling::Name || self.beside(mention.spot)?.0.ends_with(['.', '[', '"', '\'']);
        Ok(if is_qualified { site.is_some() } else { self.is_parameter(mention.spot)? })
    }

    /// A call of a class may lead to a constructor that has another name.
    fn calls_constructor(&self, mention: &Mention) -> Result<bool> {
        let view = &self.context.view;
        for site in mention.references.iter().filter(|_| self.symbol.kind.is_type()) {
            let target = view.target_of(site)?.map(|id| view.symbol(id)).transpose()?;
            if target.is_some_and(|it| {
                it.kind == SymbolKind::Constructor && self.kin.iter().any(|each| it.parent == Some(each.id))
            }) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a place is in a constructor that declares the field as its parameter.
    fn is_parameter(&self, spot: Spot) -> Result<bool> {
        for field in self.kin.iter().filter(|field| field.file == spot.file) {
            let around = field.parent.map(|id| self.context.view.symbol(id)).transpose()?;
            let declares =
                |it: &StoredSymbol| it.kind == SymbolKind::Constructor && it.signature.contains(field.name_offset);
            if around.filter(declares).is_some_and(|constructor| constructor.span.contains(spot.offset)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The text before a name and after it, without the space next to it.
    fn beside(&self, spot: Spot) -> Result<(String, String)> {
        let (view, end) = (&self.context.view, spot.offset + self.symbol.name.len() as u32);
        let before = view.span_text(spot.file, Span { start: spot.offset.saturating_sub(NEARBY), end: spot.offset })?;
        let after = view.span_text(spot.file, Span { start: end, end: end.saturating_add(NEARBY) })?;
        Ok((before.trim_end().to_owned(), after.trim_start().to_owned()))
    }

    /// A shorthand is written out, so that its other half keeps its name.
    fn replacement(&self, mention: &Mention, report: &mut Report) -> Result<(Span, String)> {
        let (spot, old, new) = (mention.spot, self.symbol.name, self.new_name);
        let name = Span { start: spot.offset, end: spot.offset + old.len() as u32 };
        let mut spelling = mention.spelling;
        // The grammar sees only tokens in a macro's arguments.
        if (self.language, self.symbol.kind, spelling) == ("rust", SymbolKind::Field, Spelling::Name) {
            let (before, after) = self.beside(spot)?;
            if before.ends_with(['{', ',']) && after.starts_with([',', '}']) {
                spelling = Spelling::Shorthand;
            }
        }
        let replacement = match spelling {
            Spelling::Shorthand if is_member(&self.symbol) => (name, format!("{new}: {old}")),
            Spelling::Shorthand if !self.beside(spot)?.0.contains("module.exports") => (name, format!("{old}: {new}")),
            Spelling::ShorthandPattern { start } if is_member(&self.symbol) => {
                (Span { start, end: start }, format!("{new}: "))
            }
            Spelling::ShorthandPattern { .. } if self.is_definition(spot) => (name, format!("{old}: {new}")),
            _ => (name, new.to_owned()),
        };
        if matches!(spelling, Spelling::Shorthand | Spelling::ShorthandPattern { .. }) {
            report.list(Role::Uncertain, spot, "shorthand, patched");
        } else if self.is_guess(mention)
            || mention.references.iter().any(|site| self.leads_here(site) && site.confidence == Confidence::Inferred)
        {
            report.list(Role::Uncertain, spot, "inferred, patched");
        }
        Ok(replacement)
    }

    /// How to list a mention that is not patched, if at all.
    fn doubt(&self, mention: &Mention) -> Result<Option<(Role, &'static str)>> {
        if !is_member(&self.symbol) || !mention.is_in_reach {
            return Ok(mention.doubt());
        }
        // Where types match by their shape, another member of the name may have to match this one.
        let is_structural = matches!(self.language, "javascript" | "python") || self.symbol.kind == SymbolKind::Method;
        if is_structural && mention.definition.as_ref().is_some_and(is_member) {
            return Ok(mention.doubt().or(Some((Role::Uncertain, "namesake"))));
        }
        if matches!(self.language, "javascript" | "go") && mention.spelling == Spelling::Name {
            let (before, after) = self.beside(mention.spot)?;
            let is_variable = !before.ends_with('.') && !after.starts_with([':', '?', '(', '<']);
            return Ok(mention.doubt().filter(|&(role, _)| !is_variable || role == Role::Mention));
        }
        Ok(mention.doubt())
    }
}
