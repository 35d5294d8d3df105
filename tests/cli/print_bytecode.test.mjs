// The generator's shortcuts, as --print-bytecode shows them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import test from "node:test";
import { root } from "../support/suites.mjs";

const binary = process.env.TYPESCOPE ?? path.join(root, "build/typescope");

// The listing of `function f`, which the source declares and calls.
function listing(source, flag = "--print-bytecode") {
  const output = execFileSync(binary, [flag, "-e", source], { encoding: "utf8" });
  return flag === "--print-ast" ? output : /^function f at .*?\n\n/ms.exec(output)[0];
}

const opcodes = (source) => [...listing(source).matchAll(/^ +\d+ {2}(\w+)/gm)].map((match) => match[1]).join(" ");

test("variables are used where they are", () => {
  assert.equal(opcodes("function f(a, b) { a = a * b + 1; b++; return a; } f()"), "MULTIPLY ADD_INT INCREMENT RETURN");
  assert.equal(opcodes("function f(a) { return a + (a = 1); } f()"), "MOVE LOAD_INT ADD RETURN");
});

test("conditions are branches", () => {
  assert.equal(
    opcodes("function f(a) { if (!(a == null || typeof a === 'string') && 0 < a && a !== 'x') return a; throw a; } f(1)"),
    "BRANCH_NULLISH BRANCH_TYPEOF BRANCH_GREATER_INT BRANCH_STRICT_EQUAL_ATOM RETURN THROW",
  );
  assert.match(opcodes("function f(a) { switch (a) { case 1: case 2: case 4: } } f()"), /^SWITCH /);
});

test("an object literal has its shape from the start", () => {
  assert.match(listing("function f(x, y) { return { x, y }; } f()"), /NEW_OBJECT r4, \{x, y\}, \[\d+\], \(r2, r3\)/);
});

test("a loop has a context only if a closure captures its variable", () => {
  assert.doesNotMatch(opcodes("function f() { for (let i = 0; i < 2; i++) () => 0; } f()"), /CONTEXT/);
  assert.match(opcodes("function f() { for (let i = 0; i < 2; i++) () => i; } f()"), /COPY_CONTEXT/);
});

test("a site has a NOP only where a jump would share its instruction", () => {
  assert.doesNotMatch(opcodes("function f(a) { a = 1; return a; } f()"), /NOP/);
  assert.match(listing("function f(a) { if (a) a = 1; return a; } f()"), /; assignment a at 23: r2\n +\d+ {2}NOP\n/);
});

test("a return's site lies after the finally block", () => {
  assert.match(listing("function f() { try { return 1; } finally { Math; } } f()"), /GET_GLOBAL[^]*; return at 21: /);
});

test("--print-ast shows the tree", () => {
  assert.match(listing("function f(a) { return -a; } f()", "--print-ast"), /RETURN.*\n +UNARY/);
});
