import assert from "node:assert/strict";
import test from "node:test";
import axe from "axe-core";
import { serve } from "./browser.mjs";
import { ZOO } from "./programs.mjs";

async function seriousViolations(page, selector) {
  const { violations, passes } = await page.evaluate((part) => window.axe.run(part ?? document), selector);
  assert.ok(passes.some(({ id }) => id === "color-contrast"));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}: ${failureSummary}`));
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds no serious violation in the ${colorScheme} theme`, async (t) => {
    const logging =
      'console.warn("low"); console.error("out", { of: 1 }); globalThis.weigh = weigh; setInterval(() => {}, 1000);';
    const page = await serve(t, { ...ZOO, "zoo.js": ZOO["zoo.js"] + logging }, { colorScheme });
    assert.equal(await page.getAttribute("html", "data-theme"), colorScheme);
    await page.evaluate(axe.source);
    const faults = [];
    const check = async (selector) => faults.push(...(await seriousViolations(page, selector)));

    await page.row("Findings", ".name").click();
    await page.hint("animal").focus();
    await check();
    await page.keyboard.press("k");
    await page.evaluateAtPrompt("weigh('1')");
    await page.locator(".entry.result").waitFor();
    await check(".dock");
    await page.tab("Compare");
    await page.row("Changes", "grams").click();
    await check(".dock");
    await page.tab("Declarations");
    await page.locator(".dock .cm-line", { hasText: "@param" }).first().waitFor();
    await check(".dock");
    await page.tab("Functions");
    await page.row("Functions", "feed").click();
    for (const part of ["Graph", "Vector", "Tiering", "Samples"]) {
      await page.tab(part);
      await check(part === "Graph" ? ".dock" : ".function-view");
    }
    await page.getByLabel("Search types, functions, files").fill("null");
    await page.keyboard.press("ArrowDown");
    await page.drop({ "empty.json": "" });
    await page.locator(".message").waitFor();
    await check(".dock, header, .messages");
    await page.button("Keyboard shortcuts").click();
    await check("dialog");
    assert.deepEqual(faults, []);
  });
}
