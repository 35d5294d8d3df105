// Every fused branch agrees with the general comparison, taken and not taken.
// gc-stress: 50
const assert = require("node:assert");
const values = [undefined, null, true, false, 0, -0, 1, 1.5, NaN, "", "1", "a", 1n, {}, [1], () => {}];
const literals = ["undefined", "void 0", "null", "true", "!1", "0", "-0", "1", "-1", "1.5", "NaN", '"a"', '"1"'];

for (const operator of ["==", "!=", "===", "!==", "<", "<=", ">", ">=", "*", "&", "|", "+", "-", "<<", ">>>"]) {
  const general = Function("a", "b", `return a ${operator} b`);
  for (const literal of literals) {
    const constant = Function(`return ${literal}`)();
    const fused = Function("a", `return [a ${operator} ${literal}, ${literal} ${operator} a, !(a ${operator} ${literal})]`);
    for (const value of /[=]|^[<>]$/.test(operator) ? values : values.filter((each) => typeof each !== "bigint")) {
      const [right, left, negated] = fused(value);
      const isSame = Object.is(right, general(value, constant)) && Object.is(left, general(constant, value));
      if (!isSame || negated !== !right) assert.fail(`${String(value)} ${operator} ${literal}`);
    }
  }
}

for (const type of ["undefined", "object", "boolean", "number", "string", "symbol", "bigint", "function", "other"]) {
  const test = Function("a", `return [typeof a === "${type}", "${type}" != typeof a]`);
  for (const value of [...values, Symbol()]) assert.deepStrictEqual(test(value), [typeof value === type, typeof value !== type]);
}
assert.strictEqual(typeof neverDeclared === "undefined", true);

for (let bits = 0; bits < 8; bits++) {
  const [a, b, c] = [bits & 1, bits & 2, bits & 4];
  assert.strictEqual((a && b) || !c ? 1 : 0, [1, 1, 1, 1, 0, 0, 0, 1][bits]);
  assert.strictEqual(!(a || b) && c ? 1 : 0, Number(bits === 4));
  assert.strictEqual(a > 0 && b, [false, 0, false, 2][bits & 3]);
}
