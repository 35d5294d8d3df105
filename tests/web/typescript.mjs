import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { run } from "../support/inspector.mjs";
import { eventually, openPage, serve, view } from "./browser.mjs";

const PROJECT = {
  "main.ts": `import type { Size } from "./types";
function pad(width: Size, fill: any, text: string): number { return width; }
pad(1, 2, 3 as any);
`,
  "types.ts": "export type Size = number;\n",
};
const JUDGED = /^function pad\(width: Size, fill ?‹number›: any, text ?‹✗ number›: string\): number \{ return width; \}$/;

test("a hint that repeats its annotation is left out and a contradiction is marked, viewed and exported", async (t) => {
  const page = await view(t, PROJECT);
  await eventually(() => page.line("function pad"), JUDGED);
  await page.locator(".hint.tone-contradiction").hover();
  await eventually(() => page.text(".card"), /parameter text of pad is declared as string, but was number \(1 of 1 time\)/);
  // JavaScript's grammar has no names of types.
  assert.ok((await page.locator(".source .syntax-function").allTextContents()).includes("string"));

  assert.equal((await run(t, ["view", "typescope-profile.json", "--html", "out.html"], { cwd: page.folder })).status, 0);
  const exported = await openPage(t, pathToFileURL(path.join(page.folder, "out.html")).href);
  await eventually(() => exported.line("function pad"), JUDGED);
});

test("a live hint appears once it contradicts its annotation", async (t) => {
  const page = await serve(t, {
    ...PROJECT,
    "main.ts": `${PROJECT["main.ts"]}require("fs").watch(".", () => pad("wide" as any, 2, ""));\n`,
  });
  await eventually(() => page.line("function pad"), JUDGED);
  fs.writeFileSync(path.join(page.folder, "signal"), "");
  await eventually(() => page.line("function pad"), /width ?‹✗ string \| number›: Size/);
});
