// No puzzle changes and no work is lost unasked, errors keep out of the way, and play is easy to follow.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ID, drag, file, follow, point, saved, says, visit } from "./browser.js";

const TINY = readFileSync(file("puzzles/examples/tiny.txt"), "utf8");
const MAZE = readFileSync(file("mazes/tiny.txt"), "utf8");
const ON_BARRIER = "EBDC+43+51152BED+19";
const HARD = "32 32 robot A 1 1 robot B 1 32 robot C 32 1 robot D 32 32 goal A 15 18";
const phone = (width, height) => ({ hasTouch: true, isMobile: true, viewport: { width, height } });

const chosen = (page) => page.textContent("#robots [aria-pressed=true]");
const hash = (page) => page.evaluate("location.hash");
const upload = (page, buffer) =>
  page.setInputFiles("#open-file", { name: "file.txt", mimeType: "text/plain", buffer });

async function paste(page, text) {
  await page.fill("#pasted", text);
  await page.click("#open-text");
}

test("barriers move no robot, and leave the chosen one", async () => {
  const page = await visit(ON_BARRIER);
  const link = await hash(page);
  await page.click("#barriers");
  await says(page, "stands where a barrier is printed", "error");
  assert.deepEqual([await hash(page), await page.isChecked("#barriers")], [link, false]);
  await paste(page, `#puzzle=${ON_BARRIER}&barriers=1`);
  await says(page, "The barriers are left out", "error");
  assert.equal(await hash(page), link);
  await paste(page, "CD32+40+7CBA636D+31");
  await page.click("#robots >> text=Y");
  await page.check("#barriers");
  assert.equal(await chosen(page), "Y");
});

test("a tile says what else it changes", async () => {
  const page = await visit("0765+42+14F00FFF+93");
  await page.click("#tab-setup");
  await page.click("#tiles >> text=1D");
  await says(page, "Robot R has stepped off a barrier. The barriers are on.");
});

test("a saved rule, moves and costs are read in any encoding and indentation", async () => {
  const page = await follow("");
  const encodings = [
    (text) => Buffer.from(text.replaceAll("\n", "\r\n  ")),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
    (text) => Buffer.from(`# Größe\n${text}`, "latin1"),
  ];
  const start = "3 3\nrobot A 1 1\ngoal A 1 3\n";
  for (const encode of encodings) {
    for (const line of ["turn=1&moves=AS", "moves=AS+AE"]) {
      await upload(page, encode(`${start}# page: ${line}\n`));
      await page.waitForURL((url) => url.hash.endsWith(line));
      assert.equal(await saved(page, "#save-text"), `${start}# page: ${line}\n`);
    }
    await upload(page, encode(`${MAZE}# page: brick=7&adobe=0.5\n`));
    await page.waitForURL(/brick=7&adobe=0.5/);
    assert.equal((await saved(page, "#save-text")).split("# page:").length, 2);
    await page.click("#undo");
  }
  await paste(page, `#${new URLSearchParams({ puzzle: `${start}# page: turn=1&moves=AS` })}`);
  assert.equal(await page.textContent("#played"), "AS");
  await page.uncheck("#must-turn");
  assert.equal(await saved(page, "#save-text"), `${start}# page: moves=AS\n`);
});

test("a switch that is 0 is off, in a file and in a link", async () => {
  const page = await visit(`${TINY}# page: turn=0\n`);
  await says(page, "Bring robot A", "task");
  assert.equal(await page.isChecked("#must-turn"), false);
  await paste(page, "#puzzle=CD32+40+7CBA636D+31&turn=0&barriers=0");
  assert.match(await hash(page), /&puzzle=CD32[^&]*$/);
  for (const text of [`${TINY}# page: turn=no\n`, `#puzzle=${ID}&turn=no`]) {
    await paste(page, text);
    await says(page, "must be 0 or 1", "error");
  }
});

test("the best solution and the bounds outlast Stop and a visit to Set up", async () => {
  const page = await visit(HARD);
  await page.evaluate(() => {
    const { prototype } = globalThis.Worker;
    const post = prototype.postMessage;
    prototype.postMessage = function (message) {
      globalThis.known = JSON.parse(message.request).known;
      post.call(this, message);
    };
  });
  await page.click("#solve");
  await says(page, /Searching… \d+ to \d+ moves/);
  await page.click("#tab-setup");
  await page.click("#tab-play");
  await says(page, /Stopped\..* \d+ to \d+ moves/);
  const lower = Number(/\d+/.exec(await page.textContent("#status")));
  const best = (await page.textContent("#ahead")).split(" ");
  await page.click("#solve");
  assert.deepEqual(await page.evaluate("known"), { lower, best });
  await says(page, "states");
  await page.click("#cancel");
  await says(page, "Next move plays the best so far");
  assert.ok((await page.textContent("#ahead")).split(" ").length <= best.length);
});

test("a Stop that comes before any solution says so", async () => {
  const page = await visit(HARD);
  await page.$$eval("#solve, #cancel", (buttons) => buttons.forEach((button) => button.click()));
  await says(page, "Stopped. No solution was found yet.");
});

test("a link that is escaped as HTML opens, and a damaged one says so", async () => {
  const link = "#n=41&puzzle=0765%2B42%2B00F00FFF%2B93&moves=BS";
  const page = await follow(link.replaceAll("&", "&amp;"));
  assert.equal(await page.textContent("#played"), "BS");
  await paste(page, link.replace("puzzle", "puzzel"));
  await says(page, "has no puzzle", "error");
  await paste(page, link.replace("moves", "mover"));
  await says(page, "“mover” is unknown", "error");
});

test("a puzzle's link keeps the maze, a maze's link the puzzle, and a maze's file the costs", async () => {
  const page = await visit(ID);
  const puzzleLink = await hash(page);
  await page.click("#tab-maze");
  await page.fill("#brick", "3.");
  await page.keyboard.press("Enter");
  await page.reload();
  await page.waitForSelector(".ready");
  await paste(page, MAZE);
  assert.equal(await page.inputValue("#brick"), "3");
  const mazeLink = await hash(page);
  await page.evaluate((link) => (globalThis.location.hash = link), `${puzzleLink}.`);
  await page.waitForURL((url) => !url.hash.includes("tab=") && url.hash.includes("walls="));
  await page.click("#tab-maze");
  assert.equal(await hash(page), mazeLink);
  await paste(page, TINY);
  await paste(page, mazeLink);
  await page.click("#tab-play");
  await says(page, "Bring robot A", "task");
});

test("an error covers no control, takes its own taps, and can be closed", async () => {
  for (const options of [phone(375, 667), {}]) {
    const page = await visit("3 3 robot A 1 1 goal A 3 3", options);
    const covered = () =>
      page.$eval("#error", (box) => {
        const { top, bottom, left, right } = box.getBoundingClientRect();
        const controls = box.ownerDocument.querySelectorAll("button, input, textarea, .window");
        const isUnder = (it) =>
          it.bottom > top && it.top < bottom && it.right > left && it.left < right;
        const under = [...controls].filter((it) => isUnder(it.getBoundingClientRect()));
        return under.map((it) => it.id);
      });
    await page.click("#go-S");
    await page.click("#go-S");
    await says(page, "cannot move that way", "error");
    assert.deepEqual(await covered(), ["error-close"]);
    await page.click("#error-message");
    assert.equal(await page.textContent("#played"), "AS");
    await page.click("#error-close");
    assert.equal(await page.isVisible("#error"), false);
    await paste(page, "no puzzle");
    await says(page, "none of the formats", "error");
    assert.deepEqual(await covered(), ["error-close"]);
    await page.keyboard.press("Escape");
    assert.equal(await page.isVisible("#error"), false);
  }
});

test("a refused cost's message outlasts the click that leaves its field", async () => {
  const page = await visit(MAZE);
  for (const button of ["#find-start", "#tab-play"]) {
    await page.fill("#brick", "x");
    await page.click(button);
    await says(page, "not a number", "error");
    await page.click(button);
    assert.equal(await page.isVisible("#error"), false);
  }
});

test("Next target skips a missing robot's, and Set up shows the rule that is in its way", async () => {
  const page = await visit(ID);
  await page.click("#tab-setup");
  await page.click("#robots >> text=R");
  await page.click("#remove-robot");
  await page.check("#must-turn");
  await page.click("#robots >> text=B");
  await page.click("#remove-robot");
  await says(page, "untick it first", "error");
  await page.uncheck("#must-turn");
  await page.click("#remove-robot");
  await page.click("#tab-play");
  const tasks = new Set();
  for (let round = 0; round < 9; round++) {
    await page.click("#next-target");
    tasks.add(await page.textContent("#task"));
  }
  assert.equal(tasks.size, 9);
});

test("several IDs, and an ID with a robot in the centre, are refused with advice", async () => {
  const page = await visit(`${ID}\n${ON_BARRIER}\n`);
  await says(page, "paste only the one that you want", "error");
  await paste(page, "0765+42+77F00FFF+93");
  await says(page, "robot R is inside the centre block (check the ID", "error");
});

test("a robot's slide outlasts a redraw, and ends with an undo", async () => {
  const page = await visit(TINY);
  const slides = await page.evaluate(() => {
    const { document } = globalThis;
    const after = (selector) => {
      document.querySelector(selector).click();
      return document.querySelector("[data-name=A]").getAnimations().length;
    };
    return ["#go-S", "#robots > :last-child", "#undo"].map(after);
  });
  assert.deepEqual(slides, [1, 1, 0]);
});

test("a phone's first screen has the board, how to move, and the buttons that step", async () => {
  for (const [width, height] of [
    [375, 667],
    [360, 560],
  ]) {
    const page = await follow(`#puzzle=${ID}`, phone(width, height));
    for (const id of ["how", "board", "status", "hint", "next", "undo"]) {
      const box = await page.locator(`#${id}`).boundingBox();
      assert.ok(box.y + box.height <= height && box.x + box.width <= width, `${id} at ${height}`);
    }
  }
});

test("a tap beside a robot stops against it, and a tap on it or a swipe from near it picks it", async () => {
  const page = await visit("5 5 robot A 1 1 robot B 1 5 goal A 5 1", phone(375, 667));
  await page.touchscreen.tap(...(await point(page, 1, 4.3)));
  assert.equal(await page.textContent("#played"), "AE");
  await page.touchscreen.tap(...(await point(page, 1.4, 5.4)));
  assert.equal(await chosen(page), "B");
  await drag(page, [1.7, 4], [4, 4]);
  assert.equal(await page.textContent("#played"), "AE AS");
});

test("the map shows the goal's number, and its button follows it through a hint", async () => {
  const page = await visit(TINY);
  await page.click("#reach");
  await says(page, "rests on each cell");
  assert.deepEqual(await page.locator(".robot ~ .badge").allTextContents(), ["0", "3", "2"]);
  await page.click("#hint");
  await says(page, "Try BE: robot B goes right.");
  assert.equal(await page.getAttribute("#reach", "aria-pressed"), "false");
  await page.click("#reach");
  await says(page, "after which B rests");
});

test("the list of moves scrolls along", async () => {
  const page = await follow(`#puzzle=3+3+robot+A+1+1+goal+A+2+2&moves=${"AS+AN+".repeat(40)}`);
  await page.click("#go-E");
  const hidden = await page.$eval("#moves", (it) => it.scrollHeight - it.clientHeight);
  assert.ok(hidden > 0);
  assert.ok(hidden - (await page.$eval("#moves", (it) => it.scrollTop)) < 5);
});

test("a new maze or deal is shown whole, and a mark keeps the zoom", async () => {
  const page = await visit(ID);
  const zoom = (id) => page.$eval(`#${id}-window`, (it) => it.style.getPropertyValue("--zoom"));
  await page.click("#board-closer");
  await paste(page, ON_BARRIER);
  await page.click("#tab-maze");
  await page.click("#maze-closer");
  await page.mouse.click(...(await point(page, 8, 8, "maze")));
  assert.deepEqual([await zoom("board"), await zoom("maze")], ["1", "2"]);
  await page.click("#new-maze");
  assert.equal(await zoom("maze"), "1");
});
