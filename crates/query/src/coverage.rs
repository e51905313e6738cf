//! Reads which lines the tests ran, from an lcov or a Cobertura file.

use std::collections::BTreeMap;

use roxmltree::{Document, ParsingOptions};
use rustc_hash::FxHashMap;
use snapdex_analysis::code::{normal_path, path_ends_with, split_path};
use snapdex_snapshot::{FileId, StoredFile};

use crate::{Error, Result};

/// Whether each line that can run did.
pub(crate) type Lines = BTreeMap<u32, bool>;

/// The lines that a run of the tests covered.
#[derive(Debug, Default)]
pub struct Coverage {
    /// By the path that the report gives, which may be another machine's.
    files: BTreeMap<String, Lines>,
}

impl Coverage {
    /// Reads an lcov tracefile or Cobertura XML.
    pub fn parse(text: &str) -> Result<Self> {
        let read = if text.trim_start().starts_with('<') { Self::from_cobertura } else { Self::from_lcov };
        let coverage = read(text).and_then(|coverage| match coverage.files.is_empty() {
            true => Err("it has no line of any file".to_owned()),
            false => Ok(coverage),
        });
        coverage.map_err(|problem| Error::argument("coverage", format!("{problem}. Give an lcov or Cobertura file.")))
    }

    fn from_lcov(text: &str) -> Result<Self, String> {
        let (mut coverage, mut path) = (Self::default(), None);
        for (line, number) in text.lines().zip(1_usize..) {
            match line.trim().split_once(':') {
                Some(("SF", named)) => path = Some(normal_path(named)),
                Some(("DA", record)) => {
                    let mut fields = record.split(',');
                    let added = path.as_ref().and_then(|path| coverage.add(path, fields.next()?, fields.next()?));
                    added.ok_or_else(|| format!("line {number} is malformed"))?;
                }
                _ => {}
            }
        }
        Ok(coverage)
    }

    fn from_cobertura(text: &str) -> Result<Self, String> {
        // Reports name a DTD, which the parser never fetches.
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text.trim_start(), options).map_err(|error| error.to_string())?;
        let sources = Vec::from_iter(document.descendants().filter(|node| node.has_tag_name("source")));
        let root = if let [only] = sources.as_slice() { only.text().unwrap_or_default() } else { "" };
        let mut coverage = Self::default();
        for class in document.descendants().filter(|node| node.has_tag_name("class")) {
            let Some(name) = class.attribute("filename") else { continue };
            let path = normal_path(&format!("{root}/{name}"));
            for line in class.descendants().filter(|node| node.has_tag_name("line")) {
                let added =
                    line.attribute("number").and_then(|number| coverage.add(&path, number, line.attribute("hits")?));
                added.ok_or_else(|| format!("line {} is malformed", document.text_pos_at(line.range().start).row))?;
            }
        }
        Ok(coverage)
    }

    fn add(&mut self, path: &str, line: &str, hits: &str) -> Option<()> {
        let (line, hits) = (line.trim().parse().ok()?, hits.trim().parse::<f64>().ok()?);
        *self.files.entry(path.to_owned()).or_default().entry(line).or_default() |= hits > 0.0;
        Some(())
    }

    /// Gives each report's lines to the longest path that it ends with, or else the one path that ends with it.
    pub(crate) fn by_file(&self, files: &[StoredFile]) -> FxHashMap<FileId, Lines> {
        let mut by_name = FxHashMap::<&str, Vec<&StoredFile>>::default();
        files.iter().for_each(|file| by_name.entry(split_path(file.path).1).or_default().push(file));
        let mut by_file = FxHashMap::<FileId, Lines>::default();
        for (path, lines) in &self.files {
            let namesakes = by_name.get(split_path(path).1).map_or(&[][..], Vec::as_slice).iter();
            let within =
                namesakes.clone().filter(|file| path_ends_with(path, file.path)).max_by_key(|file| file.path.len());
            let mut around = namesakes.filter(|file| path_ends_with(file.path, path));
            if let Some(file) = within.or_else(|| around.next().filter(|_| around.next().is_none())) {
                let known = by_file.entry(file.id).or_default();
                lines.iter().for_each(|(&line, ran)| *known.entry(line).or_default() |= ran);
            }
        }
        by_file
    }
}
