// Remedies that change a declaration, so that it allows what the source does on paths that no run took.
"use strict";

/** @import * as TS from "typescript" */
/** @import { Fault, Round } from "./round.cjs" */

/**
 * Gives a variable the type that TypeScript inferred for it, so that the next round can add to that.
 * @param {Round} round
 * @param {TS.Node} literal The variable's first value, or a part of that.
 * @param {boolean} isStore Whether the missing member is assigned to.
 */
function spellOutVariable(round, literal, isStore) {
  const { ts, checker } = round;
  let holder = literal.parent;
  // As in `const table = (exports.table = {})`.
  while (ts.isParenthesizedExpression(holder) || (ts.isBinaryExpression(holder) && round.isAssignment(holder)))
    holder = holder.parent;
  while (ts.isPropertyAssignment(holder) || ts.isObjectLiteralExpression(holder) || ts.isArrayLiteralExpression(holder))
    holder = holder.parent;
  if (!(ts.isVariableDeclaration(holder) || ts.isParameter(holder) || ts.isPropertyDeclaration(holder)) || holder.type)
    return;
  if (!ts.isIdentifier(holder.name) && !ts.isParameter(holder)) return;
  const type = round.spell(checker.getTypeAtLocation(holder), holder);
  // An empty object whose members are never stored by name gets them under computed keys.
  round.insert(
    holder.getSourceFile(),
    holder.name.end,
    `: ${type === "{}" && !isStore ? "Record<string, any>" : type}`,
  );
}

/**
 * @param {Round} round
 * @param {TS.InterfaceDeclaration | TS.TypeLiteralNode | TS.ClassLikeDeclaration} holder
 * @param {string} name
 * @param {string} member Without its semicolon.
 */
function insertMember(round, holder, name, member) {
  const file = holder.getSourceFile();
  const last = holder.members.at(-1);
  const isClass = round.ts.isClassLike(holder);
  const gap = /\r?\n[ \t]*(?=\S)/.exec(
    file.text.slice(holder.members.pos, holder.members[0]?.getStart() + 1 || holder.end),
  );
  if (isClass || gap) {
    const text = `${gap?.[0] ?? " "}${member};`;
    round.insert(file, isClass || !last ? holder.members.pos : last.end, text, name);
  } else if (last) {
    round.insert(file, last.end, /[;,]$/.test(last.getText()) ? ` ${member};` : `; ${member}`, name);
  } else {
    round.insert(file, holder.members.pos, ` ${member} `);
  }
}

/**
 * @param {Round} round
 * @param {TS.Type} type
 * @returns {TS.Declaration | undefined} Where an object type of a migrated file lists its members.
 */
function holderOf(round, type) {
  const { ts, checker } = round;
  if (type.isIntersection()) return type.types.map((part) => holderOf(round, part)).findLast(Boolean);
  const apparent = checker.getApparentType(type);
  // An interface may share its name with a constructor function, whose own properties are not its members.
  if (apparent.getCallSignatures().length) return undefined;
  return apparent
    .getSymbol()
    ?.declarations?.find(
      (node) =>
        round.owns(node) &&
        (ts.isInterfaceDeclaration(node) ||
          ts.isTypeLiteralNode(node) ||
          ts.isClassLike(node) ||
          ts.isObjectLiteralExpression(node)),
    );
}

/**
 * Adds an optional member to each part of a type that lacks it, if all of those are the project's own.
 * @param {Round} round
 * @param {TS.Type} type
 * @param {string} name
 * @param {TS.Expression | undefined} value One that it is given.
 */
function addMember(round, type, name, value) {
  const { ts, checker } = round;
  const lacking = round.membersOf(type).filter((part) => !checker.getApparentType(part).getProperty(name));
  if (!lacking.every((part) => holderOf(round, part)) || !/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name)) return;
  for (const part of lacking) {
    const holder = /** @type {TS.Declaration} */ (holderOf(round, part));
    const member = `${name}?: ${value ? round.spell(checker.getTypeAtLocation(value), holder) : "any"}`;
    if (ts.isClassLike(holder))
      insertMember(round, holder, name, `declare ${part.getConstructSignatures().length ? "static " : ""}${member}`);
    else if (ts.isInterfaceDeclaration(holder) || ts.isTypeLiteralNode(holder))
      insertMember(round, holder, name, member);
    else spellOutVariable(round, holder, value !== undefined);
  }
}

/**
 * @param {Round} round
 * @param {TS.Node} node
 * @returns {TS.Declaration | undefined}
 */
function declarationOf({ ts, checker }, node) {
  return checker.getSymbolAtLocation(ts.isPropertyAccessExpression(node) ? node.name : node)?.valueDeclaration;
}

/**
 * Makes room for the project's own members on a variable of a type from elsewhere, as in `Error & { code?: string }`.
 * @param {Round} round
 * @param {TS.PropertyAccessExpression} access
 */
function extendVariable(round, access) {
  const { ts, checker } = round;
  const object = access.expression;
  const variable = declarationOf(round, object);
  if (!variable || !round.owns(variable) || !(ts.isParameter(variable) || ts.isVariableDeclaration(variable))) return;
  const type = checker.getTypeAtLocation(object);
  if (!type.isClassOrInterface() || holderOf(round, type) || type !== checker.getTypeAtLocation(variable)) return;
  const value = assignedValue(round, access);
  const extension = ` & { ${access.name.text}?: ${value ? round.spell(checker.getTypeAtLocation(value), variable) : "any"} }`;
  if (variable.type && ts.isTypeReferenceNode(variable.type))
    round.insert(variable.getSourceFile(), variable.type.end, extension);
  else if (!variable.type && variable.initializer)
    round.insert(variable.getSourceFile(), variable.name.end, `: ${round.spell(type, variable)}${extension}`);
}

/**
 * @param {Round} round
 * @param {TS.Expression} value
 * @returns {TS.Node | undefined} The variable, member, parameter or function whose type a value must have.
 */
function receiverOf(round, value) {
  const { ts, checker } = round;
  const { parent } = value;
  if (ts.isBinaryExpression(parent))
    return parent.operatorToken.kind === ts.SyntaxKind.EqualsToken ? declarationOf(round, parent.left) : undefined;
  if (ts.isReturnStatement(parent)) return ts.findAncestor(parent, ts.isFunctionLike);
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent))
    return checker.getResolvedSignature(parent)?.declaration?.parameters[parent.arguments?.indexOf(value) ?? -1];
  if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent))
    return checker.getContextualType(parent.parent)?.getProperty(parent.name.getText())?.valueDeclaration;
  return parent;
}

/**
 * Makes a union of a declared type and that of a value, if the value is plain enough to read well there.
 * @param {Round} round
 * @param {TS.Expression} value
 */
function allowValue(round, value) {
  const { ts, checker } = round;
  const receiver = receiverOf(round, value);
  if (!receiver || !round.owns(receiver)) return;
  const isBinding =
    ts.isVariableDeclaration(receiver) || ts.isParameter(receiver) || ts.isPropertyDeclaration(receiver);
  if (!isBinding && !ts.isPropertySignature(receiver) && !ts.isFunctionLike(receiver)) return;
  if (ts.isParameter(receiver) && receiver.dotDotDotToken) return;
  if (!receiver.type && !(isBinding && receiver.initializer && ts.isIdentifier(receiver.name))) return;
  const declared = receiver.type?.getText() ?? round.spell(checker.getTypeAtLocation(receiver), receiver);
  const parts = round.spell(checker.getTypeAtLocation(value), receiver).split(" | ");
  const added = parts.filter((part) => !declared.split(" | ").includes(part));
  if (
    !added.length ||
    /=>|^Promise<|Generator</.test(declared) ||
    !added.every((part) => /^(string|number|boolean|bigint)(\[\])?$/.test(part))
  )
    return;
  const union = [declared, ...added].join(" | ");
  if (receiver.type) round.replace(receiver.type, union);
  else if (isBinding) round.insert(receiver.getSourceFile(), receiver.name.end, `: ${union}`);
}

/**
 * An object literal may have more keys than the run saw, or get some of them later.
 * @param {Round} round
 * @param {TS.Expression} value
 */
function allowKeys(round, value) {
  const { ts, checker } = round;
  const wanted = round
    .membersOf(checker.getContextualType(value) ?? checker.getAnyType())
    .filter((part) => holderOf(round, part));
  const given = checker.getTypeAtLocation(value);
  if (wanted.length !== 1 || !holderOf(round, given)) return;
  for (const { name, valueDeclaration: member } of wanted[0].getProperties()) {
    if (
      member &&
      ts.isPropertySignature(member) &&
      round.owns(member) &&
      !member.questionToken &&
      !given.getProperty(name)
    )
      round.insert(member.getSourceFile(), member.name.end, "?");
  }
}

/**
 * @param {Round} round
 * @param {Fault} fault
 */
function allowFewerArguments(round, fault) {
  const { ts, checker } = round;
  const call = ts.findAncestor(round.nodeOf(fault), ts.isCallOrNewExpression);
  const callee = call && checker.getResolvedSignature(call)?.declaration;
  if (!callee || !round.owns(callee) || ts.isJSDocSignature(callee)) return;
  const omitted = callee.parameters.filter(({ name }) => name.getText() !== "this").slice(call.arguments?.length);
  const required = omitted.filter(
    (parameter) => !parameter.questionToken && !parameter.initializer && !parameter.dotDotDotToken,
  );
  if (!required.every(({ name }) => ts.isIdentifier(name))) return;
  for (const { name } of required) {
    const isBare = ts.isArrowFunction(callee) && callee.getSourceFile().text[callee.parameters.pos - 1] !== "(";
    round.replace(name, isBare ? `(${name.getText()}?)` : `${name.getText()}?`);
  }
}

/**
 * @param {Round} round
 * @param {TS.Node} node
 * @returns {TS.TypeNode | undefined} The annotation that an expression has its type from, through a few variables.
 */
function annotationBehind(round, node) {
  const { ts } = round;
  for (let steps = 0; steps < 8; steps++) {
    if (ts.isElementAccessExpression(node) || ts.isParenthesizedExpression(node) || ts.isCallExpression(node)) {
      node = node.expression;
    } else if (ts.isBinaryExpression(node)) {
      node = node.left;
    } else {
      const declaration = /** @type {{ type?: TS.TypeNode, initializer?: TS.Node } | undefined} */ (
        declarationOf(round, node)
      );
      const next =
        declaration?.initializer ?? (!declaration && ts.isPropertyAccessExpression(node) ? node.expression : undefined);
      if (declaration?.type || !next) return declaration?.type;
      node = next;
    }
  }
  return undefined;
}

/**
 * A global that some host or loader supplies, such as AMD's `define`.
 * @param {Round} round
 * @param {TS.Node} name
 */
function declareGlobal(round, name) {
  const file = name.getSourceFile();
  const lineBreak = round.lineBreak(file);
  round.insert(
    file,
    file.text.trimEnd().length,
    `${lineBreak}${lineBreak}declare var ${name.getText()}: any;`,
    name.getText(),
  );
}

/**
 * `unknown` stood where the run saw nothing, and allows no use at all.
 * @param {Round} round
 * @param {TS.Node | undefined} node
 */
function allowUse(round, node) {
  const { ts, checker } = round;
  if (!node || !ts.isExpression(node) || !(checker.getTypeAtLocation(node).flags & ts.TypeFlags.Unknown)) return;
  /** @param {TS.Node} part */
  const replaceWithin = (part) =>
    void (part.kind === ts.SyntaxKind.UnknownKeyword ? round.replace(part, "any") : part.forEachChild(replaceWithin));
  const type = annotationBehind(round, node);
  if (type && round.owns(type)) replaceWithin(type);
}

/**
 * A type that the compiler cannot resolve, such as a word of JSDoc that nothing defines.
 * @param {Round} round
 * @param {TS.Node} node
 */
function dropUnreadable(round, node) {
  const { ts } = round;
  const type = ts.findAncestor(node, (outer) => (ts.isTypeNode(outer) ? true : !ts.isEntityName(outer) && "quit"));
  if (type && (ts.isTypeReferenceNode(type) || ts.isImportTypeNode(type) || ts.isTypeQueryNode(type)))
    round.replace(type, "any");
}

/**
 * @param {Round} round
 * @param {TS.PropertyAccessExpression} access
 */
function assignedValue(round, access) {
  const { parent } = access;
  return round.ts.isBinaryExpression(parent) && parent.left === access && round.isAssignment(parent)
    ? parent.right
    : undefined;
}

/**
 * @param {Round} round
 * @param {Fault[]} faults
 */
function widen(round, faults) {
  const { ts, checker } = round;
  const accesses = faults.flatMap((fault) => round.missingAccess(fault) ?? []);
  // A store tells a member's type, so it goes before the reads.
  for (const access of [...accesses.filter((one) => assignedValue(round, one)), ...accesses]) {
    addMember(round, checker.getTypeAtLocation(access.expression), access.name.text, assignedValue(round, access));
    extendVariable(round, access);
    allowUse(round, access.expression);
  }
  for (const fault of faults) {
    const node = round.nodeOf(fault);
    const value = round.misfitValue(fault);
    if ([2353, 2561].includes(fault.code) && value && ts.isObjectLiteralExpression(node.parent.parent)) {
      addMember(round, checker.getContextualType(node.parent.parent) ?? checker.getAnyType(), node.getText(), value);
    } else if (value) {
      allowValue(round, value);
      allowKeys(round, value);
    } else if (fault.code === 2554) {
      allowFewerArguments(round, fault);
    } else if ([1064, 2355].includes(fault.code)) {
      round.replace(ts.findAncestor(node, ts.isTypeNode) ?? node, fault.code === 1064 ? "Promise<any>" : "any");
    } else if ([2304, 2552].includes(fault.code) && ts.isIdentifier(node) && !ts.findAncestor(node, ts.isTypeNode)) {
      declareGlobal(round, node);
    } else {
      dropUnreadable(round, node);
    }
    allowUse(round, value ?? node);
  }
}

module.exports = { widen };
