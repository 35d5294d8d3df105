// Opens the page on the real server. A test fails if its page logs an error, or asks any other server for anything.
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { launchChromium } from "../support/chromium.mjs";
import { folderWith, start, until } from "../support/inspector.mjs";
import { record } from "../support/profiles.mjs";

const shared = { browser: null, users: 0, timer: null };

/** The one browser. It closes when it has been idle a while, because Node 18 runs no last `after` while it is open. */
function browserFor(t) {
  clearTimeout(shared.timer);
  shared.users++;
  t.after(() => {
    if (--shared.users) return;
    shared.timer = setTimeout(() => {
      shared.browser.then((browser) => browser.close());
      shared.browser = null;
    }, 3000);
  });
  return (shared.browser ??= launchChromium());
}

/** Waits until `read` gives `expected`, which may be a pattern. */
export async function eventually(read, expected) {
  let actual;
  const isRight = () => (expected instanceof RegExp ? expected.test(actual) : isDeepStrictEqual(actual, expected));
  await until("the page", async () => ((actual = await read()), isRight())).catch((error) => {
    if (error.code !== "ERR_ASSERTION") throw error;
    assert[expected instanceof RegExp ? "match" : "deepEqual"](actual, expected);
  });
}

/** `allowed` matches the errors that the test expects. */
export async function openPage(t, url, { allowed, ...options } = {}) {
  const browser = await browserFor(t);
  const context = await browser.newContext({ viewport: { width: 1400, height: 1000 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.setDefaultTimeout(Number(process.env.TEST_TIMEOUT_MS ?? 30000));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push(`a dialog opened: ${dialog.message()}`));
  page.on(
    "console",
    (message) => message.type() === "error" && !allowed?.test(message.text()) && faults.push(message.text()),
  );
  page.on(
    "request",
    (request) => request.url().startsWith(url.split("#")[0]) || faults.push(`fetched ${request.url()}`),
  );
  t.after(async () => {
    const whileServed = [...faults]; // The server has just been ended, which the page will soon notice.
    await context.close();
    assert.deepEqual(whileServed, []);
  });
  await page.goto(url);
  await page.waitForSelector("main");
  return Object.assign(page, queriesOf(page));
}

function queriesOf(page) {
  const texts = (selector) => page.locator(selector).allTextContents();
  return {
    texts,
    /** All that is visible of the selector's elements, in one line. */
    text: async (selector) =>
      (await page.locator(`${selector} >> visible=true`).allInnerTexts()).join(" ").replace(/\s+/g, " "),
    button: (name) => page.getByRole("button", { name, exact: true }),
    tab: (name) => page.getByRole("tab", { name, exact: true }).click(),
    hint: (label) => page.locator(`.hint[aria-label^=${JSON.stringify(`${label}:`)}]`).first(),
    /** The editor's line that has `part`, with each hint in ‹›. */
    line: (part) =>
      page.evaluate((wanted) => {
        const lines = [...document.querySelectorAll(".source .cm-line")].map((line) => line.cloneNode(true));
        for (const hint of lines.flatMap((line) => [...line.querySelectorAll(".hint")]))
          hint.replaceWith(`‹${hint.textContent}›`);
        return lines.find((line) => line.textContent.includes(wanted))?.textContent.trim();
      }, part),
    /** The cells of a table's rows on screen, joined by bars. */
    rows: (table) =>
      page.$$eval(`[role=grid][aria-label="${table}"] .list-body .row`, (rows) =>
        rows.map((row) => [...row.children].map((cell) => cell.textContent.trim()).join(" ¦ ")),
      ),
    row: (table, hasText) => page.locator(`[role=grid][aria-label="${table}"] .list-body .row`, { hasText }).first(),
    activeLine: () => page.text(".cm-lineNumbers .cm-activeLineGutter"),
    async evaluateAtPrompt(source) {
      await page.getByRole("tab", { name: "Console" }).click();
      await page.getByLabel("Console prompt").fill(source);
      await page.keyboard.press("Enter");
    },
    /** Drops files, given by name and text or bytes, as from a file manager. Earlier ones are older. */
    drop: (files) =>
      page.evaluate((entries) => {
        const dataTransfer = new DataTransfer();
        entries.forEach(([name, text], lastModified) =>
          dataTransfer.items.add(new File([Array.isArray(text) ? new Uint8Array(text) : text], name, { lastModified })),
        );
        document
          .querySelector(".source")
          .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      }, Object.entries(files)),
  };
}

/** A process of `serve` or `view`, with the `pageUrl` that it prints. */
export async function startServer(t, args, cwd, port = 0) {
  const server = start(t, [args[0], "--port", String(port), ...args.slice(1)], { cwd });
  server.pageUrl = (await server.printed("stderr", /See the types at (\S+)\n/))[1];
  return server;
}

/** The page of `typescope serve` on `files`: main.js, or several with the main one first. */
export async function serve(t, files, { flags = [], ...options } = {}) {
  const named = typeof files === "string" ? { "main.js": files } : files;
  const folder = folderWith(t, named);
  const server = await startServer(t, ["serve", ...flags, ...Object.keys(named).slice(0, 1)], folder);
  return Object.assign(await openPage(t, server.pageUrl, options), { server, folder });
}

/** The page of `typescope view` on a recording of `files`. */
export async function view(t, files, { flags, fragment = "", ...options } = {}) {
  const { folder, profile } = await record(t, files, { flags });
  const server = await startServer(t, ["view", "typescope-profile.json"], folder);
  return Object.assign(await openPage(t, server.pageUrl + fragment, options), { server, folder, profile });
}
