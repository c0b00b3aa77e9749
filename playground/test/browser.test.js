// Plays the playground in headless Chromium: the one on PATH, or the one that CHROMIUM names.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { startServer } from "./server.js";

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
let server;
let browser;

before(async () => {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "install Chromium, or set CHROMIUM");
  server = await startServer();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

/** A page that fails its test on any script error, and on any request to another host. */
async function open(context, path, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(server.url) && request.url().startsWith("http")) faults.push(request.url());
  });
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(server.url + path);
  return page;
}

const settled = (page) => page.locator('#board[aria-busy="false"]').waitFor({ state: "attached" });
const status = (page) => page.locator("#status").textContent();
const spot = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}(,|$)`) });

async function game(context, settings, options) {
  const page = await open(context, `/#${new URLSearchParams(settings)}`, options);
  await settled(page);
  return page;
}

async function place(page, dot) {
  const { x, y, width, height } = await spot(page, `Dot ${dot}`).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(page, [start, ...rest]) {
  await page.mouse.move(...start);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point, { steps: 6 });
  await page.mouse.up();
  await settled(page);
}

/** The state of the game on the page, from the request that it offers to copy. */
async function state(page) {
  await page.click("#curl");
  const request = (await page.inputValue("#copied textarea")).match(/-d '(.*)'$/)[1];
  return (await fetch(`${server.url}/v1/moves`, { method: "POST", body: request })).json();
}

test("two friends draw a whole game of curved Cliquer", async (context) => {
  const page = await game(context, { board: "dots:4", human: "all" });
  const [top, left, bottom, right] = await Promise.all([1, 2, 3, 4].map((dot) => place(page, dot)));
  for (const line of [
    [top, left],
    [left, bottom],
    [top, bottom],
  ])
    await drag(page, line);
  assert.match(await page.textContent("#news"), /Player 1 played 1–3 for 4: triangle 1–2–3/);

  await drag(page, [left, right]);
  assert.match(await page.textContent("#error"), /cross or touch the line "1"-"3"/);
  assert.equal(await page.locator(".contact").count(), 1);

  await drag(page, [left, [left[0], top[1] - 50], [right[0], top[1] - 50], right]);
  await drag(page, [await place(page, 4), await place(page, 1)]);
  await drag(page, [await place(page, 4), await place(page, 3)]);
  assert.equal(await status(page), "Game over. Player 2 wins!");
  assert.deepEqual(await page.locator("#scores b").allTextContents(), ["9", "14"]);

  await page.click("#undo");
  await settled(page);
  assert.equal(await status(page), "Player 2 to move");
  await page.click("#share");
  const shared = await open(context, (await page.inputValue("#copied textarea")).slice(server.url.length));
  await settled(shared);
  assert.deepEqual((await state(shared)).played, (await state(page)).played);
});

test("the keyboard alone plays curved Cliquer against the computer", async (context) => {
  const page = await game(context, { board: "dots:6", strength: 3 });
  await spot(page, "Dot 1").focus();
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.getAttribute(":focus", "aria-label"), "Dot 2");
  for (let now = await state(page); !now.finished; now = await state(page)) {
    for (const dot of now.legal_moves[0].move.edge) await spot(page, `Dot ${dot}`).press("Enter");
    await settled(page);
    if (await page.isVisible("#way")) await page.keyboard.press("Enter");
    await settled(page);
    assert((await state(page)).played.length > now.played.length, await page.textContent("#error"));
  }
  assert.match(await status(page), /^Game over/);
});

test("a finger plays straight Cliquer on a phone", async (context) => {
  const page = await game(context, { variant: "straight", board: "lattice:2x3", players: 3 }, PHONE);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  for (let now = await state(page); !now.finished; now = await state(page)) {
    for (const dot of now.legal_moves[0].move.edge) await spot(page, `Dot ${dot}`).tap();
    await settled(page);
    assert((await state(page)).played.length > now.played.length, await page.textContent("#error"));
  }
  assert.equal(await page.locator("#board .line").count(), 9);
});

test("following the winning moves beats the perfect computer at coloring", async (context) => {
  const page = await game(context, { variant: "vertices", board: "petersen", colors: 4, strength: 10 });
  await page.click("#hints");
  while (!(await status(page)).startsWith("Game over")) {
    const name = await page.locator(".spot.wins").first().getAttribute("aria-label");
    await page.getByRole("button", { name: `Color ${name.at(-1)}`, exact: true }).click();
    await page.getByRole("button", { name }).click();
    await settled(page);
  }
  assert.equal(await status(page), "Game over. You win!");
});

test("winning routes fit on the board, and their buttons point them out", async (context) => {
  const moves = JSON.stringify([{ edge: [1, 2] }, { edge: [2, 3] }, { edge: [3, 4] }, { edge: [4, 5] }]);
  const page = await game(context, { board: "dots:5", human: "all", moves });
  await page.click("#hints");
  await page.locator("#advice button").first().hover();
  assert.equal(await page.locator(".offer.pointed").count(), 1);
  const { width, height } = await page.locator("#board").boundingBox();
  const boxes = await page
    .locator(".offer")
    .evaluateAll((paths) =>
      paths.map((path) => path.getBBox()).map((box) => [box.x, box.y, box.x + box.width, box.y + box.height]),
    );
  assert(boxes.every(([left, top, right, bottom]) => left > 0 && top > 0 && right < width && bottom < height));
});

test("a pasted board is played on its edges, and its labels stay text", async (context) => {
  const page = await game(context, { human: "all", rule: "normal", colors: 1 });
  await page.selectOption("[name=variant]", "edges");
  await page.click("summary");
  await page.fill(
    "[name=text]",
    JSON.stringify({
      edges: [
        ["<img>", "it's"],
        ["it's", "c"],
        ["c", "d"],
      ],
    }),
  );
  await page.locator("[name=text]").blur();
  await spot(page, "Edge it's to c").click();
  await settled(page);
  assert.equal(await status(page), "Game over. Player 1 wins!");
  assert((await page.locator("#board text").allTextContents()).includes("<img>"));

  await page.click("#curl");
  const printed = execSync(`${await page.inputValue("#copied textarea")} --silent --noproxy '*'`);
  assert.equal(JSON.parse(printed).winner, 1);
});

test("a bad board or link gets a message", async (context) => {
  assert.match(await (await game(context, { board: "dots:99" })).textContent("#error"), /at most 64/);
  assert.notEqual(await (await game(context, { moves: "[" })).textContent("#error"), "");
});

test("an example runs from /docs", async (context) => {
  const page = await open(context, "/docs");
  const solve = page.locator("#operations-operations-solve");
  await solve.locator(".opblock-summary-control").click();
  await solve.getByRole("button", { name: "Execute" }).click();
  const body = solve.locator(".live-responses-table .response-col_description pre").first();
  assert.equal(JSON.parse(await body.textContent()).margin, 4);
});
