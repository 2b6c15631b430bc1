// The links that each release has made, with what its page showed and saved for them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { file, follow, saved } from "./browser.js";

for (const version of ["0.2.0", "0.3.0"]) {
  test(`the links of ${version} open whole`, async () => {
    for (const old of JSON.parse(readFileSync(file(`tests/stored/${version}/links.json`)))) {
      const page = await follow(old.link);
      assert.equal((await page.textContent(`#${old.id}`)).trim(), old.shown);
      assert.equal(await page.isChecked("#must-turn"), old.link.includes("turn=1"));
      // The first page saved the robots where the moves had left them.
      const board = (text) => text.split("\n").filter((line) => !/^(#|robot)/.test(line));
      assert.deepEqual(board(await saved(page, "#save-text")), board(old.saved));
      await page.close();
    }
  });
}
