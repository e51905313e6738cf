//! The tokens that an agent reads to finish a task, with Snapdex and with ripgrep and a file reader.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tiktoken_rs::CoreBPE;

use super::indexed::{Indexed, json_lines};
use super::search::Case;
use super::subject::{Subject, subjects};
use crate::binary::Snapdex;
use crate::{process, workspace};

const TASKS: [&str; 4] = ["question: search, read", "question: context", "read a definition", "find its callers"];
/// Agents' tools cut grep's output at about this many lines, and each line at this many bytes.
const GREP_LINES: usize = 250;
const GREP_COLUMNS: &str = "500";
/// A file is read this far around the place of interest.
const LINES_AROUND: usize = 50;
const MIN_WORD_BYTES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The corpora to use, with or without their versions [default: all that have queries]
    corpora: Vec<String>,
}

#[derive(Deserialize)]
struct Reply {
    results: Vec<Definition>,
}

#[derive(Deserialize)]
struct Definition {
    path: String,
    line: usize,
    end_line: usize,
    /// Only `context` has roles.
    role: Option<String>,
}

/// What one task cost with Snapdex and with grep; `None` where the answer was not reached.
type Costs = [Option<usize>; 2];

pub fn run(args: &Args) -> Result<()> {
    let (snapdex, encoding) = (Snapdex::locate("release")?, tiktoken_rs::cl100k_base()?);
    let mut costs = Vec::new();
    for Subject { corpus, answers } in subjects("search", &args.corpora)? {
        let folder = corpus.folder()?;
        let agent = Agent { indexed: Indexed::build(&snapdex, &folder, &[])?, folder: &folder, encoding: &encoding };
        for case in json_lines::<Case>(&workspace::read(&answers)?)? {
            costs.extend(agent.attempt(&case)?);
        }
    }
    println!("{} tasks of each kind. Medians are over those that both finished.", costs.len());
    println!("{:<24}{:>9}{:>10}{:>15}{:>10}", "task", "Snapdex", "finished", "grep and read", "finished");
    for (position, task) in TASKS.iter().enumerate() {
        let [ours, theirs] = [0, 1].map(|side| summary(costs.iter().map(|costs| costs[position]), side));
        println!("{task:<24}{:>9}{:>10}{:>15}{:>10}", ours.0, ours.1, theirs.0, theirs.1);
    }
    Ok(())
}

/// One side's median cost, and the number of tasks that it finished.
fn summary(costs: impl Iterator<Item = Costs> + Clone, side: usize) -> (usize, usize) {
    let mut shared: Vec<usize> = costs.clone().filter_map(|costs| costs[1 - side].and(costs[side])).collect();
    shared.sort_unstable();
    (shared.get(shared.len() / 2).copied().unwrap_or_default(), costs.filter(|costs| costs[side].is_some()).count())
}

struct Agent<'a> {
    indexed: Indexed<'a>,
    folder: &'a Path,
    encoding: &'a CoreBPE,
}

impl Agent<'_> {
    /// The costs of the [`TASKS`] for a case whose answer is one definition.
    fn attempt(&self, case: &Case) -> Result<Option<[Costs; 4]>> {
        let Some(name) = &case.symbol else { return Ok(None) };
        let found = self.results(&["search", "--mode", "symbol"], &format!("{}:{name}", case.path))?;
        let [answer] = found.as_slice() else { return Ok(None) };
        let place = format!("{}:{}", answer.path, answer.line);
        let read = self.ask("read", 2_000, &[&format!("{}:{}-{}", answer.path, answer.line, answer.end_line)])?;
        let callers = self.ask("graph", 2_000, &["callers", &place])?;
        let searched =
            self.is_offered("search", case, answer)?.then_some(self.ask("search", 2_000, &[&case.query])? + read);
        let briefed =
            self.is_offered("context", case, answer)?.then_some(self.ask("context", 6_000, &[&case.query])?);

        let around = self.read_around(answer)?;
        let by_words = self.grep_words(&case.query, answer)?.map(|greps| greps + around);
        let by_name = self.count_shown(&self.grep(&["--word-regexp"], name)?);
        Ok(Some([
            [searched, by_words],
            [briefed, by_words],
            [Some(read), Some(by_name + around)],
            [Some(callers), Some(by_name)],
        ]))
    }

    fn ask(&self, tool: &str, default_budget: usize, arguments: &[&str]) -> Result<usize> {
        let tokens = self.count(&process::output(self.indexed.command(&[tool]).arg("--").args(arguments))?);
        ensure!(tokens <= default_budget, "{tool} {arguments:?} took {tokens} tokens, which is over its budget");
        Ok(tokens)
    }

    fn results(&self, command: &[&str], query: &str) -> Result<Vec<Definition>> {
        let reply = process::output(self.indexed.command(command).args(["--json", "--", query]))?;
        Ok(serde_json::from_str::<Reply>(&reply)?.results)
    }

    fn is_offered(&self, tool: &str, case: &Case, answer: &Definition) -> Result<bool> {
        let results = self.results(&[tool], &case.query)?;
        let mut definitions =
            results.iter().filter(|found| found.role.as_deref().is_none_or(|role| role == "definition"));
        Ok(definitions.any(|found| (&found.path, found.line) == (&answer.path, answer.line)))
    }

    /// Greps for the query's words, the rarest first, until a line of the answer is shown.
    fn grep_words(&self, query: &str, answer: &Definition) -> Result<Option<usize>> {
        let words = query.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let outputs = words.filter(|word| word.len() >= MIN_WORD_BYTES).map(|word| self.grep(&["--ignore-case"], word));
        let mut outputs = outputs.collect::<Result<Vec<_>>>()?;
        outputs.sort_by_key(Vec::len);
        outputs.dedup();
        let is_in_answer = |line: &String| {
            let number = line.strip_prefix(&answer.path).and_then(|rest| rest.split(':').nth(1)?.parse().ok());
            number.is_some_and(|number| (answer.line..=answer.end_line).contains(&number))
        };
        let last = outputs.iter().position(|lines| lines.iter().take(GREP_LINES).any(is_in_answer));
        Ok(last.map(|last| outputs[..=last].iter().map(|lines| self.count_shown(lines)).sum()))
    }

    /// Every matching line as `path:line:text`, by path.
    fn grep(&self, flags: &[&str], text: &str) -> Result<Vec<String>> {
        let mut rg = Command::new("rg");
        rg.args(["--no-config", "--line-number", "--fixed-strings", "--sort=path", "--path-separator=/"]);
        rg.args(["--max-columns", GREP_COLUMNS]).args(flags).args(["--", text, "."]).current_dir(self.folder);
        let output = rg.output().with_context(|| process::cannot_start(&rg))?;
        ensure!(
            matches!(output.status.code(), Some(0 | 1)),
            "{rg:?} failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8_lossy(&output.stdout)
            .lines()
            .map(|line| line.trim_start_matches("./").to_owned())
            .collect())
    }

    fn read_around(&self, answer: &Definition) -> Result<usize> {
        let text = fs::read_to_string(self.folder.join(&answer.path))?;
        let lines = answer.line.saturating_sub(LINES_AROUND)..=answer.end_line.max(answer.line + LINES_AROUND);
        let shown = (1..).zip(text.lines()).filter(|(number, _)| lines.contains(number));
        Ok(self.count(&shown.map(|(number, line)| format!("{number}\t{line}\n")).collect::<String>()))
    }

    fn count_shown(&self, lines: &[String]) -> usize {
        self.count(&lines[..lines.len().min(GREP_LINES)].join("\n"))
    }

    fn count(&self, text: &str) -> usize {
        self.encoding.encode_ordinary(text).len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_that_either_side_fails_counts_for_neither_median() {
        let costs = [[Some(1), None], [Some(2), Some(20)], [None, Some(30)], [None, Some(40)]];
        assert_eq!([0, 1].map(|side| summary(costs.into_iter(), side)), [(2, 2), (20, 3)]);
    }
}
