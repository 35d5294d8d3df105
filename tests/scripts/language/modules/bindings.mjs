// Imports are live views of another module's variables, also in a cycle.
import assert from "node:assert";
import Anonymous, { calls, early, even } from "./fixtures/even.mjs";
import * as namespace from "./fixtures/even.mjs";

assert.deepStrictEqual([early, calls, even(4), calls, eval("calls")], [true, 0, true, 2, 2]);
assert.throws(() => calls++, TypeError);
assert.strictEqual(Anonymous.name, "default");

assert.deepStrictEqual(Reflect.ownKeys(namespace), ["calls", "default", "early", "even", "odd", "self", Symbol.toStringTag]);
assert.strictEqual(namespace.self, namespace);
assert.deepStrictEqual([Reflect.set(namespace, "calls", 0), Reflect.deleteProperty(namespace, "odd")], [false, false]);
assert.strictEqual(await import("./fixtures/even.mjs"), namespace);
