// MessagePort and BroadcastChannel, on one thread.
// gc-stress: 200
const assert = require("node:assert");
const { once } = require("node:events");
const test = require("node:test");
const vm = require("node:vm");
const { moveMessagePortToContext, receiveMessageOnPort } = require("node:worker_threads");

test("a port keeps the loop alive only while it is listened to", () => {
  const { port1 } = new MessageChannel();
  const listener = () => {};
  const states = [port1.hasRef(), port1.on("message", listener).hasRef(), port1.off("message", listener).hasRef()];
  assert.deepStrictEqual(states, [false, true, false]);
});

test("messages that wait in a port move with it", async () => {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage("early");
  const moved = structuredClone(port2, { transfer: [port2] });
  port1.postMessage("late");
  port1.close();
  const heard = [];
  moved.onmessage = ({ data }) => heard.push(data);
  await once(moved, "close");
  assert.deepStrictEqual(heard, ["early", "late"]);
  assert.throws(() => structuredClone(port2, { transfer: [port2] }), /already detached/);
});

test("a port inside a message that nobody reads is closed", async () => {
  const carrier = new MessageChannel();
  const { port1, port2 } = new MessageChannel();
  carrier.port1.postMessage(port2, [port2]);
  carrier.port2.close();
  port1.ref();
  assert.strictEqual((await once(port1, "close"))[0].type, "close");
});

test("a broadcast reaches all the others of its name", () => {
  const channels = ["a", "a", "a", "b"].map((name) => new BroadcastChannel(name));
  channels[0].postMessage([1]);
  assert.deepStrictEqual(channels.map((each) => receiveMessageOnPort(each)?.message), [undefined, [1], [1], undefined]);
  for (const channel of channels) channel.close();
});

test("a port in a context gets objects of that context", async () => {
  const { port1, port2 } = new MessageChannel();
  const context = vm.createContext();
  context.port = moveMessagePortToContext(port2, context);
  vm.runInContext("port.onmessage = ({ data }) => port.postMessage(data instanceof Array); port.start()", context);
  port1.postMessage([]);
  assert.deepStrictEqual(await once(port1, "message"), [true]);
  port1.close();
});
