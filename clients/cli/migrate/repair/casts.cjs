// Remedies that cast one expression, where no declaration can be made to allow it.
"use strict";

/** @import * as TS from "typescript" */
/** @import { Fault, Round } from "./round.cjs" */

const callCodes = new Set([2347, 2348, 2349, 2350, 2351, 2554, 2555, 2556, 2575, 2679, 2684, 2769]);
const operandCodes = new Set([
  2356, 2358, 2359, 2360, 2361, 2362, 2363, 2407, 2461, 2464, 2469, 2488, 2495, 2504, 2507, 2531, 2532, 2538, 2678,
  2731, 2736, 18047, 18048,
]);
const operatorCodes = new Set([2365, 2367, 2447]);
const readOnlyCodes = new Set([2540, 2542, 2704]);

/**
 * Whether a statement that starts with `(` would continue the one before it.
 * @param {Round} round
 * @param {TS.Node} node
 */
function needsSemicolon({ ts }, node) {
  const statement = ts.findAncestor(node, ts.isStatement);
  if (!statement || statement.getStart() !== node.getStart() || !("statements" in statement.parent)) return false;
  const siblings = /** @type {TS.Statement[]} */ (statement.parent.statements);
  const previous = siblings[siblings.indexOf(statement) - 1];
  if (!previous || previous.getText().endsWith(";")) return false;
  let last = previous.getLastToken()?.parent;
  if (last && (ts.isBlock(last) || ts.isCaseBlock(last))) last = last.parent;
  const closesStatement = previous.getText().endsWith("}") && last && (ts.isStatement(last) || ts.isCatchClause(last));
  return !closesStatement;
}

/**
 * @param {Round} round
 * @param {TS.Node} node
 */
function isAny({ ts, checker }, node) {
  return (checker.getTypeAtLocation(node).flags & ts.TypeFlags.Any) !== 0;
}

/**
 * @param {Round} round
 * @param {TS.Node} node
 * @param {string} [type]
 */
function castNode(round, node, type = "any") {
  const { ts } = round;
  // Parentheses would end an optional chain, and with it the skipping of the rest.
  while (ts.isOptionalChain(node) && ts.isOptionalChain(node.parent) && node.parent.expression === node)
    [node, type] = [node.expression, "any"];
  let inner = node;
  while (ts.isParenthesizedExpression(inner)) inner = inner.expression;
  if (
    !ts.isExpression(node) ||
    node.kind === ts.SyntaxKind.SuperKeyword ||
    ts.isSpreadElement(node) ||
    isAny(round, node)
  )
    return;
  if (ts.isAsExpression(inner) && inner.type.getText() !== "const") return round.replace(inner.type, "any");
  const { parent } = node;
  let [before, after] = ["", ` as ${type}`];
  if (ts.isShorthandPropertyAssignment(parent)) before = `${node.getText()}: `;
  if (
    ts.isBinaryExpression(node) ||
    ts.isConditionalExpression(node) ||
    ts.isArrowFunction(node) ||
    ts.isYieldExpression(node)
  )
    [before, after] = ["(", `)${after}`];
  const standsAlone = ts.isCallOrNewExpression(parent)
    ? parent.expression !== node
    : ts.isBinaryExpression(parent)
      ? parent.right === node && round.isAssignment(parent)
      : ts.isReturnStatement(parent) ||
        ts.hasOnlyExpressionInitializer(parent) ||
        ts.isArrayLiteralExpression(parent) ||
        ts.isShorthandPropertyAssignment(parent) ||
        ts.isParenthesizedExpression(parent);
  if (!standsAlone) [before, after] = [`${needsSemicolon(round, node) ? ";" : ""}(${before}`, `${after})`];
  const [start, end] = [node.getStart(), node.end];
  round.add(node.getSourceFile(), [
    { start, end: start, text: before },
    { start: end, end, text: after },
  ]);
}

/**
 * @param {Round} round
 * @param {TS.Type[]} parts
 * @param {TS.Node} place
 * @returns {string} Their union, or `any` if that would bury the expression.
 */
function spellBriefly(round, parts, place) {
  const union = [...new Set(parts.map((part) => round.spell(part, place)))].join(" | ");
  return union && union.length <= 40 && !union.includes("=>") ? union : "any";
}

/**
 * To the parts of a union that have the member, or else to `any`.
 * @param {Round} round
 * @param {TS.PropertyAccessExpression} access
 */
function castObject(round, access) {
  const { checker } = round;
  const parts = round.membersOf(checker.getTypeAtLocation(access.expression));
  const having = parts.filter((part) => checker.getApparentType(part).getProperty(access.name.text));
  castNode(round, access.expression, spellBriefly(round, having, access));
}

/**
 * @param {Round} round
 * @param {Fault} fault
 * @param {TS.Node} node
 */
function castCallee(round, fault, node) {
  const { ts } = round;
  // With too many arguments, the error is at the first one too many, which may be a call itself.
  const isAtCall = ts.isNewExpression(node) || (ts.isCallExpression(node) && fault.code === 2348);
  const call = ts.findAncestor(isAtCall ? node : node.parent, ts.isCallOrNewExpression) ?? node;
  if (ts.isCallOrNewExpression(call)) castNode(round, call.expression);
}

/**
 * @param {Round} round
 * @param {Fault} fault
 */
function cast(round, fault) {
  const { ts, checker } = round;
  const node = round.nodeOf(fault);
  const access = round.missingAccess(fault);
  const value = round.misfitValue(fault);
  const isArgument = value && ts.isCallOrNewExpression(value.parent) && value.parent.expression !== value;
  if (access) {
    castObject(round, access);
  } else if (value && ts.isSpreadElement(value)) {
    castNode(round, value.expression);
  } else if (value && !isAny(round, value) && (fault.code !== 2769 || isArgument)) {
    const isExcess = [2353, 2561].includes(fault.code);
    const wanted = checker.getContextualType(value);
    // What the run saw here was the part of the union that fits.
    const fitting = round
      .membersOf(checker.getTypeAtLocation(value))
      .filter((part) => wanted && checker.isTypeAssignableTo?.(part, wanted));
    // If TypeScript refuses a cast to the wanted type, the next round makes it one to `any`.
    const type = spellBriefly(round, fitting.length || !wanted ? fitting : [wanted], value);
    castNode(round, isExcess ? node.parent.parent : value, isExcess ? "any" : type);
  } else if (callCodes.has(fault.code) || isArgument) {
    castCallee(round, fault, node);
  } else if (operatorCodes.has(fault.code) && ts.isBinaryExpression(node)) {
    castNode(
      round,
      isAny(round, node.right) || !(round.isAssignment(node) || isAny(round, node.left)) ? node.left : node.right,
    );
  } else if (readOnlyCodes.has(fault.code)) {
    const target = ts.isIdentifier(node) ? node.parent : node;
    if (ts.isPropertyAccessExpression(target) || ts.isElementAccessExpression(target))
      castNode(round, target.expression);
  } else if (fault.code === 2698 && ts.isSpreadAssignment(node)) {
    castNode(round, node.expression);
  } else if (operandCodes.has(fault.code) && ts.isExpression(node)) {
    castNode(round, node);
  } else if (fault.code === 2352) {
    const assertion = ts.findAncestor(node, ts.isAsExpression);
    if (assertion) castNode(round, assertion);
  } else if (fault.code === 2339 || fault.code === 2488) {
    const declaration = ts.findAncestor(node, (outer) =>
      ts.isVariableDeclaration(outer) ? true : ts.isFunctionLike(outer) && "quit",
    );
    const source = /** @type {TS.VariableDeclaration | undefined} */ (declaration)?.initializer;
    if (source) castNode(round, source);
  }
}

module.exports = { cast };
