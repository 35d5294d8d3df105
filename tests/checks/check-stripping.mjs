// node24 check-stripping.mjs BINARY FOLDER...
// Strips every TypeScript file below the folders with BINARY and with the Node that runs this script (24 or later).
// Wherever Node accepts a file, both must give the same program: the same syntax tree, as TypeScript's parser reads it.
// Exit: 0 all agree, 1 a difference or no file.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { stripTypeScriptTypes } from "node:module";
import ts from "typescript";

const [binary, ...folders] = process.argv.slice(2);
const files = folders
  .flatMap((folder) => fs.globSync(`${folder}/**/*.{ts,mts,cts}`, { exclude: (name) => name === "node_modules" }))
  .filter((file) => fs.statSync(file).isFile());

function stripAll(names, strip, read) {
  return names.map((name) => {
    try {
      return { code: strip(read(name, "utf8")) };
    } catch (error) {
      return { error: `${error.code}: ${error.message}` };
    }
  });
}

function treeOf(code) {
  const nodes = [];
  const visit = (node) => {
    nodes.push(`(${node.kind} ${node.text ?? node.operator ?? ""}`);
    ts.forEachChild(node, visit);
    nodes.push(")");
  };
  ts.forEachChild(ts.createSourceFile("stripped.js", code, ts.ScriptTarget.ESNext), visit);
  return nodes.join("");
}

const program = `const { readFileSync } = require("fs");
  const results = (${stripAll})(JSON.parse(readFileSync(0)), require("module").stripTypeScriptTypes, readFileSync);
  console.log(JSON.stringify(results));`;
const ours = JSON.parse(execFileSync(binary, ["-e", program], { input: JSON.stringify(files), maxBuffer: 2 ** 30 }));
let [passed, failed, refused] = [0, 0, 0];
stripAll(files, stripTypeScriptTypes, fs.readFileSync).forEach(({ code }, index) => {
  const { code: ourCode, error } = ours[index];
  if (code === undefined) return void refused++;
  if (!error && (ourCode === code || treeOf(ourCode) === treeOf(code))) return void passed++;
  failed++;
  const ourLines = ourCode?.split("\n");
  const line = ourLines && code.split("\n").findIndex((text, at) => text.trim() !== ourLines[at]?.trim());
  console.log(`FAIL ${files[index]}: ${error ?? `the first line that differs is ${line + 1}`}`);
});
console.log(`Node refuses ${refused} of ${files.length} files.\n${passed} passed, ${failed} failed`);
process.exitCode = passed > 0 && failed === 0 ? 0 : 1;
