//! The `read` tool: numbered source, by symbol, file or range of lines.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::code::{first_line, repository_of, shown_path};
use snapdex_analysis::lookup::{Lookup, Place, Subject, line_range};
use snapdex_analysis::on_disk;
use snapdex_snapshot::{FileId, StoredSymbol, View};

use crate::notes::{self, TeamNote, Topic};
use crate::text::{clip, counted, keep_lines, push_line};
use crate::{Answer, Context, Error, Page, Result, Scope, Tool};

/// A longer line is cut, when there is a budget, so that a minified file can still be paged through.
const LONGEST_LINE: usize = 1_000;
/// How much is shown on each side of a line that no definition holds.
const LINES_AROUND: u32 = 10;

pub(crate) struct Read;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    /// Symbols, paths, or ranges such as path:10-40
    ///
    /// A symbol is written name, Type.name, Type::name, path:name or path:line.
    target: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    team_notes: Vec<TeamNote>,
}

/// Consecutive lines of one file. For this tool, `limit` and `omitted` count lines.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Excerpt {
    repo: String,
    path: String,
    /// The first line of `text`.
    line: u32,
    /// The last line of `text`.
    end_line: u32,
    /// The bare name of the symbol that was asked for, if one was.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// That name after those of its containers.
    #[serde(skip_serializing_if = "Option::is_none")]
    qualified_name: Option<String>,
    /// The lines, each with its end.
    text: String,
    /// The SHA-256 of the file's bytes, for `preflight`.
    sha256: String,
    /// The whole target's lines, of which this may be a part.
    #[serde(skip)]
    whole: (u32, u32),
}

/// The lines that one target means.
struct Extent<'a> {
    file: FileId,
    lines: RangeInclusive<u32>,
    symbol: Option<StoredSymbol<'a>>,
}

impl Tool for Read {
    const NAME: &str = "read";
    const DESCRIPTION: &str = "Numbered source of symbols, files or line ranges, several at once. Reading a symbol by \
        name gives just its definition and docs, for fewer tokens than opening its file.";
    const POSITIONAL: &[&str] = &["target"];
    const EXAMPLES: &[&str] = &["QuerySet.get_or_create", "src/walk.rs:10-40 Walk::new", "README.md --max-tokens 500"];

    type Request = Request;
    type Summary = Summary;
    type Item = Excerpt;

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        let mut reader = Reader {
            context,
            view: &context.view,
            lookup: Lookup::new(context, scope.repo.as_deref())?,
            notes: Vec::new(),
        };
        let extents = reader.all_extents(&request.target)?;
        let (mut results, mut total) = (Vec::new(), 0);
        for extent in &extents {
            context.stop.check()?;
            let count = extent.lines.clone().count();
            let (skipped, end) = (scope.offset.saturating_sub(total), scope.end().saturating_sub(total).min(count));
            if skipped < end {
                let first = *extent.lines.start();
                results.push(reader.excerpt(extent, first + skipped as u32..=first + end as u32 - 1, scope)?);
            }
            total += count;
        }
        reader.notes.dedup();
        let topics = Vec::from_iter(results.iter().map(|it| Topic::lines(&it.repo, &it.path, it.whole.0..=it.whole.1)));
        let summary = Summary { team_notes: notes::about(context, scope, &topics, &mut reader.notes)? };
        Ok(Answer { notes: reader.notes, ..Answer::new(summary, results, total) })
    }

    fn text(page: &Page<Self>) -> String {
        let mut text = String::new();
        for excerpt in page.results {
            let (first, last) = excerpt.whole;
            let name = excerpt.qualified_name.as_ref().map(|name| format!("{name}  ")).unwrap_or_default();
            push_line!(text, "{name}{}:{first}-{last}", page.path(&excerpt.repo, &excerpt.path));
            for (line, number) in excerpt.text.lines().zip(excerpt.line..) {
                push_line!(text, "{number}\t{line}");
            }
        }
        notes::write(&page.summary.team_notes, &mut text);
        if text.is_empty() { "no lines".to_owned() } else { text }
    }

    fn path(excerpt: &Excerpt) -> Option<&str> {
        Some(&excerpt.path)
    }

    fn parts(excerpt: &Excerpt) -> usize {
        (excerpt.line..=excerpt.end_line).count()
    }

    fn keep_parts(excerpt: &mut Excerpt, count: usize) {
        keep_lines(&mut excerpt.text, count);
        excerpt.end_line = excerpt.line + count as u32 - 1;
    }
}

struct Reader<'a> {
    context: &'a Context,
    view: &'a View,
    lookup: Lookup<'a>,
    notes: Vec<String>,
}

impl<'a> Reader<'a> {
    /// One mistaken target among several becomes a note, so that the others are still read.
    fn all_extents(&mut self, targets: &[String]) -> Result<Vec<Extent<'a>>> {
        let (mut extents, mut mistakes) = (Vec::new(), Vec::new());
        for target in targets {
            match self.extents(target) {
                Ok(found) => extents.extend(found),
                Err(Error::Analysis(error)) if error.is_mistake() => mistakes.push(Error::Analysis(error)),
                Err(error) => return Err(error),
            }
        }
        if extents.is_empty() {
            let nothing = || Error::argument("target", "give a symbol, a path or path:10-40.");
            return Err(mistakes.into_iter().next().unwrap_or_else(nothing));
        }
        self.notes.extend(mistakes.iter().map(Error::to_string));
        Ok(extents)
    }

    fn extents(&mut self, target: &str) -> Result<Vec<Extent<'a>>> {
        if let Some((path, lines)) = line_range(target) {
            return Ok(vec![self.range(self.lookup.file(path)?, lines)?]);
        }
        // After another number, as in `path:12:5`, it is a column.
        if let Some((path, line)) = target.trim().rsplit_once(':')
            && let Ok(line) = line.parse::<u32>()
            && !path.ends_with(|last: char| last.is_ascii_digit())
        {
            let file = self.lookup.file(path)?;
            self.range(file, line..=line)?;
            return Ok(vec![match self.lookup.symbol_at(file, line)? {
                Some(symbol) => self.definition(symbol)?,
                None => self.range(file, line.saturating_sub(LINES_AROUND).max(1)..=line + LINES_AROUND)?,
            }]);
        }
        let subject = match self.lookup.symbol_or_place(target) {
            Err(error) => {
                let meanings = self.lookup.few_meanings(target);
                if meanings.is_empty() {
                    return Err(error.into());
                }
                self.notes.push(format!("`{target}` has {} definitions; the most used is first.", meanings.len()));
                self.notes.extend(meanings[0].note.clone());
                return meanings
                    .into_iter()
                    .flat_map(|it| it.overloads)
                    .map(|symbol| self.definition(symbol))
                    .collect();
            }
            Ok(subject) => subject,
        };
        match subject {
            Subject::Symbol(chosen) => {
                self.notes.extend(chosen.note);
                chosen.overloads.into_iter().map(|symbol| self.definition(symbol)).collect()
            }
            Subject::Place(Place::File(file)) => {
                Ok(vec![Extent { file, lines: 1..=self.view.file(file)?.lines, symbol: None }])
            }
            Subject::Place(Place::Folder { .. }) => Err(snapdex_analysis::Error::folder(target).into()),
        }
    }

    fn definition(&self, symbol: StoredSymbol<'a>) -> Result<Extent<'a>> {
        let last = symbol.end_line.min(self.view.file(symbol.file)?.lines);
        Ok(Extent { file: symbol.file, lines: first_line(self.view, &symbol)?..=last, symbol: Some(symbol) })
    }

    fn range(&self, file: FileId, lines: RangeInclusive<u32>) -> Result<Extent<'a>> {
        let (first, last, count) = (*lines.start(), *lines.end(), self.view.file(file)?.lines);
        if first == 0 || last < first {
            return Err(Error::argument("target", "lines start at 1, and a range runs upwards, as in path:10-40."));
        }
        if first > count {
            let (path, count) = (shown_path(self.view, file)?, counted(count as usize, "line"));
            return Err(Error::argument("target", format!("{path} has only {count}.")));
        }
        Ok(Extent { file, lines: first..=last.min(count), symbol: None })
    }

    fn excerpt(&mut self, extent: &Extent, lines: RangeInclusive<u32>, scope: &Scope) -> Result<Excerpt> {
        let file = self.view.file(extent.file)?;
        let mut text = self.view.lines(file.id, lines.clone())?;
        if scope.max_tokens.is_some() && text.lines().any(|line| line.chars().nth(LONGEST_LINE).is_some()) {
            text = text.lines().flat_map(|line| [clip(line, LONGEST_LINE), "\n".into()]).collect();
            self.notes.push(format!("Lines over {LONGEST_LINE} characters are cut at `…`."));
        }
        if file.traits.has_masked_secrets {
            self.notes.push(format!("Secrets are masked in {}.", file.path));
        }
        Ok(Excerpt {
            repo: repository_of(self.view, file.id)?.to_owned(),
            path: file.path.to_owned(),
            line: *lines.start(),
            end_line: *lines.end(),
            name: extent.symbol.map(|symbol| symbol.name.to_owned()),
            qualified_name: extent.symbol.map(|symbol| symbol.qualified_name()),
            text,
            sha256: on_disk::digest(self.context, file.id)?.to_string(),
            whole: (*extent.lines.start(), *extent.lines.end()),
        })
    }
}
