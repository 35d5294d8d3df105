// node:child_process.
// @ts-nocheck
"use strict";

const process = require("process");
const { defineHidden, defineLazyExports } = require("internal/lazy");
const { validateString } = require("internal/validate");

/**
 * Sorts the optional arguments after a command.
 * @param {unknown[]} rest
 * @returns {{args: string[], options: Record<string, any>, callback?: Function}}
 */
function sortArguments(rest) {
  return {
    args: rest.find(Array.isArray) ?? [],
    options: rest.find((each) => typeof each === "object" && each !== null && !Array.isArray(each)) ?? {},
    callback: rest.find((each) => typeof each === "function"),
  };
}

/**
 * @param {string} file
 * @param {string[] | object} [args]
 * @param {object} [options]
 * @returns {object}
 */
function spawn(file, args, options) {
  const child = new module.exports.ChildProcess();
  child.spawn(require("internal/child_process/launch").readCommand(file, args, options));
  return child;
}

/**
 * @param {string | URL} modulePath
 * @param {...unknown} rest Arguments and options.
 * @returns {object}
 */
function fork(modulePath, ...rest) {
  const { args, options } = sortArguments(rest);
  const { execPath = process.execPath, stdio = options.silent ? "pipe" : "inherit" } = options;
  // A child of `-e` must not run the same text again.
  const isEval = (word) => ["-e", "-p", "--eval", "--print"].includes(word);
  const flags =
    options.execArgv ?? process.execArgv.filter((word, index, all) => !isEval(word) && !isEval(all[index - 1]));
  const streams = typeof stdio === "string" ? [stdio, stdio, stdio, "ipc"] : stdio;
  if (!streams.includes("ipc")) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw require("internal/errors").codedError(Error, "ERR_CHILD_PROCESS_IPC_REQUIRED", message);
  }
  return spawn(execPath, [...flags, require("internal/fs/arguments").toPath(modulePath, "modulePath"), ...args], {
    ...options,
    shell: false,
    stdio: streams,
  });
}

/**
 * @param {string} file
 * @param {...unknown} rest Arguments, options and a callback.
 * @returns {object}
 */
function execFile(file, ...rest) {
  const { args, options, callback } = sortArguments(rest);
  const { encoding = "utf8", maxBuffer = 1024 * 1024 } = options;
  const { Buffer } = require("buffer");
  const child = spawn(file, args, { ...options, stdio: undefined });
  const cmd = [file, ...args].join(" ");
  let failure = null;

  const collect = (name) => {
    const chunks = [];
    let size = 0;
    if (Buffer.isEncoding(encoding)) child[name].setEncoding(encoding);
    child[name].on("data", (chunk) => {
      chunks.push(chunk.slice(0, Math.max(maxBuffer - size, 0)));
      if ((size += chunk.length) <= maxBuffer) return;
      failure ??= require("internal/errors").codedError(
        RangeError,
        "ERR_CHILD_PROCESS_STDIO_MAXBUFFER",
        `${name} maxBuffer length exceeded`,
      );
      child.kill(options.killSignal);
      child[name].destroy();
    });
    return () => (Buffer.isEncoding(encoding) ? chunks.join("") : Buffer.concat(chunks));
  };
  const [stdout, stderr] = [collect("stdout"), collect("stderr")];
  child.on("error", (error) => (failure ??= error));
  // A shell that was killed may leave children behind, which hold its output open.
  child.on("exit", () => child.killed && [child.stdout, child.stderr].forEach((stream) => stream.destroy()));
  return child.on("close", (code, signal) => {
    if (code !== 0)
      failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr()}`), {
        code,
        killed: child.killed,
        signal,
      });
    callback?.(failure && Object.assign(failure, { cmd }), stdout(), stderr());
  });
}

/**
 * @param {string} command
 * @param {unknown[]} rest
 * @returns {unknown[]} The arguments that run it in a shell.
 */
function inShell(command, rest) {
  validateString(command, "command");
  const { options, callback } = sortArguments(rest);
  return [command, { ...options, shell: options.shell || true }, callback];
}

/**
 * @param {string} command
 * @param {...unknown} rest Options and a callback.
 * @returns {object}
 */
function exec(command, ...rest) {
  return module.exports.execFile(...inShell(command, rest));
}

/**
 * @param {string} file
 * @param {...unknown} rest Arguments and options.
 * @returns {string | Buffer}
 */
function execFileSync(file, ...rest) {
  const { args, options } = sortArguments(rest);
  const result = module.exports.spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const complaint = result.stderr?.length > 0 ? `\n${result.stderr}` : "";
  throw Object.assign(result.error ?? new Error(`Command failed: ${[file, ...args].join(" ")}${complaint}`), result);
}

for (const run of [exec, execFile]) {
  defineHidden(run, Symbol.for("nodejs.util.promisify.custom"), (...parameters) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    const finish = (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { stdout, stderr })) : resolve({ stdout, stderr });
    return Object.assign(promise, { child: run(...parameters, finish) });
  });
}

module.exports = {
  exec,
  execFile,
  execFileSync,
  fork,
  spawn,
  execSync: (command, options) => execFileSync(...inShell(command, [options])),
  spawnSync: (file, args, options) => require("internal/child_process/sync").spawnSync(file, args, options),
};
defineLazyExports(module.exports, "internal/child_process/child", ["ChildProcess"]);
