// Editing a line on a terminal.
// gc-stress: 500
const assert = require("node:assert");
const readline = require("node:readline");
const { PassThrough } = require("node:stream");
const { test } = require("node:test");

process.env.TERM = "xterm";

function open(options, create = readline.createInterface) {
  const [input, output] = [new PassThrough(), new PassThrough({ encoding: "utf8" })];
  return { input, output, reader: create({ input, output, terminal: true, ...options }) };
}

test("a sequence may arrive in pieces", () => {
  const { input, reader } = open();
  for (const piece of ["ac", "\x1b", "[", "D", "b"]) input.write(piece);
  assert.deepStrictEqual([reader.line, reader.cursor], ["abc", 2]);
});

test("kill, yank and undo", () => {
  const { input, reader } = open();
  input.write("one two\x1bb\x0b\x01\x19");
  assert.strictEqual(reader.line, "twoone ");
  input.write("\x1f");
  assert.strictEqual(reader.line, "one ");
});

test("the arrows search the history for what was typed", () => {
  const { input, reader } = open({ history: ["beta", "alpha"] });
  input.write("a\x1b[A");
  assert.strictEqual(reader.line, "alpha");
  input.write("\x1b[B");
  assert.strictEqual(reader.line, "a");
});

test("a replaced _writeToOutput hides all that is typed", () => {
  const { input, output, reader } = open();
  reader._writeToOutput = () => {};
  input.write("secret\x1b[Dx\r");
  assert.doesNotMatch(output.read(), /secre/);
});

test("an aborted question rejects, and a closed reader refuses", async () => {
  const { reader } = open({}, readline.promises.createInterface);
  const controller = new AbortController();
  const answer = reader.question("name? ", { signal: controller.signal });
  controller.abort();
  await assert.rejects(answer, { name: "AbortError" });
  reader.close();
  await assert.rejects(reader.question("again? "), { code: "ERR_USE_AFTER_CLOSE" });
  assert.throws(() => open({ historySize: -1 }), { code: "ERR_OUT_OF_RANGE" });
});

test("Readline writes its movements together", async () => {
  const output = new PassThrough({ encoding: "utf8" });
  await new readline.promises.Readline(output).clearLine(0).rollback().cursorTo(2).moveCursor(0, -1).commit();
  assert.strictEqual(output.read(), "\x1b[3G\x1b[1A");
});
