// Buffer's encodings, searches and numeric accessors, and StringDecoder.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const { StringDecoder } = require("node:string_decoder");

const encodings = ["utf8", "utf16le", "latin1", "ascii", "base64", "base64url", "hex"];
const sample = Buffer.from("é漢😀\ud800?>~");
for (const encoding of encodings) {
  const texts = [0, 1, 2, 15].map((end) => sample.toString(encoding, 0, end));
  record(encoding, texts, Buffer.from(texts[3], encoding), Buffer.byteLength(texts[2], encoding));
  const decoder = new StringDecoder(encoding);
  record([...sample].map((byte) => decoder.write(Buffer.of(byte))).join("") + decoder.end() === sample.toString(encoding));
}
record(Buffer.from("YW Jj\nZA==ignored", "base64"), Buffer.from("12zz34", "hex"), Buffer.from([0xc3, 0x28, 0xff]).toString());
record(Buffer.from([257, -1]), Buffer.from(Object("a")), Buffer.from(sample.toJSON()).equals(sample), Buffer.from(new ArrayBuffer(4), 1, 2).length);
record(Buffer.alloc(5, "ab"), Buffer.alloc(3).fill(1, 1), Buffer.concat([Buffer.of(1), Buffer.of(2, 3)], 2), Buffer.of(1, 2, 3, 4).swap16());

const text = Buffer.from("one two one");
record(text.indexOf("one", 1), text.lastIndexOf("one"), text.lastIndexOf("one", -4), text.indexOf(32), text.includes("six"), text.indexOf(""));
record(text.slice(-3).toString(), text.subarray(4, 7) instanceof Buffer, text.compare(Buffer.from("one")), text.copy(Buffer.alloc(4), 1));
const target = Buffer.alloc(4);
record(target.write("é漢"), target.write("ff", 3, "hex"), target);

const numbers = Buffer.alloc(8);
for (const [type, value, ...size] of [["Int8", -2], ["UInt16BE", 258], ["Int32LE", -70000], ["UInt32BE", 2 ** 32 - 1], ["IntBE", -(2 ** 40), 6], ["FloatLE", 1.5], ["DoubleBE", 0.1], ["BigInt64LE", -2n]]) {
  record(numbers[`write${type}`](value, 0, ...size), numbers, numbers[`read${type}`](0, ...size));
}
for (const action of [() => numbers.readUInt32LE(5), () => numbers.writeUInt8(256), () => Buffer.alloc(-1), () => Buffer.from(1), () => text.toString("nope"), () => Buffer.concat([1])]) {
  record.attempt(action);
}
record(btoa("é"), atob("6Q=="));
