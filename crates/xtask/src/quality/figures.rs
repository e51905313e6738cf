//! The figures that each corpus has reached, and must not drop below.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::workspace;

const FILE: &str = "quality.toml";
const HEADER: &str =
    "# `cargo xtask quality --record` writes this, and `--check` fails below any of it. More is better.\n\n";

/// By set and corpus, and then by name.
#[derive(Default, Serialize, Deserialize)]
pub struct Figures(BTreeMap<String, BTreeMap<String, f64>>);

impl Figures {
    /// Notes a share, to four places. More must be better.
    pub fn note(&mut self, set: &str, corpus: &str, name: &str, share: f64) {
        self.0.entry(format!("{set}/{corpus}")).or_default().insert(name.to_owned(), (share * 1e4).round() / 1e4);
    }

    fn recorded() -> Result<Self> {
        Ok(toml::from_str(&workspace::read(&workspace::data().join(FILE))?)?)
    }

    /// Replaces the figures of the corpora that were scored, and keeps the others.
    pub fn record(self) -> Result<()> {
        let mut all = Self::recorded()?;
        all.0.extend(self.0);
        Ok(fs::write(workspace::data().join(FILE), HEADER.to_owned() + &toml::to_string(&all)?)?)
    }

    pub fn check(&self) -> Result<()> {
        let failures = self.shortfalls(&Self::recorded()?);
        ensure!(
            failures.is_empty(),
            "{}\nAdd `--misses 20` to see the cause. If the change is meant, run `cargo xtask quality --record`.",
            failures.join("\n")
        );
        Ok(())
    }

    fn shortfalls(&self, recorded: &Self) -> Vec<String> {
        let all = self.0.iter().flat_map(|(corpus, figures)| figures.iter().map(move |figure| (corpus, figure)));
        all.filter_map(|(corpus, (name, share))| match recorded.0.get(corpus).and_then(|figures| figures.get(name)) {
            Some(least) => (share < least).then(|| format!("{corpus}: {name} dropped from {least} to {share}")),
            None => Some(format!("{corpus}: {name} has no recorded figure")),
        })
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drop_or_a_missing_record_fails_and_a_gain_does_not() {
        let recorded: Figures = toml::from_str("[\"calls/shop\"]\nprecision = 0.99\nrecall = 0.9").unwrap();
        let mut figures = Figures::default();
        figures.note("calls", "shop", "precision", 0.989_99);
        figures.note("calls", "shop", "recall", 0.95);
        assert!(figures.shortfalls(&recorded).is_empty());
        figures.note("calls", "shop", "recall", 0.899);
        figures.note("calls", "bank", "recall", 1.0);
        assert_eq!(
            figures.shortfalls(&recorded),
            ["calls/bank: recall has no recorded figure", "calls/shop: recall dropped from 0.9 to 0.899"]
        );
    }
}
