// Starts the binary that LUDOGRAPH names, on a free port and with an empty cache.

import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function startServer() {
  const folder = mkdtempSync(join(tmpdir(), "ludograph-"));
  const binary = process.env.LUDOGRAPH ?? "../target/debug/ludograph";
  const child = spawn(binary, ["serve", "--bind", "127.0.0.1:0", "--data-dir", folder]);
  const ended = new Promise((resolve) => child.on("close", resolve));
  const url = await new Promise((resolve, reject) => {
    let output = "";
    const read = (chunk) => {
      output += chunk;
      const address = output.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/);
      if (address) resolve(address[0]);
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    child.on("error", reject);
    ended.then(() => reject(new Error(`the server stopped: ${output}`)));
  });
  const stop = async () => {
    child.kill("SIGKILL");
    await ended;
    rmSync(folder, { recursive: true });
  };
  return { url, stop };
}
