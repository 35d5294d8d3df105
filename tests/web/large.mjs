import assert from "node:assert/strict";
import test from "node:test";
import { eventually, view } from "./browser.mjs";

function program(count, separator) {
  return Array.from({ length: count }, (_, n) => `function f${n}(p${n}) { return p${n}; } f${n}(1); f${n}("a");`).join(
    separator,
  );
}

/** The most nodes that the page has, over its panels. */
async function nodeCount(page) {
  const counts = [];
  await page.getByLabel("Search types, functions, files").fill("string");
  for (const panel of ["Findings", "Functions", "Search"]) {
    await page.tab(panel);
    await page.locator(".list-body .row >> visible=true >> text=main.js:").first().waitFor();
    counts.push(await page.evaluate(() => document.querySelectorAll("*").length));
  }
  return Math.max(...counts);
}

test("the DOM does not grow with the file, and the end of a long one has its colours and hints", async (t) => {
  const small = await nodeCount(await view(t, program(300, "\n")));
  const page = await view(t, program(6000, "\n"));
  assert.ok((await nodeCount(page)) < small * 1.2);

  await page.tab("Functions");
  await page.getByRole("grid", { name: "Functions" }).press("End");
  await page.keyboard.press("ArrowUp");
  await eventually(() => page.line("f5999("), /^function f5999\(p5999‹string \| number›\)/);
  assert.ok((await page.texts(".syntax-definition")).includes("f5999"));
});

test("a file of one long line is drawn only in part", async (t) => {
  const page = await view(t, program(6000, " "));
  await page.hint("p0").waitFor();
  assert.ok((await page.locator(".hint").count()) < 1000);
});
