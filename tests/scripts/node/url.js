// URL, file URLs, and the old url.parse, url.format and url.resolve.
// gc-stress: 1000
const record = require("./fixtures/transcript")(__filename);
const url = require("node:url");

const standard = new URL("../x y?a=1&b=é#h", "https://user:pw@Bücher.example:8080/one/two/three");
standard.searchParams.append("c", "a&b");
record(standard);
record(url.format(standard, { auth: false, search: false, unicode: true }), url.urlToHttpOptions(standard).path, JSON.stringify(standard));
record.attempt(() => new URL("no scheme"));
record(URL.canParse("a:b"), url.pathToFileURL("/a b/#?%é/").href, url.fileURLToPath("file:///a%20b/../c%C3%A9"), url.domainToASCII("é.example"));
for (const bad of ["http://a/b", "file://host/a", "file:///a%2Fb"]) record.attempt(() => url.fileURLToPath(bad));

for (const text of [
  "http://u:p%40@Host.example:80/a/b?x=1&y#z", "/path?q=a b", "//host/path", "mailto:me@example.org", "file:///a/b", "http://[::1]:8", "a/b",
  "?only", "http://host", "http://host\\a\\b?c\\d", "javascript:alert('x')", " /trimmed{} ", "",
]) {
  record("%j", url.parse(text));
}
record(url.parse("/p?a=1&a=2", true).query, url.parse("//host/p", false, true).host);
record(url.format({ protocol: "https", hostname: "::1", port: 1, pathname: "a#b", query: { k: [1, 2] }, hash: "h", auth: "u:p q" }));
for (const relative of ["g", "./", "../../../g", "//other/x", "?y", "#s", "", "/g/./h/..", "https://x/y"]) record(url.resolve("http://a/b/c/d?q#f", relative));
record(url.resolve("a/b", "../../c"), url.resolve("/a/b", "c"));
