import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import ts from "typescript";
import { eventually, view } from "./browser.mjs";
import { ZOO } from "./programs.mjs";

test("the source view", async (t) => {
  const page = await view(t, ZOO);

  await t.test("shows highlighted source with each kind of hint in its place", async () => {
    await eventually(() => page.line("function nameOf"), "function nameOf(animal‹Animal›) {");
    assert.equal(await page.line("animal.name"), "return‹string› animal.name;");
    assert.equal(await page.line("const kilos"), "const kilos‹number› = grams / 1000;");
    assert.equal(await page.line("yield"), "yield‹number› first;");
    assert.equal(await page.line("throw"), 'throw‹RangeError› new RangeError("no more");');
    assert.ok((await page.texts(".syntax-keyword")).includes("function"));
  });

  await t.test("switches hints by kind, and remembers it", async () => {
    await page.button("Parameters").click();
    assert.equal(await page.line("function nameOf"), "function nameOf(animal) {");
    assert.equal(await page.line("animal.name"), "return‹string› animal.name;");
    await page.reload();
    await eventually(() => page.line("function nameOf"), "function nameOf(animal) {");
    await page.button("Parameters").click();
  });

  await t.test("has call counts in the gutter, and dims what never ran", async () => {
    assert.deepEqual(await page.texts(".invocations"), ["80", "40", "20", "0", "1"]);
    assert.ok((await page.texts(".call-count")).includes("30"));
    assert.equal((await page.texts(".never-run")).join(""), "function unused(what) {  return what;}");
  });

  await t.test("opens a card with counts, shares and structure", async () => {
    await page.hint("meal").hover();
    await eventually(() => page.text(".card .share"), "Object 39 98% null 1 3%");
    assert.match(await page.text(".card .structure"), /kind: string extra: \{ grams: number \}/);
    assert.deepEqual(await page.$$eval(".card .bar span", (bars) => bars.map((bar) => bar.style.width)), [
      "97.5%",
      "2.5%",
    ]);
    await page.locator(".card summary").click();
    assert.equal(await page.text(".card details li"), "grams: number");
    await page.mouse.move(0, 0);
    await page.locator(".card").waitFor({ state: "hidden" });
  });

  await t.test("shows a polymorphic cache's shapes on its property", async () => {
    await page.locator(".cache", { hasText: "name" }).hover();
    await eventually(() => page.text(".card tbody"), "0 lives name 1 name tricks");
  });

  await t.test("links from a card to the class, and Back returns", async () => {
    await page.hint("animal").hover();
    await eventually(() => page.text(".card .share"), "Dog ‹ Animal 60 75% Cat ‹ Animal 20 25%");
    await page.locator(".card").getByRole("link", { name: "Cat" }).click();
    assert.equal(new URL(page.url()).hash, "#file=lib/animals.js&line=7&column=1");
    assert.equal(await page.activeLine(), "7");
    await page.goBack();
    await eventually(() => page.text(".source-title h2"), "zoo.js");
  });

  await t.test("does not dim a method that ran in a class that was never made", async () => {
    await page.getByRole("treeitem", { name: "animals.js" }).click();
    const dimmed = (await page.texts(".never-run")).join("");
    assert.match(dimmed, /kingdom.*this\.horn = horn/);
    assert.doesNotMatch(dimmed, /exists|Dog/);
    await page.button("this").click();
    assert.match(await page.line("tricks"), /^‹this: Dog›constructor\(name‹string›\)/);
  });

  await t.test("has a tree that folds and filters", async () => {
    assert.deepEqual(await page.texts(".tree-label"), ["lib", "animals.js", "zoo.js"]);
    await page.getByRole("treeitem", { name: "lib" }).click();
    assert.deepEqual(await page.texts(".tree-label"), ["lib", "zoo.js"]);
    await page.getByLabel("Filter files").fill("ANIM");
    assert.deepEqual(await page.texts(".tree-label"), ["lib", "animals.js"]);
    await page.getByLabel("Filter files").fill("nothing");
    assert.match(await page.text(".files"), /No file matches/);
  });

  await t.test("has a URL for each file and line", async () => {
    await page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: /^5$/ }).click();
    assert.equal(new URL(page.url()).hash, "#file=lib/animals.js&line=5");
    await page.goto(`${page.server.pageUrl}#file=zoo.js&line=13`);
    await page.reload();
    await eventually(page.activeLine, "13");
    await page.goto(`${page.server.pageUrl}#file=zoo.js&line=9999&column=x`);
    await eventually(page.activeLine, "25");
    await page.goto(`${page.server.pageUrl}#file=gone.js`);
    await eventually(() => page.text(".source-missing"), /no file gone\.js Pick one/);
  });
});

test("hints keep their places in a file with a BOM, CRLF, a shebang, astral characters and an odd name", async (t) => {
  const lines = [
    "// 😀 \u2028// and a line more",
    "const 𝒳 = ['😀'];",
    "function größe(wert) {",
    "  return wert.length;",
    "}",
    "größe(𝒳);",
  ];
  const page = await view(t, {
    "main.js": '#!/usr/bin/env node\r\nconst loaded = require("./a b&c#ü.js");\r\n',
    "a b&c#ü.js": `\ufeff${lines.join("\r\n")}\r\n`,
  });
  await eventually(() => page.line("function"), "function größe(wert‹string[]›) {");
  assert.equal(await page.line("const"), "const 𝒳‹string[]› = ['😀'];");
  await page.locator(".invocations").click();
  await page.reload();
  await eventually(page.activeLine, "4");
  assert.equal(await page.text(".source-title h2"), "a b&c#ü.js");
  await page.getByRole("treeitem", { name: "main.js" }).click();
  assert.match(await page.line("const"), /^const loaded‹\{\}› = /);
});

test("with a source map, types are shown in the original", async (t) => {
  const original =
    "interface Size { width: number }\n\nfunction area(size: any): number {\n  return size.width ** 2;\n}\narea({ width: 2 });\n";
  const compilerOptions = { target: "es2022", inlineSourceMap: true, inlineSources: true };
  const page = await view(t, {
    "area.js": ts.transpileModule(original, { fileName: "area.ts", compilerOptions }).outputText,
  });
  await eventually(() => page.line("function area"), "function area(size‹{ width: number }›: any): number {");
  await page.tab("Functions");
  assert.match((await page.rows("Functions")).join("\n"), /area ¦ .* ¦ area\.ts:3/);
  await page.getByRole("link", { name: "Generated code" }).click();
  assert.equal(await page.line("function area"), "function area(size‹{ width: number }›) {");
});

test("a profile without source takes it from an unchanged file, and otherwise says what to do", async (t) => {
  const page = await view(t, ZOO, { flags: ["--no-source"] });
  await eventually(() => page.line("function nameOf"), "function nameOf(animal‹Animal›) {");
  await page.drop({ "bare.json": fs.readFileSync(path.join(page.folder, "typescope-profile.json"), "utf8") });
  await eventually(() => page.text(".source-missing"), /no source for this file.*typescope view/);
  await page.row("Findings", "meal").click();
  assert.match(await page.text("[aria-label=Finding]"), /null 1/);
});
