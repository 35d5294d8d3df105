// readline splits lines, asks questions, and edits a line on a terminal.
// gc-stress: 50
const record = require("./fixtures/transcript")(__filename);
const readline = require("node:readline");
const { PassThrough, Readable } = require("node:stream");

(async () => {
  const pieces = ["one\r", "\ntw", "o\n\n", Buffer.from([0xc3]), Buffer.from([0xa9])];
  for await (const line of readline.createInterface({ input: Readable.from(pieces), crlfDelay: Infinity })) record([line]);

  const [input, output] = [new PassThrough(), new PassThrough()];
  const asker = readline.promises.createInterface({ input, output });
  setImmediate(() => input.write("Ada\n"));
  record(await asker.question("Name? "), `${output.read()}`);
  asker.close();

  const keys = new PassThrough();
  const editor = readline.createInterface({ input: keys, output, terminal: true, completer: (line) => [["complete"], line] });
  editor.on("line", (line) => record("edited", line)).on("close", () => record(editor.history));
  for (const typed of ["ac", "\x1b[D", "b", "\r", "\x1b[A", "\x7f", "\x01", ">", "\r", "one two", "\x17", "\r", "co", "\t", "\r", "\x04"]) {
    keys.write(typed);
    await new Promise(setImmediate);
  }
})();
