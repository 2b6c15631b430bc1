// What is drawn follows the position, input does what the hand meant, and no way is a dead end.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ID, drag, file, follow, point, saved, says, visit } from "./browser.js";

const TINY = readFileSync(file("puzzles/examples/tiny.txt"), "utf8");
const MAZE = readFileSync(file("mazes/tiny.txt"), "utf8");
const played = (page) => page.textContent("#played");
const count = (page, selector) => page.locator(selector).count();

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

test("another board, or a rule, says which moves it drops, and Undo brings them back", async () => {
  const page = await visit(ID);
  await keys(page, "r", "ArrowDown", "ArrowUp");
  await page.check("#must-turn");
  await says(page, "The last 1 move no longer fits. Undo brings it back.");
  await page.click("#undo");
  assert.equal(await played(page), "RS RN");
  await page.click("#tab-setup");
  await page.click("#tiles >> text=1B");
  await says(page, "Your 2 moves no longer fit");
  await page.click("#tab-play");
  assert.equal(await played(page), "");
});

test("another puzzle says which rules it switches off, and an answer which it leaves out", async () => {
  const page = await visit("CD32+40+7CBA636D+31");
  await page.check("#must-turn");
  await page.check("#barriers");
  await page.fill("#pasted", "679C+52+2E21860FBF+C6");
  await page.click("#open-text");
  await says(page, "The turning rule is now off. The barriers are now off.");
  await page.click("#solve");
  await says(page, "has 1 move. The turning rule would forbid it. The tiles’ barriers are off.");
});

test("what is known of a position holds on along its best solution", async () => {
  const page = await visit(TINY);
  await page.click("#solve");
  await says(page, "A shortest solution has 3 moves");
  await page.click("#next");
  const atOnce = await page.$eval("#solve", (button) => {
    button.click();
    return button.ownerDocument.getElementById("status").textContent;
  });
  assert.equal(atOnce, "Searching… 2 to 2 moves.");
});

test("a hint and a map are drawn only for their own position", async () => {
  const page = await visit(TINY);
  await keys(page, "b", "ArrowRight");
  await page.click("#hint");
  await says(page, "Try BN");
  await page.click("#undo");
  assert.equal(await count(page, ".hint"), 0);
  await page.click("#reach");
  await says(page, "rests on each cell");
  await drag(page, [1, 1], [1, 3]);
  await says(page, "1 move played");
  assert.equal(await count(page, ".reach"), 0);
});

test("Undo keeps to the tab on the screen, and a refused cost leaves its field", async () => {
  const page = await visit(TINY);
  await keys(page, "b", "ArrowRight");
  await page.click("#tab-maze");
  assert.equal(await page.getAttribute("#undo", "aria-disabled"), "true");
  await page.fill("#brick", "-1");
  await keys(page, "Enter");
  await says(page, "The cost “-1” is negative", "error");
  assert.deepEqual([await page.inputValue("#brick"), await played(page)], ["5", "BE"]);
});

test("a saved picture shows the start", async () => {
  const page = await visit(TINY);
  const start = await saved(page, "#save-picture");
  await keys(page, "b", "ArrowRight");
  assert.equal(await saved(page, "#save-picture"), start);
});

test("a click outside the board, a double click and a pinch play nothing more", async () => {
  const page = await visit("9 3 robot A 5 2 goal A 1 1", { hasTouch: true });
  await page.mouse.click(...(await point(page, 5, 4.2)));
  const touch = await page.context().newCDPSession(page);
  const fingers = async (type, ...cells) => {
    const places = await Promise.all(cells.map((cell) => point(page, ...cell)));
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await fingers("touchStart", [5, 2]);
  await fingers("touchStart", [5, 2], [6, 2]);
  await fingers("touchMove", [3, 2], [8, 2]);
  await fingers("touchEnd");
  assert.equal(await played(page), "");
  await page.mouse.dblclick(...(await point(page, 7, 2)));
  assert.equal(await played(page), "AS");
});

test("while a solution is stepped through, the arrows move the robot whose move is drawn", async () => {
  const page = await visit(TINY);
  await page.click("#solve");
  await says(page, "A shortest solution");
  await keys(page, ".", ".", "ArrowRight");
  await says(page, "Solved in 3 moves");
});

test("a click takes one goal away, and nothing goes into the centre block", async () => {
  const page = await visit("5 5 robot A 1 1 robot B 1 5 goal A 3 3 goal B 4 4");
  await page.click("#tab-setup");
  await page.check("#tool-goal");
  await page.mouse.click(...(await point(page, 4, 4)));
  assert.deepEqual(await page.locator("#board .goal").allTextContents(), ["a"]);
  const deal = await visit(ID);
  await deal.click("#tab-setup");
  await drag(deal, [1, 1], [8, 9]);
  await says(deal, "walled in", "error");
});

test("a drag pans a maze, and neither zooming nor an error moves a control", async () => {
  const page = await follow("");
  await page.click("#tab-maze");
  await page.fill("#maze-cols", "60");
  await page.click("#new-maze");
  const places = () =>
    page.$$eval("button:not(#error-close)", (all) =>
      all.map((it) => it.offsetTop + ":" + it.offsetLeft),
    );
  const [before, link] = [await places(), page.url()];
  await page.click("#maze-closer");
  await page.fill("#brick", "x");
  await keys(page, "Enter");
  await says(page, "not a number", "error");
  assert.deepEqual(await places(), before);
  const left = () => page.$eval("#maze-window", (frame) => frame.scrollLeft);
  const from = await point(page, 8, 30, "maze");
  const scrolled = await left();
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(from[0] - 100, from[1], { steps: 4 });
  await page.mouse.up();
  assert.deepEqual([Math.round((await left()) - scrolled), page.url()], [100, link]);
});

test("Stop on an empty board gives a solution that can be played", async () => {
  const page = await visit(
    "32 32 robot A 1 1 robot B 1 32 robot C 32 1 robot D 32 32 goal A 15 18",
  );
  await page.click("#solve");
  await says(page, /Searching… \d+ to \d+ moves/);
  await page.click("#cancel");
  await says(page, "Next move plays the best so far");
  await keys(page, ...(await page.textContent("#ahead")).split(" ").map(() => "."));
  await says(page, "Solved in");
});

test("an error names no flag of the command", async () => {
  const page = await visit(readFileSync(file("tests/cases/percent.lay"), "utf8"));
  await says(page, "“%” is no cell", "error");
  assert.doesNotMatch(await page.textContent("#error-message"), /--|`/);
});

test("a link outlives a chat program", async () => {
  const page = await visit(ID);
  await keys(page, "r", "ArrowDown", "ArrowRight");
  const hash = await page.evaluate("location.hash");
  const swapped = [hash.replaceAll("%2B", "+"), hash.replace("+", "%2B"), hash.replace("+", "%20")];
  for (const link of [...swapped, `${hash}.`, `${hash}).`]) {
    assert.equal(await played(await follow(link)), "RS RE", link);
  }
  assert.equal(await played(await visit(`<https://example.org/${hash}>`)), "RS RE");
});

test("an unmarked picture runs from gap to gap", async () => {
  const page = await visit(MAZE);
  for (const [name, steps] of Object.entries({ squares: 24, "thin-walls": 11 })) {
    await page.setInputFiles("#open-file", file(`tests/cases/${name}.png`).pathname);
    await says(page, `cost is ${steps}:`, "maze-status");
  }
});

test("a drawn maze says how it was read, and one without ends waits for them", async () => {
  const page = await visit(MAZE);
  await page.setInputFiles("#open-file", file("tests/cases/squares.jpg").pathname);
  await says(page, "cost is 18:", "maze-status");
  await says(page, "read as 11 by 11 squares of 8 pixels", "maze-reading");
  await says(page, "from the gap at 0,3 to the gap at 10,7", "maze-reading");
  await page.setInputFiles("#open-file", file("tests/cases/bad-palette.png").pathname);
  await says(page, "palette is damaged", "error");
  const buffer = Buffer.from("## ##\n#   #\n#####\n");
  await page.setInputFiles("#open-file", { name: "m.txt", mimeType: "text/plain", buffer });
  await says(page, "it has no marks, and one gap, at 0,2", "maze-status");
});
