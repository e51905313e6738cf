//! The projects in columns, each to the left of what it uses.

use snapdex_analysis::projects::{Project, Projects, Role, Tie};

use super::html::{Text, tail};
use crate::text::{counted, push_line};

const WIDTH: f64 = 1120.0;
const MOST_COLUMNS: usize = 5;
const BOX_WIDTH: f64 = 170.0;
const BOX_HEIGHT: f64 = 40.0;
const BOX_GAP: f64 = 12.0;
/// The room for a line that passes between the boxes of a column.
const LANE_HEIGHT: f64 = 7.0;
const LONGEST_NAME: usize = 24;
const MOST_BOXES: usize = 40;
/// The lines of the key, each with its class.
pub(super) const KEY: [(&str, &str); 4] = [
    ("rpc", "calls by RPC"),
    ("http", "requests by HTTP"),
    ("code", "imports, or names in its manifest"),
    ("start", "waits for, in a Compose file"),
];

/// A project's box, or the lane in which the lines to it pass through an earlier column.
#[derive(Clone, Copy)]
struct Slot {
    project: usize,
    is_box: bool,
    middle: f64,
}

struct Layout {
    /// Those of the projects that are drawn.
    columns: Vec<Option<usize>>,
    slots: Vec<Vec<Slot>>,
    height: f64,
}

pub(super) fn draw(projects: &Projects) -> String {
    let (all, layout) = (&projects.all, Layout::new(&projects.all));
    let mut svg =
        format!(r#"<svg id="services" role="img" aria-label="Services" viewBox="0 0 {WIDTH} {:.0}">"#, layout.height);
    for (class, _) in KEY {
        let size = r#"viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto""#;
        push_line!(svg, r#"<marker id="to-{class}" class="{class}" {size}><polygon points="0,0 8,4 0,8"/></marker>"#);
    }
    for (from, project) in all.iter().enumerate() {
        let Some(column) = layout.columns[from] else { continue };
        let about = match project.folder {
            Some(_) => format!("{}, {}", project.role.as_str(), project.language),
            None => project.names.first().map_or("container", String::as_str).to_owned(),
        };
        let size =
            project.folder.map(|folder| format!("\n{folder}/, {}", counted(project.lines, "line"))).unwrap_or_default();
        let title = format!("{}\n{about}{size}", project.label);
        push_line!(svg, r#"<g class="project {}"><title>{}</title>"#, project.role.as_str(), Text(&title));
        for (to, ties) in project.uses().into_iter().filter(|&(to, _)| layout.columns[to].is_some()) {
            let class = KEY[match ties[0] {
                Tie::Rpc => 0,
                Tie::Http => 1,
                Tie::Import | Tie::Reference => 2,
                Tie::Start => 3,
            }]
            .0;
            let title = format!("{} uses {} by {}", project.label, all[to].label, ways(&ties));
            let line = format!(r#"class="{class}" d="{}" marker-end="url(#to-{class})""#, layout.line(from, to));
            push_line!(svg, "<path {line}><title>{}</title></path>", Text(&title));
        }
        let (x, y) = (layout.left(column), layout.middle(column, from));
        push_line!(
            svg,
            r#"<rect x="{x:.0}" y="{:.0}" width="{BOX_WIDTH}" height="{BOX_HEIGHT}" rx="6"/>"#,
            y - BOX_HEIGHT / 2.0
        );
        for (class, rise, words) in [("name", -3.0, &project.label), ("about", 12.0, &about)] {
            let (x, y) = (x + BOX_WIDTH / 2.0, y + rise);
            push_line!(
                svg,
                r#"<text class="{class}" x="{x:.0}" y="{y:.0}">{}</text>"#,
                Text(&tail(words, LONGEST_NAME))
            );
        }
        svg += "</g>";
    }
    svg + "</svg>"
}

pub(super) fn ways(ties: &[Tie]) -> String {
    Vec::from_iter(ties.iter().map(|tie| tie.as_str())).join(", ")
}

impl Layout {
    fn new(all: &[Project]) -> Self {
        let mut drawn = Vec::from_iter((0..all.len()).filter(|&project| all[project].role != Role::Tests));
        drawn.sort_by_key(|&project| (all[project].role, std::cmp::Reverse(all[project].lines)));
        drawn.truncate(MOST_BOXES);
        let columns = columns(all, drawn.clone());
        let mut layout = Self { slots: Vec::new(), height: 0.0, columns };
        for column in 0..=layout.columns.iter().flatten().copied().max().unwrap_or_default() {
            // Each slot goes level with those that lead to it, around a middle of 0.
            let mut slots = Vec::new();
            for &project in drawn.iter().filter(|&&project| layout.columns[project] >= Some(column)) {
                let leads_here = |slot: &&Slot| {
                    if slot.is_box { all[slot.project].ties.contains_key(&project) } else { slot.project == project }
                };
                let levels = Vec::from_iter(
                    layout.slots.last().into_iter().flatten().filter(leads_here).map(|slot| slot.middle),
                );
                let (is_box, middle) =
                    (layout.columns[project] == Some(column), levels.iter().sum::<f64>() / levels.len().max(1) as f64);
                slots.extend((is_box || !levels.is_empty()).then_some(Slot { project, is_box, middle }));
            }
            slots.sort_by(|left, right| left.middle.total_cmp(&right.middle));
            let room = |slot: &Slot| if slot.is_box { BOX_HEIGHT + BOX_GAP } else { LANE_HEIGHT };
            let height: f64 = slots.iter().map(room).sum();
            slots.iter_mut().fold(-height / 2.0, |top, slot| {
                slot.middle = top + room(slot) / 2.0;
                top + room(slot)
            });
            layout.height = layout.height.max(height);
            layout.slots.push(slots);
        }
        layout
    }

    fn left(&self, column: usize) -> f64 {
        let pitch = (WIDTH - BOX_WIDTH - 4.0 * BOX_GAP) / (self.slots.len().max(4) - 1) as f64;
        (WIDTH - BOX_WIDTH - pitch * (self.slots.len() - 1) as f64) / 2.0 + pitch * column as f64
    }

    fn middle(&self, column: usize, project: usize) -> f64 {
        self.height / 2.0
            + self.slots[column].iter().find(|slot| slot.project == project).map_or(0.0, |slot| slot.middle)
    }

    /// A line that does not run to the right, as in a cycle, joins the right sides of both boxes.
    fn line(&self, from: usize, to: usize) -> String {
        let [first, last] = [from, to].map(|project| self.columns[project].unwrap_or_default());
        let (mut x, mut y) = (self.left(first) + BOX_WIDTH, self.middle(first, from));
        let mut path = format!("M{x:.0} {y:.0}");
        if last <= first {
            let (end, level, bulge) = (self.left(last) + BOX_WIDTH, self.middle(last, to) + BOX_GAP, x + 2.0 * BOX_GAP);
            return format!("{path}C{bulge:.0} {y:.0} {bulge:.0} {level:.0} {end:.0} {level:.0}");
        }
        for column in first + 1..=last {
            let (end, level) = (self.left(column), self.middle(column, to));
            let half = (x + end) / 2.0;
            path += &format!("C{half:.0} {y:.0} {half:.0} {level:.0} {end:.0} {level:.0}");
            (x, y) = (end + BOX_WIDTH, level);
            path += &if column < last { format!("H{x:.0}") } else { String::new() };
        }
        path
    }
}

/// Each project goes one column past its last user. In a cycle, the one with the fewest users left goes first.
fn columns(all: &[Project], mut left: Vec<usize>) -> Vec<Option<usize>> {
    let (mut columns, drawn) = (vec![None; all.len()], left.clone());
    let users = |among: &[usize], used: usize| {
        Vec::from_iter(among.iter().copied().filter(|&user| all[user].ties.contains_key(&used)))
    };
    while let Some(next) = left.iter().copied().min_by_key(|&project| users(&left, project).len()) {
        let past = users(&drawn, next)
            .into_iter()
            .filter_map(|user| columns[user])
            .max()
            .map_or(0, |column: usize| column + 1);
        columns[next] = Some(past.min(MOST_COLUMNS - 1));
        left.retain(|&project| project != next);
    }
    columns
}
