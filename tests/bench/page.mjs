// How long the page takes to open the TypeScript compiler's profile, beside what the browser needs to parse its JSON.
//
//   node tests/bench/page.mjs BINARY
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { withServedPage } from "../support/chromium.mjs";
import { root } from "../support/suites.mjs";

const RUNS = Number(process.env.RUNS ?? 5);
const binary = path.resolve(process.argv[2]);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "typescope-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/**
 * From the start of the navigation until the frame with the hints and the findings has been drawn.
 * It runs in the page.
 * @returns {void}
 */
function noteWhenOpen() {
  const { document, requestAnimationFrame } = globalThis;
  globalThis.opened = new Promise((resolve) => {
    const check = () => {
      if (document.querySelector(".hint") && document.querySelector(".table .list-body .row"))
        setTimeout(() => resolve(performance.now()));
      else requestAnimationFrame(check);
    };
    check();
  });
}

/**
 * A clock of the CPU time of the page's main thread, in milliseconds. Other work on the machine hardly moves it.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<() => Promise<number>>}
 */
async function cpuClock(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
}

/**
 * One visit in a new context, and one parse in another.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @returns {Promise<Record<"open" | "openCpu" | "parse" | "parseCpu" | "elements", number>>}
 */
async function visit(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(noteWhenOpen);
  const pageCpu = await cpuClock(page);
  await page.goto(url, { waitUntil: "commit" });
  const open = await page.evaluate(() => globalThis.opened);
  const openCpu = await pageCpu();
  const elements = await page.locator("*").count();
  await page.close();

  const bare = await browser.newPage();
  await bare.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await bare.goto(new URL("blank", url).href);
  const text = await bare.evaluateHandle(async () => [await (await fetch("profile.json")).text()]);
  const bareCpu = await cpuClock(bare);
  const cpuBefore = await bareCpu();
  const parse = await text.evaluate(([json]) => {
    const start = performance.now();
    JSON.parse(json);
    return performance.now() - start;
  });
  const parseCpu = (await bareCpu()) - cpuBefore;
  await bare.close();
  return { open, openCpu, parse, parseCpu, elements };
}

/**
 * Prints the best times of several visits to the middle of the largest file in a workload's profile.
 * @param {string} workload
 * @returns {Promise<void>}
 */
async function measure(workload) {
  const file = path.join(scratch, "profile.json");
  execFileSync(binary, ["record", "--include", "**", "-o", file, workload], { cwd: root, stdio: "ignore" });
  const [largest] = JSON.parse(fs.readFileSync(file, "utf8")).scripts.sort((a, b) => b.source.length - a.source.length);
  const offsets = largest.functions.flatMap(({ sites = [] }) => sites.filter(({ kind }) => kind === "parameter"));
  const line = largest.source.slice(0, offsets[offsets.length >> 1].offset).split("\n").length;
  const name = largest.path ?? decodeURIComponent(new URL(largest.url).pathname);

  await withServedPage(binary, ["view", file], async (browser, url) => {
    const visits = [];
    while (visits.length < RUNS)
      visits.push(await visit(browser, `${url}#${new URLSearchParams({ file: name, line })}`));
    const best = (key) => Math.round(Math.min(...visits.map((one) => one[key])));
    const megabytes = (size) => `${(size / 1e6).toFixed(2)} MB`;
    const sizes = `${megabytes(largest.source.length)}, in a profile of ${megabytes(fs.statSync(file).size)}`;
    console.log(`${path.basename(name)} (${sizes}): ${best("elements")} elements`);
    const row = (suffix) => ({
      "opening, ms": best(`open${suffix}`),
      "JSON.parse, ms": best(`parse${suffix}`),
      "limit, ms": 3 * best(`parse${suffix}`) + 1000,
    });
    console.table({ "wall clock": row(""), "CPU of the main thread": row("Cpu") });
  });
}

await measure("tests/workloads/pure-semver.cjs");
await measure("tests/workloads/pure-typescript.cjs");
