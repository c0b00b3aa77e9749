// The form that picks a game, and the link that holds it.

/** @import { Move, Named, Position } from "./api.js" */
import { find, html } from "./dom.js";

export const form = find("#setup", HTMLFormElement);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @type {Record<string, string>} */
const USUAL_BOARDS = { curved: "dots:6", straight: "lattice:3x3", vertices: "petersen", edges: "grid:3x3" };

/** @type {Record<string, string>} */
const GOALS = {
  "maker-breaker": "Player 1 wins if everything gets colored, and player 2 if not.",
  "breaker-maker": "Player 2 wins if everything gets colored, and player 1 if not.",
  normal: "The player left with no move loses.",
  misere: "The player left with no move wins.",
};

/** @returns {Position} */
export function start() {
  const variant = field("variant").value;
  const board = field("text").value.trim() ? { text: field("text").value } : field("board").value;
  if (variant === "curved" || variant === "straight") {
    return { game: "cliquer", lines: variant, players: Number(field("players").value), board, moves: [] };
  }
  const colors = Number(field("colors").value);
  return { game: "coloring", rule: field("rule").value, colors, on: variant, board, moves: [] };
}

export const strength = () => Number(field("strength").value);

/** @param {number} player */
export const isHuman = (player) => ["all", String(player)].includes(field("human").value);

export const isAgainstComputer = () => field("human").value !== "all";

/**
 * Keeps the board in step with the field that changed, and says whether the game can go on.
 * @param {EventTarget | null} changed
 */
export function adjust(changed) {
  if (changed === field("variant")) field("board").value = USUAL_BOARDS[field("variant").value];
  if (changed === field("variant") || changed === field("board")) field("text").value = "";
  return changed === field("human") || changed === field("strength");
}

/** @param {Named[]} boards */
export function describe(boards) {
  const { game, lines, rule = "", on } = start();
  for (const part of form.querySelectorAll("[data-game]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-game") !== game);
  }
  const fitting = boards.filter((board) => board.game === game && !(lines === "straight" && board.name === "dots"));
  const options = fitting.map((board) => html("option", { value: board.example.board }, board.description));
  find("#boards", HTMLElement).replaceChildren(...options);
  const item = on === "edges" ? "an edge" : "a vertex";
  find("#rules", HTMLElement).textContent =
    game === "coloring"
      ? `Take turns to color ${item} unlike all its neighbors. ${GOALS[rule]}`
      : "Take turns to join two dots, crossing nothing. A line scores 1, plus 3 for each triangle and 5 for each 4-clique that it completes. The highest score wins.";
  find("#help", HTMLElement).textContent =
    game === "coloring"
      ? `Pick a color, then tap ${item}. By keyboard: arrows move, digits pick a color, Enter plays.`
      : "Drag from one dot to another, or tap both. By keyboard: arrows move, Enter picks a dot, Escape cancels.";
}

/** @param {Move[]} moves */
export function link(moves) {
  const entries = [...new FormData(form)].map(([name, value]) => [name, String(value)]).filter(([, value]) => value);
  return new URL(`#${new URLSearchParams([...entries, ["moves", JSON.stringify(moves)]])}`, location.href).href;
}

/**
 * Fills the form from the page's link.
 * @returns {Move[]}
 */
export function followLink() {
  const values = new URLSearchParams(location.hash.slice(1));
  form.reset();
  for (const name of [...new FormData(form).keys()]) field(name).value = values.get(name) ?? field(name).value;
  find("#setup details", HTMLDetailsElement).open = values.has("text");
  return JSON.parse(values.get("moves") ?? "[]");
}
