// What a diagnostic report says. Packages with native addons read the C library's version from its header.
"use strict";

const native = require("native:usage");
const { launch, memoryUsage } = require("native:process");
const process = require("process");
const fs = /** @type {any} */ (require("fs"));
const os = require("os");

/** @type {Record<string, string>} Node's name for each row of /proc/self/limits that it shows. */
const LIMIT_NAMES = {
  "core file size": "core_file_size_blocks",
  "data size": "data_seg_size_bytes",
  "file size": "file_size_blocks",
  "locked memory": "max_locked_memory_bytes",
  "resident set": "max_memory_size_bytes",
  "open files": "open_files",
  "stack size": "stack_size_bytes",
  "cpu time": "cpu_time_seconds",
  processes: "max_user_processes",
  "address space": "virtual_memory_bytes",
};

/**
 * @param {string} name
 * @returns {string} Empty where /proc is not mounted.
 */
function readOwn(name) {
  return fs.existsSync(`/proc/self/${name}`) ? fs.readFileSync(`/proc/self/${name}`, "utf8") : "";
}

/** @returns {object} */
function userLimits() {
  const toLimit = (/** @type {string} */ text) => (text === "unlimited" ? text : Number(text));
  const rows = [...readOwn("limits").matchAll(/^Max (.+?) {2,}(\w+) +(\w+)/gm)].filter((row) => row[1] in LIMIT_NAMES);
  return Object.fromEntries(rows.map((row) => [LIMIT_NAMES[row[1]], { soft: toLimit(row[2]), hard: toLimit(row[3]) }]));
}

/**
 * @param {boolean} isOfThread
 * @returns {object}
 */
function cpuFigures(isOfThread) {
  const usage = native.resourceUsage(isOfThread);
  const [user, kernel] = [usage.userCPUTime / 1e6, usage.systemCPUTime / 1e6];
  const toPercent = 100 / process.uptime();
  return {
    userCpuSeconds: user,
    kernelCpuSeconds: kernel,
    cpuConsumptionPercent: (user + kernel) * toPercent,
    userCpuConsumptionPercent: user * toPercent,
    kernelCpuConsumptionPercent: kernel * toPercent,
    fsActivity: { reads: usage.fsRead, writes: usage.fsWrite },
  };
}

/**
 * @param {any} error
 * @returns {object}
 */
function describeStack(error) {
  const [message, ...frames] = String(typeof error?.stack === "string" ? error.stack : error).split("\n");
  const properties = Object.entries(Object(error) === error ? error : {});
  const { format } = require("util");
  const errorProperties = Object.fromEntries(properties.map(([key, value]) => [key, format("%s", value)]));
  return { message, stack: frames.map((frame) => frame.trim()), errorProperties };
}

/** @returns {object[]} */
function networkInterfaces() {
  return Object.entries(os.networkInterfaces()).flatMap(([name, addresses]) => {
    return addresses.map((/** @type {object} */ address) => ({ name, ...address }));
  });
}

/**
 * @param {{event: string, trigger: string, filename: string | null, error: unknown}} occasion
 * @param {{excludeEnv: boolean, excludeNetwork: boolean}} settings
 * @returns {object}
 */
exports.buildReport = ({ event, trigger, filename, error }, { excludeEnv, excludeNetwork }) => {
  const now = new Date();
  const [rss, heapSize, heapUsed, heapLimit] = memoryUsage();
  const usage = process.resourceUsage();
  return {
    header: {
      reportVersion: 5,
      event,
      trigger,
      filename,
      dumpEventTime: now.toISOString().replace(/\.\d+/, ""),
      dumpEventTimeStamp: String(now.getTime()),
      processId: process.pid,
      threadId: /** @type {any} */ (require("worker_threads")).threadId,
      cwd: process.cwd(),
      commandLine: [launch.argv0, ...launch.execArgv, ...launch.arguments],
      nodejsVersion: process.version,
      glibcVersionRuntime: native.glibcRuntime,
      glibcVersionCompiler: native.glibcCompiler.join("."),
      wordSize: 64,
      arch: process.arch,
      platform: process.platform,
      componentVersions: { ...process.versions },
      release: { ...process.release },
      osName: os.type(),
      osRelease: os.release(),
      osVersion: os.version(),
      osMachine: os.machine(),
      cpus: os.cpus().map((/** @type {any} */ { model, speed, times }) => ({ model, speed, ...times })),
      ...(excludeNetwork ? {} : { networkInterfaces: networkInterfaces() }),
      host: os.hostname(),
    },
    javascriptStack: describeStack(error),
    javascriptHeap: {
      totalMemory: heapSize,
      availableMemory: heapLimit - heapUsed,
      usedMemory: heapUsed,
      memoryLimit: heapLimit,
    },
    resourceUsage: {
      free_memory: os.freemem(),
      total_memory: os.totalmem(),
      rss,
      available_memory: process.availableMemory(),
      maxRss: usage.maxRSS * 1024,
      pageFaults: { IORequired: usage.majorPageFault, IONotRequired: usage.minorPageFault },
      ...cpuFigures(false),
    },
    uvthreadResourceUsage: cpuFigures(true),
    libuv: native.handles().map((/** @type {any} */ { type, isActive, isReferenced, fd }) => {
      return { type, is_active: isActive, is_referenced: isReferenced, ...(fd >= 0 ? { fd } : {}) };
    }),
    ...(excludeEnv ? {} : { environmentVariables: { ...process.env } }),
    userLimits: userLimits(),
    sharedObjects: [...new Set(readOwn("maps").match(/\/\S+\.(?:so(?:\.\d+)*|node)$/gm))],
  };
};
