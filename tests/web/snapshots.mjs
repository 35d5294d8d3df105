import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { attach, run } from "../support/inspector.mjs";
import { checked, readProfile, record } from "../support/profiles.mjs";
import { eventually, openPage, serve, view } from "./browser.mjs";
import { ECHO, ZOO } from "./programs.mjs";

test("a saved live profile holds all that the engine's own snapshot does", async (t) => {
  const page = await serve(t, ZOO);
  await eventually(() => page.text(".status"), "Ended");
  await page.reload();
  await page.hint("meal").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("s")]);
  assert.equal(download.suggestedFilename(), "typescope-profile.json");
  await download.saveAs(path.join(page.folder, "page.json"));
  readProfile(page.folder, "page.json");

  const client = await attach(t, { ...page.server, url: /ws:\S+/.exec(page.server.stderr)[0] });
  const { profile } = await client.send("Feedback.takeSnapshot");
  fs.writeFileSync(path.join(page.folder, "engine.json"), JSON.stringify(checked(profile)));
  const canonical = async (name) => {
    assert.equal((await run(t, ["merge", "-o", name, name], { cwd: page.folder })).status, 0);
    return readProfile(page.folder, name);
  };
  assert.deepEqual(await canonical("page.json"), await canonical("engine.json"));
});

test("a kept snapshot is compared with the live profile", async (t) => {
  const page = await serve(t, ECHO);
  await page.hint("value").waitFor();
  await page.tab("Compare");
  assert.match(await page.text(".table-empty"), /nothing to compare with Press k/);
  await page.button("Keep snapshot").click();
  assert.match(await page.text(".table-empty"), /No site has changed/);
  await page.evaluateAtPrompt("echo(null)");
  await page.tab("Compare");
  await eventually(
    () => page.rows("Changes"),
    ["2 ¦ Gained ¦ value ¦ +null ¦ echo ¦ main.js:1", "2 ¦ Gained ¦ return ¦ +null ¦ echo ¦ main.js:2"],
  );
  await page.getByLabel("Profile shown").selectOption({ index: 1 });
  assert.equal(await page.line("function echo"), "function echo(value‹number›) {");
  await page.button("Show live").click();
  assert.equal(await page.line("function echo"), "function echo(value‹number | null›) {");
});

test("dropped profiles open and compare, across an edit of the file", async (t) => {
  const functions =
    "function same(a) {}\nfunction edited(b) { BODY }\nfunction shaped(c) {}\nfunction old(d) {}\nfunction fresh(e) {}\n";
  const page = await view(
    t,
    `${functions.replace("BODY", "")}same(1); edited(1); edited("x"); shaped({ x: 1 }); old(1);`,
  );
  const { profile, folder } = await record(
    t,
    `\n\n${functions.replace("BODY", "void b;")}same(1); same(NaN); edited(1); shaped({ x: "1" }); fresh(1);`,
  );
  const parameters = async () => (await page.rows("Changes")).filter((row) => !row.includes("return"));

  await page.drop({ "after.json": JSON.stringify(profile) });
  await eventually(() => page.line("function shaped"), /c‹\{ x: string \}›/);
  await page.tab("Compare");
  await eventually(parameters, [
    "2 ¦ Gained ¦ a ¦ +NaN ¦ same ¦ main.js:3",
    "1 ¦ Lost ¦ b ¦ −string ¦ edited ¦ main.js:4",
    "1 ¦ Changed inside ¦ c ¦ .x: number → string ¦ shaped ¦ main.js:5",
    "1 ¦ No longer hit ¦ d ¦ −number ¦ old ¦ main.js:6",
    "1 ¦ Newly hit ¦ e ¦ +number ¦ fresh ¦ main.js:7",
  ]);
  await page.row("Changes", "edited").click();
  assert.match(await page.text("[aria-label=Change]"), /BEFORE string \| number .* AFTER number number 1 100%$/);
  assert.equal(await page.activeLine(), "4");

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.button("Open…").click()]);
  await chooser.setFiles(path.join(folder, "typescope-profile.json"));
  await eventually(() => page.text(".table-empty"), /No site has changed/);

  await page.tab("Findings");
  await page.drop({ "one.json": JSON.stringify(profile), "two.json": JSON.stringify(page.profile) });
  await eventually(async () => (await page.text("[aria-label=Changes]")).includes("+string"), true);
});

test("view --html writes one file that works without a server", async (t) => {
  const { folder } = await record(t, ZOO);
  const exportTo = (name) => run(t, ["view", "typescope-profile.json", "--html", name], { cwd: folder });
  assert.equal((await exportTo("my page.html")).status, 0);
  const page = await openPage(t, `${pathToFileURL(path.join(folder, "my page.html"))}#file=lib/animals.js&line=5`);
  await eventually(() => page.line("tricks"), /constructor\(name‹string›\)/);
  assert.equal(await page.activeLine(), "5");
  assert.equal(await page.$eval(".cm-editor", (editor) => getComputedStyle(editor).display), "flex");

  const failed = await exportTo("no/such/folder.html");
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /^typescope: cannot save the page: no\/such\/folder\.html: No such file/);
});
