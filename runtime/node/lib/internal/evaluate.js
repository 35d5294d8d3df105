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

/** @param {object} target Gains a property for each built-in module. */
function exposeBuiltins(target) {
  for (const id of builtinModules) {
    if (!/^_|[/:]/.test(id) && (!(id in target) || id === "crypto")) defineLazy(target, id, () => require(id), false);
  }
}

/**
 * Makes `require`, `module` and each built-in module a global.
 * @param {string} name
 * @param {object} [target]
 */
function exposeModuleScope(name, target = globalThis) {
  const module = moduleInCurrentFolder(name);
  exposeBuiltins(target);
  const scope = { module, exports: module.exports, require: Module._makeRequire(module) };
  Object.assign(target, scope, { __filename: name, __dirname: "." });
}

/**
 * For a program whose type was not given.
 * @param {string} source
 * @param {string} name
 * @returns {string} Without its types, if it needs that to parse.
 */
function asJavaScript(source, name) {
  const { parses } = require("native:module");
  if (!require("internal/modules/packages").stripsTypes() || parses(source, false) || parses(source, true))
    return source;
  try {
    return require("internal/modules/syntax").stripTypes(source, name);
  } catch (error) {
    if (error.code === "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX") throw error;
    return source; // It is more likely JavaScript with a mistake.
  }
}

/**
 * @param {string} name
 * @param {string} source
 * @param {boolean} print
 */
function runProgram(name, source, print) {
  const inputType = require("internal/flags").flagValues("--input-type").at(-1);
  if (inputType !== undefined && !/^(?:module|commonjs)(?:-typescript)?$/.test(inputType)) {
    const reason = "must be one of: 'module', 'commonjs', 'module-typescript', 'commonjs-typescript'";
    require("internal/validate").refuseValue("--input-type", inputType, reason);
  }
  if (inputType === undefined) source = asJavaScript(source, name);
  else if (inputType.endsWith("typescript")) source = require("internal/modules/syntax").stripTypes(source, name);
  const runAsModule = () => {
    if (print) {
      throw require("internal/errors").codedError(
        Error,
        "ERR_EVAL_ESM_CANNOT_PRINT",
        "--print cannot be used with ESM input",
      );
    }
    exposeBuiltins(globalThis);
    awaitMain(require("internal/modules/esm").evaluateMain(source, `${process.cwd()}/[eval1]`));
  };
  if (inputType?.startsWith("module")) return runAsModule();
  let script;
  try {
    script = engine.compileScript(source, name);
  } catch (error) {
    if (inputType === undefined && require("internal/modules/syntax").isModuleSyntax(source)) return runAsModule();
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
