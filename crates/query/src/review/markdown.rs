//! A review as a comment on a pull request.

use super::Review;
use super::text::{facts, headline, parts, sections};
use crate::Page;
use crate::text::{escape_markdown, push_line};

pub(super) fn write(page: &Page<Review>) -> String {
    let (summary, mut text) = (page.summary, String::new());
    push_line!(text, "## {}\n", capitalised(&headline(summary)));
    for reason in &summary.reasons {
        push_line!(text, "- **{}**: {}", reason.level.as_str(), escape_markdown(&reason.text));
    }
    for (heading, rows) in sections(page) {
        push_line!(text, "\n### {}\n", capitalised(&heading));
        for (place, remark, source) in rows.iter().map(|row| parts(page, row)) {
            push_line!(
                text,
                "{}",
                format!("- {} {} {}", code(&place), escape_markdown(&remark), code(source)).trim_end()
            );
        }
    }
    let commands = summary.test_commands.iter().map(|command| code(command));
    let notes = summary.team_notes.iter().map(|note| escape_markdown(&note.line()));
    let facts = facts(summary).iter().map(|fact| escape_markdown(fact)).collect();
    for (heading, items) in [("Run", Vec::from_iter(commands)), ("Team notes", notes.collect()), ("Context", facts)] {
        if !items.is_empty() {
            push_line!(text, "\n### {heading}\n\n- {}", items.join("\n- "));
        }
    }
    text
}

fn capitalised(text: &str) -> String {
    text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect()
}

/// A code span that nothing in `text` can end.
fn code(text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    if text.is_empty() { String::new() } else { format!("{fence}{space}{}{space}{fence}", text.replace('\n', " ")) }
}
