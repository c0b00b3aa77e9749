// Fitting a layout to the screen.

/** @import { Edge, Layout, Point } from "./api.js" */

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(a: Point, b: Point, share: number) => Point} */
export const toward = (a, b, share) => [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];

export class View {
  /**
   * @param {Layout} layout
   * @param {Point} room the pixels at hand
   * @param {number} margin the share of the spacing to leave free round the vertices
   * @param {number} least the fewest pixels for the spacing: a board that needs more scrolls
   */
  constructor(layout, room, margin, least) {
    const bends = layout.lines.flatMap((line) => line.via);
    const [[left, right], [bottom, top]] = [0, 1].map((axis) => {
      const free = margin * layout.spacing;
      const all = layout.vertices.flatMap(({ at }) => [at[axis] - free, at[axis] + free]);
      all.push(...bends.map((bend) => bend[axis]));
      return all.length ? [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))] : [0, 1];
    });
    const padding = 44;
    const fitting = Math.min((room[0] - padding) / (right - left), (room[1] - padding) / (top - bottom));
    this.scale = Math.min(Math.max(fitting, least / layout.spacing), 220 / layout.spacing);
    /** @type {Point} */
    this.size = [
      Math.max(room[0], Math.floor((right - left) * this.scale + padding)),
      Math.max(room[1], Math.floor((top - bottom) * this.scale + padding)),
    ];
    this.center = [(left + right) / 2, (bottom + top) / 2];
    this.spacing = layout.spacing * this.scale;
    this.places = new Map(layout.vertices.map(({ vertex, at }) => [vertex, this.pixel(at)]));
  }

  /** @type {(point: Point) => Point} */
  pixel = ([x, y]) => [
    this.size[0] / 2 + (x - this.center[0]) * this.scale,
    this.size[1] / 2 - (y - this.center[1]) * this.scale,
  ];

  /**
   * The board's coordinates of a pixel, with no more digits than tell pixels apart.
   * @type {(pixel: Point) => Point}
   */
  point = ([x, y]) => {
    const digits = Math.min(Math.max(Math.ceil(Math.log10(2 * this.scale)), 0), 100);
    return [
      Number((this.center[0] + (x - this.size[0] / 2) / this.scale).toFixed(digits)),
      Number((this.center[1] - (y - this.size[1] / 2) / this.scale).toFixed(digits)),
    ];
  };

  /** @type {(vertex: string) => Point} */
  place = (vertex) => this.places.get(vertex) ?? [0, 0];

  /** @type {(edge: Edge, via?: Point[]) => Point[]} */
  path = ([from, to], via = []) => [this.place(from), ...via.map(this.pixel), this.place(to)];
}

/**
 * SVG path data. A corner is rounded only as far as the nearest post, so curves do not come to cross.
 * @param {Point[]} path
 * @param {Point[]} posts
 */
export function curve(path, posts) {
  const corners = path.slice(1, -1).map((bend, index) => {
    const reach = posts.reduce((least, post) => Math.min(least, distance(post, bend)), Infinity);
    const [from, to] = [path[index], path[index + 2]].map((end) =>
      toward(bend, end, Math.min(0.5, reach / distance(bend, end)) || 0),
    );
    return `L${from}Q${bend} ${to}`;
  });
  return `M${path[0]}${corners.join("")}L${path.at(-1)}`;
}
