import assert from "node:assert/strict";
import test from "node:test";
import { eventually, serve } from "./browser.mjs";

test("the scratchpad", async (t) => {
  const page = await serve(t, {});
  const write = async (text) => {
    await page.getByRole("textbox", { name: "Scratchpad" }).click();
    await page.keyboard.press("Control+a");
    await page.keyboard.insertText(text);
  };
  await eventually(() => page.text(".status"), "Recording");

  await t.test("starts with an example, whose types Run shows", async () => {
    await page.button("Run").click();
    await eventually(() => page.line("const found"), "const found‹User | null› = find(users, name);");
  });

  await t.test("runs again, with the same declarations and fresh counts", async () => {
    await page.button("Run").click();
    await page.tab("Console");
    await eventually(async () => (await page.texts(".entry")).filter((text) => text === "Alan null").length, 2);
    assert.deepEqual(await page.texts(".entry.error"), []);
    assert.deepEqual(await page.texts(".invocations"), ["2", "3", "5"]);
    assert.deepEqual(await page.texts(".tree-label"), ["(scratchpad)"]);
  });

  await t.test("drops its hints at an edit, and runs by Ctrl+Enter", async () => {
    await write("const twice = (text) => text + text;\ntwice('a');");
    assert.deepEqual(await page.texts(".hint"), []);
    await page.keyboard.press("Control+Enter");
    await eventually(() => page.line("=> text +"), /\(text‹string›\) => text \+ text‹→ string›;$/);
  });

  await t.test("keeps its text and its types over a reload", async () => {
    await page.reload();
    await eventually(() => page.line("=> text +"), /\(text‹string›\)/);
  });

  await t.test("shows the types of an endless loop, and can interrupt it", async () => {
    await write("for (;;) { const lap = [1]; }");
    await page.button("Run").click();
    await eventually(() => page.line("const lap"), /lap‹number\[\]›/);
    await page.button("Interrupt").click();
    await eventually(() => page.text(".message"), /terminated/);
    assert.equal(await page.text(".status"), "Recording");
  });

  await t.test("shows an error in the console", async () => {
    await page.tab("Findings");
    await write("let = = 1");
    await page.keyboard.press("Control+Enter");
    await eventually(() => page.text(".entry.error"), /Uncaught SyntaxError/);
  });
});
