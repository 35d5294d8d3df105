// v8.serialize writes V8's own bytes, and v8.deserialize refuses what is malformed.
// gc-stress: 200
const assert = require("node:assert");
const v8 = require("node:v8");

const cyclic = { name: "a" };
cyclic.self = cyclic;
const KNOWN = [
  [undefined, "5f"],
  [-3, "4905"],
  [-0, "4e0000000000000080"],
  ["é", "2201e9"],
  [["€"], "41016302ac20240001"],
  [{ "": "€" }, "6f2200006302ac207b01"],
  [-(2n ** 64n), "5a2100000000000000000100000000000000"],
  [Object.assign([], { 1: true }), "6102490254400102"],
  [cyclic, "6f22046e616d65220161220473656c665e007b02"],
  [new Map([[null, false]]), "3b30463a02"],
  [new Set([1]), "2749022c01"],
  [/a/dsy, "52220161a801"],
  [new Date(5), "440000000000001440"],
  [Object("s"), "73220173"],
  [Buffer.from([7]), "5c0a0107"],
  [Uint16Array.of(258), "5c04020201"],
  [new ArrayBuffer(1, { maxByteLength: 4 }), "7e010400"],
];
for (const [value, hex] of KNOWN) {
  const bytes = v8.serialize(value);
  assert.strictEqual(bytes.toString("hex"), `ff0f${hex}`);
  assert.deepStrictEqual(v8.deserialize(bytes), value);
  for (let size = 0; size < bytes.length; size++) assert.throws(() => v8.deserialize(bytes.subarray(0, size)), Error);
}

const MALFORMED = {
  "a reference to nothing": "5e05",
  "an array longer than its bytes": "41ffffffff0f",
  "a wrong count": "6f7b01",
  "an object as a key": "6f6f7b00307b01",
  "a view past its buffer": "4201005642010100",
  "a view that is not aligned": "42030000005657010200",
  "half a UTF-16 unit": "630100",
  "a flag that no pattern has": "522201618010",
  "a pattern that does not parse": "5222012800",
  "a shared buffer from nowhere": "7500",
};
for (const [what, hex] of Object.entries(MALFORMED)) {
  assert.throws(() => v8.deserialize(Buffer.from(`ff0f${hex}`, "hex")), Error, what);
}
assert.throws(() => v8.deserialize(Buffer.from("ff7f5f", "hex")), /invalid or unsupported version/);
assert.throws(() => v8.serialize(() => 1), { name: "Error", message: "() => 1 could not be cloned." });

const polluting = v8.deserialize(v8.serialize(JSON.parse('{"__proto__": {"bad": 1}}')));
assert.deepStrictEqual([Object.keys(polluting), polluting.bad], [["__proto__"], undefined]);

// The plain classes keep a view's whole buffer, and take raw values and transfers.
const buffer = new ArrayBuffer(8);
const moved = new ArrayBuffer(2);
const writer = new v8.Serializer();
writer.writeHeader();
writer.transferArrayBuffer(7, moved);
writer.writeValue([new Uint8Array(buffer, 2, 3), new DataView(buffer), moved]);
writer.writeUint64(1, 2);
writer.writeDouble(0.5);
writer.writeRawBytes(Buffer.from("ab"));
const reader = new v8.Deserializer(writer.releaseBuffer());
reader.readHeader();
reader.transferArrayBuffer(7, moved);
const [bytes, view, same] = reader.readValue();
assert.deepStrictEqual([bytes.byteOffset, bytes.length, bytes.buffer === view.buffer, same === moved], [2, 3, true, true]);
assert.deepStrictEqual([reader.readUint64(), reader.readDouble(), `${reader.readRawBytes(2)}`], [[1, 2], 0.5, "ab"]);
assert.strictEqual(reader.getWireFormatVersion(), 15);
assert.throws(() => reader.readUint32(), /ReadUint32\(\) failed/);
