//! The places that a pasted stack trace or compiler message names.

use std::sync::LazyLock;

use regex::Regex;

/// The most frames that are read of one trace.
pub const MAX_FRAMES: usize = 32;

/// One place in a trace, as the program that printed it saw it.
#[derive(Debug, PartialEq, Eq)]
pub struct Frame {
    /// With `/` between its parts. It may be absolute, or only a file's name.
    pub path: String,
    /// From 1.
    pub line: u32,
    /// The bare name of the function, where the trace gives it.
    pub function: Option<String>,
}

/// `path:12`, `path(12,3)`, a link's `path#L12` or Python's `"path", line 12, in name`.
static PLACE: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r#"([^ \t"'()<>:,\[\]]+\.[A-Za-z][0-9A-Za-z]{0,5})(?::|", line |:line |#L|\()([1-9][0-9]*)(?:, in ([^ ]+))?"#,
    )
    .ok()
});

/// The frames in `text`, innermost first, and the text without the lines that they take up.
pub fn frames(text: &str) -> (Vec<Frame>, String) {
    if let Some(path) = file_name(text) {
        return (vec![Frame { path, line: 1, function: None }], text.to_owned());
    }
    let has_line_number = |mark: &str| text.split(mark).skip(1).any(|after| after.starts_with(char::is_numeric));
    // Most queries are no trace, and need not wait for the expression to compile.
    let place = [":", "line ", "(", "#L"].into_iter().any(has_line_number).then(|| PLACE.as_ref()).flatten();
    let Some(place) = place else { return (Vec::new(), text.to_owned()) };
    let (mut frames, mut rest) = (Vec::new(), String::new());
    for line in text.lines() {
        for found in place.captures_iter(line) {
            let (Some(path), Ok(number)) = (found.get(1), found[2].parse()) else { continue };
            let caller = qualified_caller(&line[..path.start()]);
            frames.push(Frame {
                path: with_package(path.as_str().replace('\\', "/"), caller),
                line: number,
                function: found.get(3).map(|name| name.as_str()).or(caller).and_then(bare_name),
            });
        }
        let is_frame_line = line.trim_start().starts_with("at ") && place.is_match(line);
        if !is_frame_line && !line.starts_with("Traceback (") {
            rest.push_str(&place.replace_all(line, " ").replace("File \" ", " "));
            rest.push('\n');
        }
    }
    // Python alone prints the innermost frame last.
    if text.contains("\", line ") {
        frames.reverse();
    }
    frames.truncate(MAX_FRAMES);
    (frames, rest)
}

/// A query of one word with a dot may be a file's path, which stands for the top of that file.
fn file_name(text: &str) -> Option<String> {
    (text.contains('.') && !text.contains([':', '(', '#']) && !text.contains(char::is_whitespace))
        .then(|| text.replace('\\', "/"))
}

/// The `a.B.run` of `at a.B.run(B.java:1)` and of `at async a.B.run (b.js:1:2)`.
fn qualified_caller(before_path: &str) -> Option<&str> {
    let (call, _) = before_path.rsplit_once("at ")?.1.split_once('(')?;
    call.split_whitespace().rfind(|word| !word.ends_with(']') && !word.starts_with('['))
}

/// A JVM frame has only the file's name, but its class's package gives the folders.
fn with_package(path: String, caller: Option<&str>) -> String {
    let package = caller.and_then(|caller| caller.rsplitn(3, '.').nth(2)).filter(|_| !path.contains('/'));
    package.map_or(path.clone(), |package| format!("{}/{path}", package.replace('.', "/")))
}

fn bare_name(qualified: &str) -> Option<String> {
    qualified.rsplit('.').next().filter(|name| !name.starts_with('<')).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, expected: &[&str]) {
        let describe =
            |frame: &Frame| format!("{}:{} {}", frame.path, frame.line, frame.function.as_deref().unwrap_or("-"));
        assert_eq!(frames(text).0.iter().map(describe).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn common_runtimes_give_their_frames_innermost_first() {
        check(
            "  File \"/srv/a.py\", line 3, in <module>\n  File \"C:\\x\\b.py\", line 9, in load\nKeyError: 'k'",
            &["/x/b.py:9 load", "/srv/a.py:3 -"],
        );
        check("TypeError: no\n  at async Cart.total (/app/cart.js:10:5)", &["/app/cart.js:10 total"]);
        check("\tat com.shop.Cart.total(Cart.java:41)", &["com/shop/Cart.java:41 total"]);
        check("thread 'main' panicked at src/cart.rs:7:9:", &["src/cart.rs:7 -"]);
        check("main.total(0x1)\n\t/go/shop/cart.go:12 +0x1d", &["/go/shop/cart.go:12 -"]);
        check(
            "see https://example.com/shop/blob/main/src/cart.rs#L7-L9",
            &["//example.com/shop/blob/main/src/cart.rs:7 -"],
        );
        check("why does listen on :8080 fail", &[]);
    }

    #[test]
    fn the_message_is_kept_for_ranking() {
        assert_eq!(frames("TypeError: no total\n  at total (cart.js:10:5)").1, "TypeError: no total\n");
    }
}
