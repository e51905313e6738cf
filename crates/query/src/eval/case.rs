//! One query with its answers.

use serde::{Deserialize, Serialize};
use snapdex_snapshot::View;

use crate::search::Hit;
use crate::{Error, Result};

const FORM: &str = r#"Write each line as {"query": "…", "path": "src/cart.py", "symbol": "total"}"#;

/// A path, and the name of a definition in it; with no name, anything in the file.
type Named = (String, Option<String>);

/// A line of a file of queries. It has either `path`, or `gold`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Case {
    pub(super) query: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbol: Option<String>,
    /// Others that answer it as well as `path` does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    also: Vec<Named>,
    /// Definitions that are all needed.
    #[serde(default)]
    gold: Vec<Named>,
    /// The first and last line of each, which then count in place of its name.
    #[serde(default)]
    lines: Vec<(u32, u32)>,
    /// The commit that it came from. The ranking learns nothing from that one, or from later ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) commit: Option<String>,
}

/// A result that would answer a query.
pub(super) struct Place<'a> {
    pub path: &'a str,
    name: Option<&'a str>,
    lines: Option<(u32, u32)>,
}

impl Case {
    /// Reads a JSON object from each line that is not blank.
    pub fn read_lines(text: &str) -> Result<Vec<Self>> {
        let mut cases = Vec::new();
        for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..).filter(|it| !it.0.trim().is_empty())
        {
            let case = serde_json::from_str::<Self>(line).map_err(|error| error.to_string().replace(" line 1 ", " "));
            let case = case.and_then(|case| case.problem().map(str::to_owned).map_or(Ok(case), Err));
            cases.push(case.map_err(|problem| Error::argument("FILE", format!("line {number}: {problem}. {FORM}")))?);
        }
        if cases.is_empty() { Err(Error::argument("FILE", format!("it has no queries. {FORM}"))) } else { Ok(cases) }
    }

    pub(super) fn of_commit(id: &str, query: String, answers: Vec<(Named, (u32, u32))>) -> Self {
        let (gold, lines) = answers.into_iter().unzip();
        Self { query, gold, lines, commit: Some(id.to_owned()), ..Self::default() }
    }

    /// What the results must have: of each list, any one.
    pub(super) fn needs(&self) -> Vec<Vec<Place<'_>>> {
        if let Some(path) = &self.path {
            let others = self.also.iter().map(|(path, name)| Place::new(path, name, None));
            return vec![[Place::new(path, &self.symbol, None)].into_iter().chain(others).collect()];
        }
        let gold = self.gold.iter().enumerate();
        gold.map(|(position, (path, name))| vec![Place::new(path, name, self.lines.get(position).copied())]).collect()
    }

    /// A slip in an answer would otherwise pass for a miss of the ranking.
    pub(super) fn doubts(&self, view: &View) -> Result<Vec<String>> {
        let mut doubts = Vec::new();
        for place in self.needs().iter().flatten() {
            let files = (0..view.repositories().len()).map(|repository| view.file_at(repository, place.path));
            let files = Vec::from_iter(files.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
            let name = place.name.filter(|_| place.lines.is_none());
            let mut is_there = !files.is_empty() && name.is_none();
            for file in files.into_iter().filter(|_| name.is_some()) {
                for id in view.symbols_in(file)? {
                    let symbol = view.symbol(id)?;
                    is_there |= name == Some(symbol.name) || name == Some(symbol.qualified_name().as_str());
                }
            }
            let written = [Some(place.path), name].into_iter().flatten().collect::<Vec<_>>().join(":");
            doubts.extend((!is_there).then(|| format!("the answer {written} is not in the index")));
        }
        Ok(doubts)
    }

    fn problem(&self) -> Option<&'static str> {
        match () {
            _ if self.query.trim().is_empty() => Some("its `query` is empty"),
            _ if self.path.is_some() != self.gold.is_empty() => Some("it needs either `path` or `gold`"),
            _ if !self.lines.is_empty() && self.lines.len() != self.gold.len() => {
                Some("`lines` needs a pair for each entry of `gold`")
            }
            _ if self.commit.as_ref().is_some_and(|id| id.len() < 7) => Some("its `commit` needs 7 digits or more"),
            _ => None,
        }
    }
}

impl<'a> Place<'a> {
    fn new(path: &'a str, name: &'a Option<String>, lines: Option<(u32, u32)>) -> Self {
        Self { path: path.trim_start_matches("./"), name: name.as_deref(), lines }
    }

    pub fn is(&self, hit: &Hit) -> bool {
        let is_named =
            || self.name.is_none() || [&hit.name, &hit.qualified_name].iter().any(|it| it.as_deref() == self.name);
        hit.path == self.path && self.lines.map_or_else(is_named, |(first, last)| (first..=last).contains(&hit.line))
    }
}
