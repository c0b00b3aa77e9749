// Choosing which way a curved line runs, without drawing it.

/** @import { Edge, Move, State } from "./api.js" */
import { find, html } from "./dom.js";

const form = find("#way", HTMLFormElement);
const corners = find("#corners select", HTMLSelectElement);
const sides = find("#sides", HTMLElement);

/**
 * The legal entries that join two dots.
 * @param {State} state
 * @param {Edge} ends
 */
export const between = (state, ends) =>
  state.legal_moves.filter(({ move }) => move.edge?.every((dot) => ends.includes(dot)));

export function close() {
  form.hidden = true;
}

/**
 * @param {State["legal_moves"]} entries
 * @param {Move | undefined} suggested
 * @param {{preview: (move: Move) => void, play: (move: Move) => void, cancel: () => void}} handlers
 */
export function open(entries, suggested, { preview, play, cancel }) {
  const entry = () => entries[corners.selectedIndex];
  const chosen = () => ({
    ...entry().move,
    left: [...sides.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value),
  });
  const offerSides = (/** @type {string[]} */ left = []) => {
    const boxes = (entry().pieces ?? []).map((piece) => {
      const box = html("input", { type: "checkbox", value: piece[0], ...(left.includes(piece[0]) && { checked: "" }) });
      return html("label", {}, box, piece.join(", "));
    });
    sides.replaceChildren(...(boxes.length ? [`Left of ${entry().move.edge?.join("→")}:`, ...boxes] : []));
  };
  const named = (/** @type {Move} */ { after = [] }) => `after ${after.map((dot) => dot ?? "none").join(" and ")}`;
  corners.replaceChildren(...entries.map(({ move }) => html("option", {}, named(move))));
  corners.selectedIndex = Math.max(
    0,
    entries.findIndex(({ move }) => suggested && named(move) === named(suggested)),
  );
  find("#corners", HTMLElement).hidden = entries.length < 2;
  offerSides(suggested?.left);

  form.onchange = ({ target }) => {
    if (target === corners) offerSides();
    preview(chosen());
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    play(chosen());
  };
  form.onreset = cancel;
  form.hidden = false;
  find("#way [type=submit]", HTMLElement).focus();
  preview(chosen());
}
