// Seeded random sequences of real actions, after each of which the document must survive.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ID, follow, point, saved, says, visit } from "./browser.js";

const SEEDS = Number(process.env.RICOCHET_CASES ?? 2);

function dice(seed) {
  let state = seed + 1;
  const below = (count) => (state = (state * 48271) % 2147483647) % count;
  return { below, pick: (items) => items[below(items.length)] };
}

const press = (page, selector) => page.click(selector, { force: true });

function actions(page, { below, pick }) {
  const onTab = (tab, action) => async () => {
    await page.click(`#tab-${tab}`);
    await action();
  };
  const clickOn = async (id) =>
    page.mouse.click(...(await point(page, 1 + below(8), 1.3 + below(8), id)));
  const move = onTab("play", async () => {
    await page.keyboard.press(pick([..."rgby"]));
    await page.keyboard.press(pick(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]));
  });
  const useTool = async () => {
    await page.check(`[name=tool][value=${pick(["robot", "goal", "wall", "wall"])}]`);
    await clickOn("board");
  };
  return [
    move,
    move,
    move,
    onTab("play", () => press(page, pick(["#must-turn", "#barriers", "#next-target", "#restart"]))),
    onTab("setup", useTool),
    onTab("setup", () => page.click(`#tiles > :nth-child(${1 + below(16)})`)),
    onTab("setup", () => page.click(pick(["#add-robot", "#blank"]))),
    onTab("maze", () => clickOn("maze")),
    onTab("maze", () => page.fill(pick(["#brick-slider", "#adobe-slider"]), String(below(9)))),
  ];
}

/** All of the document but its tab. The box gets the link, since the clipboard is taken away. */
async function documentOf(page) {
  await page.evaluate(() => {
    Object.defineProperty(navigator, "clipboard", { value: undefined, configurable: true });
  });
  await page.click("#copy-link");
  const link = await page.inputValue("#pasted");
  await page.locator("#pasted").blur();
  return { link, content: link.replace(/^.*#n=\d+&(tab=\w+&)?/, "") };
}

for (let seed = 0; seed < SEEDS; seed++) {
  test(`sequence ${seed} survives undo, reloads, links and saved texts`, async () => {
    const random = dice(seed);
    const page = await visit(ID);
    const other = await visit(ID);
    const openThere = async (text) => {
      await other.fill("#pasted", text);
      await other.click("#open-text");
    };
    for (let step = 0; step < 12; step++) {
      const before = await documentOf(page);
      await random.pick(actions(page, random))();
      const after = await documentOf(page);
      if (after.content !== before.content) {
        await page.click("#undo");
        assert.equal((await documentOf(page)).content, before.content);
        await page.click("#redo");
      }
      await openThere(after.link);
      assert.equal((await documentOf(other)).link, after.link);
      await openThere(await saved(page, "#save-text"));
      assert.equal((await documentOf(other)).content, after.content);
      await page.waitForURL((url) => url.href === after.link);
      await page.reload();
      await page.waitForSelector(".ready");
      assert.equal((await documentOf(page)).link, after.link);
    }
  });
}

for (const rules of ["", "&turn=1", "&barriers=1", "&turn=1&barriers=1"]) {
  test(`following hints wins in the stated number, with "${rules}"`, async () => {
    const page = await follow(`#puzzle=CD32%2B40%2B7CBA636D%2B31${rules}`);
    await page.click("#solve");
    await says(page, "A shortest solution has");
    const moves = Number(/\d+/.exec(await page.textContent("#status")));
    for (let left = moves; left > 0; left--) {
      await page.click("#hint");
      await says(page, new RegExp(`has ${left} move.*Try`));
      await page.click("#next");
    }
    await says(page, "That is the shortest.");
  });
}
