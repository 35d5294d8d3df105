// NODE_DEBUG makes the sections that it names, and only those, tell what they do.
// gc-stress: 2000
const assert = require("node:assert");
const { spawnSync } = require("node:child_process");

const program = `
  const http = require("http");
  const server = http.createServer((request, response) => response.end()).listen(0, "127.0.0.1", () => {
    http.get({ host: "127.0.0.1", port: server.address().port, path: "/page", agent: false }, (response) => {
      response.resume();
      server.close();
      require("child_process").spawn("true");
    });
  });`;

function logOf(NODE_DEBUG) {
  const { status, stderr } = spawnSync(process.execPath, ["-e", program], { env: { ...process.env, NODE_DEBUG } });
  assert.strictEqual(status, 0, `${stderr}`);
  return `${stderr}`;
}
const sectionsIn = (log) => [...new Set(log.match(/^[A-Z_]+(?= \d+: )/gm))].sort();

assert.strictEqual(logOf("other"), "");
assert.deepStrictEqual(sectionsIn(logOf("net,child_*")), ["CHILD_PROCESS", "NET"]);
const log = logOf("http");
assert.deepStrictEqual(sectionsIn(log), ["HTTP"]);
assert.match(log, /can expose sensitive data/);
if (process.versions.typescope) {
  assert.match(log, /received GET \/page\n[^]*got 200 for \/page\n/);
  assert.match(logOf("timer"), /NODE_DEBUG=timer prints nothing/);
}
