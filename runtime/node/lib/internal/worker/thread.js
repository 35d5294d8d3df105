// A worker, from the inside. This is the first JavaScript to run on its thread, before the globals exist.
//
// The parent's first message on the control port has the settings. Later ones are requests. The worker sends notices
// back: "online", "error", "answer", "stdout" and "stderr".
"use strict";

const native = require("native:process");
const ports = require("native:port");
const { pack, unpack } = require("internal/worker/clone");

const control = ports.open(require("native:worker").takeControl(), () => {});
const thread = unpack(ports.receive(control));

/** @param {object} notice */
function tellParent(notice) {
  ports.post(control, pack(notice));
}

Object.assign(native.launch, {
  thread,
  entry: "worker",
  arguments: [thread.entry.kind === "file" ? thread.entry.text : "[worker eval]"].concat(thread.argv),
  execArgv: thread.execArgv,
  preloads: thread.preloads,
});

// What the library prints goes through the parent. Only `fs` writes to the descriptors themselves.
const { writeAll } = native;
native.writeAll = (/** @type {number} */ fd, /** @type {string | Uint8Array} */ chunk) => {
  if ((fd !== 1 && fd !== 2) || exports.printsDirectly) return writeAll(fd, chunk);
  // A view would take the whole of its buffer along.
  const value = typeof chunk === "string" ? chunk : new Uint8Array(chunk);
  tellParent({ type: fd === 1 ? "stdout" : "stderr", value });
  return 0;
};

const entries = {
  file: () => /** @type {any} */ (require("internal/modules/commonjs")).runMain(thread.entry.text),
  eval: () => require("internal/evaluate").runProgram("[worker eval]", thread.entry.text, false),
  url: () => require("internal/main").awaitMain(require("internal/modules/esm").importMain(thread.entry.text)),
};

// The thread of module hooks sets this: its parent may be blocked, waiting for it.
exports.printsDirectly = /** @type {boolean} */ (false);

Object.assign(exports, {
  /**
   * Runs before any preload.
   * @returns {void}
   */
  prepare() {
    require("internal/worker/process").restrictProcess(thread);
    require("internal/worker/mailbox").openMailbox(thread.mailboxEnd);
    const { workerData, environmentData } = unpack(thread.data);
    exports.workerData = workerData;
    for (const [key, value] of environmentData) {
      require("internal/worker/environment_data").setEnvironmentData(key, value);
    }
    tellParent({ type: "online" });
  },

  /** @returns {void} */
  runEntry: () => Reflect.get(entries, thread.entry.kind)(),

  /** @param {unknown} error One that ends the worker. */
  reportError(error) {
    tellParent({ type: "error", value: require("internal/worker/errors").describeError(error) });
  },

  /**
   * Called from an interrupt, in the middle of whatever the thread is doing.
   * @returns {void}
   */
  answerRequests() {
    for (let message; (message = ports.receive(control)) !== undefined; ) {
      const { request, name, argument } = unpack(message);
      try {
        const answer = Reflect.get(require("internal/worker/requests"), name);
        tellParent({ type: "answer", request, value: answer(argument) });
      } catch (error) {
        tellParent({ type: "answer", request, error: require("internal/worker/errors").describeError(error) });
      }
    }
  },
});
