// Starts the binary for a test and talks to it. All that it says is held against the schema, and
// everything is cleaned up when the test ends.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { connect } from "../checks/cdp.mjs";
import { schemaFaults } from "./schema.mjs";
import { root } from "./suites.mjs";

export const binary = path.resolve(process.env.TYPESCOPE ?? path.join(root, "build/typescope"));
export const IDLE = "setInterval(() => {}, 1000);\n";
const TIMEOUT_MS = Number(process.env.TEST_TIMEOUT_MS ?? 30000);

/** The first truthy result of `probe`. */
export async function until(what, probe) {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(5)) {
    const result = await probe();
    if (result) return result;
  }
  assert.fail(`timed out waiting for ${what}`);
}

/** A temporary folder that holds `files`, an object of names and contents. */
export function folderWith(t, files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "typescope-test-")));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
  return folder;
}

/** A running process: its output so far, `ended` (its status or signal), and `printed(stream, pattern)`. */
export function start(t, args, { program = binary, ...options } = {}) {
  const child = spawn(program, args, options);
  const target = { child, stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream]?.setEncoding("utf8").on("data", (text) => (target[stream] += text));
  }
  target.ended = new Promise((resolve) => child.on("close", (status, signal) => resolve(signal ?? status)));
  target.printed = (stream, pattern) =>
    until(`${pattern} on ${stream}`, () => pattern.exec(target[stream])).catch((error) =>
      assert.fail(`${error.message}\n${target.stdout.slice(-500)}\n${target.stderr}`),
    );
  t.after(() => {
    child.kill("SIGKILL");
    assert.doesNotMatch(target.stderr, /Sanitizer|runtime error:/);
  });
  return target;
}

/** Runs to the end, and gives `status`, `stdout` and `stderr`. */
export async function run(t, args, { input, ...options } = {}) {
  const target = start(t, args, options);
  target.child.stdin?.end(input);
  const status = await target.ended;
  return { status, stdout: target.stdout, stderr: target.stderr };
}

/** A process that listens, with the `url` of its WebSocket. `files` is main.js, or several with the main one first. */
export async function listen(t, files, { flags = ["--inspect=0"], ...options } = {}) {
  const named = typeof files === "string" ? { "main.js": files } : files;
  const folder = folderWith(t, named);
  const target = start(t, [...flags, Object.keys(named)[0]], { cwd: folder, ...options });
  target.fileUrl = (name = Object.keys(named)[0]) => pathToFileURL(path.join(folder, name)).href;
  target.url = (await target.printed("stderr", /Debugger listening on (\S+)\n/))[1];
  return target;
}

/** A client of a listening process: cdp.mjs's, with shorthands. */
export async function attach(t, target) {
  const connection = await connect(target.url, { timeout: TIMEOUT_MS });
  const check = (...message) => path.basename(target.child.spawnfile) === "typescope" && assert.deepEqual(schemaFaults(...message), []);
  t.after(() => {
    connection.disconnect();
    for (const { method, params } of connection.events) check("events", method, params);
  });
  const client = {
    ...connection,
    target,
    async send(method, params) {
      const result = await connection.send(method, params);
      check("commands", method, result);
      return result;
    },
    errorOf: (method, params) =>
      client.send(method, params).then(
        () => assert.fail(`${method} gave no error`),
        (error) => error.reply ?? Promise.reject(error),
      ),
    evaluate: (expression, params) => client.send("Runtime.evaluate", { expression, ...params }),
    async valueOf(expression, params) {
      const { result, exceptionDetails } = await client.evaluate(expression, { returnByValue: true, ...params });
      assert.equal(exceptionDetails?.exception.description, undefined);
      return result.value;
    },
    /** Sends a command that lets the program go on, and gives the next pause. */
    async pauseAfter(method, params) {
      await client.send(method, params);
      return client.waitFor("Debugger.paused");
    },
  };
  return client;
}

/** A client of a program that has started, and idles unless `source` says otherwise. */
export async function inspect(t, source = IDLE, options = {}) {
  const client = await attach(t, await listen(t, source, { flags: ["--inspect-wait=0"], ...options }));
  await client.send("Runtime.enable");
  await client.send("Runtime.runIfWaitingForDebugger");
  return client;
}

/** A client of a program that is paused on its first statement, in `client.first`. */
export async function debug(t, files, { flags = [], ...options } = {}) {
  const client = await attach(t, await listen(t, files, { flags: ["--inspect-brk=0", ...flags], ...options }));
  await client.send("Runtime.enable");
  await client.send("Debugger.enable");
  client.first = await client.pauseAfter("Runtime.runIfWaitingForDebugger");
  client.scriptId = client.first.callFrames[0].location.scriptId;
  return client;
}

/** Where a pause is, as "name line:column", counted from zero. */
export function placeOf({ callFrames: [{ functionName, location }] }) {
  return `${functionName} ${location.lineNumber}:${location.columnNumber}`.trim();
}
