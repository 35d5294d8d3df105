// Each type of entry reaches an observer that asks for it.
// flags: --expose-gc
// gc-stress: 200
const assert = require("node:assert");
const { once } = require("node:events");
const net = require("node:net");
const { constants } = require("node:perf_hooks");

function nextEntry(type, cause, isWanted = () => true) {
  return new Promise((resolve) => {
    const keeper = setInterval(() => {}, 5);
    new PerformanceObserver((list, observer) => {
      const entry = list.getEntries().find(isWanted);
      if (!entry) return;
      observer.disconnect();
      clearInterval(keeper);
      resolve(entry);
    }).observe({ type });
    cause();
  });
}

async function main() {
  assert.strictEqual(performance.nodeTiming.loopStart, -1);
  performance.mark("start", { startTime: 2 });
  const measure = await nextEntry("measure", () =>
    performance.measure("span", { start: "start", end: 5, detail: [1] }),
  );
  assert.deepStrictEqual(measure.toJSON(), {
    name: "span",
    entryType: "measure",
    startTime: 2,
    duration: 3,
    detail: [1],
  });
  assert.throws(() => performance.measure("span", "unknown"), { name: "SyntaxError" });

  assert.deepStrictEqual((await nextEntry("function", () => performance.timerify(Math.max)(1, 2))).detail, [1, 2]);
  const isForced = (entry) => entry.detail.flags === constants.NODE_PERFORMANCE_GC_FLAGS_FORCED;
  assert.strictEqual((await nextEntry("gc", globalThis.gc, isForced)).detail.kind, constants.NODE_PERFORMANCE_GC_MAJOR);

  const server = net.createServer((socket) => socket.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  const connection = await nextEntry("net", () => net.connect(port, "127.0.0.1").resume());
  assert.deepStrictEqual(connection.detail, { host: "127.0.0.1", port });
  server.close();
  assert.ok(performance.nodeTiming.loopStart >= performance.nodeTiming.bootstrapComplete);
  process.exitCode = 0;
}

process.exitCode = 1;
main();
