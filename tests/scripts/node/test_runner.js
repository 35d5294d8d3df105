// node:test's hooks, contexts and mocks. The runner itself fails this script if a test fails.
// gc-stress: 200
const assert = require("node:assert/strict");
const { after, afterEach, before, beforeEach, describe, it, mock, test } = require("node:test");

const order = [];
process.on("exit", () => assert.deepEqual(order, ["before", "(", "first", ")", "(", "inner", ")", "after"]));

describe("hooks", () => {
  before(async () => order.push("before"));
  beforeEach(() => order.push("("));
  afterEach((_, done) => setImmediate(() => order.push(")") && done()));
  after(() => order.push("after"));
  it("first", (t) => order.push(t.name));
  it.skip("skipped", () => order.push("skipped"));
  describe("nested", () => it("inner", (t) => order.push(t.name)));
});

test("a method is restored when its test ends", async (t) => {
  const object = { value: () => 1 };
  await t.test("mocked", (inner) => {
    inner.plan(1);
    inner.mock.method(object, "value", () => 2).mock.mockImplementationOnce(() => 3, 1);
    inner.assert.deepStrictEqual([object.value(), object.value("a"), object.value.mock.calls[1].arguments], [2, 3, ["a"]]);
  });
  assert.equal(object.value(), 1);
});

test("a mock stands in a given number of times", () => {
  const twice = mock.fn(() => "original", () => "mock", { times: 2 });
  assert.deepEqual([twice(), twice(), twice(), twice.mock.callCount()], ["mock", "mock", "original", 3]);
});

test("mocked timers move only by tick", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"], now: 1000 });
  const fired = mock.fn();
  setTimeout(fired, 50);
  t.mock.timers.tick(49);
  assert.equal(fired.mock.callCount(), 0);
  t.mock.timers.tick(1);
  assert.deepEqual([fired.mock.callCount(), Date.now(), new Date().getTime()], [1, 1050, 1050]);
});

test("a test may wait for a timer that keeps nothing alive", async (t) => {
  const signal = AbortSignal.timeout(5);
  await new Promise((resolve) => signal.addEventListener("abort", resolve));
  t.assert.equal(signal.reason.name, "TimeoutError");
});

test("what is thrown need not be inspectable", { expectFailure: true }, () => {
  throw { [Symbol.for("nodejs.util.inspect.custom")]: assert.fail };
});
