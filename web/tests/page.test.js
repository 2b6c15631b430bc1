// Each thing that the page does, once.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ID, drag, file, follow, point, saved, says, visit } from "./browser.js";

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
  await says(page, "2 moves from here. Try BN: robot B goes up.");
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
  assert.deepEqual((await page.locator(".reach").allTextContents()).sort(), ["0", "1", "1", "2"]);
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
  await says(page, /Out of memory\..* takes .*\d+ moves/);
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
  await says(page, "cost is 4: 4 steps", "maze-status");
});

test("a hint goes on from the moves of this round, and a win is judged and ends it", async () => {
  const page = await follow("#puzzle=CD32%2B40%2B7CBA636D%2B31&moves=RE+RN&turn=1");
  await page.click("#hint");
  await says(page, "Try RW:");
  assert.equal(await page.locator(".hint").count(), 1);
  await page.click("#next");
  await says(page, "Solved in 3 moves. That is the shortest.");
  await page.click("#go-S");
  await says(page, "round is over", "error");
});

test("a board without a goal offers its targets", async () => {
  const page = await visit(readFileSync(file("tests/cases/listed-targets.lp"), "utf8"));
  await says(page, "has no goal");
  await page.click("#targets button");
  await page.click("#solve");
  await says(page, "A shortest solution");
});

test("a wall edit keeps the targets, and a tile keeps the other quarters", async () => {
  const page = await visit(ID);
  await page.click("#tab-setup");
  await page.check("#tool-wall");
  await page.mouse.click(...(await point(page, 15, 15.4)));
  const edited = await saved(page, "#save-text");
  assert.equal(await page.locator("#board .target").count(), 17);
  await page.click("#tiles >> text=1B");
  const lines = (text) => text.split("\n").filter((it) => /^robot|^vertical_wall 1[0-6]/.test(it));
  assert.deepEqual(lines(await saved(page, "#save-text")), lines(edited));
  await page.click("#blank");
  await page.goBack();
  await page.goBack();
  await page.locator("#board .target").first().waitFor();
  assert.equal(await saved(page, "#save-text"), edited);
});

test("a bad link says why, and stays in the address", async () => {
  const hash = "#puzzle=3+3+robot+A+1+1+goal+A+3+3&moves=AS+AS+AE";
  const page = await follow(hash);
  await says(page, "Move 2 (AS) cannot be played", "error");
  await says(page, "1 move played");
  assert.equal(await page.evaluate("location.hash"), hash);
  await page.click("#tab-maze");
  await page.click("#new-maze");
  const whole = await page.evaluate("location.hash");
  assert.ok(whole.length < 500, whole);
  await says(await follow(whole.slice(0, -9)), "cut short", "error");
});

test("an earlier version's link to a maze opens when it is pasted", async () => {
  const maze = readFileSync(file("mazes/tiny.txt"), "utf8");
  const link = new URLSearchParams({ maze, brick: "1", adobe: "2", start: "1,1", end: "1,3" });
  await says(await visit(`https://example.org/#${link}`), "cost is 3: 2 steps", "maze-status");
});

test("a dropped file opens, and a link is offered without a clipboard", async () => {
  const page = await follow("");
  await page.evaluate(() => {
    const { DataTransfer, DragEvent, document } = globalThis;
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["2 2 robot Q 1 1 goal Q 2 2"], "dropped.txt"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    Object.defineProperty(navigator, "clipboard", { value: undefined });
  });
  await says(page, "Bring robot Q", "task");
  await page.click("#copy-link");
  await says(page, "selected for you", "copied");
  assert.equal(await page.inputValue("#pasted"), page.url());
});

test("a right click and a near miss play nothing, and a bad size is put in words", async () => {
  const page = await visit("5 5 robot A 1 1 robot B 1 5 goal A 5 5");
  await page.mouse.click(...(await point(page, 1, 3)), { button: "right" });
  await page.mouse.click(...(await point(page, 2, 3)));
  assert.equal(await page.textContent("#played"), "");
  await page.click("#tab-setup");
  for (const rows of ["-3", "0"]) {
    await page.fill("#rows", rows);
    await page.click("#blank");
    await says(page, "whole numbers from 1 to 256", "error");
  }
});
