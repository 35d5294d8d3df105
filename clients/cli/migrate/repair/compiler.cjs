// Finds a TypeScript compiler, and has it read the project as it will be once migrated.
"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const zlib = require("node:zlib");

/** @typedef {typeof import("typescript")} TypeScript */
/** @import { CompilerOptions, Program, SourceFile } from "typescript" */
/** @import { Draft } from "./draft.cjs" */

// The folder that the embedded compiler takes for its own. Nothing is read from there.
const embeddedFolder = "/typescope/typescript";

/**
 * The project's own, whose verdict is the one that counts. Version 7 is a native program with no such interface.
 * @param {number} archive The descriptor of the embedded one.
 * @returns {{ ts: TypeScript, libraries: Map<string, string> }}
 */
function loadCompiler(archive) {
  const load = createRequire(path.resolve("package.json"));
  try {
    if (/^[56]\./.test(load("typescript/package.json").version))
      return { ts: load("typescript"), libraries: new Map() };
  } catch {
    // The project has none that loads.
  }
  const { "typescript.js": source, ...libraries } = JSON.parse(
    zlib.brotliDecompressSync(fs.readFileSync(archive)).toString(),
  );
  const holder = { exports: /** @type {TypeScript} */ ({}) };
  const run = vm.compileFunction(source, ["module", "require", "__filename", "__dirname"], {
    filename: "typescript.js",
  });
  run(holder, load, `${embeddedFolder}/typescript.js`, embeddedFolder);
  return {
    ts: holder.exports,
    libraries: new Map(Object.entries(libraries).map(([name, text]) => [`${embeddedFolder}/${name}`, text])),
  };
}

/**
 * The options of tsconfig.json, but for those that ask for more than the types of a run can give.
 * @param {TypeScript} ts
 * @param {string} text
 * @returns {{ options: CompilerOptions, declarationFiles: string[], isStrict: boolean }}
 */
function readConfiguration(ts, text) {
  const { config, error } = ts.parseConfigFileTextToJson("tsconfig.json", text);
  if (error) throw new Error(`tsconfig.json: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const strictness = Object.keys(options).filter((name) =>
    /^(strict|noImplicit|noUnused|noUnchecked|noPropertyAccess|noFallthrough|useUnknown|exactOptional)/.test(name),
  );
  const isStrict = strictness.some((name) => options[name]);
  for (const name of strictness) delete options[name];
  const declarationFiles = fileNames.filter((name) => /\.d\.[cm]?ts$/.test(name));
  return { options: { ...options, strict: false, noEmit: true }, declarationFiles, isStrict };
}

/**
 * @param {TypeScript} ts
 * @param {CompilerOptions} options
 * @param {{ roots: string[], drafts: Map<string, Draft>, removed: Set<string>, libraries: Map<string, string> }} files
 * @returns {() => Program} Each call reads the drafts as they are then, and parses only what has changed.
 */
function programMaker(ts, options, { roots, drafts, removed, libraries }) {
  const host = ts.createCompilerHost(options);
  host.fileExists = (name) =>
    drafts.has(name) || libraries.has(name) || (!removed.has(name) && ts.sys.fileExists(name));
  host.readFile = (name) => drafts.get(name)?.text ?? libraries.get(name) ?? ts.sys.readFile(name);
  /** @type {Map<string, SourceFile | undefined>} */
  const parsed = new Map();
  host.getSourceFile = (name, language) => {
    if (!parsed.has(name) || (drafts.has(name) && drafts.get(name)?.text !== parsed.get(name)?.text)) {
      const text = host.readFile(name);
      parsed.set(name, text === undefined ? undefined : ts.createSourceFile(name, text, language, drafts.has(name)));
    }
    return parsed.get(name);
  };
  /** @type {Program | undefined} */
  let program;
  return () => (program = ts.createProgram(roots, options, host, program));
}

module.exports = { loadCompiler, programMaker, readConfiguration };
