// The heap's figures and the flags of node:v8.
// gc-stress: 500
const assert = require("node:assert");
const v8 = require("node:v8");
const vm = require("node:vm");

const tag = v8.cachedDataVersionTag();
assert.strictEqual(vm.runInNewContext("typeof gc"), "undefined");
v8.setFlagsFromString("--expose_gc");
const collect = vm.runInNewContext("gc");
assert.notStrictEqual(v8.cachedDataVersionTag(), tag);

const profiler = new v8.GCProfiler();
profiler.start();
collect();
const full = profiler.stop().statistics.filter(({ gcType }) => gcType === "MarkSweepCompact");
assert.ok(full.at(-1).afterGC.heapStatistics.usedHeapSize > 0);
assert.strictEqual(profiler.stop(), undefined);

const before = v8.getHeapStatistics();
globalThis.kept = [new Array(1e6).fill(1.5), new ArrayBuffer(1e7)];
collect();
const after = v8.getHeapStatistics();
assert.ok(after.used_heap_size - before.used_heap_size > 7e6);
assert.ok(after.external_memory - before.external_memory > 9e6);
assert.ok(v8.getHeapCodeStatistics().bytecode_and_metadata_size > 0);

process.removeAllListeners("warning");
class Counted {}
globalThis.counted = [new Counted(), new Counted()];
assert.strictEqual(v8.queryObjects(Counted), 2);
assert.deepStrictEqual(["a", "€"].map(v8.isStringOneByteRepresentation), [true, false]);
assert.ok(!v8.startupSnapshot.isBuildingSnapshot());
