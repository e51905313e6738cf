//! The files as a treemap: area is lines, and colour is the hotspot score.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use snapdex_analysis::code::split_path;

use super::html::{Text, tail};
use super::parts::{File, Part};
use crate::health::finding::Finding;
use crate::text::{clip, counted, push_line};

const WHOLE: Tile = Tile { x: 0.0, y: 0.0, width: 1120.0, height: 620.0 };
const HEADER_HEIGHT: f64 = 17.0;
const CHARACTER_WIDTH: f64 = 6.7;
/// A smaller tile could not be seen, and a large repository has tens of thousands.
const SMALLEST_AREA: f64 = 6.0;
/// The style sheet has a class for each.
pub(super) const SHADES: usize = 6;

#[derive(Debug, Clone, Copy)]
struct Tile {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// `hotspots` are by the paths that files show.
pub(super) fn draw(parts: &[Part], hotspots: &FxHashMap<String, &Finding>) -> String {
    let hottest = hotspots.values().map(|finding| finding.count("score")).max().unwrap_or_default().max(1);
    let mut svg = format!(
        r#"<svg id="treemap" role="img" aria-label="Hotspots" viewBox="0 0 {} {}">"#,
        WHOLE.width, WHOLE.height
    );
    for (part, tile) in parts.iter().zip(squarify(&Vec::from_iter(parts.iter().map(Part::lines)), WHOLE)) {
        let header = if tile.height > 3.0 * HEADER_HEIGHT && part.files.len() > 1 { HEADER_HEIGHT } else { 0.0 };
        let frame = tile.inset(1.5, 0.0);
        push_line!(svg, r#"<g class="part"><title>{}</title>{}"#, Text(&part.name), frame.rect());
        push_line!(
            svg,
            "{}</g>",
            frame.label(|room| tail(&part.name, room)).filter(|_| header > 0.0).unwrap_or_default()
        );
        let mut files = part.files.clone();
        files.sort_by_key(|file| Reverse(file.lines));
        for (file, tile) in
            files.iter().zip(squarify(&Vec::from_iter(files.iter().map(|file| file.lines)), tile.inset(1.5, header)))
        {
            if tile.width * tile.height >= SMALLEST_AREA {
                draw_file(&mut svg, file, tile, hotspots.get(&file.path).copied(), hottest);
            }
        }
    }
    svg + "</svg>"
}

fn draw_file(svg: &mut String, file: &File, tile: Tile, hotspot: Option<&Finding>, hottest: usize) {
    // Scores fall off steeply, so without the root all but a few files would look alike.
    let heat = (hotspot.map_or(0, |finding| finding.count("score")) as f64 / hottest as f64).sqrt();
    let shade = ((heat * SHADES as f64) as usize).min(SHADES - 1);
    let detail = hotspot.map(|finding| format!(", {}", finding.text)).unwrap_or_default();
    let title = format!("{}\n{}{detail}", file.path, counted(file.lines, "line"));
    let label = tile.label(|room| clip(split_path(&file.path).1, room - 1).into_owned()).unwrap_or_default();
    push_line!(svg, r#"<g class="file heat{shade}"><title>{}</title>{}{label}</g>"#, Text(&title), tile.rect());
}

impl Tile {
    fn inset(self, margin: f64, header: f64) -> Self {
        let (width, height) = ((self.width - 2.0 * margin).max(0.0), (self.height - 2.0 * margin - header).max(0.0));
        Self { x: self.x + margin, y: self.y + margin + header, width, height }
    }

    fn rect(self) -> String {
        format!(r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}"/>"#, self.x, self.y, self.width, self.height)
    }

    /// `fitted` gives a text of at most so many characters.
    fn label(self, fitted: impl FnOnce(usize) -> String) -> Option<String> {
        let room = ((self.width - 6.0) / CHARACTER_WIDTH) as usize;
        let label =
            || format!(r#"<text x="{:.1}" y="{:.1}">{}</text>"#, self.x + 3.0, self.y + 12.0, Text(&fitted(room)));
        (room >= 6 && self.height >= HEADER_HEIGHT).then(label)
    }
}

/// The squarified layout of Bruls, Huizing and van Wijk. The sizes are positive, the largest first.
fn squarify(sizes: &[usize], mut free: Tile) -> Vec<Tile> {
    let scale = free.width * free.height / sizes.iter().sum::<usize>().max(1) as f64;
    let areas = Vec::from_iter(sizes.iter().map(|&size| size as f64 * scale));
    let (mut tiles, mut rest) = (Vec::new(), areas.as_slice());
    while let Some(&largest) = rest.first() {
        let side = free.width.min(free.height).max(f64::EPSILON);
        let skew =
            |sum: f64, smallest: f64| (side * side * largest / (sum * sum)).max(sum * sum / (side * side * smallest));
        let (mut count, mut sum) = (1, largest);
        while rest.get(count).is_some_and(|&next| skew(sum + next, next) <= skew(sum, rest[count - 1])) {
            sum += rest[count];
            count += 1;
        }
        let (thickness, is_column, mut along) = (sum / side, free.width >= free.height, 0.0);
        for area in &rest[..count] {
            let length = side * area / sum.max(f64::EPSILON);
            tiles.push(match is_column {
                true => Tile { y: free.y + along, width: thickness, height: length, ..free },
                false => Tile { x: free.x + along, width: length, height: thickness, ..free },
            });
            along += length;
        }
        free = match is_column {
            true => Tile { x: free.x + thickness, width: free.width - thickness, ..free },
            false => Tile { y: free.y + thickness, height: free.height - thickness, ..free },
        };
        rest = &rest[count..];
    }
    tiles
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_share_the_whole_in_proportion_and_never_overlap() {
        let mut random = fastrand::Rng::with_seed(3);
        let shared = |one: &Tile, other: &Tile| {
            let width = (one.x + one.width).min(other.x + other.width) - one.x.max(other.x);
            width.max(0.0) * ((one.y + one.height).min(other.y + other.height) - one.y.max(other.y)).max(0.0)
        };
        for count in 1..40 {
            let mut sizes = Vec::from_iter((0..count).map(|_| random.usize(1..5000)));
            sizes.sort_by_key(|&size| Reverse(size));
            let (tiles, scale) =
                (squarify(&sizes, WHOLE), WHOLE.width * WHOLE.height / sizes.iter().sum::<usize>() as f64);
            for (position, &size) in sizes.iter().enumerate() {
                assert!((shared(&tiles[position], &WHOLE) - size as f64 * scale).abs() < 0.01);
                assert!(tiles[..position].iter().all(|other| shared(other, &tiles[position]) < 0.01));
            }
        }
    }
}
