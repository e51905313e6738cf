//! The answer as a Mermaid flowchart. Arrows run from a use to what it names, and a candidate's is dotted.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::Confidence;

use super::Graph;
use crate::Page;
use crate::text::push_line;

/// A file, and the name of something in it.
type Node = (String, Option<String>);

pub(super) fn write(page: &Page<Graph>) -> String {
    let mut chart = Chart { text: "flowchart LR\n".to_owned(), ids: FxHashMap::default() };
    let mut arrows = FxHashSet::default();
    for row in page.results {
        let path = page.path(&row.repo, &row.path);
        if row.used_as.is_none() && row.why.is_none() {
            chart.node((path, row.qualified_name.clone()));
            continue;
        }
        let from = chart.node((path, row.from.clone()));
        let to = chart.node(match &row.target {
            Some(target) => (page.path(&target.repo, &target.path), target.qualified_name.clone()),
            None if page.summary.relation.is_outgoing() => (String::new(), row.name.clone()),
            None => {
                let (subject, name) = (&page.summary.subject, Some(page.summary.subject.name.clone()));
                (
                    subject
                        .repo
                        .as_ref()
                        .zip(subject.path.as_ref())
                        .map(|(repo, path)| page.path(repo, path))
                        .unwrap_or_default(),
                    name,
                )
            }
        });
        let doubt = (row.confidence >= Confidence::Inferred).then(|| row.confidence.to_string());
        let label = Vec::from_iter(row.via.iter().map(|via| format!("via {via}")).chain(doubt)).join(", ");
        let label = if label.is_empty() { label } else { format!("|\"{}\"|", escape(&label)) };
        let arrow = if row.confidence == Confidence::Candidate { "-.->" } else { "-->" };
        if arrows.insert((from, to, arrow)) {
            push_line!(chart.text, "  n{from} {arrow}{label} n{to}");
        }
    }
    if page.results.is_empty() {
        chart.node((String::new(), Some(page.summary.subject.name.clone())));
    }
    chart.text
}

struct Chart {
    text: String,
    ids: FxHashMap<Node, usize>,
}

impl Chart {
    /// The node's number. It is declared when first met.
    fn node(&mut self, node: Node) -> usize {
        let next = self.ids.len();
        *self.ids.entry(node).or_insert_with_key(|(path, name)| {
            push_line!(self.text, "  n{next}[\"{}\"]", escape(name.as_ref().unwrap_or(path)));
            next
        })
    }
}

/// Mermaid reads markup even between quotes, so all but plain characters become entities.
fn escape(label: &str) -> String {
    let mut escaped = String::with_capacity(label.len());
    for (position, character) in label.char_indices() {
        let is_inside_a_word = character == '_' && label[..position].ends_with(char::is_alphanumeric);
        if character.is_alphanumeric() || " ./,-".contains(character) || is_inside_a_word {
            escaped.push(character);
        } else {
            escaped += &format!("#{};", u32::from(character));
        }
    }
    escaped
}
