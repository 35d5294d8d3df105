import assert from "node:assert/strict";
import test from "node:test";
import { eventually, serve } from "./browser.mjs";
import { ZOO } from "./programs.mjs";

test("without a pointer", async (t) => {
  const page = await serve(t, { ...ZOO, "zoo.js": `${ZOO["zoo.js"]}setInterval(() => {}, 1000);` });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  await page.hint("meal").waitFor();

  await t.test("a file is found and opened", async () => {
    await press("f", "a", "n", "Enter");
    assert.equal(await focused(), "Source of lib/animals.js");
    await press("f", "Backspace", "z", "Enter", "ArrowDown");
    await eventually(() => new URL(page.url()).hash, "#file=zoo.js&line=2");
  });

  await t.test("hints take the focus in turn, and their card's links are reached", async () => {
    await press("n");
    await eventually(focused, "animal: Animal");
    assert.match(await page.text(".card"), /Dog ‹ Animal 60/);
    await press("n");
    await eventually(focused, "return: string");
    await press("p", "Enter", "Tab", "Tab");
    assert.equal(await focused(), "Dog");
    await press("Escape");
    assert.equal(await page.text(".card"), "");
    assert.equal(await focused(), "Source of zoo.js");
    await press("h");
    assert.deepEqual(await page.texts(".hint"), []);
    await press("h");
  });

  await t.test("panels are reached, and their rows lead through the source", async () => {
    await press("g");
    assert.equal(await page.text(".function-heading h2"), "nameOf");
    await press("1", "ArrowDown", "ArrowDown");
    assert.equal(await focused(), "Findings");
    assert.equal(await page.activeLine(), "3");
    await press("Enter");
    assert.equal(await focused(), "Source of zoo.js");
    await press("/", "N", "a", "N", "Enter");
    assert.equal(await page.activeLine(), "10");
    await press("0");
    assert.ok(await page.locator(".dock-body").isHidden());
    await press("6");
    assert.equal(await focused(), "Console prompt");
    await press("Escape");
  });

  await t.test("the recording, the theme and the panes are changed", async () => {
    await press("r");
    await eventually(() => page.text(".status"), "Stopped");
    await press("k", "R");
    await eventually(async () => (await page.rows("Changes"))[0], /No longer hit/);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.equal(await background(), "rgb(255, 255, 255)");
    await press("t");
    assert.equal(await background(), "rgb(21, 23, 28)");
    const width = async () => (await page.locator(".files").boundingBox()).width;
    const before = await width();
    await page.getByLabel("Size of the files").press("ArrowRight");
    assert.ok((await width()) > before);
    await press("w");
    assert.equal(await focused(), "Scratchpad");
    await press("Escape", "?");
    assert.match(await page.text("dialog"), /n Next hint/);
  });
});
