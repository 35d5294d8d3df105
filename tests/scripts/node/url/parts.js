// A URL and its parameters follow each other's changes, and patterns and paths of both systems are understood.
// gc-stress: 500
const assert = require("node:assert");
const path = require("node:path");
const { fileURLToPath, fileURLToPathBuffer, pathToFileURL, resolve } = require("node:url");

const url = new URL("../b?x=1&y=%7E+2#top", "https://user@example.com:8443/a/c");
const { searchParams } = url;
searchParams.append("x", "é");
url.port = "443";
assert.strictEqual(url.href, "https://user@example.com/b?x=1&y=%7E+2&x=%C3%A9#top");
searchParams.set("x", "2");
assert.strictEqual(url.search, "?x=2&y=%7E+2");
url.search = "z=%ff";
assert.deepStrictEqual([...searchParams], [["z", "\ufffd"]]);
assert.throws(() => (url.href = "nowhere"), { code: "ERR_INVALID_URL", input: "nowhere" });
assert.throws(() => new URLSearchParams([["alone"]]), { code: "ERR_INVALID_TUPLE" });
assert.deepStrictEqual([URL.parse("//host"), URL.canParse("//host", "ws://a")], [null, true]);

assert.strictEqual(
  new URLPattern({ pathname: "/books/:id" }).exec("https://example.com/books/7").pathname.groups.id,
  "7",
);
assert.strictEqual(resolve("mailto:one@example.com", "two@example.org"), "mailto:two@example.org");

assert.strictEqual(pathToFileURL("C:\\a b\\#", { windows: true }).href, "file:///C:/a%20b/%23");
assert.strictEqual(fileURLToPath("file://server/share/a", { windows: true }), "\\\\server\\share\\a");
assert.deepStrictEqual([...fileURLToPathBuffer("file:///%e8%25")], [0x2f, 0xe8, 0x25]);
assert.strictEqual(path.win32.join("upload", "../C:/Windows"), ".\\C:\\Windows");
assert.deepStrictEqual(
  [path.matchesGlob("a/b/c.js", "a/**/*.js"), path.matchesGlob("a/b/c.js", "a/*.js")],
  [true, false],
);
