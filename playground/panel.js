// The words and controls round the board.

/** @import { Analysis, Move, Position, State, Valued } from "./api.js" */
import { button, find, html, svg, tint } from "./dom.js";
import { isAgainstComputer, isHuman } from "./setup.js";

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);

let players = 2;

/** @param {number} player */
function name(player) {
  if (!isAgainstComputer()) return `Player ${player}`;
  return isHuman(player) ? "You" : players > 2 ? `Computer ${player}` : "Computer";
}

/** @param {Move} move */
function describe({ vertex, edge = ["", ""], color, left = [] }) {
  const item = vertex ?? edge.join("–");
  return color ? `${item} in color ${color}` : item + (left.length ? ` with ${left.join(", ")} on its left` : "");
}

/** @param {State} state */
function status({ to_move: mover, winner }) {
  const wins = winner && (name(winner) === "You" ? "You win" : `${name(winner)} wins`);
  if (!mover) return wins ? `Game over. ${wins}!` : "Game over. It is a draw.";
  const turn = !isHuman(mover)
    ? "The computer is thinking…"
    : name(mover) === "You"
      ? "Your move"
      : `${name(mover)} to move`;
  return wins ? `${turn} (${wins} whatever follows)` : turn;
}

/** @param {State["played"][number]} played */
function news({ player, move, points, cliques = [] }) {
  const made = cliques.slice(1).map((dots) => `${dots.length === 3 ? "triangle" : "4-clique"} ${dots.join("–")}`);
  const scored = points ? ` for ${points}${made.length ? `: ${made.join(", ")}` : ""}` : "";
  return `${name(player)} played ${describe({ ...move, left: [] })}${scored}.`;
}

/** @param {State} state */
export function showState(state) {
  players = state.scores?.length ?? 2;
  part("status").textContent = status(state);
  const recent = state.played.slice(isAgainstComputer() ? -2 : -1).map(news);
  part("news").textContent = (recent.length ? recent : state.warnings).join(" ");
  const scores = (state.scores ?? []).map((score, seat) => {
    const sample = svg("svg", {}, svg("path", { d: "M2 3H28", class: "line" }));
    const entry = html("li", { class: tint(seat + 1) }, sample, `${name(seat + 1)}:`, html("b", {}, String(score)));
    if (seat + 1 === state.to_move) entry.setAttribute("aria-current", "true");
    return entry;
  });
  part("scores").replaceChildren(...scores);
  part("undo").toggleAttribute("disabled", !state.played.some(({ player }) => isHuman(player)));
}

/**
 * @param {Position} position
 * @param {number} chosen
 * @param {(color: number) => void} choose
 */
export function showPalette({ colors = 0 }, chosen, choose) {
  const palette = part("palette");
  if (palette.children.length !== colors) {
    const swatch = (/** @type {number} */ color) =>
      button(String(color), () => choose(color), { class: tint(color), "aria-label": `Color ${color}` });
    palette.replaceChildren(...Array.from({ length: colors }, (_, index) => swatch(index + 1)));
  }
  for (const [index, swatch] of [...palette.children].entries()) swatch.ariaPressed = String(index + 1 === chosen);
}

export const MOST_OFFERED = 8;

/** @param {string} text */
export const showAdviceText = (text) => part("advice").replaceChildren(...(text ? [text] : []));

/**
 * @param {Analysis} analysis
 * @param {Valued[]} winning
 * @param {(move: Move) => void} play
 * @param {(rank?: number) => void} point marks one of the winning moves on the board, or none
 */
export function showAdvice({ exact, moves }, winning, play, point) {
  const count = `${winning.length} of ${moves.length} moves ${winning.length === 1 ? "wins" : "win"}`;
  const none = exact ? "No move wins against perfect play. The best is:" : "No win was proven in time.";
  const offered = winning.length ? winning.slice(0, MOST_OFFERED) : moves.slice(0, exact ? 1 : 0);
  const names = offered.map(({ move }) => describe(move));
  const choices = offered.map(({ move, margin }, rank) => {
    const isRepeat = names.indexOf(names[rank]) < rank;
    const result = margin ? ` (${winning.length ? "wins" : "loses"} by ${Math.abs(margin)})` : "";
    const choice = button(names[rank] + (isRepeat ? " another way" : "") + result, () => play(move));
    for (const event of ["pointerenter", "focus"]) choice.addEventListener(event, () => point(rank));
    for (const event of ["pointerleave", "blur"]) choice.addEventListener(event, () => point());
    return choice;
  });
  const summary = winning.length ? `${exact ? "" : "At least "}${count}:` : none;
  part("advice").replaceChildren(html("span", {}, summary), ...choices);
}

/** @param {string} message */
export function showError(message) {
  part("error").textContent = message.charAt(0).toUpperCase() + message.slice(1);
}

/**
 * Copies text, and shows it as well: a page served without TLS may not use the clipboard.
 * @param {string} text
 */
export async function copy(text) {
  const area = find("#copied textarea", HTMLTextAreaElement);
  part("copied").hidden = false;
  area.value = text;
  area.select();
  const done = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  find("#copied span", HTMLElement).textContent = done ? "Copied to the clipboard" : "Copy this";
}
