// Makes migrated files pass TypeScript's check: a run's types are true, but the compiler cannot always prove them.
//
// Each round takes the mildest remedy that any error has: a wider declaration, then a cast, then a comment that
// expects the error. Descriptor 3 holds the request, 4 the embedded compiler, and 5 gets the reply.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { cast } = require("./casts.cjs");
const { loadCompiler, programMaker, readConfiguration } = require("./compiler.cjs");
const { Draft } = require("./draft.cjs");
const { Round } = require("./round.cjs");
const { widen } = require("./widening.cjs");

/** @import { Program } from "typescript" */
/** @import { Edit } from "./draft.cjs" */
/** @import { Fault } from "./round.cjs" */
/** @typedef {{ path: string, newPath: string, text: string, edits: Edit[] }} PlannedFile */

const roundLimits = { widening: 20, casting: 30, all: 32 };

// No change to a source mends these: the types of Node, of a test runner or of a package, or an option, are missing.
const missingNodeTypes = [2580, 2591];
const setupCodes = new Set([
  ...missingNodeTypes,
  1259,
  1343,
  1378,
  2307,
  2582,
  2593,
  2792,
  2802,
  2875,
  5097,
  6142,
  17004,
]);

/** @param {Fault} fault */
function lacksNodeTypes({ code, file, start, length }) {
  const name = file.text.slice(start, start + length);
  return (
    missingNodeTypes.includes(code) ||
    (code === 2307 && /^.node:/.test(name)) ||
    ([2304, 2552].includes(code) && /^(exports|global|__dirname|__filename|setImmediate)$/.test(name))
  );
}

/** @param {Fault} fault */
const isOfSetup = (fault) => setupCodes.has(fault.code) || lacksNodeTypes(fault);

/**
 * @param {Round} round
 * @param {Fault} fault
 */
function expectError(round, fault) {
  const { ts } = round;
  const lineStart = fault.file.getPositionOfLineAndCharacter(
    fault.file.getLineAndCharacterOfPosition(fault.start).line,
    0,
  );
  const around = round.nodeAt(fault.file, lineStart, 1);
  // There a comment would be text.
  const isText = ts.isTemplateLiteralToken(around) || ts.isStringLiteral(around) || ts.isJsxText(around);
  if (isText && around.getStart() < lineStart) return;
  const start = lineStart + Number(fault.file.text[lineStart] === "\ufeff");
  const indent = /^[ \t]*/.exec(fault.file.text.slice(start, fault.start))?.[0];
  const message = ts
    .flattenDiagnosticMessageText(fault.messageText, "\n")
    .split(/[\n\r\u2028\u2029]/)[0]
    .slice(0, 100);
  round.insert(fault.file, start, `${indent}// @ts-expect-error ${message}${round.lineBreak(fault.file)}`);
}

/**
 * @param {Program} program
 * @param {string[]} names
 * @returns {Fault[]}
 */
function findFaults(program, names) {
  return /** @type {Fault[]} */ (
    names.flatMap((name) => {
      const file = program.getSourceFile(name);
      if (!file) throw new Error(`TypeScript did not read ${name}`);
      return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    })
  );
}

/**
 * @param {Round} round The last, which changed nothing.
 * @param {Fault[]} faults
 * @param {number[]} added
 * @returns {string[]}
 */
function describe({ ts }, faults, [casts, castsToAny, comments]) {
  /** @type {(count: number, noun: string) => string} */
  const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const notes = faults
    .filter((fault) => !lacksNodeTypes(fault))
    .map(({ file, start, messageText }) => {
      const line = file.getLineAndCharacterOfPosition(start).line + 1;
      return `${path.relative(".", file.fileName)}:${line}: ${ts.flattenDiagnosticMessageText(messageText, "\n").split("\n")[0]}`;
    });
  if (faults.some(lacksNodeTypes))
    notes.push("Node's own names have no types here, and went unchecked: `npm install -D @types/node`");
  const remedies = `${some(casts, "cast")} (${castsToAny} to any) and ${some(comments, "@ts-expect-error comment")}`;
  return [...notes, `TypeScript ${ts.version} needed ${remedies}, and has ${some(faults.length, "error")} left`];
}

/** @param {{ configuration: string, files: PlannedFile[] }} request */
function repair({ configuration, files }) {
  const { ts, libraries } = loadCompiler(4);
  const drafts = new Map(files.map((file) => [path.resolve(file.newPath), new Draft(file.text)]));
  for (const file of files) drafts.get(path.resolve(file.newPath))?.apply(file.edits);
  const migrated = files.filter((file) => file.path !== file.newPath);
  const names = migrated.map((file) => path.resolve(file.newPath));
  const removed = new Set(migrated.map((file) => path.resolve(file.path)));
  const { options, declarationFiles, isStrict } = readConfiguration(
    ts,
    configuration || (ts.sys.readFile("tsconfig.json") ?? ""),
  );
  const roots = [...names, ...declarationFiles.filter((name) => !drafts.has(name.replace(/\.d(\.[cm]?ts)$/, "$1")))];
  const makeProgram = programMaker(ts, options, { roots, drafts, removed, libraries });
  /** @param {RegExp} pattern */
  const count = (pattern) => names.reduce((sum, name) => sum + (drafts.get(name)?.text.match(pattern)?.length ?? 0), 0);
  const tally = () => [count(/ as /g), count(/ as any\b(?!\[)/g), count(/@ts-expect-error/g)];
  const before = tally();
  for (let index = 0; ; index++) {
    const program = makeProgram();
    const faults = findFaults(program, names);
    const round = new Round(ts, program.getTypeChecker(), new Set(names));
    const mendable = faults.filter((fault) => !isOfSetup(fault));
    if (index < roundLimits.widening) widen(round, mendable);
    if (!round.count && index < roundLimits.casting) mendable.forEach((fault) => cast(round, fault));
    if (
      !round.count &&
      index < roundLimits.all &&
      names.every((name) => !program.getSyntacticDiagnostics(program.getSourceFile(name)).length)
    ) {
      for (const fault of mendable) expectError(round, fault);
    }
    for (const [name, edits] of round.edits) drafts.get(name)?.apply(edits);
    if (round.count) continue;
    const notes = describe(
      round,
      faults,
      tally().map((after, at) => after - before[at]),
    );
    if (isStrict) notes.push("the strict options of tsconfig.json were off for this check, so tsc may report more");
    return { edits: [...drafts.values()].map((draft) => draft.edits()), notes };
  }
}

try {
  fs.writeFileSync(5, JSON.stringify(repair(JSON.parse(fs.readFileSync(3, "utf8")))));
} catch (error) {
  fs.writeFileSync(5, JSON.stringify({ failure: error instanceof Error ? error.message : String(error) }));
}
