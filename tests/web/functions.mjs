import assert from "node:assert/strict";
import test from "node:test";
import { eventually, serve, view } from "./browser.mjs";
import { ZOO } from "./programs.mjs";

test("functions", async (t) => {
  const page = await view(t, ZOO);
  await page.tab("Functions");

  await t.test("are a table of signatures and counts, which sorts and filters", async () => {
    await eventually(
      async () => (await page.rows("Functions"))[0],
      "80 ¦ nameOf ¦ (animal: Animal) => string ¦ zoo.js:2",
    );
    await page.getByRole("button", { name: "Calls" }).click();
    assert.match((await page.rows("Functions"))[0], /^0 ¦ \w+ ¦ never ran/);
    await page.getByLabel("Filter functions").fill("name");
    await page.getByRole("button", { name: "Name" }).click();
    assert.deepEqual(
      (await page.rows("Functions")).map((row) => row.split(" ¦ ")[1]),
      ["Cat", "Dog", "nameOf"],
    );
    await page.getByLabel("Filter functions").fill("");
  });

  await t.test("have a graph whose edges are weighted by relative frequency", async () => {
    await page.row("Functions", "feed").click();
    assert.equal(await page.activeLine(), "5");
    assert.deepEqual(await page.texts(".callers text"), ["1 caller", "×40", "(top level)", "40"]);
    assert.deepEqual(await page.texts(".callees text"), ["1 callee", "×2", "nameOf", "80"]);
    const [caller, callee] = await page.$$eval(".edge", (edges) =>
      edges.map((edge) => Number(edge.getAttribute("stroke-width"))),
    );
    assert.ok(caller > callee && callee > 1);
    await page.locator(".callees a").click();
    assert.deepEqual(await page.texts(".callers text"), ["1 caller", "×2", "feed", "80"]);
    await page.reload();
    await eventually(() => page.text(".function-heading h2"), "nameOf");
  });

  await t.test("show the slots and sampled calls of a saved profile", async () => {
    await page.tab("Vector");
    await eventually(
      () => page.rows("Feedback vector"),
      [
        "0 ¦ TypeProfile ¦ animal ¦ polymorphic ¦ 80 ¦ Dog, Cat ¦ zoo.js:2",
        "1 ¦ TypeProfile ¦ return ¦ monomorphic ¦ 80 ¦ string ¦ zoo.js:3",
        "2 ¦ LoadProperty ¦ name ¦ polymorphic ¦  ¦ Cat {lives, name}, Dog {name, tricks} ¦ zoo.js:3",
      ],
    );
    await page.tab("Samples");
    assert.deepEqual((await page.texts(".plain tbody tr")).sort(), ["(Cat)string", "(Dog)string"]);
  });
});

test(
  "the function view shows each tiering decision with its frequency",
  { skip: process.arch !== "x64" },
  async (t) => {
    const page = await view(
      t,
      `function small(n) { return n + 1; }
function hot(n) {
  return small(n) + (n % 2 ? small(n) : 0);
}
Array.from({ length: 20000 }, (_, n) => n).forEach(hot);`,
    );
    await page.tab("Functions");
    await page.locator(".invocations[title^=hot]").click();
    await page.tab("Tiering");
    assert.match(await page.text(".function-heading"), /20,000 calls · machine code/);
    const decisions = await page.text(".plain tbody");
    assert.match(decisions, /compiled hot 20,000 calls \w.* main\.js:2/);
    assert.match(decisions, /(?<!not )inlined small ×1 the callee is small main\.js:3/);
    assert.match(decisions, /inlined small ×0\.5 /);
  },
);

test("a live function's vector has the slots that never ran too", async (t) => {
  const page = await serve(
    t,
    "function pick(item) {\n  return item ? item.left : item.right;\n}\npick({ left: 1 });\n",
  );
  await page.locator(".invocations").click();
  await page.tab("Vector");
  await eventually(async () => (await page.rows("Feedback vector")).join("\n"), /LoadProperty ¦ right ¦ uninitialized/);
});
