//! Writes as much of an answer as its budget allows, in the format asked for.

use std::borrow::Cow;
use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_model::OneLine;

use super::cursor::Cursors;
use super::warnings::warnings;
use super::{Answer, Caller, Format, Page, Scope, Tool};
use crate::text::{escape_markdown, harmless, is_false, push_line};
use crate::tokens::Counter;
use crate::{Context, Error, Freshness, Result};

const SHORT_ID_LENGTH: usize = 7;
/// A first guess, low enough that most text fits at once.
const BYTES_PER_TOKEN: usize = 4;

/// An answer, ready to send.
#[derive(Debug, Clone)]
pub struct Reply {
    /// Within the budget even with a line end added, and with no character that a terminal would act on.
    pub text: String,
    /// For standard error, where `text` is a patch: what that leaves undone. It is empty if there is nothing.
    pub aside: String,
    /// The format of `text`.
    pub format: Format,
    /// Whether the request was a gate, and the code did not pass it.
    pub failed_check: bool,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Envelope<'a, Summary, Item> {
    /// The id of the snapshot that answered.
    snapshot: &'a str,
    freshness: Freshness,
    #[serde(flatten)]
    summary: &'a Summary,
    /// Best first.
    results: Vec<Marked<'a, Item>>,
    /// How many results come after this page.
    omitted: usize,
    /// Gives the next page when it is sent with the same arguments; null on the last page.
    cursor: Option<String>,
    /// What limits the trust in this answer.
    notes: Vec<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Result")]
struct Marked<'a, Item> {
    #[serde(flatten)]
    item: &'a Item,
    /// Present when the result's file has changed since it was indexed.
    #[serde(skip_serializing_if = "is_false")]
    stale: bool,
}

pub(super) struct Writer<'a, T: Tool> {
    pub answer: &'a Answer<T>,
    pub scope: &'a Scope,
    pub context: &'a Context,
    pub cursors: &'a Cursors,
    pub format: Format,
    pub caller: Caller,
}

impl<T: Tool> Writer<'_, T> {
    pub fn reply(&self) -> Result<Reply> {
        let available = self.answer.results.iter().map(T::parts).sum::<usize>().min(self.scope.limit);
        let text = match self.scope.max_tokens {
            Some(budget) => self.fit(available, budget)?,
            None => self.write(available)?,
        };
        let aside =
            if self.format == Format::Patch { T::aside(&self.page(&self.answer.results)) } else { String::new() };
        Ok(Reply {
            text,
            aside: harmless(aside.trim_end()).into_owned(),
            format: self.format,
            failed_check: self.answer.failed_check,
        })
    }

    /// Searches for the most results that fit. Each guess assumes that results are of one size, which takes two
    /// or three counts where bisection would take ten.
    fn fit(&self, available: usize, budget: usize) -> Result<String> {
        let mut text = self.write(available)?;
        if text.len() < budget {
            return Ok(text);
        }
        let mut shown = available;
        if text.len() > 2 * budget * BYTES_PER_TOKEN && available > 1 {
            shown = scale(available, budget * BYTES_PER_TOKEN, text.len()).clamp(1, available);
            text = self.write(shown)?;
        }
        let (mut best, mut fitting, mut too_many) = (None, 0, available + 1);
        let mut size = sizer();
        for round in 0.. {
            let tokens = size(&text);
            if tokens <= budget {
                (best, fitting) = (Some(text), shown);
            } else {
                too_many = shown;
            }
            if fitting + 1 >= too_many {
                break;
            }
            let guess = if round < 4 { scale(shown, budget, tokens) } else { fitting.midpoint(too_many) };
            shown = guess.clamp(fitting + 1, too_many - 1);
            text = self.write(shown)?;
        }
        best.map_or_else(|| self.cut_short(available.min(1), budget), Ok)
    }

    /// The last resort, when not even one result fits. Only plain text can be cut anywhere.
    fn cut_short(&self, shown: usize, budget: usize) -> Result<String> {
        let (text, mut size) = (self.write(shown)?, sizer());
        let needed = size(&text);
        let ending = format!("…\ncut short: needs max_tokens={needed}");
        let ends: Vec<usize> = text.char_indices().map(|(end, _)| end).collect();
        let cut_at = |end: usize| format!("{}{ending}", &text[..end]);
        let fitting = &ends[..ends.partition_point(|&end| size(&cut_at(end)) <= budget)];
        let cut = fitting.iter().rev().map(|&end| cut_at(end)).find(|cut| size(cut) <= budget);
        cut.filter(|_| self.format == Format::Text).ok_or(Error::BudgetTooSmall { needed })
    }

    fn page<'p>(&'p self, results: &'p [T::Item]) -> Page<'p, T> {
        let (offset, total) = (self.scope.offset, self.answer.total);
        let has_several_repositories = self.context.view.repositories().len() > 1;
        Page { summary: &self.answer.summary, results, offset, total, has_several_repositories }
    }

    fn write(&self, shown: usize) -> Result<String> {
        let results = first_parts::<T>(&self.answer.results, shown);
        let page = self.page(&results);
        let (offset, omitted) = (page.offset, page.total.saturating_sub(page.offset + shown));
        let cursor = (omitted > 0 && shown > 0).then(|| self.cursors.at(offset + shown));
        let mut text = match self.format {
            Format::Json => return self.json(&page, omitted, cursor),
            Format::Sarif => return Ok(harmless(&T::extra_format(&page, self.format)?).into_owned()),
            // An escape would change what it applies, so a patch turns binary where it would need one.
            Format::Patch => return T::extra_format(&page, self.format),
            Format::Text => {
                let text = T::text(&page);
                let (headline, rest) = text.split_once('\n').unwrap_or((&text, ""));
                format!("{headline}  ({})\n{rest}", self.source())
            }
            Format::Mermaid | Format::Markdown => T::extra_format(&page, self.format)?,
        };
        let source = (self.format != Format::Text).then(|| self.source());
        let warnings = warnings(&text).into_iter().map(|warning| format!("note: {warning}"));
        for line in source.into_iter().chain(warnings).chain(self.footer(&page, omitted, cursor)) {
            match self.format {
                Format::Mermaid => push_line!(text, "%% {}", line.replace('\n', " ")),
                Format::Markdown => push_line!(text, "\n{}", escape_markdown(&line)),
                _ => push_line!(text, "{line}"),
            }
        }
        Ok(harmless(text.trim_end_matches('\n')).into_owned())
    }

    fn json(&self, page: &Page<T>, omitted: usize, cursor: Option<String>) -> Result<String> {
        let results = page.results.iter().map(|item| Marked { item, stale: self.stale_path(item).is_some() });
        let mut envelope = Envelope {
            snapshot: &self.context.evidence.snapshot,
            freshness: self.context.evidence.freshness,
            summary: page.summary,
            results: results.collect(),
            omitted,
            cursor,
            notes: self.notes().collect(),
        };
        let mut text = serde_json::to_string(&envelope)?;
        let warnings = warnings(&text);
        if !warnings.is_empty() {
            envelope.notes.extend(warnings);
            text = serde_json::to_string(&envelope)?;
        }
        Ok(harmless(&text).into_owned())
    }

    fn source(&self) -> String {
        let id = &self.context.evidence.snapshot;
        format!("{}, {}", self.context.evidence.freshness.as_str(), id.get(..SHORT_ID_LENGTH).unwrap_or(id))
    }

    fn footer(&self, page: &Page<T>, omitted: usize, cursor: Option<String>) -> Vec<String> {
        let mut lines: Vec<String> = self.notes().map(|note| format!("note: {}", note.one_line())).collect();
        let stale: BTreeSet<&str> = page.results.iter().filter_map(|item| self.stale_path(item)).collect();
        if !stale.is_empty() {
            lines.push(format!("stale, changed since indexed: {}", Vec::from_iter(stale).join(", ").one_line()));
        }
        let more = cursor.map(|cursor| match self.caller {
            Caller::Agent => format!("{omitted} more: cursor={cursor}"),
            Caller::CommandLine => format!("{omitted} more: --cursor {cursor}"),
        });
        let next = self.answer.next.as_ref().map(|step| format!("next: {}", step.spell(self.caller)));
        let onward: Vec<String> = more.into_iter().chain(next).collect();
        lines.extend((!onward.is_empty()).then(|| onward.join(" · ")));
        lines
    }

    fn notes(&self) -> impl Iterator<Item = &str> {
        self.context.evidence.notes.iter().chain(&self.answer.notes).map(String::as_str)
    }

    fn stale_path<'item>(&self, item: &'item T::Item) -> Option<&'item str> {
        T::path(item).filter(|path| self.context.evidence.stale_paths.contains(*path))
    }
}

/// Gives the tokens of each draft of a reply, allowing for the line end that the command line adds.
fn sizer() -> impl FnMut(&str) -> usize {
    let mut counter = Counter::default();
    move |text| counter.count(text) + 1
}

fn scale(count: usize, numerator: usize, denominator: usize) -> usize {
    count.saturating_mul(numerator) / denominator
}

fn first_parts<T: Tool>(results: &[T::Item], count: usize) -> Cow<'_, [T::Item]> {
    let mut left = count;
    for (position, item) in results.iter().enumerate() {
        if left == 0 {
            return Cow::Borrowed(&results[..position]);
        }
        let Some(rest) = left.checked_sub(T::parts(item)) else {
            let mut kept = results[..=position].to_vec();
            T::keep_parts(&mut kept[position], left);
            return Cow::Owned(kept);
        };
        left = rest;
    }
    Cow::Borrowed(results)
}
