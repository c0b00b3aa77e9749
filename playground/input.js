// Turning pointers and keys on the board into taps and strokes.

/** @import { Edge, Point } from "./api.js" */
import { board, spots } from "./board.js";
import { svg } from "./dom.js";
import { distance } from "./view.js";

/**
 * @typedef {object} Handlers
 * @property {(item: string | Edge, byKeyboard: boolean) => void} tap
 * @property {(edge: Edge, pixels: Point[]) => void} stroke
 */

/** Pixels. Within this of a dot, a finger is on the dot. */
const REACH = 22;
const STEP = 7;

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const itemOf = (/** @type {SVGElement} */ spot) => JSON.parse(spot.dataset.key ?? "");

/** @type {(spot: Element) => Point} */
function center(spot) {
  const disc = spot.firstElementChild;
  return [Number(disc?.getAttribute("cx")), Number(disc?.getAttribute("cy"))];
}

/** @type {(event: MouseEvent) => Point} */
function pixel(event) {
  const { left, top } = board.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/**
 * The spot that costs least, among those that cost less than `most`.
 * @param {(at: Point) => number} cost
 * @param {number} most
 */
function cheapest(cost, most) {
  const rated = spots().map((spot) => ({ spot, cost: cost(center(spot)) }));
  return rated.filter((entry) => entry.cost < most).sort((a, b) => a.cost - b.cost)[0]?.spot;
}

const spotAt = (/** @type {Point} */ at) => cheapest((other) => distance(at, other), REACH + 6);

/** @param {Handlers} handlers */
export function listen(handlers) {
  /** @type {{from: SVGElement, pixels: Point[], trail: SVGElement} | undefined} */
  let drag;
  const isDrawable = () => board.classList.contains("drawable");

  board.addEventListener("click", (event) => {
    // A screen reader clicks the element, with no pointer and no place.
    const spot = event.detail
      ? !isDrawable() && spotAt(pixel(event))
      : event.target instanceof Element && event.target.closest(".spot");
    if (spot instanceof SVGElement) handlers.tap(itemOf(spot), !event.detail);
  });
  board.addEventListener("pointerdown", (event) => {
    const from = isDrawable() && event.isPrimary && event.button === 0 && spotAt(pixel(event));
    if (!from) return;
    drag = { from, pixels: [center(from)], trail: svg("path", { class: "trail" }) };
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    if (distance(pixel(event), drag.pixels[drag.pixels.length - 1]) >= STEP) drag.pixels.push(pixel(event));
    drag.trail.setAttribute("d", `M${drag.pixels.join("L")}`);
    board.append(drag.trail);
  });
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!drag || !event.isPrimary) return;
    const { from, pixels, trail } = drag;
    drag = undefined;
    trail.remove();
    const to = event.type === "pointerup" && spotAt(pixel(event));
    if (!to) return;
    if (to.dataset.key === from.dataset.key) return handlers.tap(itemOf(to), false);
    // A finger wobbles as it lands and lifts, which would make the line cross itself.
    const first = pixels.findIndex((at) => distance(at, center(from)) > REACH);
    const last = pixels.findLastIndex((at) => distance(at, center(to)) > REACH);
    handlers.stroke([itemOf(from), itemOf(to)], first < 0 ? [] : pixels.slice(first, last + 1));
  };
  board.addEventListener("pointerup", release);
  board.addEventListener("pointercancel", release);

  board.addEventListener("keydown", (event) => {
    const spot = event.target;
    if (!(spot instanceof SVGElement) || !spot.dataset.key) return;
    if (event.key === "Enter" || event.key === " ") handlers.tap(itemOf(spot), true);
    else if (event.key in ARROWS) step(spot, ARROWS[event.key]);
    else return;
    event.preventDefault();
  });
  board.addEventListener("focusin", ({ target }) => {
    for (const spot of spots()) spot.setAttribute("tabindex", spot === target ? "0" : "-1");
  });
}

/**
 * Moves the focus to the nearest spot in a direction.
 * @param {SVGElement} spot
 * @param {Point} direction
 */
function step(spot, [dx, dy]) {
  const [x, y] = center(spot);
  const cost = (/** @type {Point} */ at) => {
    const [ahead, aside] = [(at[0] - x) * dx + (at[1] - y) * dy, Math.abs((at[0] - x) * dy - (at[1] - y) * dx)];
    return ahead > 1 ? ahead + 2 * aside : Infinity;
  };
  cheapest(cost, Infinity)?.focus();
}
