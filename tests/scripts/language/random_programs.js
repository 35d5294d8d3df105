// A seeded random function does the same with its variables in registers, where most of the generator's
// shortcuts apply, as with them captured. With a count as its argument, it prints a digest to compare with Node's.
// gc-stress: 500
const assert = require("node:assert");

let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (choices) => choices[random(choices.length)];
const name = () => pick(["a", "b", "c"]);
const target = () => pick([name, name, name, () => "o.p", () => `o[${name()}]`])();

function expression(depth) {
  if (depth <= 0) return pick([name, name, name, () => pick(["0", "1", "2", "(-1)", "'s'", "null", "undefined", "1.5"])])();
  const part = () => expression(depth - 1 - random(2));
  const text = pick([
    () => `${part()} ${pick(["+", "-", "*", "|", "&", "<<", "<", ">=", "==", "!=="])} ${part()}`,
    () => `${part()} + ${part()} - ${part()}`,
    () => `${part()} ${pick(["&&", "||", "??"])} ${part()}`,
    () => `${part()} ? ${part()} : ${part()}`,
    () => `${target()} ${pick(["=", "=", "+=", "*=", "||=", "&&=", "??="])} ${part()}`,
    () => pick([`${target()}++`, `--${target()}`]),
    () => `${pick(["!", "-", "typeof ", "void "])}${part()}`,
    () => `${part()}, ${part()}`,
    () => `log(${part()}, ${part()})`,
    () => `log(${part()}, ...[${part()}], ${part()})`,
    () => `check(${part()})`,
    () => `${part()}?.toString(${pick(["", "10"])}).length`,
    () => `\`\${${part()}}-\${${part()}}\`.length`,
    () => `[${part()}, ${part()}][${random(2)}]`,
    () => `{ x: ${part()}, [${part()}]: ${part()}, y: ${part()} }.${pick(["x", "y"])}`,
    () => `[${target()} = ${part()}, ${target()}] = [${part()}, ${part()}], ${part()}`,
    () => `{ x: ${target()}, y: ${target()} = ${part()} } = { x: ${part()} }, ${part()}`,
    () => `yield ${part()}`,
  ])();
  return `(${text})`;
}

function statement(depth, labels) {
  const value = () => expression(3);
  const body = (inner = labels) => `{ ${statement(depth - 1, inner)} ${statement(depth - 1, inner)} }`;
  const label = `l${depth}`;
  const simple = [() => `${value()};`, () => `${name()} = ${value()};`, () => `log(${value()});`];
  if (depth <= 0) return pick(simple)();
  return pick([
    ...simple,
    () => `if (${value()}) ${body()} else ${body()}`,
    () => `if (${value()}) ${labels.length ? `${pick(["break", "continue"])} ${pick(labels)}` : `return ${value()}`};`,
    () => `if (${value()}) ${pick(["return", "throw"])} ${value()};`,
    () => `${label}: for (let i = 0; i < 2; i++) ${body([...labels, label])}`,
    () => `${label}: for (${target()} of watched(${value()})) ${body([...labels, label])}`,
    () => `try ${body()} catch (e) { log(e); ${body()} }`,
    () => `try ${body()} finally ${body()}`,
    () => `switch (${value()}) { case 0: ${body()} case ${pick(["1", value()])}: ${body()} break; case 2: default: ${body()} }`,
  ])();
}

function trace(body, captures) {
  const events = [];
  const log = (...values) => (events.push(values.map(String).join()), values[0]);
  const check = (value) => {
    if (!value) throw "falsy";
    return value;
  };
  function* watched(value) {
    try {
      yield* [value, 1];
    } finally {
      log("closed");
    }
  }
  const source = `return function* (a) { var b = 1; let c = 2; const o = { p: 0 }; ${captures}
    try { ${body} } catch (e) { log(e); } finally { log(a, b, c, Object.entries(o)); } }`;
  const running = Function("log", "check", "watched", source)(log, check, watched)(3);
  for (let turn = 0, step = running.next(); !step.done || void log(step.value); turn++)
    step = turn === 6 ? running.return(log(step.value)) : running.next(log(step.value));
  return events.join(";");
}

let digest = 0;
for (let round = 0; round < (process.argv[2] ?? 150); round++) {
  const body = statement(3, []) + statement(2, []);
  const events = trace(body, "");
  assert.strictEqual(events, trace(body, "() => [a, b, c, o];"), body);
  for (const character of events) digest = (digest * 31 + character.charCodeAt(0)) | 0;
}
if (process.argv[2]) console.log(digest);
