const assert = require("node:assert");

for (const [source, value] of [
  ["1; var x = 2; function f() {}", 1],
  ["1; if (false) 2;", undefined],
  ["1; do { 2; continue; } while (false)", 2],
  ["1; while (true) { 2; if (true) break; }", undefined],
  ["1; for (const x of [2, 3]) x;", 3],
  ["1; switch (2) { case 2: 3; case 4: }", 3],
  ["1; try { 2; throw 0; } catch {}", undefined],
  ["try { 2; } finally { 3; }", 2],
  ["a: try { 2; } finally { 3; break a; }", 3],
  ["1; with ({}) ;", undefined],
  ["1; class A { static { 2; } }", 1],
  ["'use strict'", "use strict"],
]) {
  assert.strictEqual((0, eval)(source), value, source);
}
