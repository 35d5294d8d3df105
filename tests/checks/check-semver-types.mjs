// Holds the declarations inferred from the semver workload against @types/semver.
// TypeScript alone decides what is assignable. The published classes lose only those members that the library's own
// instances lack at run time, which no true declaration could have; the figure without that is given too.
// Usage: node tests/checks/check-semver-types.mjs [BINARY]
// Ends with `N passed, N failed`, for its four conditions.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

/** @typedef {{ place: string, ours: ts.Type, published: ts.Type[] }} Pair */

const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = path.resolve(process.argv[2] ?? path.join(root, "build/typescope"));
const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "typescope-semver-")));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
process.chdir(folder);

fs.cpSync(path.join(root, "node_modules/semver/"), "node_modules/semver", { recursive: true });
fs.cpSync(path.join(root, "node_modules/@types/semver/"), "published", { recursive: true });
fs.cpSync("published", "corrected", { recursive: true });
fs.copyFileSync(path.join(root, "tests/workloads/pure-semver.cjs"), "workload.cjs");
execFileSync(binary, ["record", "--include", "node_modules/semver/**", "-o", "p.json", "workload.cjs"], { stdio: "pipe" });
const report = execFileSync(binary, ["declare", "p.json", "--verbose"], { encoding: "utf8" });
const neverRan = report.split(/^.* ran once:$/m)[0];

/**
 * Removes from a published class the members that a real instance does not have, and says which.
 * @param {string} file Its name in the `classes` folder of both packages.
 * @returns {void}
 */
function dropAbsentMembers(file) {
  const Class = createRequire(path.join(folder, "workload.cjs"))(`semver/classes/${file}.js`);
  const instance = new Class("1.2.3");
  const target = `corrected/classes/${file}.d.ts`;
  let text = fs.readFileSync(target, "utf8");
  const { members } = ts.createSourceFile(target, text, ts.ScriptTarget.ES2022).statements.find(ts.isClassDeclaration);
  for (const member of members.filter(({ name }) => name && !(name.text in instance)).reverse()) {
    console.log(`${Class.name}.${member.name.text} is published, but does not exist`);
    text = text.slice(0, member.pos) + text.slice(member.end);
  }
  fs.writeFileSync(target, text);
}

for (const file of ["semver", "range", "comparator"]) dropAbsentMembers(file);

const options = { strict: true, noImplicitAny: false, allowJs: true, checkJs: true, noEmit: true, types: [], target: ts.ScriptTarget.ES2022 };
const files = ["node_modules/semver/index.d.ts", "corrected/index.d.ts", "workload.cjs", "published/index.d.ts"];
const program = ts.createProgram(files, { ...options, module: ts.ModuleKind.Node16, lib: ["lib.es2022.d.ts"] });
const checker = program.getTypeChecker();

/**
 * The types of a module's exports, by name.
 * @param {string} file
 * @returns {Map<string, ts.Type>}
 */
function exportsOf(file) {
  const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  return new Map(symbols.map((symbol) => [symbol.name, checker.getTypeOfSymbol(symbol)]));
}

/**
 * Whether ours is assignable to one of the published types. A type parameter, also in `T[]`, stands for its bound.
 * @param {Pair} pair
 * @returns {boolean}
 */
function fits({ ours, published }) {
  const itemOf = (type) => (checker.isArrayType(type) ? checker.getTypeArguments(type)[0] : undefined);
  return published.some((type) =>
    itemOf(type)?.isTypeParameter() && itemOf(ours)
      ? checker.isTypeAssignableTo(itemOf(ours), constraintOf(itemOf(type)))
      : checker.isTypeAssignableTo(ours, type),
  );
}

/**
 * @param {ts.Type} type
 * @returns {ts.Type}
 */
function constraintOf(type) {
  if (type.isUnion() && !type.types.some((member) => member.isTypeParameter())) return type;
  return checker.getBaseConstraintOfType(type) ?? type;
}

/**
 * Each parameter and result of one export, with the published types at that place in any overload.
 * @param {string} name
 * @param {ts.Type} ours
 * @param {ts.Type} published
 * @returns {Pair[]}
 */
function pairsOf(name, ours, published) {
  const signaturesOf = (type) => [...type.getCallSignatures(), ...type.getConstructSignatures()];
  const theirs = signaturesOf(published);
  return signaturesOf(ours).flatMap((signature) => {
    const { fileName } = signature.declaration.getSourceFile();
    const label = `${path.relative(folder, fileName).replace(/\.d\.ts$/, ".js")}: ${(signature.declaration.name ?? signature.declaration.parent.name).text}\n`;
    if (neverRan.includes(label)) return [];
    const parameters = signature.parameters.map((parameter, index) => ({
      place: `${name}(${parameter.name})`,
      ours: checker.getTypeOfSymbol(parameter),
      published: theirs.filter((other) => other.parameters[index]).map((other) => constraintOf(checker.getTypeOfSymbol(other.parameters[index]))),
    }));
    const result = { place: `${name}()`, ours: signature.getReturnType(), published: theirs.map((other) => constraintOf(other.getReturnType())) };
    return [...parameters, result];
  });
}

/**
 * @param {string} file The published declarations.
 * @returns {Pair[]}
 */
function pairsWith(file) {
  const published = exportsOf(file);
  return [...exportsOf(files[0])].flatMap(([name, type]) => (published.has(name) ? pairsOf(name, type, published.get(name)) : []));
}

const pairs = pairsWith(files[1]);
const unknown = pairs.filter((pair) => pair.ours.flags & ts.TypeFlags.Unknown);
const never = pairs.filter((pair) => pair.ours.flags & ts.TypeFlags.Never);
const compared = pairs.filter((pair) => pair.published.length);
const assignable = compared.filter(fits);
const unadjusted = pairsWith(files[3]).filter(fits);
for (const { place, ours, published: types } of pairs.filter((pair) => !fits(pair))) {
  console.log(`${place}: ${checker.typeToString(ours)}, published as ${types.map((type) => checker.typeToString(type)).join(" or ") || "nothing"}`);
}

// Node's globals are not declared here, and the workload's own `catch` and `lines` are no calls.
const ignored = new Set([2580, 2584, 2591, 18046]);
const errors = program.getSemanticDiagnostics(program.getSourceFile(files[2])).filter(({ code, messageText }) => !ignored.has(code) && !String(messageText).startsWith("'lines'"));
for (const error of errors) console.log(`workload: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`);

const share = (count, { length }) => `${count} of ${length} (${((100 * count) / length).toFixed(1)}%)`;
const conditions = [
  [assignable.length >= 0.9 * compared.length, `assignable: ${share(assignable.length, compared)}; with the members that do not exist, ${share(unadjusted.length, compared)}`],
  [unknown.length <= pairs.length / 10, `unknown: ${share(unknown.length, pairs)}`],
  [pairs.length > 0 && !never.length, `never: ${never.length}`],
  [!errors.length, `errors in the workload's calls: ${errors.length}`],
];
for (const [holds, text] of conditions) console.log(`${holds ? "ok  " : "FAIL"} ${text}`);
const failed = conditions.filter(([holds]) => !holds).length;
console.log(`${conditions.length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
