// Connects a run to the reporters and destinations that the flags name.
"use strict";

const process = require("process");
const { flagValues } = require("internal/flags");
const { nextTick } = require("internal/ticks");
const { Report } = require("internal/test/report");
const { createFormat } = require("internal/test/reporters/formats");
const wire = require("internal/test/wire");
const { refuseType, refuseValue } = require("internal/validate");

const EXIT_REPORTER_FAILED = 7;

/** @typedef {{sink: import("./report").Sink, flush: () => Promise<unknown> | void}} Output */

/**
 * @param {string} target
 * @returns {{stream: any, write: (text: string) => void}}
 */
function openDestination(target) {
  if (target === "stdout" || target === "stderr") {
    const stream = process[target];
    return { stream, write: stream.write.bind(stream) }; // Tests mock it.
  }
  const { openSync, writeFileSync } = /** @type {any} */ (require("fs"));
  const descriptor = openSync(target, "w");
  return { stream: {}, write: (text) => writeFileSync(descriptor, text) };
}

/**
 * The built-in ones need no streams. Their text is written once the tests pause.
 * @param {import("./reporters/formats").Format} format
 * @param {(text: string) => void} write
 * @returns {Output}
 */
function builtinOutput(format, write) {
  let text = "";
  const flush = () => {
    if (text !== "") write(text);
    text = "";
  };
  process.on("exit", flush);
  /** @type {import("./report").Sink} */
  const sink = (event) => {
    const added = format(event).join("");
    if (text === "" && added !== "") nextTick(flush);
    text += added;
  };
  return { sink, flush };
}

/**
 * @param {string} specifier Of a module that exports a generator function, a stream or a class of streams.
 * @param {(text: string) => void} write
 * @returns {Output}
 */
function customOutput(specifier, write) {
  const { stream, sink } = require("internal/test/stream").openStream();
  const pump = async () => {
    const namespace = await require("internal/modules/esm").importFrom(specifier, `${process.cwd()}/`);
    let reporter = namespace.default ?? namespace;
    if (reporter.prototype && Object.hasOwn(reporter.prototype, "constructor")) reporter = new reporter();
    if (typeof reporter !== "function" && typeof reporter.pipe !== "function") {
      refuseType("Reporter", ["function", "stream"], reporter);
    }
    const output = typeof reporter === "function" ? reporter(stream) : stream.pipe(reporter);
    if (output?.[Symbol.asyncIterator] === undefined) return output;
    for await (const text of output) write(text);
    return undefined;
  };
  const pumping = pump().catch((error) => {
    process.stderr.write(`${require("internal/util/inspect").inspect(error)}\n`);
    process.exit(EXIT_REPORTER_FAILED);
  });
  return { sink, flush: () => pumping };
}

/** @returns {Output[]} */
function outputsOfFlags() {
  const names = flagValues("--test-reporter");
  const targets = flagValues("--test-reporter-destination");
  if (names.length === 0 && targets.length === 0) names.push("spec");
  if (names.length === 1 && targets.length === 0) targets.push("stdout");
  if (names.length !== targets.length) {
    refuseValue("--test-reporter", names, "must match the number of specified '--test-reporter-destination'");
  }
  return names.map((name, index) => {
    const { stream, write } = openDestination(targets[index]);
    const colors = stream.write !== undefined && require("internal/process/stdio").streamWantsColor(stream);
    const format = createFormat(name, colors, stream.columns);
    return format ? builtinOutput(format, write) : customOutput(name, write);
  });
}

/**
 * Tells a watching runner which files this process has loaded.
 * @returns {void}
 */
function sendDependencies() {
  const files = [
    ...Object.keys(/** @type {any} */ (require("module"))._cache),
    ...require("internal/modules/esm").loadedFiles(),
  ];
  wire.sendToRunner({ type: "dependencies", data: { files } });
}

/**
 * @param {import("./settings").Settings} settings
 * @returns {{report: Report, flush: () => Promise<unknown>}}
 */
exports.openOutputs = (settings) => {
  if (wire.isWatched) process.on("exit", sendDependencies);
  const outputs = wire.isChild ? [{ sink: wire.sendToRunner, flush() {} }] : outputsOfFlags();
  const report = new Report((event) => outputs.forEach(({ sink }) => sink(event)), {
    isPartial: wire.isChild,
    start: 0,
  });
  if (settings.coverage) report.coverage = require("internal/test/coverage/collect").coverageOfProcess(settings);
  return { report, flush: () => Promise.all(outputs.map(({ flush }) => flush())) };
};
