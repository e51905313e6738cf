//! What is written for people: documents, and doc comments.

use std::sync::LazyLock;

use regex::Regex;

const PROSE_EXTENSIONS: &[&str] = &["md", "markdown", "rst", "adoc"];
const PROSE_NAMES: &[&str] = &["README", "LICENSE", "COPYING", "NOTICE", "AUTHORS", "CHANGELOG", "CHANGES", "NEWS"];
/// A Markdown link or link definition, an HTML attribute, or a reStructuredText directive that takes a file.
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\]\(\s*(?:<([^>]+)>|((?:[^\s()]|\([^\s()]*\))+))",
        r#"^\s{0,3}\[[^\]^][^\]]*\]:\s+(\S*[./]\S*)\s*(?:["'(].*)?$"#,
        r#"<(?:a|img)\s[^>]*?(?:href|src)="([^"]+)""#,
        r"^\s*\.\. (?:include|literalinclude|image|figure):: +(\S+)",
    ];
    Regex::new(&forms.join("|")).expect("the pattern is valid")
});
static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new("`+([^`]+)`+").expect("the pattern is valid"));
/// What a site generator adds to a link to find its page.
pub const PAGE_ENDINGS: [&str; 4] = ["", ".md", ".mdx", ".rst"];

/// What one line of a document points to.
pub struct Line {
    /// From 1.
    pub number: u32,
    /// The targets of its links, as written.
    pub links: Vec<String>,
    /// The texts of its code spans.
    pub spans: Vec<String>,
}

/// Whether a file is a document in a markup language.
pub fn is_markup(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["md", "mdx", "markdown", "rst", "adoc"].iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether a file is for people to read, so that no change to it alters what runs.
pub fn is_prose(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let is_among_docs = folder.split('/').any(|part| matches!(part, "doc" | "docs"));
    PROSE_EXTENSIONS.contains(&extension)
        || (matches!(extension, "txt" | "") && PROSE_NAMES.contains(&stem))
        || (extension == "txt" && is_among_docs && !stem.starts_with("requirements") && stem != "CMakeLists")
}

/// The lines of the document at `path` that are outside its code blocks.
pub fn lines(path: &str, text: &str) -> impl Iterator<Item = Line> {
    let captured = |pattern: &Regex, line: &str| {
        let targets = pattern.captures_iter(line).filter_map(|captures| captures.iter().skip(1).flatten().next());
        targets.map(|target| target.as_str().to_owned()).collect()
    };
    let (has_fences, mut fence) = (!path.ends_with(".rst"), None);
    text.lines().zip(1..).filter_map(move |(line, number)| {
        let marker = ["```", "~~~"].into_iter().find(|marker| line.trim_start().starts_with(marker));
        if marker.is_some() && has_fences && fence.is_none_or(|open| Some(open) == marker) {
            fence = fence.xor(marker);
        }
        let links = || captured(&LINK, &CODE.replace_all(line, ""));
        fence.is_none().then(|| Line { number, links: links(), spans: captured(&CODE, line) })
    })
}

/// The lines of a doc comment or a docstring, without its markers.
pub fn doc_lines(doc: &str) -> impl Iterator<Item = &str> {
    let doc = doc.strip_prefix('r').filter(|raw| raw.starts_with(['"', '\''])).unwrap_or(doc);
    doc.lines().map(|line| {
        let line = line.trim().trim_end_matches("*/").trim_end_matches("\"\"\"").trim_end_matches("'''");
        line.trim_start_matches(['/', '*', '!', '#', '"', '\'']).trim()
    })
}
