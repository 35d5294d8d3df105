// A file that cannot be an addon here is refused with its name and the cause. Node crashes on one that is cut short.
const assert = require("node:assert");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const built = require("./fixtures/built");

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "addons-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

function assertRefused(name, bytes, cause) {
  const file = path.join(folder, name);
  fs.writeFileSync(file, bytes);
  assert.throws(
    () => require(file),
    ({ code, message }) => code === "ERR_DLOPEN_FAILED" && message.includes(file) && cause.test(message),
  );
}

assertRefused("text.node", "no library".repeat(10), /invalid ELF header/);
assert.throws(() => process.dlopen({ exports: {} }, path.join(folder, "absent.node")), /absent\.node.*No such file/);
if (process.versions.typescope) {
  const whole = fs.readFileSync(built("values"));
  assertRefused("short.node", whole.subarray(0, 5000), /truncated/);
  const MACHINE_OFFSET = 18;
  const RISC_V = 243;
  whole.writeUInt16LE(RISC_V, MACHINE_OFFSET);
  assertRefused("foreign.node", whole, /another CPU/);
  assertRefused("v8.node", fs.readFileSync(built("on_v8")), /V8's own C\+\+ interface/);
}
