// The guide for apps: its program compiles against a client generated from the OpenAPI document, and runs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startServer } from "./server.js";

const run = (...command) => execFileSync(command[0], command.slice(1), { encoding: "utf8" });

test("the example of docs/apps.md plays a game through a generated client", async (context) => {
  assert(readFileSync("../docs/apps.md", "utf8").includes(readFileSync("example/game.ts", "utf8")));
  run("npx", "openapi-typescript", "../openapi/openapi.json", "-o", "example/ludograph.d.ts");
  run("npx", "tsc", "-p", "example");
  const server = await startServer();
  context.after(server.stop);
  const lines = run("node", "example/out/game.js", server.url).trim().split("\n");
  assert.equal(lines[0], "blocked at 1,1 by a dot");
  assert.equal(lines.length, 12, "one refusal, and the eleven other lines of a game on six dots");
});
