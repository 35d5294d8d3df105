// Resources are disposed of last first, on every way out. The sources are strings because Node 20 cannot parse them.
const assert = require("node:assert");
const log = [];
const resource = (name, error) => ({
  [Symbol.dispose]() {
    log.push(name);
    if (error) throw error;
  },
});

if (process.versions.typescope) {
  eval(`for (using each of [resource("loop")]) { using a = resource("a"), none = null, b = resource("b"); break; }`);
  assert.deepStrictEqual(log.splice(0), ["b", "a", "loop"]);
  assert.throws(() => eval(`{ using a = resource("a", "second"); throw "first"; }`), { error: "second", suppressed: "first" });

  process.exitCode = 1;
  const slow = { [Symbol.asyncDispose]: async () => log.push(await "slow") };
  eval(`(async () => { using b = resource("b"); await using c = slow; return "result"; })()`).then((result) => {
    assert.deepStrictEqual([...log, result], ["a", "slow", "b", "result"]);
    process.exitCode = 0;
  });
}
