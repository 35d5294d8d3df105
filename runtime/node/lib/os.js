// node:os.
// @ts-nocheck
"use strict";

const native = require("native:os");
const { dlopen, errno, priority, signals } = require("native:constants");
const process = require("process");
const { validateInteger } = require("internal/validate");

const UV_UDP_REUSEADDR = 4;

/**
 * @param {number} status
 * @param {string} syscall
 * @returns {never}
 */
function fail(status, syscall) {
  const [code, message] = require("native:process").describeError(status);
  const text = `A system error occurred: ${syscall} returned ${code} (${message})`;
  const error = require("internal/errors").codedError(Error, "ERR_SYSTEM_ERROR", text);
  require("internal/lazy").defineHidden(error, "name", "SystemError");
  throw Object.assign(error, { info: { errno: status, code, message, syscall }, errno: status, syscall });
}

/**
 * @param {{encoding?: string}} [options]
 * @returns {{uid: number, gid: number, username: string, homedir: string, shell: string}}
 */
function userInfo(options) {
  const encoding = options?.encoding;
  const user = native.user();
  if (typeof user === "number") fail(user, "uv_os_get_passwd");
  for (const key of ["username", "homedir", "shell"])
    user[key] = user[key] === undefined ? null : require("internal/fs/arguments").encodeName(user[key], { encoding });
  return user;
}

/**
 * @param {number} [pid]
 * @returns {number}
 */
function getPriority(pid = 0) {
  validateInteger(pid, "pid", -(2 ** 31), 2 ** 31 - 1);
  const [status, value] = native.priority(pid);
  return status < 0 ? fail(status, "uv_os_getpriority") : value;
}

/**
 * @param {number} pid Or the priority, for this process.
 * @param {number} [value]
 */
function setPriority(pid, value) {
  if (value === undefined) [pid, value] = [0, pid];
  validateInteger(pid, "pid", -(2 ** 31), 2 ** 31 - 1);
  validateInteger(value, "priority", priority.PRIORITY_HIGHEST, priority.PRIORITY_LOW);
  const status = native.setPriority(pid, value);
  if (status < 0) fail(status, "uv_os_setpriority");
}

/**
 * @param {string} netmask
 * @returns {number}
 */
function prefixLength(netmask) {
  const bits = netmask.split(/[.:]/).map((part) => parseInt(part || "0", netmask.includes(":") ? 16 : 10).toString(2));
  return bits.join("").replaceAll("0", "").length;
}

/** @returns {Record<string, object[]>} */
function networkInterfaces() {
  const interfaces = {};
  for (const [name, address, netmask, mac, internal, scopeid] of native.interfaces()) {
    const family = address.includes(":") ? "IPv6" : "IPv4";
    (interfaces[name] ??= []).push({
      address,
      netmask,
      family,
      mac,
      internal,
      cidr: `${address}/${prefixLength(netmask)}`,
      ...(family === "IPv6" && { scopeid }),
    });
  }
  return interfaces;
}

module.exports = {
  constants: { __proto__: null, UV_UDP_REUSEADDR, dlopen, errno, signals: Object.freeze(signals), priority },
  getPriority,
  setPriority,
  userInfo,
  networkInterfaces,
  arch: () => process.arch,
  platform: () => process.platform,
  endianness: () => (new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? "LE" : "BE"),
  type: () => native.names()[0],
  release: () => native.names()[1],
  version: () => native.names()[2],
  machine: () => native.names()[3],
  hostname: () => native.names()[4],
  totalmem: () => native.figures()[0],
  freemem: () => native.figures()[1],
  uptime: () => native.figures()[2],
  availableParallelism: () => native.figures()[3],
  loadavg: () => native.figures().slice(4),
  homedir: () => process.env.HOME ?? userInfo().homedir,
  tmpdir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP || "/tmp").replace(/(?<=.)\/$/, ""),
  cpus: () =>
    native
      .processors()
      .map(([model, [speed, user, nice, sys, idle, irq]]) => ({ model, speed, times: { user, nice, sys, idle, irq } })),
};

for (const [name, value] of Object.entries({ EOL: "\n", devNull: "/dev/null" }))
  Object.defineProperty(module.exports, name, { value, enumerable: true, configurable: true });

// These stand for their results where a program forgets to call them.
const PLAIN_FACTS = `arch availableParallelism endianness freemem homedir hostname machine platform
  release tmpdir totalmem type uptime version`;
for (const name of PLAIN_FACTS.split(/\s+/)) module.exports[name][Symbol.toPrimitive] = module.exports[name];
