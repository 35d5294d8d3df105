import assert from "node:assert/strict";
import test from "node:test";
import { view } from "./browser.mjs";
import { ZOO } from "./programs.mjs";

test("search", async (t) => {
  const page = await view(t, ZOO);
  const find = async (query) => {
    await page.getByLabel("Search types, functions, files").fill(query);
    await page.getByRole("tabpanel", { name: "Search" }).waitFor();
    return (await page.rows("Matches")).map((row) => row.split(" ¦ ").filter((_, column) => column !== 3).join(" ").trim());
  };

  await t.test("finds a type as a value and inside one", async () => {
    assert.equal((await find("null"))[0], "1 parameter meal zoo.js:5");
    assert.ok((await find("number")).includes("inside parameter meal zoo.js:5"));
    assert.deepEqual(await find("nan"), ["1 assignment kilos zoo.js:10", "1 return return zoo.js:11"]);
  });

  await t.test("finds a class's instances by its base", async () => {
    assert.equal((await find("Animal"))[0], "80 parameter animal zoo.js:2");
    assert.equal((await find("Cat"))[0], "20 parameter animal zoo.js:2");
    await page.keyboard.press("ArrowDown");
    assert.equal(await page.activeLine(), "2");
    assert.match(await page.text("[aria-label=Match]"), /Cat ‹ Animal 20/);
  });

  await t.test("finds functions and files, and Enter opens the first", async () => {
    assert.deepEqual(await find("animals.j"), ["file lib/animals.js"]);
    await page.keyboard.press("Enter");
    assert.equal(await page.text(".source-title h2"), "lib/animals.js");
    assert.deepEqual(await find("weig"), ["20 function weigh zoo.js:9"]);
    await page.keyboard.press("Enter");
    assert.equal(await page.text(".function-heading h2"), "weigh");
  });

  await t.test("says what to try when nothing matches", async () => {
    assert.deepEqual(await find("(["), []);
    assert.match(await page.text(".table-empty"), /Nothing matches \(\[ Try a type/);
  });
});
