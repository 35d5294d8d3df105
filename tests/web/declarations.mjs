import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { run } from "../support/inspector.mjs";
import { record } from "../support/profiles.mjs";
import { eventually, openPage, serve, startServer, view } from "./browser.mjs";

const PROJECT = {
  "main.js": 'globalThis.lib = require("./lib.js");\nlib.half(4);\n',
  "lib.js": "function half(number) {\n  return number / 2;\n}\nmodule.exports = { half };\n",
};

const shown = (page, name) => page.text(`.cm-content[aria-label="${name}"]`);

test("a saved profile's declarations and JSDoc are those of the commands, and can be copied", async (t) => {
  const page = await view(t, PROJECT, { fragment: "#file=lib.js", permissions: ["clipboard-read", "clipboard-write"] });
  const command = async (...args) => assert.equal((await run(t, args, { cwd: page.folder })).status, 0);
  const copied = async (name) => {
    await page.button(`Copy ${name}`).click();
    await page
      .locator(".bar-row", { has: page.button(`Copy ${name}`) })
      .getByText("Copied")
      .waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await page.tab("Declarations");
  await eventually(() => shown(page, ".d.ts"), /function half\(number: number\): number/);
  await command("view", "typescope-profile.json", "--html", "out.html");
  await command("declare", "typescope-profile.json", "--out-dir", "types");
  await command("annotate", "typescope-profile.json", "--write");
  assert.equal(await copied(".d.ts"), fs.readFileSync(path.join(page.folder, "types/lib.d.ts"), "utf8"));
  assert.equal(await copied("JSDoc"), fs.readFileSync(path.join(page.folder, "lib.js"), "utf8"));

  await page.drop({ "dropped.json": JSON.stringify(page.profile) });
  await eventually(() => page.text(".dock"), /cannot make these Open the profile with typescope view/);

  const exported = await openPage(t, `${pathToFileURL(path.join(page.folder, "out.html"))}#file=lib.js`);
  await exported.tab("Declarations");
  await eventually(() => shown(exported, "JSDoc"), /@param \{number\} number/);
});

test("a live program's declarations follow the file that is shown, and are updated on request", async (t) => {
  const page = await serve(t, {
    ...PROJECT,
    "main.js": `${PROJECT["main.js"]}require("fs").watch(".", () => lib.half("8"));`,
  });
  await page.tab("Declarations");
  await page.getByRole("treeitem", { name: "lib.js" }).click();
  await eventually(() => shown(page, ".d.ts"), /half\(number: number\)/);
  fs.writeFileSync(path.join(page.folder, "signal"), "");
  await eventually(() => page.line("function half"), /string \| number/);
  await page.button("Update to the latest types").click();
  await eventually(() => shown(page, ".d.ts"), /half\(number: (string \| number|number \| string)\)/);
});

test("a source nested too deeply to parse gets a message, and the server stays up", async (t) => {
  const { folder, profile } = await record(t, "exports.one = 1;");
  profile.scripts[0].source = `exports.one = ${"(".repeat(500000)}1${")".repeat(500000)};`;
  profile.scripts[0].sha256 = createHash("sha256").update(profile.scripts[0].source).digest("hex");
  fs.writeFileSync(path.join(folder, "deep.json"), JSON.stringify(profile));
  const { pageUrl } = await startServer(t, ["view", "deep.json"], folder);
  const [{ declarations }] = await (await fetch(`${pageUrl}typings/${profile.scripts[0].sha256}`)).json();
  assert.match(declarations.error, /^line 1: /);
  assert.deepEqual(await (await fetch(`${pageUrl}typings/none`)).json(), []);
});
