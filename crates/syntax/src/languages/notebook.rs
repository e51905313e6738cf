//! The code cells of a Jupyter notebook. Each byte of the code keeps its place in the notebook's JSON.

use serde::Deserialize;
use serde_json::value::RawValue;
use snapdex_model::Span;

use crate::marks::span_in;
use crate::prepared::Prepared;

/// The cell magics under which a cell is still in the notebook's language.
const TRANSPARENT_MAGICS: [&str; 4] = ["%%time", "%%capture", "%%prun", "%%px"];

#[derive(Deserialize)]
struct Notebook {
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cells<'t> {
    #[serde(borrow)]
    cells: Vec<Cell<'t>>,
}

#[derive(Deserialize)]
struct Cell<'t> {
    #[serde(default)]
    cell_type: String,
    /// A string or a list of them, as it is written.
    #[serde(borrow)]
    source: Option<&'t RawValue>,
}

/// Whether the text is a notebook in this language, which is Python where it names none.
pub(super) fn is_in(text: &str, language: &str) -> bool {
    serde_json::from_str(text).is_ok_and(|Notebook { metadata }| {
        let named = metadata["kernelspec"]["language"].as_str().or(metadata["language_info"]["name"].as_str());
        named.unwrap_or("python").trim_end_matches(['2', '3']).eq_ignore_ascii_case(language)
    })
}

/// The cells one after another, with magics and shell commands made comments.
pub(super) fn code(text: &str) -> Prepared {
    let mut code = Prepared::default();
    let cells = serde_json::from_str(text).map_or(Vec::new(), |notebook: Cells| notebook.cells);
    for source in cells.into_iter().filter(|cell| cell.cell_type == "code").filter_map(|cell| cell.source) {
        let strings: Vec<&RawValue> = serde_json::from_str(source.get()).unwrap_or_else(|_| vec![source]);
        let strings = strings.iter().filter_map(|string| string.get().strip_prefix('"')?.strip_suffix('"'));
        let is_foreign =
            |first: &str| first.starts_with("%%") && !TRANSPARENT_MAGICS.iter().any(|magic| first.starts_with(magic));
        if strings.clone().next().is_some_and(is_foreign) {
            continue;
        }
        let mut end = None;
        for string in strings {
            unescape(text, string, &mut code);
            end = Some(span_in(text, string).end);
        }
        end.into_iter().for_each(|end| code.push("\n", end));
    }
    code
}

fn unescape(text: &str, mut rest: &str, code: &mut Prepared) {
    while !rest.is_empty() {
        let (plain, escape) = rest.split_at(rest.find('\\').unwrap_or(rest.len()));
        let (mut span, indent) = (span_in(text, plain), plain.len() - plain.trim_start().len());
        if (code.text.is_empty() || code.text.ends_with('\n')) && is_magic(&plain[indent..]) {
            code.copy(text, Span { end: span.start + indent as u32, ..span });
            code.push("0 #", span.start + indent as u32);
            span.start += indent as u32;
        }
        code.copy(text, span);
        let length = escape.len().min(if escape.starts_with("\\u") { 6 } else { 2 });
        let Some((sequence, after)) = escape.split_at_checked(length) else { return };
        // Half of a surrogate pair is no string.
        let decoded = serde_json::from_str::<String>(&format!("\"{sequence}\"")).unwrap_or_else(|_| "_".into());
        code.push(&decoded.replace('\r', ""), span.end);
        rest = after;
    }
}

fn is_magic(line: &str) -> bool {
    let starts_word =
        |rest: &str| rest.starts_with(char::is_alphabetic) && !rest.split(' ').next().is_some_and(continues_expression);
    line.strip_prefix(['%', '!']).is_some_and(|rest| starts_word(rest.trim_start_matches('%')))
}

/// Whether a word continues an expression, as in `!is.null(x)` or `%in%`.
fn continues_expression(word: &str) -> bool {
    word.contains(['(', '%'])
}
