// The flags that take effect once, before the program starts.
"use strict";

const native = require("native:process");
const process = require("process");
const { flagValues, hasFlag, rereadEnvironment } = require("internal/flags");

const EXIT_USAGE = 9;
const CHOICES = {
  "--dns-result-order": ["verbatim", "ipv4first", "ipv6first"],
  "--unhandled-rejections": ["throw", "strict", "warn", "warn-with-error-code", "none"],
  "--disable-proto": ["delete", "throw"],
};
// Programs read these switches from `process`.
const PROPERTIES = {
  "--no-deprecation": "noDeprecation",
  "--throw-deprecation": "throwDeprecation",
  "--trace-deprecation": "traceDeprecation",
  "--no-warnings": "noProcessWarnings",
  "--trace-warnings": "traceProcessWarnings",
  "--pending-deprecation": "pendingDeprecation",
};

/** @param {string} message */
function refuse(message) {
  native.writeAll(2, `${process.execPath}: ${message}\n`);
  native.exit(EXIT_USAGE);
}

/** @returns {void} */
function loadEnvFiles() {
  const required = flagValues("--env-file");
  const named = flagValues("--env-file", "--env-file-if-exists");
  if (named.length === 0) return;
  const files = named.filter((file) => {
    if (/** @type {any} */ (require("fs")).existsSync(file)) return true;
    if (required.includes(file)) refuse(`${file}: not found`);
    native.writeAll(2, `${file} not found. Continuing without it.\n`);
    return false;
  });
  try {
    require("internal/process/env_file").loadEnvFiles(files);
  } catch (error) {
    refuse(`cannot read --env-file: ${error.message}`);
  }
  rereadEnvironment();
}

/** @param {string} mode */
function disableProto(mode) {
  Reflect.deleteProperty(Object.prototype, "__proto__");
  if (mode === "delete") return;
  const fail = () => {
    const message = "The `Object.prototype.__proto__` accessor has been disabled";
    throw require("internal/errors").codedError(Error, "ERR_PROTO_ACCESS", message);
  };
  Object.defineProperty(Object.prototype, "__proto__", { get: fail, set: fail, configurable: true });
}

/** @returns {void} */
exports.apply = () => {
  loadEnvFiles();
  for (const [flag, choices] of Object.entries(CHOICES)) {
    if (!flagValues(flag).every((/** @type {string} */ value) => choices.includes(value))) {
      refuse(`invalid value for ${flag}`);
    }
  }
  if (hasFlag("--tls-min-v1.3") && hasFlag("--tls-max-v1.2")) {
    refuse("either --tls-min-v1.3 or --tls-max-v1.2 can be used, not both");
  }
  for (const [flag, name] of Object.entries(PROPERTIES)) {
    if (hasFlag(flag)) process[name] = true;
  }
  if (hasFlag("--report-on-signal")) process.report.reportOnSignal = true;
  if (hasFlag("--report-uncaught-exception")) process.report.reportOnUncaughtException = true;
  for (const title of flagValues("--title")) process.title = title;
  for (const limit of flagValues("--stack-trace-limit")) Error.stackTraceLimit = Number(limit);
  for (const mode of flagValues("--disable-proto")) disableProto(mode);
};
