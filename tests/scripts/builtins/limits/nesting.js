// Nesting of any depth gives an answer or an exception, never a crash.
// gc-stress: 50000
const assert = require("node:assert");
const depth = 200000;

function nest(seed, wrap) {
  for (let level = 0; level < depth; level++) seed = wrap(seed);
  return seed;
}

function survives(run, isRight, Expected = RangeError) {
  let result;
  try {
    result = run();
  } catch (error) {
    assert.ok(error instanceof Expected, `${run} threw ${error}`);
    return;
  }
  assert.ok(isRight(result), String(run));
}

const arrays = nest([1], (inner) => [inner]);
survives(() => JSON.parse("[".repeat(depth) + "]".repeat(depth)), Array.isArray);
survives(() => JSON.parse('{"a":'.repeat(depth) + "1" + "}".repeat(depth), (key, value) => value), (value) => value.a);
survives(() => JSON.stringify(arrays), (text) => text.length === 2 * depth + 3);
survives(() => arrays.flat(Infinity), (flat) => flat[0] === 1);
survives(() => String(arrays), (text) => text === "1");

for (const [open, close, flags] of [["(?:", ")", ""], ["(?=", ")", ""], ["[", "]", "v"]])
  survives(() => new RegExp(open.repeat(depth) + "a" + close.repeat(depth), flags).test("a"), Boolean, Error);
survives(() => new Function(`return ${"(".repeat(depth)}1${")".repeat(depth)}`)(), Boolean);

const proxies = nest(class { static known = 1; }, (inner) => new Proxy(inner, {}));
survives(() => proxies.known, Boolean);
survives(() => "known" in proxies, Boolean);
survives(() => Reflect.set(proxies, "other", 1), Boolean);
survives(() => Reflect.ownKeys(proxies), (keys) => keys.includes("known"));
survives(() => Object.getPrototypeOf(proxies), (prototype) => prototype === Function.prototype);
survives(() => Array.isArray(proxies), (answer) => !answer);
survives(() => new proxies(), Boolean);

const bound = nest(() => 1, (inner) => Object.defineProperty(inner.bind(), "name", { value: "" }));
survives(bound, Boolean);
survives(() => ({}) instanceof bound, () => false, Error);
survives(() => nest({ known: 1 }, Object.create).known, Boolean);
