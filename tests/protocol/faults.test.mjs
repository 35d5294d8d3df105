// Clients that misbehave, and the limits of docs/limits.md. After each, the server must still answer.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import test from "node:test";
import WebSocket from "ws";
import { IDLE, attach, binary, debug, folderWith, inspect, listen, run, until } from "../support/inspector.mjs";

const MIB = 1 << 20;
const command = (id, expression) => JSON.stringify({ id, method: "Runtime.evaluate", params: { expression } });

/** A bare WebSocket, with the messages that it has got in `received`. */
async function open(t, target) {
  const socket = new WebSocket(target.url, { maxPayload: 0 });
  socket.received = [];
  socket.on("message", (data) => socket.received.push(JSON.parse(data))).on("error", () => {});
  t.after(() => socket.terminate());
  await once(socket, "open");
  return socket;
}

async function assertAnswers(t, target) {
  assert.equal(await (await attach(t, target)).valueOf("6 * 7"), 42);
}

test("each malformed message gets one error, and the connection goes on", async (t) => {
  const socket = await open(t, await listen(t, IDLE));
  const evaluate = (params) => `{"id":1,"method":"Runtime.evaluate","params":${params}}`;
  const cases = [
    ["", -32700],
    ["{} {}", -32700],
    [evaluate('{"expression":"\\uZZZZ"}'), -32700],
    [evaluate("[".repeat(2000) + "]".repeat(2000)), -32700],
    ["[]", -32600],
    ['{"id":1.5,"method":"Runtime.enable"}', -32600],
    ['{"id":1,"method":7}', -32600],
    [evaluate("7"), -32600],
    ['{"id":1,"method":"Runtime"}', -32601],
    ['{"id":1,"method":"\\u0000\\ud800"}', -32601],
    [evaluate('{"expression":"1","timeout":"soon"}'), -32602],
    ['{"id":1,"method":"Debugger.setBreakpoint","params":{"location":{"scriptId":"1"}}}', -32602],
  ];
  for (const [text] of cases) socket.send(text);
  socket.send(command(2, "1"));
  await until("the last reply", () => socket.received.at(-1)?.id === 2);
  assert.deepEqual(socket.received.map(({ error }) => error?.code), [...cases.map(([, code]) => code), undefined]);
  assert.equal(socket.received.at(-2).error.data, "params.location.lineNumber: mandatory field missing");
});

test("fragments are joined, also inside a character", async (t) => {
  const socket = await open(t, await listen(t, IDLE));
  for (const byte of Buffer.from(command(1, "'é😀'"))) socket.send(Buffer.of(byte), { binary: false, fin: false });
  socket.send("", { fin: true });
  assert.equal((await until("the reply", () => socket.received[0])).result.result.value, "é😀");
});

test("long messages pass in both directions", async (t) => {
  const socket = await open(t, await listen(t, IDLE));
  socket.send(command(1, `'${"x".repeat(4 * MIB)}'.repeat(5)`));
  assert.equal((await until("the reply", () => socket.received[0])).result.result.value.length, 20 * MIB);
});

test("invalid UTF-8 and a message past the limit close that connection", async (t) => {
  const target = await listen(t, IDLE);
  for (const [bytes, code] of [[Buffer.of(0x22, 0xff, 0x22), 1007], [Buffer.alloc(64 * MIB + 1, " "), 1009]]) {
    const socket = await open(t, target);
    socket.send(bytes, { binary: false, generateMask() {} });
    assert.equal((await once(socket, "close"))[0], code);
  }
  await assertAnswers(t, target);
});

test("clients that vanish in the middle of a frame leak no descriptor", async (t) => {
  const target = await listen(t, IDLE);
  const descriptors = () => fs.readdirSync(`/proc/${target.child.pid}/fd`).length;
  await assertAnswers(t, target);
  const before = descriptors();
  for (let round = 0; round < 200; round++) {
    const socket = await open(t, target);
    socket._socket.write(Buffer.of(0x81, 0xfe, 0x10, 0x00, 1, 2, 3, 4, 0x7a));
    socket._socket[round % 2 ? "destroy" : "resetAndDestroy"]();
  }
  await until("the descriptors to close", () => descriptors() <= before);
  await assertAnswers(t, target);
});

test("floods from several clients are answered in order, beside a busy program", async (t) => {
  const target = await listen(t, "for (;;);");
  const sockets = await Promise.all(Array.from({ length: 5 }, () => open(t, target)));
  const ids = Array.from({ length: 2000 }, (_, id) => id);
  for (const socket of sockets) for (const id of ids) socket.send(command(id, `${id} /* ${"-".repeat(600)} */`));
  await until("every reply", () => sockets.every(({ received }) => received.length === ids.length));
  for (const { received } of sockets) assert.deepEqual(received.map(({ result }) => result.result.value), ids);
});

test("the commands of a client that does not read wait until it does", async (t) => {
  const other = await inspect(t);
  const socket = await open(t, other.target);
  await other.evaluate("globalThis.served = 0");
  socket.pause();
  for (let id = 0; id < 100; id++) socket.send(command(id, `served++, 'x'.repeat(${MIB})`));
  await until("the first to be served", () => other.valueOf("served"));
  for (let turn = 0; turn < 200; turn++) assert.ok((await other.valueOf("served")) < 50);
  socket.resume();
  await until("every reply", () => socket.received.length === 100);
});

test("a client that never reads its events is dropped, and the program goes on", async (t) => {
  const source = `const line = "x".repeat(${MIB}); for (let i = 0; i < 100; i++) console.log(line);`;
  const target = await listen(t, source, { flags: ["--inspect-wait=0"], stdio: ["ignore", "ignore", "pipe"] });
  const socket = await open(t, target);
  socket.pause();
  socket.send('{"id":1,"method":"Runtime.enable"}');
  socket.send('{"id":2,"method":"Runtime.runIfWaitingForDebugger"}');
  assert.equal(await target.ended, 0);
});

test("one client too many is refused, until another leaves", async (t) => {
  const target = await listen(t, IDLE);
  const sockets = [];
  while (sockets.length < 128) sockets.push(await open(t, target));
  await assert.rejects(open(t, target), /503/);
  sockets[0].terminate();
  await until("room", () => open(t, target).catch(() => null));
});

test("SIGINT ends a program that is paused, or waits for a client", async (t) => {
  const paused = (await debug(t, IDLE)).target;
  const waiting = await listen(t, IDLE, { flags: ["--inspect-brk=0"] });
  const recording = await listen(t, "debugger;", { flags: ["record", "--inspect-brk=0"] });
  const client = await attach(t, recording);
  await client.send("Debugger.enable");
  await client.pauseAfter("Runtime.runIfWaitingForDebugger");
  for (const { child, ended } of [paused, waiting, recording]) {
    child.kill("SIGINT");
    assert.equal(await ended, "SIGINT");
  }
});

test("closed standard streams do not stop the server", async (t) => {
  const target = await listen(t, IDLE);
  target.child.stdout.destroy();
  target.child.stderr.destroy();
  await (await attach(t, target)).evaluate("console.log('to nobody')");
  await assertAnswers(t, target);
});

test("a full heap ends the process with a message, after its profiles are saved", async (t) => {
  const cwd = folderWith(t, { "main.js": "const all = []; function hoard(n) { all.push(new Array(n).fill(0)); } for (;;) hoard(1000);" });
  const flags = ["--max-old-space-size=32", "--cpu-prof", "--cpu-prof-name=cpu.json", "-o", "types.json"];
  const { status, stderr } = await run(t, ["record", ...flags, "main.js"], { cwd, env: { ...process.env, NODE_V8_COVERAGE: "counts" } });
  assert.equal(status, 134);
  assert.match(stderr, /out of memory/i);
  for (const name of ["types.json", "cpu.json", `counts/${fs.readdirSync(`${cwd}/counts`)[0]}`]) {
    assert.match(JSON.stringify(JSON.parse(fs.readFileSync(`${cwd}/${name}`))), /main\.js/, name);
  }
});

test("what a client evaluates is collected", async (t) => {
  const client = await inspect(t);
  await client.send("Debugger.enable");
  await client.evaluate("1");
  const { scriptId } = await client.waitFor("Debugger.scriptParsed", ({ url }) => !url);
  await Promise.all(Array.from({ length: 4000 }, () => client.evaluate("1")));
  assert.match((await client.errorOf("Debugger.getScriptSource", { scriptId })).message, /^No script for id/);
});

/** Lets a running process have only `more` bytes of address space beyond what it has. */
function ration({ child: { pid } }, more) {
  const size = Number(/VmSize:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024;
  execFileSync("prlimit", [`--pid=${pid}`, `--as=${size + more}:`]);
}

const unrationed = { skip: fs.readFileSync(binary).includes("__asan_init") && "AddressSanitizer has its memory mapped already" };

test("a reply, an event or a message that the system has no memory for leaves the program running", unrationed, async (t) => {
  const target = await listen(t, `globalThis.long = "\\0".repeat(2e7); ${IDLE}`);
  const [client, listener, sender] = [await attach(t, target), await attach(t, target), await open(t, target)];
  await until("the program", () => client.valueOf("globalThis.long?.indexOf('x')"));
  ration(target, 16 * MIB);
  for (const expression of ["long", "[long, long]"]) {
    assert.equal((await client.errorOf("Runtime.evaluate", { expression, returnByValue: true })).message, "Out of memory");
  }
  await listener.send("Debugger.enable");
  await listener.send("Debugger.setPauseOnExceptions", { state: "all" });
  await client.evaluate("try { throw long; } catch {}"); // The pause ends when its only debugger is dropped.
  await target.printed("stderr", /disconnected, for lack of memory/);
  sender.send(command(1, " ".repeat(24 * MIB)));
  assert.equal((await once(sender, "close"))[0], 1011);
  assert.equal(await client.valueOf("long.length"), 2e7);
});

test("a client that uses up the memory is dropped, and others come when there is room", unrationed, async (t) => {
  const target = await listen(t, `globalThis.many = Array.from({ length: 1000 }, () => ({})); ${IDLE}`);
  const socket = await open(t, target);
  await until("the program", async () => (socket.send(command(1, "many")), socket.received.at(-1)?.result.result.subtype === "array"));
  const { objectId } = socket.received.at(-1).result.result;
  ration(target, MIB);
  for (let id = 0; id < 500; id++) socket.send(JSON.stringify({ id, method: "Runtime.getProperties", params: { objectId } }));
  // The thread that receives messages may be refused before the one that runs them, and then nothing is printed.
  await until("the end of the connection", () => socket.readyState === WebSocket.CLOSED);
  ration(target, 256 * MIB);
  await assertAnswers(t, target);
});
