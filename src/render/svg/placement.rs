//! Finds room for labels and tags among the vertices and lines.

use std::f64::consts::TAU;

use crate::render::Vector;
use crate::render::vector::path_length;

/// The center for a box of twice `half` just outside a circle, and its distance from `obstacles`.
pub fn roomiest(
    center: Vector,
    radius: f64,
    half: Vector,
    obstacles: &[[Vector; 2]],
) -> (Vector, f64) {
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

/// The segment along the middle of a box of twice `half`.
pub fn midline(center: Vector, half: Vector) -> [Vector; 2] {
    let arm = Vector::new((half.x - half.y).max(0.0), 0.0);
    [center - arm, center + arm]
}

/// The point `share` of the way along a path.
fn point_along(path: &[Vector], share: f64) -> Vector {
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
