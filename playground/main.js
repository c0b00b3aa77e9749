// The playground: it keeps a position, and asks the service everything else.

/** @import { Edge, Move, Named, Position, State } from "./api.js" */
/** @import { Marks } from "./board.js" */
/** @import { View } from "./view.js" */
import * as api from "./api.js";
import { board, draw } from "./board.js";
import { find } from "./dom.js";
import { listen } from "./input.js";
import * as panel from "./panel.js";
import * as setup from "./setup.js";
import * as ways from "./ways.js";

/** @type {{position: Position, state: State, marks: Marks, view: View} | undefined} */
let game;
/** @type {Named[]} */
let boards = [];
let color = 1;
let moving = new AbortController();
let advising = new AbortController();
const hints = find("#hints", HTMLElement);

/**
 * Runs a task in place of the one before, and shows what goes wrong.
 * @param {(signal: AbortSignal) => Promise<unknown>} task
 */
async function run(task) {
  moving.abort();
  moving = new AbortController();
  const { signal } = moving;
  panel.showError("");
  board.ariaBusy = "true";
  await task(signal).catch((error) => signal.aborted || report(error));
  if (!signal.aborted) board.ariaBusy = "false";
}

/** @param {Error} error */
function report(error) {
  const problem = error instanceof api.Problem ? error : undefined;
  panel.showError(error instanceof TypeError ? "the service cannot be reached" : error.message);
  if (problem?.code === "unauthorized") find("#key", HTMLElement).hidden = false;
  mark({ contact: problem?.at, chosen: undefined });
}

/** @param {Marks} changes */
function mark(changes = {}) {
  if (game) game.view = draw(game.position, game.state, Object.assign(game.marks, changes));
}

/**
 * Shows a position that the service has accepted, and lets the computer answer.
 * @param {Position} asked
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function show(asked, state, signal) {
  // Keeping each route spares the service finding it again.
  const position = {
    ...asked,
    moves: state.played.map(({ move }) => (move.via ? { edge: move.edge, via: move.via } : move)),
  };
  if (find("#way", HTMLElement).contains(document.activeElement)) find('#board [tabindex="0"]', SVGElement).focus();
  game = { position, state, marks: {}, view: draw(position, state, {}) };
  ways.close();
  find("#copied", HTMLElement).hidden = true;
  panel.showState(state);
  choose(Math.min(color, position.colors ?? 1));
  history.replaceState(null, "", setup.link(position.moves));
  advise();
  if (state.to_move && !setup.isHuman(state.to_move)) {
    await show(position, await api.play(position, setup.strength(), signal), signal);
  }
}

/** @type {(position: Position) => Promise<void>} */
const go = (position) => run(async (signal) => show(position, await api.referee(position, signal), signal));

/** @type {(move: Move) => unknown} */
const play = (move) => game && go(api.after(game.position, move));

/** @param {() => Move[]} fillIn gives the moves to start with, and may set the form */
function restart(fillIn = () => []) {
  run(async (signal) => {
    const moves = fillIn();
    setup.describe(boards);
    if (!boards.length) boards = (await api.boards(signal)).boards;
    setup.describe(boards);
    const position = setup.start();
    // Strokes need points, so a board that has none takes the ones that its picture uses.
    const empty = await api.referee(position, signal);
    if (empty.board.points === null) position.board = { points: empty.layout.vertices.map(({ at }) => at) };
    await show(position, await api.referee({ ...position, moves }, signal), signal);
  });
}

/** @type {(position: Position, move: Move, signal: AbortSignal) => Promise<Move>} */
const resolved = async (position, move, signal) =>
  (await api.referee(api.after(position, move), signal)).played[position.moves.length].move;

const isHumansTurn = () => Boolean(game?.state.to_move && setup.isHuman(game.state.to_move));

async function advise() {
  advising.abort();
  advising = new AbortController();
  const { signal } = advising;
  const isWanted = hints.ariaPressed === "true" && isHumansTurn();
  panel.showAdviceText(isWanted ? "Looking for winning moves…" : "");
  if (!game || !isWanted) return;
  const { position, state } = game;
  try {
    const analysis = await api.analyze(position, signal);
    const winning = analysis.moves.filter(({ winner }) => winner === state.to_move);
    const moves = winning.map(({ move }) => move);
    const route = (/** @type {Move} */ move) => resolved(position, move, signal);
    const shown =
      position.lines === "curved" ? await Promise.all(moves.slice(0, panel.MOST_OFFERED).map(route)) : moves;
    mark({ winning: shown });
    panel.showAdvice(analysis, winning, play, (rank) => {
      if (!signal.aborted) mark({ pointed: rank === undefined ? undefined : shown[rank] });
    });
  } catch (error) {
    if (!signal.aborted && error instanceof Error) panel.showAdviceText(error.message);
  }
}

/** @param {number} next */
function choose(next) {
  color = next;
  if (game) panel.showPalette(game.position, color, choose);
}

/**
 * Joins two dots that were tapped. Where the way is open to choice, a finger that could have drawn
 * it gets the straight line, and a keyboard is asked.
 * @param {Edge} edge
 * @param {boolean} byKeyboard
 */
function join(edge, byKeyboard) {
  if (!game) return;
  const { position } = game;
  const entries = ways.between(game.state, edge);
  if (entries.length < 2 && !entries[0]?.pieces?.length) return play({ edge });
  run(async (signal) => {
    const straight = await resolved(position, { edge: entries[0].move.edge, via: [] }, signal).catch(() => undefined);
    signal.throwIfAborted();
    if (straight && !byKeyboard) return play(straight);
    const preview = (/** @type {Move} */ move) =>
      run(async (signal) => mark({ preview: await resolved(position, move, signal), chosen: undefined }));
    ways.open(entries, straight, { preview, play, cancel });
  });
}

function cancel() {
  if (!find("#way", HTMLElement).hidden) find('#board [tabindex="0"]', SVGElement).focus();
  ways.close();
  mark({ chosen: undefined, preview: undefined, contact: undefined });
}

listen({
  tap(item, byKeyboard) {
    if (!game || !isHumansTurn()) return;
    if (Array.isArray(item)) return play({ edge: item, color });
    if (game.position.game === "coloring") return play({ vertex: item, color });
    const { chosen } = game.marks;
    if (chosen !== undefined && chosen !== item) return join([chosen, item], byKeyboard);
    ways.close();
    mark({ chosen: chosen === item ? undefined : item, preview: undefined, contact: undefined });
  },
  stroke(edge, pixels) {
    if (game && isHumansTurn())
      play(game.position.lines === "curved" ? { edge, via: pixels.map(game.view.point) } : { edge });
  },
});

/** @type {(id: string, action: (position: Position, state: State) => void) => void} */
const onClick = (id, action) =>
  find(`#${id}`, HTMLElement).addEventListener("click", () => game && action(game.position, game.state));

onClick("undo", (position, { played }) => {
  go({
    ...position,
    moves: position.moves.slice(
      0,
      played.findLastIndex(({ player }) => setup.isHuman(player)),
    ),
  });
});
onClick("restart", () => restart());
onClick("share", ({ moves }) => panel.copy(setup.link(moves)));
onClick("curl", (position) => panel.copy(api.curl(position)));
onClick("hints", () => {
  hints.ariaPressed = String(hints.ariaPressed !== "true");
  mark({ winning: [] });
  advise();
});
setup.form.addEventListener("submit", (event) => event.preventDefault());
setup.form.addEventListener("change", ({ target }) => (setup.adjust(target) && game ? go(game.position) : restart()));
find("#key input", HTMLInputElement).addEventListener("change", function () {
  api.credentials.key = this.value;
  restart(setup.followLink);
});
find("#table", HTMLElement).addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Escape") cancel();
  if (!ctrlKey && !metaKey && Number(key) >= 1 && Number(key) <= (game?.position.colors ?? 0)) choose(Number(key));
});
new ResizeObserver(() => mark()).observe(find("#stage", HTMLElement));
addEventListener("hashchange", () => restart(setup.followLink));
restart(setup.followLink);
