// `typescope declare` on classes whose bases only TypeScript describes, and on classes that a compiler wrote.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { project, typeErrors } from "../support/typings.mjs";

test("a subclass of a built-in leaves out the overrides that TypeScript would refuse", async (t) => {
  const { typescope, read, folder } = await project(t, {
    "run.js": "const Table = require('./table'); const table = new Table(); table.set('a', 1); table.get('a'); table.add(); new Table.Row().push(1);",
    "table/index.js": `module.exports = class extends Map { set(k, v) { super.set(k, v); } get(k) { return super.get(k); } add() {} *values() {} };
      module.exports.Row = class Row extends Array { static get [Symbol.species]() { return Array; } push() { return 'a'; } };`,
  });
  await typescope("declare", "p.json");
  assert.match(read("table/index.d.ts"), /class Table extends Map<unknown, unknown> \{\n.*Row.*\n {2}get\(k: string\): number;\n {2}add\(\): void;\n\}/);
  assert.deepEqual(typeErrors([path.join(folder, "table/index.d.ts")]), []);
});

const BASES = {
  "": `Error AggregateError Date RegExp String Number Boolean ArrayBuffer Promise WeakMap Map WeakSet Set Array Uint8Array Float64Array
    Event EventTarget AbortController URL URLSearchParams`,
  string_decoder: "StringDecoder",
  async_hooks: "AsyncResource AsyncLocalStorage",
  assert: "AssertionError",
  events: "EventEmitter",
  stream: "Stream Readable Writable Duplex Transform PassThrough",
  fs: "ReadStream WriteStream",
  net: "Socket",
  http: "Server Agent IncomingMessage OutgoingMessage ServerResponse ClientRequest",
};

test("no override of a member of a built-in class is an error, with Node's types", async (t) => {
  const classes = Object.entries(BASES).flatMap(([module, names]) =>
    names.split(/\s+/).map((name) => `exports.My${name} = spoil(class extends ${module ? `require("${module}").` : ""}${name} {});`),
  );
  const { typescope, read, folder } = await project(t, {
    "run.js": "require('./lib');",
    "lib.js": `const own = (a, b, c, d, e, f) => 1n;
      function spoil(Class) {
        for (const [holder, end] of [[Class, Function.prototype], [Class.prototype, Object.prototype]])
          for (let base = Object.getPrototypeOf(holder); base && base !== end; base = Object.getPrototypeOf(base))
            for (const key of Reflect.ownKeys(base))
              if (!["constructor", "prototype", "name", "length"].includes(key)) Object.defineProperty(holder, key, { value: own, writable: true });
        Class.prototype.extra = own;
        return Class;
      }
      ${classes.join("\n")}`,
  });
  await typescope("declare", "p.json");
  assert.equal(read("lib.d.ts").match(/^ {2}extra\(/gm).length, classes.length);
  assert.deepEqual(typeErrors([path.join(folder, "lib.d.ts")], ["node"]), []);
});

test("a class that was compiled to a function is declared as the class that it was", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const { Dog } = require('./lib'); new Dog('Rex').bark(); new Dog.Puppy('Bit');",
    "lib.js": `function inherit(child, parent) {
        function Link() { this.constructor = child; }
        Link.prototype = parent.prototype;
        child.prototype = new Link();
      }
      function Animal(name) { this.name = name; }
      function Dog(name) {
        var _this = Animal.call(this, name) || this;
        _this.tricks = 0;
        return _this;
      }
      inherit(Dog, Animal);
      Dog.prototype.bark = function () { return true; };
      function Puppy(name) { return (Dog !== null && Dog.apply(this, arguments)) || this; }
      inherit(Puppy, Dog);
      Dog.Puppy = Puppy;
      module.exports = { Animal, Dog, Puppy };`,
  });
  await typescope("declare", "p.json");
  assert.match(read("lib.d.ts"), /class Dog extends Animal \{\n.*Puppy.*\n {2}tricks: number;\n {2}constructor\(name: string\);\n {2}bark\(\): boolean;\n\}/);
  assert.match(read("lib.d.ts"), /class Puppy extends Dog \{\n {2}constructor\(name: string\);\n\}/);
  assert.doesNotMatch(read("lib.d.ts"), /Link/);
});

test("a class has the methods that it inherits from an object literal", async (t) => {
  const { typescope, read } = await project(t, {
    "run.js": "const { Cat, Car } = require('./lib'); new Cat().sleep(); new Car().drive();",
    "lib.js": `function inherit(child, methods) { function Link() {} Link.prototype = methods; child.prototype = new Link(); }
      inherit(exports.Cat = function Cat() {}, { sleep() {} });
      inherit(exports.Car = function Car() {}, { drive() {} });`,
  });
  await typescope("declare", "p.json");
  assert.match(read("lib.d.ts"), /class Cat \{\n.*\n {2}sleep\(\): void;\n\}\n\n.*class Car \{\n.*\n {2}drive\(\): void;\n\}\n$/);
});
