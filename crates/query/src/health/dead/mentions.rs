//! Every place where a suspect's name is written, in code, strings, templates or settings.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::family;
use snapdex_snapshot::{FileId, StoredFile, StoredSymbol};
use snapdex_syntax::prose::is_markup;

use crate::Result;
use crate::health::survey::{Survey, is_code};

/// A name that is written more often is too common to judge.
const MOST_MENTIONS: usize = 40;
/// Bounds the mentions that are held before those of common names are dropped.
const FILES_AT_ONCE: usize = 512;
const SHORTEST_PART: usize = 3;

pub(super) struct Mention {
    pub file: FileId,
    pub offset: u32,
    pub line: u32,
    pub is_in_comment: bool,
    pub is_in_prose: bool,
}

/// Text that code joins with something else to make a name, as in `"visit_" + kind`.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Start(String),
    End(String),
}

#[derive(Default)]
pub(super) struct Mentions<'a> {
    by_name: FxHashMap<&'a str, Vec<Mention>>,
    /// By family of languages.
    parts: FxHashMap<&'a str, FxHashSet<Part>>,
}

impl<'a> Mentions<'a> {
    pub fn find(survey: &Survey<'a>, suspects: &[StoredSymbol<'a>]) -> Result<Self> {
        let mut all = Self::default();
        let mut names: FxHashSet<&str> = suspects.iter().map(|symbol| symbol.name).collect();
        for files in survey.everything.chunks(FILES_AT_ONCE) {
            if names.is_empty() {
                break;
            }
            for found in survey.gather(files, |file| Ok([Self::in_file(survey, file, &names)?]))? {
                for (name, mentions) in found.by_name {
                    let known = all.by_name.entry(name).or_default();
                    known.extend(mentions);
                    if known.len() > MOST_MENTIONS {
                        names.remove(name);
                    }
                }
                for (family, parts) in found.parts {
                    all.parts.entry(family).or_default().extend(parts);
                }
            }
        }
        Ok(all)
    }

    /// `None` if the name is too common.
    pub fn of(&self, name: &str) -> Option<&[Mention]> {
        self.by_name.get(name).map(Vec::as_slice).filter(|mentions| mentions.len() <= MOST_MENTIONS)
    }

    /// A start or an end of `name` from which code of its family makes names.
    pub fn part_of<'name>(&self, name: &'name str, family: &str) -> Option<&'name str> {
        let parts = self.parts.get(family)?;
        name.char_indices().skip(1).map(|(cut, _)| name.split_at(cut)).find_map(|(start, end)| {
            let start = parts.contains(&Part::Start(start.to_owned())).then_some(start);
            start.or_else(|| parts.contains(&Part::End(end.to_owned())).then_some(end))
        })
    }

    fn in_file(survey: &Survey<'a>, file: &StoredFile<'a>, names: &FxHashSet<&'a str>) -> Result<Self> {
        let (text, family, is_code) = (survey.view.text(file.id)?, family(file.language), is_code(survey.view, file));
        let (mut found, is_in_prose, mut line_start) = (Self::default(), is_markup(file.path), 0);
        let comment_starts: &[&str] = if family == "python" { &["#"] } else { &["//", "/*", "* "] };
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let is_in_comment = is_code && comment_starts.iter().any(|start| line.trim_start().starts_with(start));
            for (start, word) in words(line) {
                if let Some(&name) = names.get(word).or_else(|| names.get(unmangled(word)?)) {
                    let offset = (line_start + start) as u32;
                    let mention = Mention { file: file.id, offset, line: number, is_in_comment, is_in_prose };
                    found.by_name.entry(name).or_default().push(mention);
                }
                if is_code
                    && !is_in_comment
                    && !file.traits.is_test
                    && let Some(part) = part(family, &line[..start], word, &line[start + word.len()..])
                {
                    found.parts.entry(family).or_default().insert(part);
                }
            }
            line_start += line.len();
        }
        Ok(found)
    }
}

/// All that is not ASCII counts, so that words end on the boundaries of characters.
pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// Outside its class, Python spells `__name` as `_Class__name`.
fn unmangled(word: &str) -> Option<&str> {
    let rest = word.strip_prefix('_')?;
    Some(&rest[rest.find("__")?..])
}

fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    line.as_bytes().split(|&byte| !is_in_word(byte)).filter_map(move |word| {
        let start = end;
        end += word.len() + 1;
        (!word.is_empty()).then(|| (start, &line[start..start + word.len()]))
    })
}

/// The part of a name that a word is, by the text on either side of it.
fn part(family: &str, before: &str, word: &str, after: &str) -> Option<Part> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let (is_start, end) = match family {
        "c" => (after.trim_start().starts_with("##"), before.trim_end().ends_with("##").then_some(word)),
        "rust" => (before.trim_end().ends_with("[<"), after.trim_start().starts_with(">]").then_some(word)),
        "go" => return None,
        _ => {
            let is_added_to = after.strip_prefix(QUOTES).is_some_and(|rest| rest.trim_start().starts_with('+'));
            let is_open = ["%s", "%(", "{", "${"].iter().any(|hole| after.starts_with(hole));
            let is_added = before.strip_suffix(QUOTES).is_some_and(|rest| rest.trim_end().ends_with('+'));
            let end = if before.ends_with('%') {
                word.strip_prefix('s')
            } else {
                (is_added || before.ends_with('}')).then_some(word)
            };
            let is_prefix = word.ends_with('_') && after.starts_with(QUOTES);
            (before.ends_with(QUOTES) && (is_added_to || is_open || is_prefix), end)
        }
    };
    if is_start {
        return (word.len() >= SHORTEST_PART).then(|| Part::Start(word.to_owned()));
    }
    let starts_a_word = |end: &&str| end.starts_with(|first: char| first == '_' || first.is_uppercase());
    end.filter(|end| end.len() >= SHORTEST_PART).filter(starts_a_word).map(|end| Part::End(end.to_owned()))
}
