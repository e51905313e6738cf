//! An index is built on an earlier one only if both have one `EXTRACTOR_VERSION`, so that must change with the facts.

use std::fs;
use std::path::Path;

use snapdex_syntax::EXTRACTOR_VERSION;
use xxhash_rust::xxh3::xxh3_64;

use crate::support::{Project, contents};

/// Small projects in every language. Changing them changes the digests, so add to them only with a new version.
const SAMPLES: &str = include_str!("samples.txt");
const CHANGELOG: &str = include_str!("../../../../../CHANGELOG.md");

#[test]
fn facts_and_edges_change_only_with_the_extractors_version() {
    let record = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/extractor/digests.txt");
    let (recorded, actual) = (fs::read_to_string(&record).unwrap(), digests());
    if recorded == actual {
        return;
    }
    assert!(
        is_unreleased(CHANGELOG, EXTRACTOR_VERSION),
        "The facts or edges are not those of the released extractor:\n{recorded}\nbut\n{actual}\nRaise EXTRACTOR_VERSION, \
         and write \"extractor version N\" under Unreleased in CHANGELOG.md, where users are told to index again."
    );
    assert!(
        std::env::var_os("UPDATE_EXPECT").is_some(),
        "The facts or edges have changed from\n{recorded}\nto\n{actual}\nThis version is not released yet, so if that is \
         meant, run this again with UPDATE_EXPECT=1."
    );
    fs::write(record, actual).unwrap();
}

#[test]
fn a_version_is_released_once_the_changelog_has_it_under_a_release() {
    let changelog =
        "# Changelog\n## Unreleased\nIndex for extractor version 12.\n## 0.2.0\nIndex for extractor version 1.";
    assert_eq!([12, 1, 13].map(|version| is_unreleased(changelog, version)), [true, false, false]);
}

fn is_unreleased(changelog: &str, version: u32) -> bool {
    let unreleased = changelog.split("\n## ").find(|section| section.starts_with("Unreleased")).unwrap_or_default();
    let mut numbers = unreleased.split("extractor version ").skip(1);
    numbers.any(|rest| rest.split(|letter: char| !letter.is_ascii_digit()).next() == Some(&version.to_string()))
}

fn digests() -> String {
    let project = Project::new(SAMPLES);
    let snapshot = project.beside("snapshot");
    let folder = snapshot.to_str().unwrap();
    project.stdout(&["index", "--model", "none", "--out", folder]);
    let (_, facts) = contents(&snapshot).into_iter().find(|(path, _)| path.ends_with("facts.zst")).unwrap();
    let mut lines =
        format!("version {EXTRACTOR_VERSION}\nfacts {:016x}\n", xxh3_64(&zstd::decode_all(&facts[..]).unwrap()));
    for table in ["symbols", "imports", "references"] {
        let rows = project.stdout(&["export", table, "--snapshot", folder]);
        lines += &format!("{table} {:016x}, of {} rows\n", xxh3_64(rows.as_bytes()), rows.lines().count());
    }
    lines
}
