//! What the project does not define: a dependency, or an environment variable.

mod relations;

use snapdex_analysis::dependencies::{Dependency, Packages};
use snapdex_analysis::environment::{Access, Variable};
use snapdex_analysis::lookup::Written;
use snapdex_model::{Confidence, ReferenceKind, SymbolKind};
use snapdex_snapshot::StoredReference;

use super::Relation;
use super::findings::{Findings, Subject};
use super::packages::PackageRow;
use super::question::Question;
use crate::text::{counted, listed};
use crate::{Error, Result, wording};

const VARIABLE: &str = "env:";
/// Names a dependency even where the project has a namesake.
const PACKAGE: &str = "pkg:";
const NAMES_LISTED: usize = 6;

/// What is known of such a thing, whatever the relation.
pub(super) struct Outside<'a> {
    /// Its subject and notes.
    findings: Findings<'a>,
    /// The places that use it or may, each with a word for what stands there.
    uses: Vec<(StoredReference<'a>, Option<&'static str>)>,
    /// The places that declare or set it.
    definitions: Vec<(StoredReference<'a>, Option<&'static str>)>,
    is_variable: bool,
}

impl<'a> Question<'a> {
    /// The dependency or variable that `written` names, unless it names something of the project.
    pub(super) fn outside(&self, written: &'a str) -> Result<Option<Outside<'a>>> {
        let written = written.trim().trim_matches('`');
        if let Some(name) = written.strip_prefix(VARIABLE) {
            return self.variable(name.trim().trim_start_matches('$')).map(Some);
        }
        let forced = written.strip_prefix(PACKAGE);
        let is_name = !written.contains(char::is_whitespace) && !written.starts_with(['/', '.']);
        if forced.is_none() && (!is_name || self.is_the_projects(written)?) {
            return Ok(None);
        }
        let name = forced.unwrap_or(written);
        // A bare name that no manifest has is more likely misspelled, and keeps its suggestions.
        let is_path = forced.is_some() || name.contains(['.', ':', '/', '\\']);
        match Dependency::find(self.codebase, self.lookup.repositories(), name)? {
            found if self.codebase.has_older_edges && (is_path || found.is_some()) => {
                let cause = format!(
                    "the project has no `{name}`, and an older release made this snapshot without the uses of dependencies"
                );
                Err(snapdex_analysis::Error::unavailable(cause, "Check the name, or run `snapdex index` again").into())
            }
            Some(dependency) => self.dependency(name, dependency).map(Some),
            None if forced.is_some() => Err(snapdex_analysis::Error::not_found("dependency", name, Vec::new()).into()),
            None => Ok(None),
        }
    }

    /// A heading or a key of a document defines nothing. To ask who imports a name that the code imports from a
    /// package is to ask about that package, unless it is a whole path of the project.
    fn is_the_projects(&self, written: &str) -> Result<bool> {
        if self.request.relation == Relation::Importers && self.imported_start(written)? == Some(written) {
            return Ok(self.lookup.exact_place(written)?.is_some());
        }
        let is_in_file = match Written::parse(written) {
            Written::Line { .. } => true,
            Written::Name(name) => name.path.is_some_and(|path| path.contains('.') && self.lookup.file(path).is_ok()),
        };
        if is_in_file || self.lookup.symbols_if_any(written)?.iter().any(|symbol| symbol.kind != SymbolKind::Section) {
            return Ok(true);
        }
        Ok(match self.lookup.place(written) {
            Err(snapdex_analysis::Error::NotFound { .. }) => false,
            _ if written.contains(['.', '/', ':']) || self.lookup.exact_place(written)?.is_some() => true,
            // A package's whole name counts for more than the end of a path, such as that of its stub in `bin`.
            _ => Packages::new(self.view, self.lookup.repositories())?.named(written)?.is_empty(),
        })
    }

    fn imported_start<'w>(&self, written: &'w str) -> Result<Option<&'w str>> {
        Ok(Dependency::imported_start(self.view, self.lookup.repositories(), written)?)
    }

    /// Says so if an answer about the project's own thing could have been one about a dependency.
    pub(super) fn mention_namesake(&self, findings: &mut Findings) -> Result<()> {
        let written = self.request.symbol.trim();
        let is_a_symbols = findings.subject.line.is_some() && !written.replace("::", "").contains([':', '/']);
        if self.imported_start(written)?.is_some_and(|start| start == written || is_a_symbols) {
            findings.notes.push(format!("A dependency has this name too; ask for `{PACKAGE}{written}`."));
        }
        Ok(())
    }

    fn dependency(&self, name: &'a str, found: Dependency<'a>) -> Result<Outside<'a>> {
        let packages =
            found.packages.iter().map(|package| PackageRow::of(self.view, package)).collect::<Result<_>>()?;
        let mut findings = Findings {
            subject: Subject { name: name.to_owned(), packages, ..Subject::default() },
            ..Findings::default()
        };
        let (notes, full_names) = (&mut findings.notes, Vec::from_iter(&found.full_names));
        notes.extend((!full_names.is_empty()).then(|| format!("Taken to mean {}.", listed(&full_names, NAMES_LISTED))));
        let is_unused = found.sites.iter().all(|site| site.confidence == Confidence::Candidate);
        notes.extend(match found.files_with_package {
            _ if !is_unused => None,
            0 => Some("No code is known to import it. A tool, a setting or another package may still load it.".to_owned()),
            files => Some(format!(
                "Its package is used in {}. Packages are not indexed, so the name is not checked, and the package may call it itself.",
                counted(files, "file")
            )),
        });
        let lacks_members = found
            .sites
            .iter()
            .all(|site| site.kind == ReferenceKind::Import || site.confidence == Confidence::Candidate);
        let asks_for_members = !matches!(self.request.relation, Relation::Importers | Relation::Definition);
        if found.unspecific_imports > 0 && asks_for_members && lacks_members {
            let files = counted(found.unspecific_imports, "file");
            notes.push(format!("In {files} it is imported as a whole, so names that are written bare may be its."));
        }
        notes.extend(
            found
                .unreadable
                .iter()
                .map(|(path, why)| format!("{path} can't be read ({why}), so versions may be missing.")),
        );
        notes.extend(wording::blind_spots(&found.blind_spots).iter().map(|clause| wording::sentence(clause)));
        findings.is_in_doubt = found.unspecific_imports > 0 || !found.blind_spots.is_empty();
        let declared = found.packages.iter().filter_map(|package| package.declared);
        let declared = declared.map(|spot| {
            Ok((StoredReference { confidence: Confidence::Resolved, ..spot.as_site(self.view, name)? }, None))
        });
        let mentions = found.mentions.iter().map(|&site| (site, Some("text")));
        let uses = found.sites.iter().map(|&site| (site, None)).chain(mentions).collect();
        Ok(Outside { findings, uses, definitions: declared.collect::<Result<_>>()?, is_variable: false })
    }

    fn variable(&self, name: &'a str) -> Result<Outside<'a>> {
        if name.is_empty() || name.contains(char::is_whitespace) {
            return Err(Error::argument(
                "symbol",
                "`env:` needs the name of a variable after it, as in env:DATABASE_URL.",
            ));
        }
        let Variable { occurrences, is_cut } = Variable::find(self.codebase, self.lookup.repositories(), name)?;
        let with =
            |access| occurrences.iter().filter(move |it| (it.access == Some(Access::Set)) == (access == Access::Set));
        let [uses, definitions] =
            [Access::Read, Access::Set].map(|it| Vec::from_iter(with(it).map(|it| (it.site, Some(it.why)))));
        let reads = occurrences.iter().filter(|it| it.access == Some(Access::Read)).count();
        let mut notes = vec![format!("It is read in {}, and set in {}.", counted(reads, "place"), definitions.len())];
        notes.extend((reads == 0).then(|| "A library may read it, or code that puts its name together.".to_owned()));
        notes.extend(definitions.is_empty().then(|| "A `.env` file that is not committed is not searched.".to_owned()));
        notes.extend(is_cut.then(|| format!("`{name}` stands in more places than were looked at.")));
        let subject = Subject { name: format!("{VARIABLE}{name}"), ..Subject::default() };
        Ok(Outside {
            findings: Findings { subject, notes, is_in_doubt: is_cut, ..Findings::default() },
            uses,
            definitions,
            is_variable: true,
        })
    }
}
