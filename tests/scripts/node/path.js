// node:path on odd paths, for POSIX and Windows.
// gc-stress: 200
const record = require("./fixtures/transcript")(__filename);
const path = require("node:path");

for (const name of ["", ".", "..", "/", "//", "/a", "a/", "/a/b/", "a//b", "../../a", "/../a", "a/..", "./", ".hidden", "a.b.c", "a.", "/x.y/z"]) {
  record([name, path.normalize(name), path.dirname(name), path.basename(name), path.extname(name), path.resolve("/r", name)].join("|"), "%j", JSON.stringify(path.parse(name)));
}
record([path.join(), path.join("a", "", "../b", "/c"), path.relative("/a/b", "/a/c/d"), path.relative("/a", "/a"), path.relative("/a/bc", "/a/b")]);
record(path.basename("a.js", ".js"), path.basename("x/.js", ".js"), path.format({ dir: "d", name: "n", ext: "e" }), path.format({ root: "/", base: "b" }));
record.attempt(() => path.join("a", 1));

const { win32 } = path;
for (const name of ["C:\\a\\..\\b.txt", "c:/a/b/", "C:a", "\\\\host\\share\\x", "\\a", "a\\b"]) {
  record([win32.normalize(name), win32.isAbsolute(name), win32.dirname(name), win32.basename(name), win32.parse(name).root].join("|"));
}
record(win32.join("C:\\a", "..", "b"), win32.resolve("C:\\a", "\\b", "c"), win32.relative("C:\\A\\b", "c:\\a\\Cd"), win32.relative("C:\\a", "D:\\b"));
