// However a worker ends, and whatever it was doing, the rest of the process goes on.
// gc-stress: 5000
const assert = require("node:assert");
const { once } = require("node:events");
const test = require("node:test");
const { Worker } = require("node:worker_threads");

function outcomeOf(source, options) {
  const errors = [];
  const worker = new Worker(source, { eval: true, ...options }).on("error", (error) => errors.push(error));
  return new Promise((resolve) => worker.on("exit", (status) => resolve([status, ...errors])));
}

test("process.exit ends the thread alone, past any catch or finally", async () => {
  assert.deepStrictEqual(await outcomeOf("try { process.exit(3); } finally { process.exit(4); }"), [3]);
});

test("an uncaught error keeps its class and properties", async () => {
  const [status, error] = await outcomeOf("throw Object.assign(new TypeError('bad', { cause: 1 }), { code: 'X', f() {} })");
  assert.deepStrictEqual([status, error.constructor, error.message, error.code, error.cause], [1, TypeError, "bad", "X", 1]);
  assert.deepStrictEqual(await outcomeOf("throw 'text'"), [1, "text"]);
});

test("a full heap and a full stack are the worker's own", async () => {
  const resourceLimits = { maxOldGenerationSizeMb: 16, maxYoungGenerationSizeMb: 4 };
  const [status, error] = await outcomeOf("for (const all = []; ; ) all.push([all]);", { resourceLimits });
  assert.deepStrictEqual([status, error.code], [1, "ERR_WORKER_OUT_OF_MEMORY"]);
  assert.strictEqual((await outcomeOf("(function deeper() { deeper(); })()"))[1].constructor, RangeError);
});

const ACTIVITIES = {
  "a loop that catches everything": "for (;;) try { ready(); for (;;); } catch {}",
  "Atomics.wait": "ready(); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)",
  "a pattern that backtracks": "ready(); /(a+)+\\1b/.test('a'.repeat(99))",
  "endless jobs": "(async () => { for (ready(); ; ) await 0; })()",
  "a script with a timeout": "globalThis.ready = ready; for (;;) try { require('vm').runInThisContext('ready(); for (;;);', { timeout: 5 }); } catch {}",
  "work on the thread pool": `const { gzip } = require('zlib'), { readFile } = require('fs');
    (function again() { gzip(Buffer.alloc(1e5), again); })(); (function again() { readFile(process.execPath, again); })();
    require('crypto').pbkdf2('a', 'b', 1e4, 8, 'sha1', () => {}); ready()`,
  "open sockets": `const net = require('net'), server = net.createServer((socket) => socket.pipe(socket).on('data', ready));
    server.listen(0, '127.0.0.1', () => { const c = net.connect(server.address().port, '127.0.0.1'); c.write(Buffer.alloc(1e6)); c.pipe(c); })`,
  "a watcher and an inspector session": `require('fs').watch(process.execPath); const session = new (require('inspector').Session)();
    session.connect(); session.post('Profiler.enable'); session.post('Profiler.start'); ready()`,
  "a worker of its own": "new (require('worker_threads').Worker)('for (;;);', { eval: true }).on('online', ready)",
};
for (const [activity, source] of Object.entries(ACTIVITIES)) {
  test(`terminate stops ${activity}`, async () => {
    const ready = "const ready = () => require('worker_threads').parentPort.postMessage(0);";
    const worker = new Worker(`{ ${ready} ${source} }`, { eval: true });
    await once(worker, "message");
    assert.strictEqual(await worker.terminate(), 1);
  });
}

test("a module that uses a name of CommonJS is told so", async () => {
  const [, error] = await outcomeOf("export {}; require('x');");
  assert.strictEqual(error.message, "require is not defined in ES module scope, you can use import instead");
});
