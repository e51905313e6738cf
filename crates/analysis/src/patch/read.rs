//! Reads what `git diff`, `git format-patch` and `diff -u` write.

use rustc_hash::FxHashSet;

use super::{FilePatch, Hunk, Lines, paths};
use crate::text::clip;

const LARGEST_DIFF: usize = 32 << 20;
const WRONG_COUNT: &str = "the hunk's lines do not match the counts in its `@@` header. Correct those, or make the \
    diff with `git diff`";

/// Why a text is not a diff that can be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}.")]
pub struct Malformed {
    line: usize,
    problem: String,
}

/// The files of a diff, in its order. Text around them is passed over, and a blank text changes nothing.
pub fn read(text: &str) -> Result<Vec<FilePatch>, Malformed> {
    let mut reader = Reader { rest: text.trim_start_matches('\u{feff}'), line: 0 };
    if text.len() > LARGEST_DIFF {
        return Err(Malformed { line: 1, problem: format!("the diff is over {} MiB. Split it", LARGEST_DIFF >> 20) });
    }
    let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(file) = reader.next_file()? {
        // Git writes a change between a file and a link as a deletion and an addition.
        if !seen.insert((file.path().to_owned(), file.new_path.is_some())) {
            let path = clip(file.path(), 200);
            return Err(reader.error(format!("`{path}` comes twice. Give one diff for the whole change, not a series")));
        }
        files.push(file);
    }
    if files.is_empty() && !text.trim().is_empty() {
        let problem = "this is not a unified diff, with `--- a/PATH`, `+++ b/PATH` and `@@` lines. Give the text that \
            `git diff --no-color` prints";
        return Err(Malformed { line: 1, problem: problem.to_owned() });
    }
    Ok(files)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a str,
    /// The number of the last line that was taken.
    line: usize,
}

impl<'a> Reader<'a> {
    fn error(&self, problem: impl Into<String>) -> Malformed {
        Malformed { line: self.line, problem: problem.into() }
    }

    /// The next line, without its line feed.
    fn take(&mut self) -> Option<&'a str> {
        let line = self.rest.split_inclusive('\n').next()?;
        (self.rest, self.line) = (&self.rest[line.len()..], self.line + 1);
        Some(line.trim_end_matches('\n'))
    }

    /// What follows `start` on the next line, if that line starts so.
    fn header(&mut self, start: &str) -> Option<&'a str> {
        self.rest.starts_with(start).then(|| self.take())??.trim_end_matches('\r').strip_prefix(start)
    }

    /// The paths of a `---` line and the `+++` line after it.
    fn path_lines(&mut self) -> Option<(Option<String>, Option<String>)> {
        let mut ahead = *self;
        let (old, new) = (ahead.header("--- ")?, ahead.header("+++ ")?);
        *self = ahead;
        Some(paths::without_prefixes(paths::in_header(old), paths::in_header(new)))
    }

    fn next_file(&mut self) -> Result<Option<FilePatch>, Malformed> {
        let mut file = loop {
            if let Some(names) = self.header("diff --git ") {
                break self.git_headers(names);
            }
            if let Some((old_path, new_path)) = self.path_lines() {
                if !self.rest.starts_with("@@") {
                    return Err(self.error("no `@@` line follows the file's name. Give the whole diff"));
                }
                // Only git's headers rename: `diff -u a.orig a` is a change to `a`.
                let old_path = old_path.map(|old| new_path.clone().unwrap_or(old));
                break FilePatch { old_path, new_path, ..FilePatch::default() };
            }
            match self.take() {
                None => return Ok(None),
                Some(line) if line.starts_with("diff --cc ") || line.starts_with("diff --combined ") => {
                    return Err(self.error("this is the combined diff of a merge. Give `git diff HEAD` instead"));
                }
                Some(line) if line.starts_with("@@ -") => {
                    return Err(self.error("this hunk follows no file's name, or the one before it has wrong counts"));
                }
                Some(_) => {}
            }
        };
        let mut named = file.old_path.iter().chain(&file.new_path).peekable();
        if named.peek().is_none() {
            return Err(self.error("the headers name no file"));
        }
        if let Some(outside) = named.find(|path| !paths::is_inside(path)) {
            let path = clip(outside, 200);
            return Err(self.error(format!("`{path}` is not inside the repository. Write paths from its root")));
        }
        while let Some(header) = self.header("@@") {
            file.hunks.push(self.hunk(header)?);
        }
        let mut ahead = *self;
        // The signature of `git format-patch` starts with two dashes.
        let is_stray = |line: &str| line.starts_with(['+', '-']) && line.trim_end() != "--";
        if !file.hunks.is_empty() && ahead.path_lines().is_none() && ahead.take().is_some_and(is_stray) {
            return Err(ahead.error(WRONG_COUNT));
        }
        Ok(Some(file))
    }

    fn git_headers(&mut self, names: &str) -> FilePatch {
        let (old, new) = paths::in_git_header(names).unzip();
        let (old_path, new_path) = paths::without_prefixes(old, new);
        let (mut file, mut is_moved) = (FilePatch { old_path, new_path, ..FilePatch::default() }, false);
        let ignored = ["index ", "old mode ", "new mode ", "similarity index ", "dissimilarity index "];
        loop {
            file.is_copy |= self.rest.starts_with("copy from ");
            if let Some(path) = self.header("rename from ").or_else(|| self.header("copy from ")) {
                (file.old_path, is_moved) = (paths::in_header(path), true);
            } else if let Some(path) = self.header("rename to ").or_else(|| self.header("copy to ")) {
                file.new_path = paths::in_header(path);
            } else if self.header("new file mode ").is_some() {
                file.old_path = None;
            } else if self.header("deleted file mode ").is_some() {
                file.new_path = None;
            } else if self.header("Binary files ").or_else(|| self.header("GIT binary patch")).is_some() {
                return FilePatch { is_binary: true, ..file };
            } else if !ignored.iter().any(|start| self.header(start).is_some()) {
                break;
            }
        }
        match self.path_lines() {
            Some((old_path, new_path)) if !is_moved => FilePatch { old_path, new_path, ..file },
            _ => file,
        }
    }

    fn hunk(&mut self, header: &str) -> Result<Hunk, Malformed> {
        let mut words = header.split_ascii_whitespace();
        let mut range = |sign| range(words.next()?.strip_prefix(sign)?);
        let (old, new) = range('-').zip(range('+')).ok_or_else(|| {
            self.error("a hunk's header is `@@ -LINE,COUNT +LINE,COUNT @@`. Correct it, or make it with `git diff`")
        })?;
        let (mut left, mut texts) = ([old.1, new.1], [String::new(), String::new()]);
        let (mut has_context, mut ends_in_context) = (false, false);
        while left != [0, 0] {
            let line = self.take().ok_or_else(|| self.error(WRONG_COUNT))?;
            // Editors strip the space from an empty line of context.
            let (sides, content) = match line.split_at_checked(1) {
                Some((" ", content)) => (0..2, content),
                Some(("-", content)) => (0..1, content),
                Some(("+", content)) => (1..2, content),
                _ if matches!(line, "" | "\r") => (0..2, line),
                _ => return Err(self.error(WRONG_COUNT)),
            };
            ends_in_context = sides.len() == 2;
            has_context |= ends_in_context;
            let ending = if self.header("\\").is_some() { "" } else { "\n" };
            for side in sides {
                left[side] = left[side].checked_sub(1).ok_or_else(|| self.error(WRONG_COUNT))?;
                texts[side].extend([content, ending]);
            }
        }
        let lines = |position, text: &str| Lines {
            position,
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        };
        Ok(Hunk {
            old: lines(old.0, &texts[0]),
            new: lines(new.0, &texts[1]),
            is_at_end: has_context && !ends_in_context,
            has_crlf: texts[0].contains("\r\n"),
        })
    }
}

/// How many lines come before those of `LINE,COUNT`, and the count.
fn range(text: &str) -> Option<(usize, u32)> {
    let (line, count) = text.split_once(',').unwrap_or((text, "1"));
    let (line, count) = (line.parse::<u32>().ok()?, count.parse().ok()?);
    Some((line.saturating_sub(u32::from(count > 0)) as usize, count))
}
