//! The parts in a column, each above what it uses. Arcs on the right run down; those on the left run up, which
//! only cycles make necessary.

use rustc_hash::FxHashMap;
use snapdex_snapshot::FileId;

use super::html::{Text, tail};
use super::parts::Part;
use crate::health::dependency::Dependencies;
use crate::text::{counted, push_line};

const WIDTH: f64 = 1120.0;
const ROW_HEIGHT: f64 = 28.0;
const BOX_WIDTH: f64 = 320.0;
const LONGEST_NAME: usize = 44;
/// More rows would be too fine to read. Only a root with that many folders has more parts.
const MOST_ROWS: usize = 40;

pub(super) fn draw(parts: &[Part], dependencies: &Dependencies) -> String {
    let parts = &parts[..parts.len().min(MOST_ROWS)];
    let weights = weights(parts, dependencies);
    let order = layered(&weights);
    let heaviest = weights.iter().flatten().copied().max().unwrap_or_default().max(1) as f64;
    let (left, middle) = ((WIDTH - BOX_WIDTH) / 2.0, |row: usize| (row as f64 + 0.5) * ROW_HEIGHT);
    let height = parts.len() as f64 * ROW_HEIGHT;
    let mut svg =
        format!(r#"<svg id="dependencies" role="img" aria-label="Dependencies" viewBox="0 0 {WIDTH} {height}">"#);
    for (row, &from) in order.iter().enumerate() {
        let (name, y) = (&parts[from].name, middle(row));
        let title =
            format!("{name}\n{}, {}", counted(parts[from].files.len(), "file"), counted(parts[from].lines(), "line"));
        push_line!(svg, r#"<g class="module"><title>{}</title>"#, Text(&title));
        for (other_row, &to) in order.iter().enumerate().filter(|&(_, &to)| weights[from][to] > 0) {
            let (class, x, side) = if other_row > row { ("down", left + BOX_WIDTH, 1.0) } else { ("up", left, -1.0) };
            let bulge = x + side * (20.0 + left * 1.2 * row.abs_diff(other_row) as f64 / parts.len().max(8) as f64);
            let (start, end) = (y + side * 4.0, middle(other_row) - side * 4.0);
            let (thickness, weight) = (0.8 + 4.0 * (weights[from][to] as f64 / heaviest).sqrt(), weights[from][to]);
            let title = format!("{name} uses {}: {}", parts[to].name, counted(weight, "file pair"));
            let curve = format!("M{x} {start}C{bulge:.0} {start} {bulge:.0} {end} {x} {end}");
            push_line!(
                svg,
                r#"<path class="{class}" d="{curve}" stroke-width="{thickness:.1}"><title>{}</title></path>"#,
                Text(&title)
            );
        }
        push_line!(svg, r#"<rect x="{left}" y="{}" width="{BOX_WIDTH}" height="22" rx="4"/>"#, y - 11.0);
        push_line!(svg, r#"<text x="{}" y="{}">{}</text></g>"#, WIDTH / 2.0, y + 4.0, Text(&tail(name, LONGEST_NAME)));
    }
    svg + "</svg>"
}

/// For each two parts, the pairs of a file of the first and a file of the second that it uses.
fn weights(parts: &[Part], dependencies: &Dependencies) -> Vec<Vec<usize>> {
    let held =
        parts.iter().zip(0..).flat_map(|(part, position)| part.files.iter().map(move |file| (file.id, position)));
    let holders: FxHashMap<FileId, usize> = held.collect();
    let mut weights = vec![vec![0; parts.len()]; parts.len()];
    for (&file, &from) in &holders {
        for &to in dependencies.distinct(file).filter_map(|dependency| holders.get(&dependency.target)) {
            weights[from][to] += usize::from(from != to);
        }
    }
    weights
}

/// Takes next the part that the others left use least, for what it uses of them. Without cycles, no arc runs up.
fn layered(weights: &[Vec<usize>]) -> Vec<usize> {
    let (mut left, mut order) = (Vec::from_iter(0..weights.len()), Vec::new());
    loop {
        let burden = |&part: &usize| {
            let (incoming, outgoing) =
                left.iter().fold((0, 0), |sums, &other| (sums.0 + weights[other][part], sums.1 + weights[part][other]));
            if incoming + outgoing == 0 { f64::EPSILON } else { incoming as f64 / (incoming + outgoing) as f64 }
        };
        let Some(next) = left.iter().copied().min_by(|one, other| burden(one).total_cmp(&burden(other))) else {
            return order;
        };
        left.retain(|&part| part != next);
        order.push(next);
    }
}
