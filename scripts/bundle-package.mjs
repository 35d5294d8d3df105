// Joins a CommonJS npm package into one module of Node's library, for the build to embed.
//
//   node bundle-package.mjs PACKAGE OUTPUT [OTHER=MODULE]...
//
// Another package that it requires becomes the library's module internal/packages/OTHER, or MODULE.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const [name, output, ...replacements] = process.argv.slice(2);
const replaced = Object.fromEntries(replacements.map((pair) => pair.split("=")));

/** @type {string[]} */
const files = [];

/**
 * @param {string} file
 * @returns {number} Its place in the bundle.
 */
function include(file) {
  return files.includes(file) ? files.indexOf(file) : files.push(file) - 1;
}

/**
 * @param {string} file
 * @returns {string} The body of its function.
 */
function translate(file) {
  const source = fs.readFileSync(file, "utf8");
  if (file.endsWith(".json")) return `module.exports = JSON.parse(${JSON.stringify(source)});`;
  return source.replace(/(?<== )require\("([^"]+?)\/?"\)/g, (_, request) =>
    request.startsWith(".")
      ? `loadPart(${include(createRequire(file).resolve(request))})`
      : `require(${JSON.stringify(replaced[request] ?? `internal/packages/${request}`)})`,
  );
}

// The slash keeps "punycode" from meaning Node's own module.
include(createRequire(import.meta.url).resolve(name === "punycode" ? "punycode/" : name));
const parts = [];
for (const file of files) parts.push(`function (exports, module) {\n${translate(file)}\n}`);

fs.mkdirSync(path.dirname(output), { recursive: true });
fs.writeFileSync(
  output,
  `const parts = [${parts.join(",\n")}];
const loaded = [];
function loadPart(index) {
  if (!loaded[index]) parts[index]((loaded[index] = { exports: {} }).exports, loaded[index]);
  return loaded[index].exports;
}
module.exports = loadPart(0);
`,
);
