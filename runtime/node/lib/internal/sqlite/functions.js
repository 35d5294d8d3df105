// JavaScript that SQL calls: functions, aggregates and the authorizer.
"use strict";

const native = require("native:sqlite");
const { check, fail, readOptions, refuse } = require("internal/sqlite/checks");

// As Event in bindings/sqlite/callbacks.c.
const STEP = 1;
const INVERSE = 2;
const FINAL = 4;
const LAST_AUTHORIZATION = 2;

/** @type {(value: unknown) => unknown} */
const synchronous = (value) =>
  value instanceof Promise ? fail("ERR_SQLITE_ERROR", "Asynchronous user-defined functions are not supported") : value;

/** @type {(options: unknown) => Record<string, any>} */
const readFlags = (options) =>
  readOptions(options, { useBigIntArguments: false, varargs: false, deterministic: false, directOnly: false });

/** @type {(database: unknown, name: string, flags: any, count: number, kind: string, callback: Function) => void} */
function define(database, name, { useBigIntArguments, varargs, deterministic, directOnly }, count, kind, callback) {
  const bits = (deterministic ? native.DETERMINISTIC : 0) | (directOnly ? native.DIRECT_ONLY : 0);
  native.defineFunction(database, name, varargs ? -1 : count, bits, useBigIntArguments, kind, callback);
}

/** @type {(database: unknown, name: string, options: unknown, body: Function) => void} */
function defineScalar(database, name, options, body) {
  check(name, "name", "a string");
  const flags = readFlags(options);
  check(body, "function", "a function");
  define(database, name, flags, body.length, "scalar", (/** @type {unknown[]} */ values) =>
    synchronous(body(...values)),
  );
}

/** @type {(database: unknown, name: string, options: any) => void} */
function defineAggregate(database, name, options) {
  check(name, "name", "a string");
  const { start, step, inverse, result } = check(options, "options", "an object");
  if (start === undefined) refuse("options.start", "a function or a primitive value");
  check(step, "options.step", "a function");
  const flags = readFlags(options);
  if (inverse !== undefined) check(inverse, "options.inverse", "a function");
  if (result !== undefined) check(result, "options.result", "a function");

  /** @type {Map<number, {total: unknown, isWindow: boolean}>} */
  const groups = new Map();
  /** @type {(values: unknown[], event: number, number: number) => unknown} */
  const onEvent = (values, event, number) => {
    const group = groups.get(number) ?? { total: typeof start === "function" ? start() : start, isWindow: false };
    // It is put back only on success, since SQLite's last call is not passed on after a failure.
    groups.delete(number);
    let answer;
    if (event === STEP || event === INVERSE) group.total = (event === STEP ? step : inverse)(group.total, ...values);
    else if (event !== FINAL || !group.isWindow) answer = synchronous(result ? result(group.total) : group.total);
    group.isWindow ||= event !== STEP;
    if (event !== FINAL) groups.set(number, group);
    return answer;
  };
  define(
    database,
    name,
    flags,
    Math.max(step.length - 1, (inverse?.length ?? 0) - 1, 0),
    inverse ? "window" : "aggregate",
    onEvent,
  );
}

/** @type {(database: unknown, callback: any) => void} */
function setAuthorizer(database, callback) {
  if (callback !== null && typeof callback !== "function") refuse("callback", "a function or null");
  const authorize = (/** @type {unknown[]} */ ...facts) => {
    const answer = callback(...facts);
    if (!Number.isInteger(answer)) throw new TypeError("Authorizer callback must return an integer authorization code");
    if (answer < 0 || answer > LAST_AUTHORIZATION)
      throw new RangeError("Authorizer callback returned a invalid authorization code");
    return answer;
  };
  native.setAuthorizer(database, callback && authorize);
}

module.exports = { defineAggregate, defineScalar, setAuthorizer };
