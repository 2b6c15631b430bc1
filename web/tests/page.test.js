// Drives the built page from disk, as a player would. CHROMIUM names the browser, if it is not on the path.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const ID = "0765+42+00F00FFF+93";
const file = (name) => new URL(`../../${name}`, import.meta.url);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
  ],
});
after(() => browser.close());

async function visit(text, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1200, height: 900 },
    offline: true,
    ...options,
  });
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(file("web/ricochet.html").href);
  await page.waitForSelector(".ready");
  await page.fill("#pasted", text);
  await page.click("#open-text");
  return page;
}

const says = (page, words, id = "status") => page.locator(`#${id}`, { hasText: words }).waitFor();

/** Where a row and a column of a drawing are on the screen. */
async function point(page, row, col, id = "board") {
  await page.locator(`#${id}`).scrollIntoViewIfNeeded();
  return page.$eval(
    `#${id}`,
    (svg, [x, y]) => {
      const { a, d, e, f } = svg.getScreenCTM();
      return [a * x + e, d * y + f];
    },
    [col, row],
  );
}

async function drag(page, from, to) {
  await page.mouse.move(...(await point(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await point(page, ...to)));
  await page.mouse.up();
}

async function saved(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
  return readFileSync(await download.path(), "utf8");
}

test("a round is played by mouse and keys, with undo and a hint, and survives a reload", async () => {
  const page = await visit(readFileSync(file("puzzles/examples/tiny.txt"), "utf8"));
  await drag(page, [3, 1], [3, 3]);
  await page.keyboard.press("a");
  await page.keyboard.press("ArrowDown");
  await says(page, "2 moves played");
  await page.keyboard.press("Backspace");
  await page.reload();
  await says(page, "1 move played");
  await page.click("#hint");
  await says(page, "2 moves from here. Try BN.");
  await page.click("#next");
  await page.click("#robots >> text=A");
  await page.click("#go-E");
  await says(page, "Solved in 3 moves");
});

test("a solution is stepped through, and the next target starts from its end", async () => {
  const page = await visit(ID);
  await page.click("#solve");
  await says(page, "A shortest solution");
  while (await page.isEnabled("#next")) await page.click("#next");
  await says(page, "Solved in");
  await page.click("#next-target");
  await says(page, "0 moves played");
  assert.match(await saved(page, "#save-text"), /robot B 10 4\n/);
  assert.match(await saved(page, "#save-picture"), /^<svg/);
});

test("a board is set up from tiles, or from nothing", async () => {
  const page = await visit(ID);
  await page.click("#tab-setup");
  await page.click("#tiles >> text=1D");
  await drag(page, [1, 1], [2, 2]);
  assert.match(
    decodeURIComponent(await page.evaluate("location.hash")),
    /puzzle=C765\+42\+11F00FFF\+93/,
  );
  await page.click("#tab-play");
  await page.check("#barriers");
  assert.equal(await page.locator("#board .barrier").count(), 2);
  await page.click("#tab-setup");
  await page.click("#blank");
  await page.mouse.click(...(await point(page, 1, 3.4)));
  await page.check("#tool-goal");
  await page.mouse.click(...(await point(page, 1, 3)));
  assert.equal(
    await saved(page, "#save-text"),
    "8 8\nrobot R 1 1\nvertical_wall 1 3.5\ngoal R 1 3\n",
  );
});

test("the turning rule is a switch, and the map shows the fewest moves", async () => {
  const page = await visit("3 3 robot A 1 1 goal A 1 3");
  await page.check("#must-turn");
  await page.click("#go-E");
  await says(page, "turning rule", "error");
  await page.click("#solve");
  await says(page, "has 3 moves");
  await page.click("#reach");
  await says(page, "rests on each cell");
  assert.deepEqual(await page.locator(".reach").allTextContents(), ["0", "1", "1", "2"]);
});

test("an error shows its line, as text", async () => {
  const page = await visit("3 3\nrobot A 1 1\n<img/src=x> 1 1");
  await says(page, "Line 3", "error");
  assert.equal(await page.textContent("#error-line"), "<img/src=x> 1 1");
  assert.equal(await page.locator("img").count(), 0);
});

test("a hard search shows its bounds, can be stopped, and outlives its memory", async () => {
  const pieces = [..."ABCDEFGH"].map((name, at) => `robot ${name} 1 ${at + 1}`);
  pieces.push("goal A 9 20 goal B 17 12");
  const page = await visit(`30 30 ${pieces.join(" ")}`, {
    hasTouch: true,
    isMobile: true,
    viewport: { width: 375, height: 700 },
  });
  assert.ok(await page.$eval("html", (html) => html.scrollWidth <= 375));
  await page.tap("#solve");
  await says(page, "states");
  await page.tap("#cancel");
  await says(page, /Stopped\..*\d+ moves/);
  await page.tap("#solve");
  page.setDefaultTimeout(120_000);
  await says(page, "Out of memory. A solution takes at least");
});

test("a maze's path follows its ends and its costs", async () => {
  const page = await visit(readFileSync(file("mazes/tiny.txt"), "utf8"));
  await page.mouse.click(...(await point(page, 1, 1, "maze")));
  await page.mouse.click(...(await point(page, 1, 3, "maze")));
  await says(page, "cost is 6: 4 steps", "maze-status");
  await page.fill("#brick-slider", "1");
  await page.reload();
  await says(page, "cost is 3: 2 steps", "maze-status");
  await page.setInputFiles("#open-file", file("tests/cases/maze.png").pathname);
  await says(page, "is solid", "maze-status");
});
