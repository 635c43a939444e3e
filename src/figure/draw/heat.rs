//! Heat maps as rectangles, with cells too small to see merged.

use super::extent::{Extent, cell_edges};
use super::{AxisMap, Frame, Scene};
use crate::figure::HeatMap;

/// Colours on the ramp. Neighbours of one shade become one rectangle.
const SHADES: f64 = 40.0;
/// No rectangle is narrower or lower than this many pixels.
const GRAIN: f64 = 2.5;

/// Maps a cell's value to its place on the ramp, from 0 to 1.
pub(crate) fn colour_map(map: &HeatMap) -> AxisMap {
    AxisMap::spanning(&map.colour, Extent::of(&map.cells, 1.0, map.colour.scale), 0.0)
}

/// A strip of the picture, and the row or column at its middle, which colours it.
struct Strip {
    from: f64,
    to: f64,
    index: usize,
}

fn strips(centres: &[f64], axis_map: &AxisMap) -> Vec<Strip> {
    let pixel = |edge: f64| axis_map.clamp(axis_map.pixel(edge).unwrap_or(axis_map.pixels.0));
    let edges: Vec<f64> = cell_edges(centres, axis_map.scale()).into_iter().map(pixel).collect();
    let (mut strips, mut start) = (Vec::new(), 0);
    for end in 1..edges.len() {
        let size = (edges[end] - edges[start]).abs();
        if size == 0.0 {
            start = end;
        } else if size >= GRAIN || end + 1 == edges.len() {
            strips.push(Strip { from: edges[start], to: edges[end], index: (start + end - 1) / 2 });
            start = end;
        }
    }
    strips
}

pub(crate) fn draw(scene: &mut Scene, frame: &Frame, map: &HeatMap, colours: &AxisMap) {
    // What a log scale cannot place, zero above all, takes its lowest colour.
    let shade = |value: f64| {
        let fraction = colours.pixel(value).unwrap_or(0.0).clamp(0.0, 1.0);
        value.is_finite().then(|| (fraction * SHADES).round())
    };
    let rows = strips(&map.y, &frame.y);
    for column in strips(&map.x, &frame.x) {
        let shades: Vec<_> = rows.iter().map(|row| (row, shade(map.cell(column.index, row.index)))).collect();
        for run in shades.chunk_by(|a, b| a.1 == b.1) {
            let Some(shade) = run[0].1 else { continue };
            // Each rectangle reaches under the next, or antialiasing would show seams.
            let to = (frame.x.clamp(column.to + 0.7), frame.y.clamp(run[run.len() - 1].0.to - 0.7));
            scene.fill((column.from, run[0].0.from), to, scene.viewport.theme.ramp(shade / SHADES));
        }
    }
}
