//! A layout in pixels, with what the pictures of both games share: labels and a caption.

use std::borrow::Cow;
use std::f64::consts::TAU;

use super::canvas::{Canvas, Font};
use crate::cliquer::strokes::Bounds;
use crate::render::Vector;
use crate::render::layout::Layout;
use crate::render::vector::path_length;

const LONGEST_LABEL: usize = 18;
pub const LINE_HEIGHT: f64 = 20.0;
/// Labels avoid the lines only while vertices times segments is below this.
const MOST_COMPARISONS: usize = 4_000_000;

pub struct Page {
    pub canvas: Canvas,
    pub vertices: Vec<Vector>,
    pub paths: Vec<Vec<Vector>>,
    /// Where the next row of the caption starts.
    cursor: Option<Vector>,
}

impl Page {
    /// `scale` gives the pixels per unit for a drawing whose longer side has the given length.
    pub fn new(layout: &Layout, scale: impl FnOnce(f64) -> f64) -> Self {
        let bends = layout.lines.iter().flat_map(|line| &line.via);
        let bounds = Bounds::around(layout.vertices.iter().chain(bends).copied());
        let scale = scale(bounds.longer_side().max(layout.spacing));
        let pixel = |&at: &Vector| Vector::new(at.x - bounds.low[0], bounds.high[1] - at.y) * scale;
        Self {
            canvas: Canvas::new(),
            vertices: layout.vertices.iter().map(pixel).collect(),
            paths: layout
                .lines
                .iter()
                .map(|line| layout.path(line).iter().map(pixel).collect())
                .collect(),
            cursor: None,
        }
    }

    /// Writes each label beside its vertex, clear of the lines and of the `reserved` places.
    pub fn label_vertices(
        &mut self,
        labels: &[String],
        radius: f64,
        font: Font,
        reserved: &[Vector],
    ) {
        let segments =
            self.paths.iter().flat_map(|path| path.windows(2).map(|leg| [leg[0], leg[1]]));
        let mut obstacles: Vec<[Vector; 2]> =
            segments.chain(self.vertices.iter().map(|&at| [at; 2])).collect();
        obstacles.extend(reserved.iter().map(|&at| midline(at, Vector::new(24.0, 0.0))));
        if obstacles.len() * labels.len() > MOST_COMPARISONS {
            obstacles.clear();
        }
        for (label, &vertex) in labels.iter().zip(&self.vertices) {
            let label = shortened(label);
            let half = Vector::new(font.width(&label), 0.8 * font.size) * 0.5;
            let reach = radius + 2.0 * half.x + font.size + 12.0;
            let area = Bounds::around([vertex]).grown(reach);
            let is_near = |ends: &[Vector; 2]| {
                area.meets(&Bounds::around(*ends)) && vertex.distance_to(*ends) < reach
            };
            let near: Vec<[Vector; 2]> =
                obstacles.iter().copied().filter(is_near).take(200).collect();
            let (center, room) = roomiest(vertex, radius + 3.0, half, &near);
            if room > 0.6 * font.size && !obstacles.is_empty() {
                self.canvas.text(center, &label, font);
            } else {
                self.canvas.tag(center, &label, font);
            }
            if !obstacles.is_empty() {
                obstacles.push(midline(center, half));
            }
        }
    }

    /// The start of a new row under the drawing.
    pub fn next_row(&mut self) -> Vector {
        let bounds = self.canvas.bounds();
        let cursor = self.cursor.get_or_insert(Vector::new(bounds.low[0], bounds.high[1] + 12.0));
        cursor.y += LINE_HEIGHT;
        *cursor
    }

    pub fn write_row(&mut self, text: &str, font: Font) {
        let start = self.next_row();
        self.canvas.text_from(start, text, font);
    }
}

/// The center for a box of twice `half` just outside a circle, and its distance from `obstacles`.
fn roomiest(center: Vector, radius: f64, half: Vector, obstacles: &[[Vector; 2]]) -> (Vector, f64) {
    const DIRECTIONS: usize = 16;
    const PLENTY: f64 = 16.0;
    let candidate = |step: usize| {
        let (sin, cos) = (TAU * (0.625 + step as f64 / DIRECTIONS as f64)).sin_cos();
        // On a diagonal it is the corner of the box that touches the circle.
        let out = |share: f64, half: f64| share * radius + (1.5 * share).clamp(-1.0, 1.0) * half;
        let at = center + Vector::new(out(cos, half.x), out(sin, half.y));
        let [left, right] = midline(at, half);
        let room_from =
            |&ends: &[Vector; 2]| [left, at, right].map(|probe| probe.distance_to(ends));
        let others = obstacles.iter().filter(|&&ends| ends != [center; 2]);
        (at, others.flat_map(room_from).fold(PLENTY, f64::min))
    };
    // The first direction, up and to the left, stays unless another is clearly better.
    (1..DIRECTIONS)
        .map(candidate)
        .fold(candidate(0), |best, next| if next.1 > best.1 + 0.5 { next } else { best })
}

fn midline(center: Vector, half: Vector) -> [Vector; 2] {
    let arm = Vector::new((half.x - half.y).max(0.0), 0.0);
    [center - arm, center + arm]
}

pub fn shortened(label: &str) -> Cow<'_, str> {
    match label.chars().nth(LONGEST_LABEL) {
        None => label.into(),
        Some(_) => label.chars().take(LONGEST_LABEL - 1).chain(['…']).collect(),
    }
}

/// The point `share` of the way along a path.
pub fn point_along(path: &[Vector], share: f64) -> Vector {
    let mut left = share * path_length(path);
    for leg in path.windows(2) {
        let length = leg[0].distance(leg[1]);
        if left < length {
            return leg[0].toward(leg[1], left / length);
        }
        left -= length;
    }
    path[path.len() - 1]
}

/// A place for a tag on each path: the middle, unless an earlier tag or a vertex is there.
pub fn tag_places<'a>(
    paths: impl Iterator<Item = &'a [Vector]>,
    vertices: &[Vector],
) -> Vec<Vector> {
    const MOST_TO_AVOID: usize = 600;
    const ROOM: f64 = 28.0;
    let mut taken = vertices.to_vec();
    for path in paths {
        let avoided = if taken.len() <= MOST_TO_AVOID { &taken[..] } else { &[] };
        let room =
            |at: &Vector| avoided.iter().map(|other| other.distance(*at)).fold(ROOM, f64::min);
        // Among equals the last wins.
        let places =
            [0.25, 0.75, 0.33, 0.67, 0.41, 0.59, 0.5].map(|share| point_along(path, share));
        taken.extend(places.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))));
    }
    taken.split_off(vertices.len())
}
