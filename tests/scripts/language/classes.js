const assert = require("node:assert");

// Keys are computed in order when the class is defined, and values when an instance is made.
const log = [];
const note = (text) => (log.push(text), text);
class Base {
  [note("key")] = note("value");
  static field = note("static");
  constructor(parameter = note("default")) {}
  [note("method")]() {}
  get who() {
    return this.name;
  }
}
class Derived extends Base {
  name = note("own");
  #count = 0;
  get #doubled() {
    return this.#count * 2;
  }
  set #doubled(value) {
    this.#count = value / 2;
  }
  constructor() {
    const start = () => super();
    start();
    assert.throws(start, /Super constructor may only be called once/);
    this.#doubled += 4;
  }
  describe() {
    return [super.who, eval("super.who"), this.#count, #count in this, #count in Base];
  }
}
assert.deepStrictEqual(new Derived().describe(), ["own", "own", 2, true, false]);
assert.deepStrictEqual(log, ["key", "method", "static", "value", "default", "own", "value", "default"]);

// A bad result is found after the constructor's own handlers are gone.
class Catching extends Base {
  constructor() {
    try {
      return 1;
    } catch {
      return {};
    }
  }
}
assert.throws(() => new Catching(), /Derived constructors may only return object or undefined/);

const symbol = Symbol("tag");
const named = { [symbol]: class { static early = this.name; }, [1 + 1]: () => {}, get [symbol.description]() {} };
assert.deepStrictEqual([named[symbol].early, named[2].name], ["[tag]", "2"]);
assert.strictEqual(Object.getOwnPropertyDescriptor(named, "tag").get.name, "get tag");

const literal = { __proto__: { inherited: () => 1 }, inherited() { return super.inherited() + 1; } };
const leading = { read() { return super.hasOwnProperty; } };
assert.deepStrictEqual([literal.inherited(), leading.read()], [2, Object.prototype.hasOwnProperty]);

// Only a super() that must have run spares `this` its check.
for (const body of ["super(this)", "if (false) super(); this.x = 1", "this.x = 1; super()", "a: { break a; super(); }"])
  assert.throws(Function(`new (class extends Object { constructor() { ${body} } })`), ReferenceError, body);
