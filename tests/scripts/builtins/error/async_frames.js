// A trace goes on through the functions that await the one that failed.
const assert = require("node:assert");

const framesOf = ({ stack }) => stack.match(/(?<=at )async .*/g)?.map((line) => line.replace(/ \(\S*(:\d+:\d+)\)$/, "$1"));
const settled = (start) => new Promise((done) => setImmediate(() => start().catch(done)));

async function fail() {
  await null;
  throw new Error("failed");
}
async function load() {
  await fail();
}
class Store {
  async open() {
    await Promise.all([0, load()]);
  }
}
async function* rows() {
  yield await fail();
}
async function read() {
  for await (const row of rows()) assert.fail(row);
}
async function chained() {
  await new Promise((resolve, reject) => fail().then(String).then(resolve, reject));
}
async function shared() {
  const promise = fail();
  promise.catch(() => {});
  await promise;
}

async function main() {
  assert.deepStrictEqual(framesOf(await settled(() => new Store().open())), [
    "async load:12:3",
    "async Promise.all (index 1)",
    "async Store.open:16:5",
  ]);
  assert.deepStrictEqual(framesOf(await settled(read)).map((frame) => frame.split(":", 2).join(":")), ["async rows:20", "async read:23"]);
  assert.deepStrictEqual(framesOf(await settled(chained)), ["async chained:26:3"]);
  assert.strictEqual(framesOf(await settled(shared)), undefined); // Two wait for it.

  Error.prepareStackTrace = (_, sites) => sites.filter((site) => site.isAsync()).map((site) => [site.getFunctionName(), site.getPromiseIndex()]);
  assert.deepStrictEqual((await settled(() => new Store().open())).stack, [["load", null], ["all", 1], ["open", null]]);
  delete Error.prepareStackTrace;

  Error.stackTraceLimit = 2;
  assert.strictEqual((await settled(() => new Store().open())).stack.split("\n").length, 3);

  // Two functions that await each other.
  Error.stackTraceLimit = 1000;
  let resume;
  const stack = new Promise((done) => {
    const first = (async () => (await new Promise((go) => (resume = go)), done(new Error("ring").stack)))();
    const second = (async () => (await null, await Promise.all([first, second])))();
  });
  setImmediate(() => resume());
  assert.match(await stack, /^Error: ring/);
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
