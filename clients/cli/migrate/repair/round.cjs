// The edits of one round, and the questions about an error that every remedy asks.
"use strict";

/** @import * as TS from "typescript" */
/** @import { Edit } from "./draft.cjs" */
/** @typedef {TS.DiagnosticWithLocation} Fault */

// A value does not fit the place that it goes to.
const mismatchCodes = new Set([2322, 2345, 2353, 2559, 2560, 2561, 2719, 2739, 2740, 2741, 2769, 2820, 4104]);
const missingMemberCodes = new Set([2339, 2551, 2576]);

class Round {
  /** @type {Map<string, Edit[]>} */
  edits = new Map();
  /** How many remedies it has. */
  count = 0;
  /** @type {Set<string>} */
  #claimed = new Set();

  /**
   * @param {typeof import("typescript")} ts
   * @param {TS.TypeChecker} checker
   * @param {Set<string>} names Of the files that may be edited.
   */
  constructor(ts, checker, names) {
    this.ts = ts;
    this.checker = checker;
    this.names = names;
  }

  /**
   * Makes all of a remedy's edits, or none if another has touched one of those places. It then waits for the next round.
   * @param {TS.SourceFile} file
   * @param {Edit[]} edits
   * @param {string} [subject] Remedies for different subjects may share a place.
   */
  add(file, edits, subject = "") {
    const places = edits.flatMap(({ start, end }) => [start, end]).map((at) => `${file.fileName}\0${at}\0${subject}`);
    if (places.some((place) => this.#claimed.has(place))) return;
    for (const place of places) this.#claimed.add(place);
    if (!this.edits.has(file.fileName)) this.edits.set(file.fileName, []);
    this.edits.get(file.fileName)?.push(...edits);
    this.count++;
  }

  /** @type {(file: TS.SourceFile, at: number, text: string, subject?: string) => void} */
  insert(file, at, text, subject) {
    this.add(file, [{ start: at, end: at, text }], subject);
  }

  /** @type {(node: TS.Node, text: string) => void} */
  replace(node, text) {
    this.add(node.getSourceFile(), [{ start: node.getStart(), end: node.end, text }]);
  }

  /** @param {TS.Node} node */
  owns(node) {
    return this.names.has(node.getSourceFile()?.fileName);
  }

  /** @param {TS.SourceFile} file */
  lineBreak(file) {
    return /\r?\n/.exec(file.text)?.[0] ?? "\n";
  }

  /**
   * The innermost node that covers a span.
   * @type {(outer: TS.Node, start: number, length: number) => TS.Node}
   */
  nodeAt(outer, start, length) {
    for (;;) {
      const inner = outer.forEachChild((child) =>
        start + length <= child.end && child.getStart() <= start ? child : undefined,
      );
      if (!inner) return outer;
      outer = inner;
    }
  }

  /** @param {Fault} fault */
  nodeOf(fault) {
    return this.nodeAt(fault.file, fault.start, fault.length);
  }

  /**
   * @param {Fault} fault
   * @returns {TS.PropertyAccessExpression | undefined} The access to a member that its object's type lacks.
   */
  missingAccess(fault) {
    const { parent } = this.nodeOf(fault);
    return missingMemberCodes.has(fault.code) && this.ts.isPropertyAccessExpression(parent) ? parent : undefined;
  }

  /**
   * TypeScript reports a mismatch at the variable, the key or the `return` that receives the value.
   * @param {Fault} fault
   * @returns {TS.Expression | undefined}
   */
  misfitValue(fault) {
    const { ts } = this;
    if (!mismatchCodes.has(fault.code)) return undefined;
    const node = this.nodeOf(fault);
    const { parent } = node;
    if (ts.isReturnStatement(node)) return node.expression;
    if (ts.isParameter(node)) return node.initializer;
    if (ts.isFunctionExpression(parent) && parent.name === node) return parent;
    if (ts.hasOnlyExpressionInitializer(parent) && parent.name === node) return parent.initializer;
    if (ts.isBinaryExpression(parent) && parent.left === node && this.isAssignment(parent)) return parent.right;
    return ts.isExpression(node) ? node : undefined;
  }

  /** @param {TS.BinaryExpression} node */
  isAssignment({ operatorToken: { kind } }) {
    return kind >= this.ts.SyntaxKind.FirstAssignment && kind <= this.ts.SyntaxKind.LastAssignment;
  }

  /** @param {TS.Type} type */
  membersOf(type) {
    return type.isUnion() ? type.types : [type];
  }

  /**
   * @param {TS.Type} type
   * @param {TS.Node} place
   * @returns {string} As it can be written there, without literals. `any` if it is too long to help a reader.
   */
  spell(type, place) {
    const { checker, ts } = this;
    const wide = checker.getWidenedType(checker.getBaseTypeOfLiteralType(type));
    const text = checker.typeToString(wide, place, ts.TypeFormatFlags.NoTruncation).replaceAll("; }", " }");
    return text.length > 400 || /^(null|undefined|never|void)$/.test(text) ? "any" : text;
  }
}

module.exports = { Round };
