//! The package of a dependency, with its version.

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::code::shown_path;
use snapdex_analysis::dependencies::Package;
use snapdex_model::OneLine;
use snapdex_snapshot::View;

use crate::Result;
use crate::text::{listed, push_line};

const VERSIONS_LISTED: usize = 6;
const PLACES_LISTED: usize = 3;

/// A package as one project has it.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct PackageRow {
    /// Its name in the registry.
    package: String,
    /// The lock file's version, or else what the manifest asks for.
    version: Option<String>,
    /// What the manifest asks for.
    wanted: Option<String>,
    /// The path and line of the manifest that names it.
    manifest: Option<String>,
    /// The path of the lock file that lists it.
    lock_file: Option<String>,
    /// The other versions in that file, which other packages or projects get.
    other_versions: Vec<String>,
}

impl PackageRow {
    pub(super) fn of(view: &View, package: &Package) -> Result<Self> {
        let declared =
            package.declared.map(|spot| shown_path(view, spot.file).map(|path| format!("{path}:{}", spot.line)));
        Ok(Self {
            package: package.name.clone(),
            version: package.version.clone(),
            wanted: package.wanted.clone(),
            manifest: declared.transpose()?,
            lock_file: package.lock.map(|lock| shown_path(view, lock)).transpose()?,
            other_versions: package.other_versions.clone(),
        })
    }

    fn source(&self) -> Option<String> {
        let wanted = self.wanted.as_ref().filter(|_| self.wanted != self.version);
        Some(format!(
            "{}{}",
            self.manifest.as_ref()?,
            wanted.map(|range| format!(" asks for {range}")).unwrap_or_default()
        ))
    }
}

/// A line for each version.
pub(super) fn write(text: &mut String, packages: &[PackageRow]) {
    let key =
        |row: &PackageRow| (row.version.is_none(), row.package.clone(), row.version.clone(), row.lock_file.clone());
    let mut rows = Vec::from_iter(packages);
    rows.sort_by_key(|row| key(row));
    let versions = Vec::from_iter(rows.chunk_by(|left, right| key(left) == key(right)));
    for alike in versions.iter().take(VERSIONS_LISTED) {
        let (first, sources) = (alike[0], Vec::from_iter(alike.iter().filter_map(|row| row.source())));
        let declared = match (sources.is_empty(), &first.lock_file) {
            (false, _) => listed(&sources, PLACES_LISTED),
            (true, Some(_)) => "needed by another package or project".to_owned(),
            (true, None) => "its users' manifests don't name it".to_owned(),
        };
        let others = match first.other_versions.as_slice() {
            [] => String::new(),
            others => format!(
                ", which {}has {}",
                if first.version.is_some() { "also " } else { "" },
                listed(others, VERSIONS_LISTED)
            ),
        };
        let locked = first.lock_file.as_ref().map(|path| format!("; locked in {path}{others}")).unwrap_or_default();
        let version = first.version.as_deref().unwrap_or("(version unknown)");
        push_line!(text, "{}", format!("package {} {version}: {declared}{locked}", first.package).one_line());
    }
    if let Some(omitted @ 1..) = versions.len().checked_sub(VERSIONS_LISTED) {
        push_line!(text, "and {omitted} more, which the JSON lists");
    }
}
