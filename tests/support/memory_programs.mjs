// Programs that strain memory, for the tests and for tests/bench/memory.mjs.

/** @type {(step: string) => string} Repeats a step until the heap is full, and prints each new peak of its size. */
const growing = (step) => `const { getHeapStatistics } = require("node:v8");
  let kept = [], list = null, text = "", peak = 0;
  const map = new Map();
  for (let n = 0; ; n++) {
    ${step};
    const size = n % 512 ? 0 : getHeapStatistics().total_heap_size;
    if (size > peak) require("node:fs").writeSync(1, (peak = size) + "\\n");
  }`;

export const GROWING = {
  "a list": growing("list = { next: list, n }"),
  "an array of objects": growing("kept.push({ n })"),
  "an array of numbers": growing("kept.push(n)"),
  "a map": growing("map.set('key' + n, [n])"),
  "arrays of many sizes": growing("kept.push(new Array(n % 3000).fill(n))"),
  "one survivor in four": growing("const made = { next: list, n, a: [n] }; if (n % 4 === 0) list = made"),
};

/**
 * Makes and drops contexts. After each fifth it prints the process's memory, and how many contexts live.
 * @param {number} total
 * @param {string} name An expression for the script's file name, which may use `count`.
 */
export const CONTEXTS = (total, name) => `const vm = require("node:vm");
  for (let count = 1; count <= ${total}; count++) {
    vm.runInNewContext("function twice(n) { return n * 2; } for (let i = 0; i < 2000; i++) twice(input);", { input: count }, { filename: ${name} });
    if (count % ${total / 5}) continue;
    gc();
    console.log(JSON.stringify({ ...process.memoryUsage(), live: require("node:v8").getHeapStatistics().number_of_native_contexts }));
  }`;

/**
 * Leaves itself only so much more address space, and prints how each operation on BigInts of `bits` ends.
 * @param {number} megabytes
 * @param {number} bits
 */
export const BIGINT_WORK = (megabytes, bits) => `const big = (1n << ${bits}n) / 7n, half = big >> ${bits / 2}n;
  const digits = "7".repeat(${bits / 4});
  const size = /VmSize:\\s+(\\d+)/.exec(require("node:fs").readFileSync("/proc/self/status", "utf8"))[1] * 1024;
  console.log("small", 3n ** 100n > 0n);
  require("node:child_process").execFileSync("prlimit", ["--pid", process.pid, "--as=" + (size + ${megabytes} * 2 ** 20)]);
  for (const work of [() => big * (big + 1n), () => big / half, () => 3n ** ${bits}n, () => big.toString(), () => BigInt(digits),
    () => -big ^ -half, () => 1n << ${bits * 8}n, () => BigInt.asUintN(${bits * 8}, -1n)]) {
    try { work(); console.log("done"); } catch (error) { console.log(error.name); }
  }`;
