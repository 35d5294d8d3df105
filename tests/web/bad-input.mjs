import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { run } from "../support/inspector.mjs";
import { record, releasedProject } from "../support/profiles.mjs";
import { eventually, openPage, serve, startServer, view } from "./browser.mjs";
import { ZOO } from "./programs.mjs";

const MARKUP = "</script><!--<script><img src=x onerror=alert(1)>@NONCE@@DATA@$&";
const HOSTILE = {
  "<img src=x onerror=alert(2)>.js": `// ${MARKUP}
const name = ${JSON.stringify(MARKUP)};
const Odd = { [name]: class { constructor() { this[name] = 1; this.x = 1; } } }[name];
function take(thing) { return thing.x; }
take(new Odd()); take({ [name]: 1, x: 1 });
console.log(name, { [name]: name });
`,
};

async function assertAllIsText(page) {
  await eventually(() => page.line("// "), `// ${MARKUP}`);
  await page.hint("thing").hover();
  await eventually(async () => (await page.text(".card")).split(MARKUP).length > 3, true);
  await page.row("Findings", ".x").click();
  assert.ok((await page.texts(".shapes td")).includes(MARKUP));
  await page.tab("Functions");
  await page.row("Functions", "(top level)").click();
  assert.deepEqual(await page.texts(".tree-label >> text=img"), Object.keys(HOSTILE));
  assert.equal(await page.locator("img:not(.cm-widgetBuffer), body script:not([type=module], #typings)").count(), 0);
}

test("source, names, keys and output stay text in the live page", async (t) => {
  const page = await serve(t, HOSTILE);
  await page.tab("Console");
  await eventually(() => page.texts(".entry"), [`${MARKUP} { ${MARKUP}: "${MARKUP}" }`]);
  await page.tab("Findings");
  await assertAllIsText(page);
});

test("they stay text in the exported file", async (t) => {
  const { folder } = await record(t, HOSTILE);
  await run(t, ["view", "typescope-profile.json", "--html", "out.html"], { cwd: folder });
  await assertAllIsText(await openPage(t, pathToFileURL(path.join(folder, "out.html")).href));
});

test("the policy lets no inline script, inline style or markup into the page", async (t) => {
  const page = await view(t, "", { allowed: /Content Security Policy|Trusted/ });
  const policy = async () => (await fetch(page.server.pageUrl)).headers.get("content-security-policy");
  assert.doesNotMatch(await policy(), /unsafe|\*/);
  assert.notEqual(await policy(), await policy());
  await assert.rejects(
    page.evaluate(() => (document.body.innerHTML = "<b>")),
    /TrustedHTML/,
  );
  await assert.rejects(page.addScriptTag({ content: "document.title = 'ran'" }));
  await assert.rejects(page.addStyleTag({ content: "body { display: none }" }));
});

test("a source that was edited inside the profile gives way to the file, or to a message", async (t) => {
  const { folder, profile } = await record(t, "\ufeff// 😀\r\nfunction f(x) {}\r\nf(1);");
  const intact = JSON.stringify(profile);
  profile.scripts[0].source = `// moved\n${profile.scripts[0].source}`;
  fs.writeFileSync(path.join(folder, "edited.json"), JSON.stringify(profile));
  const page = await openPage(t, (await startServer(t, ["view", "edited.json"], folder)).pageUrl);
  await eventually(() => page.line("function f"), /f\(x‹number›\)/);
  await page.drop({ "edited.json": JSON.stringify(profile) });
  await eventually(() => page.text(".source-missing"), /source in the profile was edited after recording/);
  await page.drop({ "intact.json": intact });
  await eventually(() => page.line("function f"), /f\(x‹number›\)/);
});

test("a profile of the first release opens, when served and when dropped", async (t) => {
  const { cwd, profile } = releasedProject(t);
  const page = await openPage(t, `${(await startServer(t, ["view", "old.json"], cwd)).pageUrl}#file=main.js`);
  await eventually(() => page.line("function add"), /add\(a‹number›, b‹number› = 1\)/);
  await page.drop({ "dropped.json": JSON.stringify(profile) });
  await eventually(() => page.getByLabel("Profile shown").inputValue(), "dropped.json");
  for (const tab of await page.getByRole("tab").all()) await tab.click();
  assert.match(await page.line("function add"), /add\(a‹number›, b‹number› = 1\)/);
  assert.equal(await page.text(".message"), "");
});

test("a partial profile says so, and a whole one does not", async (t) => {
  const { cwd, profile } = releasedProject(t);
  const page = await openPage(t, `${(await startServer(t, ["view", "old.json"], cwd)).pageUrl}#file=main.js`);
  await eventually(() => page.line("function add"), /add\(a‹number›/);
  const notice = page.getByRole("button", { name: "Partial profile" });
  assert.equal(await notice.isVisible(), profile.truncated);
  const whole = { ...profile, truncated: undefined };
  await page.drop({ "whole.json": JSON.stringify(whole) });
  await eventually(() => notice.isVisible(), false);
  await page.drop({ "partial.json": JSON.stringify({ ...whole, lost: ["<b>a.js</b> was killed"] }) });
  await notice.click();
  assert.equal(await page.text(".message"), "This profile is partial: <b>a.js</b> was killed.");
});

test("a broken profile gets a message, and the open one stays", async (t) => {
  const page = await view(t, ZOO);
  const text = JSON.stringify(page.profile);
  const changed = (change) => {
    const profile = JSON.parse(text);
    change(profile, profile.scripts[1].functions[1]);
    return JSON.stringify(profile);
  };
  const cases = [
    ["", /it is empty/],
    [text.slice(0, -20), /not JSON, or it is cut short/],
    [[0xff, 0xfe, ...Buffer.from("{}", "utf16le")], /it is UTF-16/],
    ["null", /not a typescope profile/],
    ['{"name":"package"}', /not a typescope profile/],
    [changed((profile) => (profile.version = 2)), /version 2 .* newer typescope/],
    [changed((profile) => delete profile.scripts), /"scripts" must be a list/],
    [changed((profile) => profile.types.unshift({ kind: "array", element: 0 })), /"element" must be an index below 0/],
    [changed((profile) => (profile.classes[0].base = 0)), /"base" must be an index/],
    [changed((_, entry) => (entry.sites[0].observed[0].type = 1e6)), /"type" must be an index/],
    [changed((_, entry) => (entry.sites[0].offset = -1)), /"offset" must be a whole number/],
    [changed((_, entry) => (entry.calls = [null])), /"calls" must be a list of objects/],
  ];
  for (const [index, [contents, cause]] of cases.entries()) {
    await page.drop({ [`${index}.json`]: contents });
    await eventually(() => page.text(".message"), new RegExp(`^${index}\\.json cannot be opened: .*${cause.source}`));
  }
  assert.equal(await page.line("function nameOf"), "function nameOf(animal‹Animal›) {");

  await t.test("but a BOM, unknown keys and offsets past the end are no fault", async () => {
    const lenient = changed((profile, entry) => {
      profile.later = entry.sites[0].later = {};
      entry.sites[0].text = "Changed";
      entry.sites[1].offset = entry.caches[0].offset = entry.end = 1e9;
    });
    await page.drop({ "lenient.json": `\ufeff${lenient}` });
    await eventually(() => page.line("function nameOf"), "function nameOf(animal‹Changed›) {");
    assert.equal(await page.text(".message"), "");
  });
});
