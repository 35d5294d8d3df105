// execFile: runs a child, and gathers its output for a callback.
"use strict";

const { describeError } = require("native:process");
const { Buffer } = require("buffer");
const { setTimeout, clearTimeout } = require("timers");
const { checkLimits } = require("internal/child_process/command");
const { codedError } = require("internal/errors");

/**
 * @param {any} stream
 * @param {number} limit In bytes.
 * @param {() => void} onOverflow
 * @returns {() => string | Buffer} Gives what has come.
 */
function gather(stream, limit, onOverflow) {
  /** @type {any[]} */
  const chunks = [];
  let size = 0;
  stream.on("data", (/** @type {any} */ chunk) => {
    const room = Math.max(limit - size, 0);
    size += typeof chunk === "string" ? Buffer.byteLength(chunk, stream.readableEncoding) : chunk.length;
    chunks.push(size > limit ? chunk.slice(0, room) : chunk);
    if (size > limit) onOverflow();
  });
  return () => (stream.readableEncoding ? chunks.join("") : Buffer.concat(chunks));
}

/**
 * @param {Function} spawn
 * @param {string} file
 * @param {{args: string[], options: Record<string, any>, callback?: Function}} call
 * @returns {any} The child.
 */
exports.runAndCollect = (spawn, file, { args, options, callback }) => {
  checkLimits(options);
  const encoding = "encoding" in options ? options.encoding : "utf8";
  const child = spawn(file, args, { ...options, stdio: undefined, timeout: undefined });
  const cmd = [file, ...args].join(" ");
  /** @type {Error | null} */
  let failure = null;
  let wasStopped = false;
  let hasFinished = false;

  // A shell that is killed may leave children behind, which would hold its output open.
  const closeOutput = () => [child.stdout, child.stderr].forEach((stream) => stream.destroy());
  const stop = () => {
    wasStopped = true;
    closeOutput();
    child.kill(options.killSignal);
  };
  const timer = options.timeout > 0 ? setTimeout(stop, options.timeout) : undefined;

  const [stdout, stderr] = ["stdout", "stderr"].map((name) => {
    if (Buffer.isEncoding(encoding)) child[name].setEncoding(encoding);
    return gather(child[name], options.maxBuffer ?? 1024 * 1024, () => {
      failure ??= codedError(RangeError, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER", `${name} maxBuffer length exceeded`);
      stop();
    });
  });

  /** @type {(status?: number, signal?: string | null) => void} */
  const finish = (status = 0, signal = null) => {
    if (hasFinished) return;
    hasFinished = true;
    clearTimeout(timer);
    if (status !== 0 || signal !== null) {
      const code = status < 0 ? describeError(status)[0] : status;
      const facts = { code, killed: child.killed || wasStopped, signal };
      failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr()}`), facts);
    }
    callback?.(failure && Object.assign(failure, { cmd }), stdout(), stderr());
  };
  return child.on("close", finish).on("error", (/** @type {Error} */ error) => {
    failure = error;
    closeOutput();
    finish();
  });
};
