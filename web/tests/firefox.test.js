// A short run in a second browser. Playwright drives only its own build of Firefox, so this takes
// Puppeteer. FIREFOX names the browser, if it is not on the path.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { test } from "node:test";
import puppeteer from "puppeteer-core";

const PAGE = new URL("../ricochet.html", import.meta.url).href;

const says = (page, words, id = "status") =>
  page.waitForFunction(
    (words, id) => globalThis.document.getElementById(id).textContent.includes(words),
    {},
    words,
    id,
  );

test("Firefox plays a move, keeps it over a reload, solves the rest, and draws a maze", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath:
      process.env.FIREFOX ??
      execSync("command -v firefox-esr || command -v firefox").toString().trim(),
    defaultViewport: { width: 1200, height: 900 },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${PAGE}#puzzle=3+4+robot+A+1+1+robot+B+3+1+goal+A+1+3`);
  await page.waitForSelector(".ready");

  await page.keyboard.press("b");
  await page.keyboard.press("ArrowRight");
  await says(page, "1 move played");
  await page.waitForFunction("location.hash.includes('moves=BE')");
  await page.reload();
  await says(page, "1 move played");
  await page.click("#solve");
  await says(page, "A shortest solution");
  await page.click("#next");
  await page.click("#next");
  await says(page, "Solved in 3 moves");

  await page.click("#tab-maze");
  await page.click("#new-maze");
  await says(page, "cost is", "maze-status");
  assert.deepEqual(errors, []);
});
