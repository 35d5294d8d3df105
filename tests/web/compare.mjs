import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { CASES, recordCase } from "../support/comparison-cases.mjs";
import { run } from "../support/inspector.mjs";
import { record } from "../support/profiles.mjs";
import { eventually, openPage, view } from "./browser.mjs";

/** A row, in the words of the cases. */
function summarize(row) {
  const [, change, site, types, owner, place] = row.split(" ¦ ");
  const inside = types.replaceAll("→", "->");
  const what = { "Newly hit": "new", "No longer hit": "gone", "Changed inside": inside }[change] ?? "type";
  return `${place.replace("main.js:", "")} ${site} in ${owner.replace("(anonymous)", "")}: ${what}`;
}

test("profiles dropped on an exported page compare as in diff, and each row has a link", async (t) => {
  const { folder } = await record(t, "let unrelated = 1;");
  await run(t, ["view", "typescope-profile.json", "--html", "page.html"], { cwd: folder });
  const page = await openPage(t, pathToFileURL(path.join(folder, "page.html")).href);
  for (const [title, entry] of Object.entries(CASES)) {
    await t.test(title, async (t) => {
      const { before, after } = await recordCase(t, entry);
      await page.drop({ "before.json": JSON.stringify(before), [title]: JSON.stringify(after) });
      await eventually(() => shownName(page), title);
      await eventually(async () => (await page.rows("Changes")).map(summarize).sort(), entry.changes);
      assert.equal(await page.locator("[aria-label=Changes] .list-body .row a[href]").count(), entry.changes.length);
    });
  }
});

function shownName(page) {
  return page.getByLabel("Profile shown").evaluate((select) => select.value);
}

test("choosing the baseline in the header swaps the two, and the detail names the field", async (t) => {
  const { versions } = CASES["the last of 13 fields"];
  const page = await view(t, versions[0]);
  await page.drop({ "after.json": JSON.stringify((await record(t, versions[1])).profile) });
  await page.tab("Compare");
  await page.row("Changes", ".last: number → string").click();
  assert.match(await page.text("[aria-label=Change]"), /\.last: number → string BEFORE/);
  await page.getByLabel("Profile shown").selectOption("Saved profile");
  await page.row("Changes", ".last: string → number").waitFor();
  assert.equal(await page.getByLabel("Baseline").inputValue(), "after.json");
});

test("the link of a file that only the baseline has shows it there", async (t) => {
  const page = await view(t, { "main.js": "require('./gone')(1);", "gone.js": "module.exports = (left) => 0;" });
  await page.drop({ "after.json": JSON.stringify((await record(t, "void 0;")).profile) });
  await page.tab("Compare");
  await page.row("Changes", "left").getByRole("link", { name: "gone.js:1" }).click();
  await eventually(() => page.line("module.exports"), /left‹number›/);
  assert.equal(await shownName(page), "Saved profile");
});
