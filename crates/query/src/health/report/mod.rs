//! Every check on one HTML page, which has no script and loads nothing.

mod application;
mod arcs;
mod html;
mod parts;
mod services;
mod treemap;
mod words;

use snapdex_analysis::code::join_repository;

use self::html::Text;
use super::Check;
use super::finding::{Outcome, at_line};
use super::survey::{Selection, Survey};
use crate::text::{listed, push_line};
use crate::{Context, Result, Scope};

const STYLE: &str = include_str!("style.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const MOST_ROWS: usize = 100;
const MOST_RELATED: usize = 12;

/// A page on the health of some code.
#[derive(Debug)]
pub struct HealthReport {
    /// A whole document. The same snapshot gives the same one.
    pub html: String,
    /// Whether `fitness` passes.
    pub passed: bool,
}

impl HealthReport {
    /// Whether a file that starts with `text` is a report, by this release or another. A few pages of it are enough.
    pub fn starts(text: &str) -> bool {
        text.starts_with("<!doctype html>")
            && text.contains("<title>Health of ")
            && text.contains("<p>Snapdex snapshot ")
    }

    /// The report on a file or folder, or on everything; in one repository, or in all.
    pub fn new(context: &Context, repo: Option<String>, path: Option<&str>) -> Result<Self> {
        let selection = Selection::new(context, &Scope { repo, offset: 0, limit: usize::MAX, max_tokens: None }, path)?;
        let survey = Survey::new(context, &selection, Check::Fitness, MOST_ROWS)?;
        let fitness = survey.outcome(Check::Fitness)?;
        let mut page = Writer { html: String::new(), survey: &survey };
        page.head();
        page.fitness(fitness);
        page.html += &application::write(&survey)?;
        page.pictures()?;
        page.html += "<h2>Findings</h2>\n";
        for (check, name, meaning) in words::SECTIONS {
            page.section(name, meaning, survey.outcome(check)?);
        }
        Ok(Self { html: page.html + "</body></html>\n", passed: fitness.passes() })
    }
}

struct Writer<'s, 'a> {
    html: String,
    survey: &'s Survey<'a>,
}

impl Writer<'_, '_> {
    fn head(&mut self) {
        let (selection, evidence) = (self.survey.selection, &self.survey.context.evidence);
        let names = listed(&Vec::from_iter(selection.repositories.iter().map(|(name, _)| name)), 4);
        let title = format!("Health of {names} {}", selection.path);
        let title = Text(title.trim_end());
        push_line!(self.html, r#"<!doctype html><html lang="en"><head><meta charset="utf-8">"#);
        push_line!(self.html, r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#);
        push_line!(self.html, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#);
        push_line!(self.html, "<title>{title}</title><style>\n{STYLE}</style></head><body><h1>{title}</h1>");
        let (id, freshness) = (Text(&evidence.snapshot), evidence.freshness.as_str());
        push_line!(self.html, "<p>Snapdex snapshot <code>{id}</code> (freshness: {freshness})</p>");
        self.notes(&evidence.notes);
    }

    fn fitness(&mut self, fitness: &Outcome) {
        push_line!(self.html, "<h2>Fitness</h2><p>{}. For each figure, lower is better.</p>", Text(&fitness.headline));
        for readings in fitness.readings.chunk_by(|left, right| left.repo == right.repo) {
            if readings.len() < fitness.readings.len() {
                push_line!(self.html, "<h3>{}</h3>", Text(&readings[0].repo));
            }
            self.html += r#"<dl class="measures">"#;
            for reading in readings {
                let class = reading.limit().map_or("", |_| if reading.passed { "passed" } else { "failed" });
                let (measure, value, standing) = (reading.measure, reading.value, reading.standing());
                push_line!(
                    self.html,
                    r#"<div class="{class}"><dt>{measure}</dt><dd>{value}<small>{standing}</small><p>{}</p></dd></div>"#,
                    Text(words::meaning(measure))
                );
            }
            self.html += "</dl>";
        }
        self.table(fitness);
    }

    fn pictures(&mut self) -> Result<()> {
        let (files, hotspots) = (parts::files(self.survey)?, self.survey.outcome(Check::Hotspots)?);
        if files.is_empty() {
            self.html += "<p>There is no code to draw.</p>\n";
            return Ok(());
        }
        let parts = parts::divide(&files);
        let by_path =
            hotspots.findings.iter().map(|finding| (self.place(&finding.repo, &finding.path, None), finding)).collect();
        let scale =
            String::from_iter((0..treemap::SHADES).map(|shade| format!(r#"<span class="swatch heat{shade}"></span>"#)));
        let key = format!(
            "Each tile is a file, and its area is its lines. The darker it is, the more complex the file is and the more \
             often it has changed, and so the likelier a mistake is there {scale}"
        );
        push_line!(
            self.html,
            "<h2>Hotspots</h2><p>{}. {key}</p>{}",
            Text(&hotspots.headline),
            treemap::draw(&parts, &by_path)
        );
        let key = "Each module stands above those that it uses, along the blue arcs on the right. A red arc on the left \
            runs upwards, where cycles allow no such order. The thicker an arc, the more files it joins. Point at \
            a module to see its own.";
        push_line!(self.html, "<h2>Dependencies</h2><p>{key}</p>{}", arcs::draw(&parts, self.survey.dependencies()?));
        Ok(())
    }

    fn section(&mut self, name: &str, meaning: &str, outcome: &Outcome) {
        push_line!(
            self.html,
            r#"<details id="{name}"><summary><b>{name}</b> {}<small>{}</small></summary>"#,
            Text(&outcome.headline),
            Text(meaning)
        );
        self.table(outcome);
        self.html += "</details>\n";
    }

    fn table(&mut self, outcome: &Outcome) {
        let mut rows = String::new();
        for finding in outcome.findings.iter().take(MOST_ROWS) {
            let related =
                finding.related.iter().map(|other| other.label(&self.place(&other.repo, &other.path, other.line)));
            let (place, related) = (
                self.place(&finding.repo, &finding.path, finding.line),
                listed(&Vec::from_iter(related), MOST_RELATED),
            );
            let name = Text(finding.qualified_name.as_deref().unwrap_or_default());
            push_line!(rows, "<tr><td><code>{}</code> <b>{name}</b></td>", Text(&place));
            push_line!(rows, "<td>{}<small>{}</small></td></tr>", Text(&finding.marked_text()), Text(&related));
        }
        if !rows.is_empty() {
            push_line!(
                self.html,
                "<table><thead><tr><th>Where</th><th>What</th></tr></thead><tbody>\n{rows}</tbody></table>"
            );
        }
        if let Some(omitted @ 1..) = outcome.total().checked_sub(MOST_ROWS) {
            push_line!(self.html, "<p>{omitted} more; <code>snapdex health</code> lists them all.</p>");
        }
        self.notes(&outcome.notes);
    }

    fn notes(&mut self, notes: &[String]) {
        notes.iter().for_each(|note| push_line!(self.html, "<p>{}</p>", Text(note)));
    }

    fn place(&self, repo: &str, path: &str, line: Option<u32>) -> String {
        at_line(&join_repository(self.survey.view.repositories().len() > 1, repo, path), line)
    }
}
