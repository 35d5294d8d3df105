// node:os.
// @ts-nocheck
"use strict";

const native = require("native:os");
const { signals, errno } = require("native:constants");
const process = require("process");

/** @returns {{uid: number, gid: number, username: string, homedir: string, shell: string}} */
function userInfo() {
  const user = native.user();
  if (typeof user === "number") throw require("internal/errors").systemError(user, "uv_os_get_passwd");
  return user;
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
  for (const [name, address, netmask, mac, internal] of native.interfaces()) {
    const family = address.includes(":") ? "IPv6" : "IPv4";
    (interfaces[name] ??= []).push({
      address,
      netmask,
      family,
      mac,
      internal,
      cidr: `${address}/${prefixLength(netmask)}`,
    });
  }
  return interfaces;
}

module.exports = {
  ...require("internal/modules/unavailable").failing("os", "getPriority setPriority"),
  EOL: "\n",
  devNull: "/dev/null",
  constants: { signals, errno },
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
