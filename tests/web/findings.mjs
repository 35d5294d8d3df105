import assert from "node:assert/strict";
import test from "node:test";
import { eventually, view } from "./browser.mjs";
import { ZOO } from "./programs.mjs";

test("findings", async (t) => {
  const page = await view(t, ZOO);
  const only = async (wanted) => {
    for (const kind of await page.getByRole("group", { name: "Kinds of finding" }).getByRole("button").all()) {
      if ((await kind.getAttribute("aria-pressed")) !== String((await kind.textContent()).startsWith(wanted)))
        await kind.click();
    }
    return page.rows("Findings");
  };

  await t.test("come with the most frequent first", async () => {
    await page.row("Findings", "animal").waitFor();
    const counts = (await page.rows("Findings")).map((row) => Number.parseInt(row));
    assert.equal(counts[0], 80);
    assert.deepEqual(
      counts,
      [...counts].sort((a, b) => b - a),
    );
  });

  await t.test("list the sites that saw several types", async () => {
    assert.deepEqual(await only("Several types"), [
      "80 ¦ Several types ¦ animal ¦ Dog | Cat ¦ nameOf ¦ zoo.js:2",
      "40 ¦ Several types ¦ animal ¦ Dog | Cat ¦ feed ¦ zoo.js:5",
      "40 ¦ Several types ¦ meal ¦ Object | null ¦ feed ¦ zoo.js:5",
      "20 ¦ Several types ¦ grams ¦ number | undefined ¦ weigh ¦ zoo.js:9",
    ]);
  });

  await t.test("list the rare null, undefined and NaN, each a link into the source", async () => {
    assert.deepEqual(await only("Rarely absent"), [
      "1 ¦ Rarely absent ¦ meal ¦ null in 3% of 40 ¦ feed ¦ zoo.js:5",
      "1 ¦ Rarely absent ¦ grams ¦ undefined in 5% of 20 ¦ weigh ¦ zoo.js:9",
      "1 ¦ Rarely absent ¦ kilos ¦ NaN in 5% of 20 ¦ weigh ¦ zoo.js:10",
      "1 ¦ Rarely absent ¦ return ¦ NaN in 5% of 20 ¦ weigh ¦ zoo.js:11",
    ]);
    await page.row("Findings", "grams").getByRole("link").click();
    assert.equal(await page.activeLine(), "9");
    await page.row("Findings", "kilos").click();
    assert.equal(await page.activeLine(), "10");
    assert.match(await page.text("[aria-label=Finding]"), /number 20 100% of which NaN 1 5%/);
  });

  await t.test("show a cache's shapes side by side, with where each was built", async () => {
    assert.equal((await only("Polymorphic"))[0], "80 ¦ Polymorphic ¦ .name ¦ 2 shapes Cat | Dog ¦ nameOf ¦ zoo.js:3");
    await page.row("Findings", ".name").click();
    assert.equal(await page.text(".shapes"), "slot Cat animals.js:8 Dog animals.js:5 0 lives name 1 name tricks");
    assert.deepEqual(await page.texts(".shapes .wanted"), ["name", "name"]);
    assert.match((await only("Operators")).join("\n"), /BinaryOp ¦ several kinds of operand ¦ weigh ¦ zoo\.js:10/);
    assert.deepEqual(await only("Megamorphic"), []);
    assert.match(await page.text(".table-empty"), /switched off/);
  });
});

test("a megamorphic cache and a polymorphic call are findings", async (t) => {
  const page = await view(
    t,
    `function read(object) { return object.x; }
for (let i = 0; i < 20; i++) read({ ["key" + i]: i, x: 1 });
function one() {} function two() {}
for (const act of [one, two, two]) act();`,
  );
  await eventually(
    async () => (await page.rows("Findings")).join("\n"),
    /^20 ¦ Megamorphic ¦ \.x ¦ many shapes.* ¦ read ¦ main\.js:1$/m,
  );
  await page.row("Findings", "one, two").click();
  assert.match(await page.text("[aria-label=Finding]"), /3 calls one main\.js:3 two main\.js:3/);
});
