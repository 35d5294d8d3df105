// A REPL on streams: values, entries of several lines, errors, commands and an evaluator of the program's own.
// gc-stress: 200
const assert = require("node:assert");
const repl = require("node:repl");
const { PassThrough, Writable } = require("node:stream");

function converse(lines, options = {}, prepare = () => {}) {
  let printed = "";
  const output = new Writable({ write: (chunk, _, done) => ((printed += chunk), done()) });
  const server = repl.start({ input: new PassThrough(), output, prompt: "$ ", ...options });
  prepare(server);
  server.write(`${lines.join("\n")}\n`);
  server.close();
  return printed;
}

assert.strictEqual(converse(["let a = 2", "a * 3", "_ + 1", "{b: 1}"]), "$ undefined\n$ 6\n$ 7\n$ { b: 1 }\n$ ");
assert.strictEqual(converse(["[1,", "2]"]), "$ | [ 1, 2 ]\n$ ");
assert.strictEqual(converse(["throw new Error('no')", "_error.message"]), "$ Uncaught Error: no\n$ 'no'\n$ ");
assert.strictEqual(converse(["console.log(path.sep)"], { ignoreUndefined: true }), "$ /\n$ ");
assert.strictEqual(
  converse(["given"], {}, ({ context }) => (context.given = 5)),
  "$ 5\n$ ",
);
assert.strictEqual(converse([".what"]), "$ Invalid REPL keyword\n$ ");
assert.strictEqual(
  converse(["abc"], { eval: (code, _, __, done) => done(null, code.length), writer: String }),
  "$ 4\n$ ",
);

const greet = (server) => server.defineCommand("greet", (whom) => server.output.write(`hello ${whom}`));
assert.strictEqual(converse([".greet you"], {}, greet), "$ hello you");
