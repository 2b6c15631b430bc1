// Opens the built page from disk, as a player would. CHROMIUM names the browser, if it is not on the path.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";

export const ID = "0765+42+00F00FFF+93";
export const file = (name) => new URL(`../../${name}`, import.meta.url);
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
// A page that is left open may search on, and slow the next test.
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

export async function follow(hash, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1200, height: 900 },
    offline: true,
    ...options,
  });
  page.on("pageerror", (error) => assert.fail(error));
  await page.goto(file("web/ricochet.html").href + hash);
  await page.waitForSelector(".ready");
  return page;
}

export async function visit(text, options = {}) {
  const page = await follow("", options);
  await page.fill("#pasted", text);
  await page.click("#open-text");
  return page;
}

export const says = (page, words, id = "status") =>
  page.locator(`#${id}`, { hasText: words }).waitFor();

/** Where a row and a column of a drawing are on the screen. */
export async function point(page, row, col, id = "board") {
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

export async function drag(page, from, to) {
  await page.mouse.move(...(await point(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await point(page, ...to)));
  await page.mouse.up();
}

export async function saved(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(id)]);
  return readFileSync(await download.path(), "utf8");
}
