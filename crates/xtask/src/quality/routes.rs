//! Compares `export routes` with the routes that the frameworks themselves list.
//!
//! A true route is found if a row has its handler and its pattern. A row is wrong if it has the handler of some true
//! route, and none of that handler's patterns. Rows with other handlers are not judged.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Deserialize;

use super::figures::Figures;
use super::indexed::{Indexed, json_lines};
use super::subject::Subject;
use crate::binary::Snapdex;
use crate::workspace;

#[derive(Deserialize)]
struct Expected {
    pattern: String,
    target_path: String,
    target_lines: Vec<u32>,
    /// A prefix that is decided outside the corpus, and may be given or not.
    #[serde(default)]
    mount: String,
    /// Its forms with optional parts.
    #[serde(default)]
    also: Vec<String>,
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    method: Option<String>,
    pattern: String,
    target_path: Option<String>,
    target_line: Option<u32>,
}

/// Without the names of its parameters, and the slashes at its ends.
fn blanked(pattern: &str) -> String {
    let parts = pattern.trim_matches('/').split('{').map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    Vec::from_iter(parts).join("{}")
}

impl Expected {
    fn is_target_of(&self, row: &Row) -> bool {
        row.target_path.as_ref() == Some(&self.target_path)
            && row.target_line.is_some_and(|line| self.target_lines.contains(&line))
    }

    fn confirms(&self, row: &Row) -> bool {
        let patterns = self.also.iter().chain([&self.pattern]);
        let mut forms = patterns.flat_map(|pattern| [pattern.clone(), format!("{}{pattern}", self.mount)]);
        self.is_target_of(row) && forms.any(|form| blanked(&form) == blanked(&row.pattern))
    }
}

pub fn report(snapdex: &Snapdex, subjects: &[Subject], misses: usize, figures: &mut Figures) -> Result<()> {
    println!("{:<26} precision  recall  routes", "routes");
    for Subject { corpus, answers } in subjects {
        let indexed = Indexed::build(snapdex, &corpus.folder()?, &["--model", "none", "--no-scip"])?;
        let rows = BTreeSet::from_iter(indexed.export::<Row>("routes")?);
        let expected: Vec<Expected> = json_lines(&workspace::read(answers)?)?;
        let missed = Vec::from_iter(expected.iter().filter(|route| !rows.iter().any(|row| route.confirms(row))));
        let judged = Vec::from_iter(rows.iter().filter(|row| expected.iter().any(|route| route.is_target_of(row))));
        let wrong = Vec::from_iter(judged.iter().filter(|row| !expected.iter().any(|route| route.confirms(row))));
        let precision = (judged.len() - wrong.len()) as f64 / judged.len().max(1) as f64;
        let recall = 1.0 - missed.len() as f64 / expected.len().max(1) as f64;
        println!("{:<26} {precision:>9.3} {recall:>7.3} {:>7}", corpus.name, expected.len());
        figures.note("routes", &corpus.name, "precision", precision);
        figures.note("routes", &corpus.name, "recall", recall);
        wrong.iter().take(misses).for_each(|row| println!("  wrong   {}", row.pattern));
        missed.iter().take(misses).for_each(|route| println!("  missed  {} {}", route.pattern, route.target_path));
    }
    Ok(())
}
