//! Divides a report into its title, prose and code, and leaves out what its template and its links put there.

use snapdex_snapshot::text::{stem, words};

use crate::search::paste::is_alarming;
use crate::text::is_in_name;

/// A query is a report from this many words on one line, or this many on several.
const MIN_WORDS_ON_ONE_LINE: usize = 40;
const MIN_WORDS_ON_LINES: usize = 14;
/// Of a longer first line, only the first sentence is the title.
const MAX_TITLE_WORDS: usize = 25;
/// With no more prose than this, a report says little but what it pastes.
const MAX_CAPTION_WORDS: usize = 20;
const MIN_HASH_BYTES: usize = 7;

/// The stems of words that any report may have, whatever it is about. Sorted.
#[rustfmt::skip]
const COMMONPLACE: &[&str] = &[
    "abl", "abov", "actual", "addit", "all", "also", "altern", "ani", "anyth", "behavior", "behaviour", "below",
    "bug", "cannot", "case", "caus", "complet", "consid", "context", "correct", "current", "describ", "descript",
    "discuss", "environ", "etc", "even", "exampl", "exist", "expect", "featur", "find", "fix", "follow", "found",
    "get", "good", "got", "great", "happen", "hello", "here", "hi", "howev", "incorrect", "instead", "issu", "just",
    "know", "last", "like", "linux", "ll", "look", "maco", "mayb", "minim", "modifi", "more", "most", "much",
    "need", "nice", "no", "not", "now", "one", "onli", "os", "other", "out", "perhap", "platform", "pleas", "possibl",
    "pr", "probabl", "problem", "realli", "report", "repro", "reproduc", "reproduct", "request", "respons", "same",
    "screenshot", "search", "see", "seem", "sinc", "solut", "some", "someth", "step", "still", "such", "summari",
    "sure", "task", "thank", "then", "think", "tri", "ubuntu", "up", "use", "user", "ve", "veri", "version", "want",
    "way", "well", "window", "work", "would", "wrong",
];

/// Where in a report some text stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Title,
    Prose,
    /// What the prose has in backticks or writes like code. It is in the prose too.
    Quoted,
    /// Snippets, commands and output.
    Code,
}

pub struct Report {
    /// A line for each line, in the order of [`Part`].
    texts: [String; 4],
}

impl Report {
    /// `None` for a query that is a name, a sentence or a short message.
    pub fn read(text: &str) -> Option<Self> {
        let least = if text.trim().contains('\n') { MIN_WORDS_ON_LINES } else { MIN_WORDS_ON_ONE_LINE };
        words(text).nth(least - 1)?;
        let (mut report, mut is_fenced) = (Self { texts: Default::default() }, false);
        for line in without_spans(text, "<!--", "-->").lines() {
            let is_fence = line.matches("```").count() == 1 || line.trim_start().starts_with("~~~");
            is_fenced ^= is_fence;
            let line = without_links(line);
            let is_first = report.texts.iter().all(String::is_empty);
            if is_fence && line.trim_start().starts_with(['`', '~']) || !line.contains(char::is_alphanumeric) {
                continue;
            }
            let is_code = if is_first { line.starts_with("  ") } else { looks_like_code(&line) };
            if is_fenced && !is_fence || is_code || is_routine(&line) {
                report.push(Part::Code, &line);
            } else if !is_template(&line, report.text(Part::Title).is_empty()) {
                report.push_prose(&line);
            }
        }
        Some(report)
    }

    pub(super) fn text(&self, part: Part) -> &str {
        &self.texts[part as usize]
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = (Part, &str)> {
        [Part::Title, Part::Quoted, Part::Prose, Part::Code].into_iter().map(|part| (part, self.text(part)))
    }

    /// Whether it is a trace or some output with hardly a word of explanation.
    pub fn is_bare(&self) -> bool {
        words(self.text(Part::Prose)).nth(MAX_CAPTION_WORDS).is_none()
    }

    fn push(&mut self, part: Part, line: &str) {
        self.texts[part as usize].extend([line, "\n"]);
    }

    fn push_prose(&mut self, mut line: &str) {
        if self.text(Part::Title).is_empty() {
            let overflow = words(line).nth(MAX_TITLE_WORDS).map(|(offset, _)| offset);
            let end = overflow.map_or(line.len(), |overflow| line[..overflow].find(". ").unwrap_or(overflow));
            self.push(Part::Title, &line[..end]);
            line = &line[end..];
        }
        self.push(Part::Prose, line);
        for (position, stretch) in line.split('`').enumerate() {
            let is_quoted = position % 2 == 1;
            for word in stretch.split_whitespace().filter(|word| is_quoted || is_written_like_code(word)) {
                self.push(Part::Quoted, word);
            }
        }
    }
}

/// Whether a stem says that the text is a report, and not what it reports.
pub(super) fn is_commonplace(stem: &str) -> bool {
    COMMONPLACE.binary_search(&stem).is_ok()
}

/// `text` without what stands between `open` and `close`.
fn without_spans(mut text: &str, open: &str, close: &str) -> String {
    let mut kept = String::new();
    while let Some((before, (_, after))) =
        text.split_once(open).and_then(|(it, rest)| Some((it, rest.split_once(close)?)))
    {
        kept.extend([before, " "]);
        text = after;
    }
    kept + text
}

/// A line without images, addresses and hashes.
fn without_links(line: &str) -> String {
    let line = without_spans(&without_spans(line, "![", ")"), "<img ", ">");
    let is_hash = |word: &str| {
        let word = word.trim_matches(|letter| !is_in_name(letter));
        word.len() >= MIN_HASH_BYTES && word.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let pieces = line.split_inclusive(' ').filter(|word| !is_hash(word));
    pieces.map(|word| word.find("https://").or(word.find("http://")).map_or(word, |start| &word[..start])).collect()
}

/// A box to tick, or a heading such as `### Steps to reproduce`.
fn is_template(line: &str, may_be_title: bool) -> bool {
    let line = line.trim();
    let is_box = ["- [ ]", "- [x]", "- [X]", "* [ ]", "* [x]", "* [X]"].iter().any(|mark| line.starts_with(mark));
    let is_heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
        || line.starts_with("**") && line.trim_end_matches(':').ends_with("**");
    let verdicts =
        || words(line).filter(|(_, word)| word.len() > 3).map(|(_, it)| is_commonplace(&stem(&it.to_lowercase())));
    is_box || is_heading && if may_be_title { verdicts().all(|it| it) } else { verdicts().any(|it| it) }
}

/// A line of a log, which starts with a date or a time, that tells of no error.
fn is_routine(line: &str) -> bool {
    let stamp = line.trim_start_matches('[').bytes().take_while(|byte| byte.is_ascii_digit() || b"-/:".contains(byte));
    stamp.count() >= "0:00:00".len() && !is_alarming(line)
}

/// Many trackers lose the marks around a snippet.
fn looks_like_code(line: &str) -> bool {
    const STARTS: [&str; 11] = ["\t", "  ", ">>>", "$ ", "import ", "from ", "class ", "#include", ")", "]", "}"];
    const FUNCTION_WORDS: [&str; 12] = ["the", "a", "is", "to", "of", "that", "it", "this", "be", "I", "and", "when"];
    let has_form = STARTS.iter().any(|start| line.starts_with(start))
        || line.trim_end().ends_with([';', '{', '}', '(', '[', ',', ':'])
        || line.split_whitespace().nth(1) == Some("=");
    has_form && line.split_whitespace().filter(|word| FUNCTION_WORDS.contains(word)).nth(1).is_none()
}

/// `get_user`, `getUser`, `User.get`, `user::get` or `get(`.
fn is_written_like_code(word: &str) -> bool {
    word.as_bytes().array_windows().any(|&[before, middle, after]| {
        before.is_ascii_alphanumeric() && matches!(middle, b'.' | b'_') && after.is_ascii_alphanumeric()
            || before.is_ascii_lowercase() && middle.is_ascii_uppercase()
            || middle.is_ascii_alphanumeric() && after == b'('
            || [middle, after] == *b"::"
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use super::*;

    #[test]
    fn the_list_of_commonplace_words_can_be_searched() {
        assert!(COMMONPLACE.is_sorted() && is_commonplace(&stem("reproduce")));
    }

    #[test]
    fn a_report_loses_its_template_and_keeps_its_parts() {
        let text = "# Totals ignore coupons\r\n<!-- Thanks for\r\nfiling! -->\r\n- [x] I searched the tracker\r\n\
            ### Steps to reproduce\r\nSince 3f9a2c1d, `total` and Cart.add skip it ![a shot](https://example.com/a.png)\r\n\
            ```js\r\n# the cart\r\n```\r\ncart = Cart()\r\nSee https://example.com/shop";
        let report = Report::read(text).unwrap();
        let parts = report.parts().map(|(part, text)| format!("{part:?}: {}\n", crate::text::single_spaced(text)));
        expect![[r#"
            Title: # Totals ignore coupons
            Quoted: total Cart.add
            Prose: Since `total` and Cart.add skip it See
            Code: # the cart cart = Cart()
        "#]]
        .assert_eq(&String::from_iter(parts));
        let log = format!("{}[10:00:07] ERROR the disk is full", "[10:00:01] INFO served a page\n".repeat(4));
        assert_eq!(Report::read(&log).unwrap().text(Part::Title), "[10:00:07] ERROR the disk is full\n");
        assert!(Report::read("where are totals with coupons worked out").is_none());
    }
}
