import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { listen } from "../support/inspector.mjs";
import { checked, countsOf, siteOf } from "../support/profiles.mjs";
import { eventually, openPage, serve, startServer } from "./browser.mjs";
import { ECHO } from "./programs.mjs";

test("a running program", async (t) => {
  const page = await serve(t, `${ECHO}console.log("%s has %d", "Ada", 3, { deep: { er: [1] } }); console.error("oh");`);
  const signature = () => page.line("function echo");

  await t.test("has its console, with what it logged before the page came", async () => {
    await page.tab("Console");
    await eventually(() => page.texts(".entry"), ["Ada has 3 { deep: {…} }", "oh"]);
    await page.locator(".entry summary").click();
    await eventually(() => page.text(".entry li"), /^deep: \{ er: Array\(1\) \}/);
  });

  await t.test("answers at the prompt, which has a history", async () => {
    await page.evaluateAtPrompt("const pair = [1, await 'b']; pair");
    await eventually(() => page.texts(".entry.result"), ['[1, "b"]']);
    await page.evaluateAtPrompt("missing");
    await eventually(() => page.text(".entry.error"), /Uncaught ReferenceError: missing is not defined/);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    assert.match(await page.getByLabel("Console prompt").inputValue(), /^const pair/);
    await page.button("Clear").click();
    assert.deepEqual(await page.texts(".entry"), []);
  });

  await t.test("updates its hints, and what was typed is no file", async () => {
    await eventually(signature, "function echo(value‹number›) {");
    await page.evaluateAtPrompt("echo('a')");
    await eventually(signature, "function echo(value‹string | number›) {");
    assert.deepEqual(await page.texts(".tree-label"), ["(scratchpad)", "main.js"]);
  });

  await t.test("is stopped, reset and started, and a second page sees it", async () => {
    const second = await openPage(t, page.server.pageUrl);
    await eventually(() => second.text(".status"), "Recording");
    await page.button("Stop").click();
    await eventually(() => second.text(".status"), "Stopped");
    await page.evaluateAtPrompt("echo(true)");
    await eventually(async () => (await page.texts(".entry.result")).at(-1), "true");
    await page.button("Start").click();
    await eventually(() => page.text(".status"), "Recording");
    await page.evaluateAtPrompt("echo(null)");
    await eventually(signature, "function echo(value‹string | number | null›) {");
    await page.button("Reset").click();
    await eventually(signature, "function echo(value) {");
    await page.evaluateAtPrompt("echo(1n)");
    await eventually(() => second.line("function echo"), "function echo(value‹bigint›) {");
  });

  await t.test("keeps only the last of a flood of output", async () => {
    await page.evaluateAtPrompt("for (let i = 0; i < 2500; i++) console.log(i)");
    await eventually(async () => (await page.texts(".entry")).at(-2), "2499");
    assert.equal(await page.locator(".entry").count(), 1000);
  });

  await t.test("says when it has ended", async () => {
    await page.evaluateAtPrompt("setTimeout(() => process.exit())");
    await eventually(() => page.text(".status"), "Ended");
    assert.ok(await page.getByLabel("Console prompt").isDisabled());
    await page.reload();
    await eventually(signature, "function echo(value‹bigint›) {");
    assert.equal(await page.text(".status"), "Ended");
  });
});

test("updates move neither the scroll position nor the focus, and reach an open card", async (t) => {
  const functions = Array.from(
    { length: 200 },
    (_, index) => `function f${index}(p${index}) {\n  return p${index};\n}\n`,
  );
  const calls = functions.map((_, index) => `f${index}(value);`).join(" ");
  const page = await serve(
    t,
    `${functions.join("")}let n = 0;\nsetInterval(() => { const value = n++ % 2 ? [n] : n; ${calls} }, 20);\n`,
  );
  await page.goto(`${page.server.pageUrl}#file=main.js&line=301`);
  await page.hint("p100").focus();
  const where = () =>
    page.evaluate(() => [document.querySelector(".cm-scroller").scrollTop, document.activeElement.dataset.site]);
  const hits = async () => Number(/([\d,]+) hit/.exec(await page.text(".card"))[1].replace(",", ""));
  const [before, first] = [await where(), await hits()];
  assert.ok(before[0] > 1000 && before[1]);
  await eventually(async () => (await hits()) > first + 20, true);
  assert.deepEqual(await where(), before);
});

test("a dropped connection keeps the types, and the page finds the next run and compares with the last", async (t) => {
  const page = await serve(t, ECHO, { allowed: /ERR_CONNECTION_(REFUSED|RESET)|WebSocket connection/ });
  await eventually(() => page.line("function echo"), "function echo(value‹number›) {");
  page.server.child.kill("SIGKILL");
  await eventually(() => page.text(".status"), "Disconnected");
  assert.equal(await page.line("function echo"), "function echo(value‹number›) {");

  const [download] = await Promise.all([page.waitForEvent("download"), page.button("Save the profile").click()]);
  const saved = checked(JSON.parse(fs.readFileSync(await download.path(), "utf8")));
  assert.deepEqual(countsOf(siteOf(saved, "echo", "value")), { number: 1 });

  fs.writeFileSync(path.join(page.folder, "main.js"), `// Edited.\n${ECHO.replace("echo(1)", "echo('a')")}`);
  await startServer(t, ["serve", "main.js"], page.folder, new URL(page.server.pageUrl).port);
  await eventually(() => page.line("function echo"), "function echo(value‹string›) {");
  await eventually(() => page.text(".status"), "Recording");
  await page.tab("Compare");
  await eventually(
    async () => (await page.rows("Changes"))[0],
    "1 ¦ Gained, Lost ¦ value ¦ +string−number ¦ echo ¦ main.js:2",
  );
});

test("under --inspect the page says that nothing is recorded, and can start it", async (t) => {
  const { url } = await listen(t, ECHO);
  const page = await openPage(t, `http://${new URL(url).host}/`);
  await eventually(() => page.text(".status"), "Stopped");
  await page.button("Start").click();
  await eventually(() => page.text(".status"), "Recording");
  await page.evaluateAtPrompt("echo([true])");
  await eventually(() => page.line("function echo"), "function echo(value‹boolean[]›) {");
});
