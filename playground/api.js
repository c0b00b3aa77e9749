// The parts of the public API that the playground uses.

/** @typedef {[number, number]} Point */
/** @typedef {[string, string]} Edge */

/**
 * @typedef {object} Move
 * @property {string} [vertex]
 * @property {Edge} [edge]
 * @property {number} [color]
 * @property {(string | null)[]} [after]
 * @property {string[]} [left]
 * @property {Point[]} [via]
 */

/**
 * @typedef {object} Position
 * @property {"coloring" | "cliquer"} game
 * @property {unknown} board
 * @property {Move[]} moves
 * @property {string} [rule]
 * @property {number} [colors]
 * @property {string} [on]
 * @property {string} [lines]
 * @property {number} [players]
 */

/**
 * @typedef {object} Layout
 * @property {{vertex: string, at: Point}[]} vertices
 * @property {{edge: Edge, via: Point[]}[]} lines
 * @property {number} spacing
 */

/**
 * @typedef {object} State
 * @property {number | null} to_move
 * @property {number | null} winner
 * @property {boolean} finished
 * @property {number[]} [scores]
 * @property {(string | Edge)[]} [trapped]
 * @property {{points?: Point[] | null}} board
 * @property {{move: Move, player: number, points?: number, cliques?: string[][]}[]} played
 * @property {{move: Move, pieces?: string[][]}[]} legal_moves
 * @property {Layout} layout
 * @property {string[]} warnings
 */

/** @typedef {{move: Move, exact: boolean, winner: number | null, margin?: number | null}} Valued */
/** @typedef {{exact: boolean, moves: Valued[]}} Analysis */
/** @typedef {{name: string, game: string, description: string, example: {board: string}}} Named */

export class Problem extends Error {
  /** @param {{code: string, detail: string, at?: Point}} body */
  constructor(body) {
    super(body.detail);
    this.code = body.code;
    this.at = body.at;
  }
}

export const credentials = { key: "" };

/**
 * @template Reply
 * @param {string} route
 * @param {object | undefined} request
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
async function ask(route, request, signal) {
  const headers = credentials.key ? { Authorization: `Bearer ${credentials.key}` } : undefined;
  const method = request ? "POST" : "GET";
  const response = await fetch(`v1/${route}`, { method, headers, signal, body: JSON.stringify(request) });
  const reply = await response.json();
  if (!response.ok) throw new Problem(reply);
  return reply;
}

/** @type {(position: Position, signal: AbortSignal) => Promise<State>} */
export const referee = (position, signal) => ask("moves", { ...position, layout: true }, signal);

/** @type {(position: Position, strength: number, signal: AbortSignal) => Promise<State>} */
export const play = (position, strength, signal) =>
  ask("play", { ...position, strength, layout: true, time_limit_ms: 1500 }, signal);

/** @type {(position: Position, signal: AbortSignal) => Promise<Analysis>} */
export const analyze = (position, signal) => ask("analyze", { ...position, time_limit_ms: 3000 }, signal);

/** @type {(signal: AbortSignal) => Promise<{boards: Named[]}>} */
export const boards = (signal) => ask("boards", undefined, signal);

/** @type {(position: Position, move: Move) => Position} */
export const after = (position, move) => ({ ...position, moves: [...position.moves, move] });

/**
 * A shell command that solves the position.
 * @param {Position} position
 */
export function curl(position) {
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const key = credentials.key ? ' -H "Authorization: Bearer $KEY"' : "";
  return `curl ${quoted(new URL("v1/solve", location.href).href)}${key} -d ${quoted(JSON.stringify(position))}`;
}
