// Programs match on V8's words.
const assert = require("node:assert");

for (const [source, message] of [
  ["var a = { b() { return {}; } }; a . b(1, /* two */ 2)\n.c()", "a.b(...).c is not a function"],
  ["var a = {}, k = 'x'; a[k]()", "a[k] is not a function"],
  ["var a = {}; (a.b || a['c'])()", "(a.b || a.c) is not a function"],
  ["var a = {}; (0, a.b)()", "(0 , a.b) is not a function"],
  ["(function () {})()()", "(intermediate value)(...) is not a function"],
  ["var a = {}; new a.b()", "a.b is not a constructor"],
  ["var a = {}; for (var x of a.b);", "a.b is not iterable"],
  ["var f = () => 1; for (var x of f());", "f is not a function or its return value is not iterable"],
  ["(([x]) => {})()", "undefined is not iterable (cannot read property Symbol(Symbol.iterator))"],
  ["var a = null; var { x, y } = a", "Cannot destructure property 'x' of 'a' as it is null."],
  ["(({ x }) => {})(null)", "Cannot destructure property 'x' of 'object null' as it is null."],
  ["var { a: { b } } = {}", "Cannot read properties of undefined (reading 'b')"],
  ["const c = 1; c++", "Assignment to constant variable."],
  ["'use strict'; missing = Math.abs(1)", "missing is not defined"],
  ["class A extends 1 {}", "Class extends value 1 is not a constructor or null"],
  ["class A extends null {} new A()", "Super constructor null of A is not a constructor"],
  ["class A { get #x() {} m() { this.#x = 1; } } new A().m()", "'#x' was defined without a setter"],
  ["class A { static ['prototype']() {} }", "Classes may not have a static property named 'prototype'"],
]) {
  assert.throws(Function(source), { message }, source);
}

// A call is reported at its property's name, and `new` at the keyword.
const object = { fail: () => new Error().stack, Maker: function () { return new Error(); } };
const callerColumn = (stack) => Number(/:(\d+)\)?$/.exec(stack.split("\n")[2])[1]);
const stacks = [
  object.fail(),
  new object.Maker().stack,
  object["fail"](),
];
assert.deepStrictEqual(stacks.map(callerColumn), [10, 3, 17]);
