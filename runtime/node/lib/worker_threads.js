// node:worker_threads. Many programs only ask `isMainThread`, so the rest loads on first use.
"use strict";

const { defineLazy, defineLazyExports } = require("internal/lazy");
const { thread } = require("native:process").launch;

Object.assign(exports, {
  isMainThread: thread === undefined,
  isInternalThread: thread?.isInternal ?? false,
  threadId: thread?.id ?? 0,
  threadName: thread?.name ?? "",
  resourceLimits: thread?.resourceLimits ?? {},
  SHARE_ENV: Symbol.for("nodejs.worker_threads.SHARE_ENV"),
  workerData: thread === undefined ? null : require("internal/worker/thread").workerData,
});
defineLazy(exports, "parentPort", () => (thread ? require("internal/web/messaging").openPort(thread.publicEnd) : null));
defineLazyExports(exports, "internal/worker/worker", ["Worker"]);
defineLazyExports(exports, "internal/worker/mailbox", ["postMessageToThread"]);
defineLazyExports(exports, "internal/worker/environment_data", ["getEnvironmentData", "setEnvironmentData"]);
defineLazyExports(exports, "internal/web/broadcast_channel", ["BroadcastChannel"]);
defineLazyExports(exports, "internal/worker/clone", [
  "isMarkedAsUntransferable",
  "markAsUncloneable",
  "markAsUntransferable",
]);
defineLazyExports(exports, "internal/web/messaging", ["MessageChannel", "MessagePort", "receiveMessageOnPort"]);
defineLazyExports(exports, "internal/worker/context_port", ["moveMessagePortToContext"]);
