// A server refuses framing that two parsers could read differently, however the bytes are split.
// gc-stress: 300
const assert = require("node:assert");
const { HTTPParser } = require("node:_http_common");

/**
 * @param {string} text
 * @param {number} step How many bytes to feed at once.
 * @param {number} [leniency]
 * @returns {string} What it found, or "refused".
 */
function parse(text, step, leniency = 0) {
  const parser = new HTTPParser();
  const bytes = Buffer.from(text, "latin1");
  let found = "";
  parser.initialize(HTTPParser.REQUEST, {}, 100, leniency);
  parser[HTTPParser.kOnHeadersComplete] = (_major, _minor, _headers, _method, url) => void (found += `${url} `);
  parser[HTTPParser.kOnBody] = (body) => void (found += body);
  parser[HTTPParser.kOnMessageComplete] = () => void (found += ".");
  for (let start = 0; start < bytes.length; start += step)
    if (parser.execute(bytes.subarray(start, start + step)) instanceof Error) return "refused";
  return parser.finish() ? "cut short" : found;
}

const chunked = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
const cases = [
  ["\r\nQUERY / HTTP/1.1\r\nContent-Length: 3\r\n\r\n\n \nGET / HTTP/1.1\r\n\r\n", "/ \n \n./ ."],
  [`${chunked}2;a=b\r\nhi\r\n1\r\n!\r\n0\r\nAbc: 1\r\n\r\n`, "/ hi!."],
  [`${chunked}2\r\nh`, "cut short"],
  ["QUEUE / HTTP/1.1\r\n\r\n", "refused"],
  ["GET / HTTP/1.1\nA: 1\r\n\r\n", "refused"],
  ["GET / HTTP/1.1\r\nA: 1\r\n\n", "refused"],
  ["GET / HTTP/1.1\r\nA: 1\r\n 2\r\n\r\n", "refused"],
  [`GET / HTTP/1.1\r\nA: ${"a".repeat(100)}\r\n\r\n`, "refused"],
  [`${chunked}2 \r\nhi\r\n0\r\n\r\n`, "refused"],
  [`${chunked}2\nhi\r\n0\r\n\r\n`, "refused"],
  [`${chunked}2\r\nhiXX0\r\n\r\n`, "refused"],
  ["POST / HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", "refused"],
];
for (const [text, expected] of cases)
  for (const step of [1, 7, 1000]) assert.strictEqual(parse(text, step), expected, JSON.stringify([text, step]));

assert.strictEqual(parse("GET / HTTP/1.1\nA: 1\n 2\n\n", 1000, HTTPParser.kLenientAll), "/ .");
