// Drawing a position. Whatever can be tapped is a "spot", with a key that says what it is.

/** @import { Edge, Move, Point, Position, State } from "./api.js" */
import { find, svg, tint } from "./dom.js";
import { curve, distance, toward, View } from "./view.js";

/**
 * What is shown on top of the position.
 * @typedef {object} Marks
 * @property {Move[]} [winning]
 * @property {Move} [pointed] one of `winning`, to tell from the others
 * @property {string} [chosen] the first dot of a line
 * @property {Move} [preview]
 * @property {Point} [contact] where a stroke touched something
 */

export const board = find("#board", SVGSVGElement);
const stage = find("#stage", HTMLElement);

/** @param {string | Edge | undefined} item a vertex, or an edge either way round */
const keyOf = (item) => JSON.stringify(Array.isArray(item) ? item.toSorted() : item);

/**
 * @param {Position} position
 * @param {State} state
 * @param {Marks} marks
 */
export function draw(position, state, marks) {
  const isCurved = position.lines === "curved";
  const least = position.game === "cliquer" ? 0 : position.on === "edges" ? 56 : 40;
  // Routes that are only offered must fit on the stage too.
  const offered = [...(marks.winning ?? []), marks.preview ?? {}].flatMap(({ edge, via }) =>
    edge && via ? [{ edge, via }] : [],
  );
  const layout = { ...state.layout, lines: [...state.layout.lines, ...offered] };
  const view = new View(layout, [stage.clientWidth, stage.clientHeight], isCurved ? 0.6 : 0.15, least);
  const hadFocus = board.contains(document.activeElement);
  const current = board.querySelector('[tabindex="0"]')?.getAttribute("data-key");
  const parts = document.createDocumentFragment();
  for (const part of (position.game === "cliquer" ? cliquer : coloring)(view, state, marks, position))
    parts.append(part);
  if (marks.contact) parts.append(circle(view.pixel(marks.contact), 9, "contact"));
  board.replaceChildren(parts);
  board.setAttribute("width", String(view.size[0]));
  board.setAttribute("height", String(view.size[1]));
  board.classList.toggle("drawable", position.game === "cliquer");

  // The board is one stop for the Tab key, and keeps its place from move to move.
  const all = spots();
  const stop = all.find((spot) => spot.dataset.key === current) ?? all[0];
  stop?.setAttribute("tabindex", "0");
  if (hadFocus) stop?.focus({ preventScroll: true });
  return view;
}

export const spots = () => [.../** @type {NodeListOf<SVGElement>} */ (board.querySelectorAll(".spot"))];

/** @type {(center: Point, radius: number, kind: string) => SVGElement} */
const circle = ([cx, cy], r, kind) => svg("circle", { cx, cy, r, class: kind });

/** @type {(at: Point, content: string, kind?: string) => SVGElement} */
const text = ([x, y], content, kind = "") => svg("text", { x, y, class: kind }, content);

/** @type {(data: string, kind: string) => SVGElement} */
const path = (d, kind) => svg("path", { d, class: kind });

/** @type {(item: string | Edge, at: Point, radius: number, kind: string, face: string, name: string) => SVGElement} */
function spot(item, at, radius, kind, face, name) {
  const attributes = {
    class: `spot ${kind}`,
    role: "button",
    tabindex: -1,
    "aria-label": name,
    "data-key": keyOf(item),
  };
  return svg(
    "g",
    attributes,
    circle(at, Math.max(radius + 6, 20), "reach"),
    circle(at, radius, "disc"),
    text(at, face),
  );
}

/** @type {(at: Point, radius: number, name: string) => SVGElement} */
function label([x, y], radius, name) {
  const shown = name.length > 14 ? `${name.slice(0, 13)}…` : name;
  return text([x + 0.7 * radius + 3 + 3.5 * shown.length, y - 0.7 * radius - 8], shown, "label");
}

/**
 * @param {View} view
 * @param {State} state
 * @param {Marks} marks
 */
function* cliquer(view, { layout, played }, marks) {
  const paths = layout.lines.map((line) => view.path(line.edge, line.via));
  const dots = [...view.places.values()];
  const shape = (/** @type {Point[]} */ own) => curve(own, [...dots, ...paths.filter((other) => other !== own).flat()]);
  const shapes = paths.map(shape);
  const cliques = played.at(-1)?.cliques ?? [];
  for (const [index, { edge }] of layout.lines.entries()) {
    if (cliques.some((clique) => edge.every((dot) => clique.includes(dot)))) {
      yield path(shapes[index], index === played.length - 1 ? "halo" : "halo clique");
    }
  }
  for (const move of marks.winning ?? []) {
    if (move.edge)
      yield path(shape(view.path(move.edge, move.via)), move === marks.pointed ? "offer pointed" : "offer");
  }
  for (const [index, { player }] of played.entries()) yield path(shapes[index], `line ${tint(player)}`);
  if (marks.preview?.edge) yield path(shape(view.path(marks.preview.edge, marks.preview.via)), "trail");
  const radius = Math.min(Math.max(view.spacing / 11, 5), 11);
  for (const [dot, at] of view.places) {
    const fits = radius > 8 && dot.length < 3;
    if (!fits) yield label(at, radius, dot);
    yield spot(dot, at, radius, dot === marks.chosen ? "dot chosen" : "dot", fits ? dot : "", `Dot ${dot}`);
  }
}

/**
 * @param {View} view
 * @param {State} state
 * @param {Marks} marks
 * @param {Position} position
 */
function* coloring(view, { layout, played, trapped = [] }, marks, position) {
  const itemOf = (/** @type {Move} */ move) => keyOf(move.vertex ?? move.edge);
  const colors = new Map(played.map(({ move }) => [itemOf(move), move.color ?? 0]));
  const [stuck, last] = [new Set(trapped.map(keyOf)), played.map(({ move }) => itemOf(move)).at(-1)];
  // Best first, so the first color that wins at an item is the one to keep.
  const winning = new Map(marks.winning?.toReversed().map((move) => [itemOf(move), move.color]));
  /** @type {(item: string | Edge, at: Point, radius: number) => SVGElement[]} */
  const colorable = (item, at, radius) => {
    const key = keyOf(item);
    const color = colors.get(key);
    const name = Array.isArray(item) ? `Edge ${item.join(" to ")}` : `Vertex ${item}`;
    const [kind, face, note] = color
      ? [tint(color), String(color), `color ${color}`]
      : stuck.has(key)
        ? ["trapped", "×", "trapped"]
        : winning.has(key)
          ? ["wins", `✓${winning.get(key)}`, `wins with color ${winning.get(key)}`]
          : ["", "", "not colored"];
    const halo = key === last ? [circle(at, radius + 8, "halo")] : [];
    return [...halo, spot(item, at, kind || !Array.isArray(item) ? radius : 6, kind, face, `${name}, ${note}`)];
  };

  const paths = layout.lines.map((line) => view.path(line.edge, line.via));
  yield path(paths.map((points) => curve(points, [])).join(""), "edge");
  const radius = Math.min(Math.max(view.spacing / 4, 12), 20);
  if (position.on !== "edges") {
    for (const [vertex, at] of view.places) yield* [...colorable(vertex, at, radius), label(at, radius, vertex)];
    return;
  }
  for (const [index, { edge }] of layout.lines.entries()) {
    const color = colors.get(keyOf(edge));
    if (color) yield path(curve(paths[index], []), `edge colored ${tint(color)}`);
  }
  for (const [vertex, at] of view.places) yield* [circle(at, 5, ""), label(at, 5, vertex)];
  for (const [index, at] of handles(paths).entries()) yield* colorable(layout.lines[index].edge, at, 12);
}

/**
 * A place to tap on each line: its middle, unless an earlier line has that.
 * @param {Point[][]} paths
 */
function handles(paths) {
  /** @type {Point[]} */
  const taken = [];
  for (const points of paths) {
    const along = [0.5, 0.38, 0.62, 0.26, 0.74].map((share) => toward(points[0], points[1], share));
    const places = points.length > 2 ? [points[Math.floor(points.length / 2)]] : along;
    taken.push(places.find((at) => taken.every((other) => distance(at, other) > 26)) ?? places[0]);
  }
  return taken;
}
