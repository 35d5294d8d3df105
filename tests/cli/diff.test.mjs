import assert from "node:assert/strict";
import test from "node:test";
import { CASES, recordCase } from "../support/comparison-cases.mjs";

/** One entry of the output, in the words of the cases. */
function summarize(entry) {
  const [head, ...details] = entry.trimEnd().split("\n  ");
  const [, line, kind, name, owner = "", before, after] =
    /^main\.js:(\d+):\d+: (\w+)(?: (?!in )(\w+))?(?: in (\w+))?: (.*) -> (.*)$/.exec(head);
  const inside = details.filter((detail) => detail.includes(": ")).join(", ");
  const what = before === "(not reached)" ? "new" : after === "(not reached)" ? "gone" : inside || "type";
  return `${line} ${name ?? kind} in ${owner}: ${what}`;
}

for (const [title, entry] of Object.entries(CASES)) {
  test(`diff: ${title}`, async (t) => {
    const { status, stdout } = await (await recordCase(t, entry)).diff();
    assert.deepEqual(stdout.split(/^(?=\S)/m).filter(Boolean).map(summarize).sort(), entry.changes);
    assert.equal(status, entry.changes.length ? 1 : 0);
  });
}
