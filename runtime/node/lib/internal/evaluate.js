// Runs a program that is not a file: -e, -p and standard input.
// @ts-nocheck
"use strict";

const engine = require("native:engine");
const native = require("native:process");
const process = require("process");
const Module = require("internal/modules/commonjs");
const { builtinModules } = require("internal/modules/builtins");
const { awaitMain, moduleInCurrentFolder } = require("internal/main");
const { defineLazy } = require("internal/lazy");

/**
 * Makes `require`, `module` and each built-in module a global.
 * @param {string} name
 * @param {object} [target]
 */
function exposeModuleScope(name, target = globalThis) {
  const module = moduleInCurrentFolder(name);
  for (const id of builtinModules) {
    if (!id.includes("/") && !id.startsWith("_") && (!(id in target) || id === "crypto"))
      defineLazy(target, id, () => require(id), false);
  }
  const scope = { module, exports: module.exports, require: Module._makeRequire(module) };
  Object.assign(target, scope, { __filename: name, __dirname: "." });
}

/**
 * @param {string} name
 * @param {string} source
 * @param {boolean} print
 */
function runProgram(name, source, print) {
  const runAsModule = () => awaitMain(require("internal/modules/esm").evaluateMain(source, `${process.cwd()}/[eval1]`));
  const inputType = require("internal/flags").flagValues("--input-type").at(-1);
  if (inputType === "module") return runAsModule();
  let script;
  try {
    script = engine.compileScript(source, name);
  } catch (error) {
    if (inputType === undefined && !print && require("internal/modules/esm").isModuleSyntax(source))
      return runAsModule();
    throw error;
  }
  exposeModuleScope(name);
  native.mainCompiled();
  const result = engine.runScript(script);
  if (print) process.once("exit", () => require("console").log(result));
}

/** @returns {void} */
function runStandardInput() {
  let source = "";
  process.stdin.setEncoding("utf8");
  process.stdin.on("data", (text) => (source += text)).on("end", () => runProgram("[stdin]", source, false));
}

module.exports = { exposeModuleScope, runProgram, runStandardInput };
