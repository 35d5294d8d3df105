// Recorded projects for the tests of declare, annotate, check and diff, and TypeScript's verdict on their output.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { folderWith, run } from "./inspector.mjs";

/** Records the first of `files` as p.json. `typescope([options,] ...args)` runs in the project's folder. */
export async function project(t, files, flags = []) {
  const folder = folderWith(t, files);
  const typescope = (...args) => (typeof args[0] === "object" ? run(t, args.slice(1), args[0]) : run(t, args, { cwd: folder }));
  const recorded = await typescope("record", ...flags, "-o", "p.json", Object.keys(files)[0]);
  assert.equal(recorded.status, 0, recorded.stderr);
  return {
    folder,
    typescope,
    read: (name, encoding = "utf8") => fs.readFileSync(path.join(folder, name), encoding),
    write: (name, contents) => fs.writeFileSync(path.join(folder, name), contents),
  };
}

/** What `tsc --strict --checkJs` says of `files` themselves, as lines. `types` names packages of @types. */
export function typeErrors(files, types = []) {
  const require = createRequire(import.meta.url);
  const ts = require("typescript");
  const typeRoots = types.map((name) => path.resolve(require.resolve(`@types/${name}/package.json`), "../.."));
  const options = { strict: true, allowJs: true, checkJs: true, noEmit: true, types, typeRoots, lib: ["lib.es2023.d.ts"] };
  const program = ts.createProgram(files, { ...options, target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.Node16 });
  return files
    .map((file) => program.getSourceFile(file))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map(({ file, start, messageText }) => {
      const line = file.getLineAndCharacterOfPosition(start).line;
      return `${file.fileName}:${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, " ")} in ${file.text.split("\n")[line]}`;
    });
}
