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
  ["(({ x = 1 }) => {})()", "Cannot read properties of undefined (reading 'x')"],
  ["var a = {}; var [x] = a", "a is not iterable"],
  ["var a = {}; var [x] = a.b", "undefined is not iterable (cannot read property Symbol(Symbol.iterator))"],
  ["var [, x] = ''.match(/a/)", "object null is not iterable (cannot read property Symbol(Symbol.iterator))"],
  ["var a = { b: 1 }, x; [x] = a.b", "number 1 is not iterable (cannot read property Symbol(Symbol.iterator))"],
  ["var a = {}; Math.max(...a.b)", "a.b is not iterable (cannot read property undefined)"],
  ["var a = {}; Math.max(1, ...a)", "Spread syntax requires ...iterable[Symbol.iterator] to be a function"],
  ["class A { #x; static m(a) { a.#x = 1; } } A.m(null)", "Cannot set properties of null (setting '#x')"],
  ["[].slice.call(null)", "Cannot convert undefined or null to object"],
  ["[].findIndex.call(null)", "Array.prototype.findIndex called on null or undefined"],
  ["(1).toString(1)", "toString() radix argument must be between 2 and 36"],
  ["new WeakRef(1)", "WeakRef: invalid target"],
  ["Object.freeze(new Uint8Array(1))", "Cannot freeze array buffer views with elements"],
  ["Object.preventExtensions(new Proxy({}, { preventExtensions() {} }))", "'preventExtensions' on proxy: trap returned falsish"],
  ["new (new Proxy(Object, { construct: () => 1 }))()", "'construct' on proxy: trap returned non-object ('1')"],
  ["'x' in new Proxy(Object.freeze({ x: 1 }), { has() {} })", /exists in the proxy target as non-configurable$/],
  ["var a = { b: { c: { d: { e: {} } } } }; a.b.c.d.e.f = a; JSON.stringify(a)", /'b' .*\n.*'c' .*\n.*\.\.\.\n.*'e' .*\n.*'f' closes/],
  ["eval('function f(a: string) {}')", "Unexpected token ':'"],
  ["const c = 1; c++", "Assignment to constant variable."],
  ["'use strict'; missing = Math.abs(1)", "missing is not defined"],
  ["class A extends 1 {}", "Class extends value 1 is not a constructor or null"],
  ["class A extends null {} new A()", "Super constructor null of A is not a constructor"],
  ["class A { get #x() {} m() { this.#x = 1; } } new A().m()", "'#x' was defined without a setter"],
  ["class A { static ['prototype']() {} }", "Classes may not have a static property named 'prototype'"],
]) {
  assert.throws(Function(source), { message }, source);
}

assert.rejects(async (absent) => { for await (const item of absent) assert.fail(item); }, {
  message: "Cannot read properties of undefined (reading 'Symbol(Symbol.asyncIterator)')",
});

// A call is reported at its property's name, and `new` at the keyword.
const object = { fail: () => new Error().stack, Maker: function () { return new Error(); } };
const callerColumn = (stack) => Number(/:(\d+)\)?$/.exec(stack.split("\n")[2])[1]);
const stacks = [
  object.fail(),
  new object.Maker().stack,
  object["fail"](),
];
assert.deepStrictEqual(stacks.map(callerColumn), [10, 3, 17]);
