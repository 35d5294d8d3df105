// The users and groups that the process acts as. Each may be given by number or by name.
"use strict";

const native = require("native:credentials");
const { describeError } = require("native:process");
const { codedError } = require("internal/errors");
const { refuseType, validateArray, validateInteger } = require("internal/validate");

/**
 * @param {unknown} id
 * @param {string} name
 */
function validateId(id, name) {
  if (typeof id === "number") validateInteger(id, name, 0, 2 ** 32 - 1);
  else if (typeof id !== "string") refuseType(name, ["number", "string"], id);
}

/**
 * @param {"User" | "Group"} kind
 * @param {number | string} id
 * @returns {any} The number of a name, or the name of a user's number.
 */
function lookUp(kind, id) {
  const found = `${id}`.includes("\0") ? undefined : kind === "User" ? native.findUser(id) : native.findGroup(id);
  if (found !== undefined) return found;
  throw codedError(Error, "ERR_UNKNOWN_CREDENTIAL", `${kind} identifier does not exist: ${id}`);
}

/**
 * @param {"User" | "Group"} kind
 * @param {number | string} id
 * @param {string} name
 * @returns {number}
 */
function toNumber(kind, id, name) {
  validateId(id, name);
  return typeof id === "number" ? id : lookUp(kind, id);
}

/**
 * @param {string} syscall
 * @param {...unknown} parameters
 */
function change(syscall, ...parameters) {
  const status = native[syscall](...parameters);
  if (status === 0) return;
  const [code, description] = describeError(status);
  const message = `${code}, ${description[0].toUpperCase()}${description.slice(1)}`;
  throw Object.assign(new Error(message), { errno: -status, code, syscall });
}

module.exports = {
  getuid: native.getuid,
  geteuid: native.geteuid,
  getgid: native.getgid,
  getegid: native.getegid,
  getgroups: () => [...new Set([...native.getgroups(), native.getegid()])],
  setuid: (/** @type {number | string} */ id) => change("setuid", toNumber("User", id, "id")),
  seteuid: (/** @type {number | string} */ id) => change("seteuid", toNumber("User", id, "id")),
  setgid: (/** @type {number | string} */ id) => change("setgid", toNumber("Group", id, "id")),
  setegid: (/** @type {number | string} */ id) => change("setegid", toNumber("Group", id, "id")),

  /** @param {(number | string)[]} groups */
  setgroups(groups) {
    validateArray(groups, "groups");
    const numbers = Array.from(groups, (group, index) => toNumber("Group", group, `groups[${index}]`));
    change("setgroups", Uint32Array.from(numbers));
  },

  /**
   * @param {number | string} user
   * @param {number | string} extraGroup
   */
  initgroups(user, extraGroup) {
    validateId(user, "user");
    const group = toNumber("Group", extraGroup, "extraGroup");
    change("initgroups", typeof user === "number" ? lookUp("User", user) : user, group);
  },
};
