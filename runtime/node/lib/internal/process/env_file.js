// process.loadEnvFile and --env-file. A variable that the environment already has is never replaced.
"use strict";

const process = require("process");

/**
 * @param {(string | URL | Buffer)[]} files A later one overrides an earlier one.
 */
exports.loadEnvFiles = (files) => {
  const { parseEnv } = /** @type {any} */ (require("util"));
  const { readFileSync } = /** @type {any} */ (require("fs"));
  const variables = Object.assign({}, ...files.map((file) => parseEnv(readFileSync(file, "utf8"))));
  for (const name of Object.keys(variables)) if (!Object.hasOwn(process.env, name)) process.env[name] = variables[name];
};

/** @param {string | URL | Buffer} [path] */
exports.loadEnvFile = function loadEnvFile(path = undefined) {
  if (typeof path === "number") require("internal/validate").refuseType("path", ["string", "Buffer", "URL"], path);
  exports.loadEnvFiles([path ?? ".env"]);
};
