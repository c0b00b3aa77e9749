import createClient from "openapi-fetch";
import type { components, paths } from "./ludograph.js";

type Move = components["schemas"]["Move"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8080" });
const moves: Move[] = [];
const position = { game: "cliquer", board: "lattice:2x3", moves } as const;

// Sends what a finger drew. A legal stroke joins the game, and an illegal one is explained.
async function draw(stroke: Move): Promise<void> {
  const { error } = await api.POST("/v1/moves", { body: { ...position, moves: [...moves, stroke] } });
  if (error) console.log(`blocked at ${error.at} by a ${error.blocked_by?.kind}`);
  else moves.push(stroke);
}

await draw({ edge: ["1", "3"], via: [] });
await draw({ edge: ["1", "3"], via: [[1, 1.5]] });

// The computer plays both sides to the end.
for (let finished = false; !finished; ) {
  const { data, error } = await api.POST("/v1/play", { body: { ...position, strength: 6, seed: 1 } });
  if (!data?.move) throw new Error(error?.detail);
  moves.push(data.move);
  console.log(`${data.move.edge} via ${JSON.stringify(data.move.via)}, scores ${data.scores}`);
  finished = data.finished;
}
