// `with` and a sloppy eval put names in the way of the ones that are declared.
const assert = require("node:assert");

(function () {
  var name = "outer";
  const object = { name: "inner", self() { return this; }, hidden: 1, [Symbol.unscopables]: { hidden: true } };
  with (object) {
    assert.strictEqual(self(), object);
    assert.strictEqual(typeof hidden, "undefined");
    name = (delete object.name, "resolved first");
  }
  assert.strictEqual(name === "outer" ? object.name : name, "resolved first");
  assert.strictEqual(name === "outer", Boolean(process.versions.typescope)); // V8 resolves it afterwards.
})();

(function (parameter) {
  const peek = () => typeof added;
  assert.strictEqual(peek(), "undefined");
  eval("var added = 1, parameter = 2; function receiver() { 'use strict'; return this; }");
  assert.deepStrictEqual([peek(), parameter, arguments[0], receiver()], ["number", 2, 2, undefined]);
  assert.strictEqual(delete added, true);
  assert.strictEqual(peek(), "undefined");
  eval("'use strict'; var confined = 1;");
  assert.strictEqual(typeof confined, "undefined");
  const constant = 1;
  assert.throws(() => eval("constant = 2"), TypeError);
})(0);

(function () {
  assert.strictEqual(inBlock, undefined);
  {
    function inBlock() {}
  }
  assert.strictEqual(typeof inBlock, "function");
  const eval = (source) => `not ${source}`;
  assert.strictEqual(eval("direct"), "not direct");
})();
