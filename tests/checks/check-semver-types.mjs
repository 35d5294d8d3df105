// Holds the declarations inferred from the semver workload against @types/semver.
// Usage: node tests/checks/check-semver-types.mjs [BINARY]
// Ends with `N passed, N failed`, for its four conditions.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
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
fs.copyFileSync(path.join(root, "tests/workloads/pure-semver.cjs"), "workload.cjs");
execFileSync(binary, ["record", "--include", "node_modules/semver/**", "-o", "p.json", "workload.cjs"], { stdio: "pipe" });
const report = execFileSync(binary, ["declare", "p.json", "--verbose"], { encoding: "utf8" });
const neverRan = report.split(/^.* ran once:$/m)[0];

const options = { strict: true, noImplicitAny: false, allowJs: true, checkJs: true, noEmit: true, types: [], target: ts.ScriptTarget.ES2022 };
const files = ["node_modules/semver/index.d.ts", "published/index.d.ts", "workload.cjs"];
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
 * Assignability, with two allowances. One is isDisjointOptions. The other is that a class matches the published class
 * of its name: by structure none could, since those have methods, such as `inspect`, that the library does not.
 * @param {ts.Type} ours
 * @param {ts.Type[]} published Any of these will do.
 * @returns {boolean}
 */
function fits(ours, published) {
  if (published.some((type) => checker.isTypeAssignableTo(ours, type))) return true;
  if (ours.isUnion()) return ours.types.every((member) => fits(member, published));
  const members = published.flatMap((type) => (type.isUnion() ? type.types : [type]));
  if (checker.isArrayType(ours)) {
    const items = members.filter((type) => checker.isArrayType(type)).map((type) => constraintOf(checker.getTypeArguments(type)[0]));
    return fits(checker.getTypeArguments(ours)[0], items);
  }
  if (ours.isClass()) return members.some((type) => type.isClass() && type.symbol.name === ours.symbol.name);
  return Boolean(ours.flags & ts.TypeFlags.Object) && members.some((type) => isDisjointOptions(ours, type));
}

/**
 * Whether `published` has only optional keys, and `ours` none of them. That is sound, but TypeScript's rule for
 * "weak types" refuses it as a likely slip.
 * @param {ts.Type} ours
 * @param {ts.Type} published
 * @returns {boolean}
 */
function isDisjointOptions(ours, published) {
  const keys = published.flags & ts.TypeFlags.Object ? published.getProperties() : [];
  return keys.length > 0 && keys.every((key) => key.flags & ts.SymbolFlags.Optional && !ours.getProperty(key.name));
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

const published = exportsOf(files[1]);
const pairs = [...exportsOf(files[0])].flatMap(([name, type]) => (published.has(name) ? pairsOf(name, type, published.get(name)) : []));
const unknown = pairs.filter((pair) => pair.ours.flags & ts.TypeFlags.Unknown);
const never = pairs.filter((pair) => pair.ours.flags & ts.TypeFlags.Never);
const compared = pairs.filter((pair) => pair.published.length);
const misfits = compared.filter((pair) => !fits(pair.ours, pair.published));
const structural = pairs.filter((pair) => pair.published.some((type) => checker.isTypeAssignableTo(pair.ours, type)));
for (const { place, ours, published: types } of pairs.filter((pair) => !fits(pair.ours, pair.published))) {
  console.log(`${place}: ${checker.typeToString(ours)}, published as ${types.map((type) => checker.typeToString(type)).join(" or ") || "nothing"}`);
}

// Node's globals are not declared here, and the workload's own `catch` and `lines` are no calls.
const ignored = new Set([2580, 2584, 2591, 18046]);
const errors = program.getSemanticDiagnostics(program.getSourceFile(files[2])).filter(({ code, messageText }) => !ignored.has(code) && !String(messageText).startsWith("'lines'"));
for (const error of errors) console.log(`workload: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`);

const share = (count, { length }) => `${count} of ${length} (${((100 * count) / length).toFixed(1)}%)`;
const conditions = [
  [misfits.length <= compared.length / 10, `assignable: ${share(compared.length - misfits.length, compared)}; with no allowance, ${share(structural.length, compared)}`],
  [unknown.length <= pairs.length / 10, `unknown: ${share(unknown.length, pairs)}`],
  [pairs.length > 0 && !never.length, `never: ${never.length}`],
  [!errors.length, `errors in the workload's calls: ${errors.length}`],
];
for (const [holds, text] of conditions) console.log(`${holds ? "ok  " : "FAIL"} ${text}`);
const failed = conditions.filter(([holds]) => !holds).length;
console.log(`${conditions.length - failed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
