// Seeded sessions: whatever a client looks at or sends, the process lives and the program's output is the same.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { IDLE, debug, folderWith, run } from "../support/inspector.mjs";

const tour = fs.readFileSync(new URL("fixtures/tour.js", import.meta.url), "utf8");

function seeded(seed) {
  const below = (limit) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * limit);
  return { below, pick: (items) => items[below(items.length)] };
}

async function lookAround(client, { callFrameId, scopeChain }, random) {
  const open = (objectId) => client.send("Runtime.getProperties", { objectId, ownProperties: true, generatePreview: true });
  const scopes = scopeChain.filter(({ type }) => type !== "global");
  const variables = (await Promise.all(scopes.map(({ object }) => open(object.objectId)))).flatMap(({ result }) => result);
  const { name = "this", value } = random.pick(variables) ?? {};
  const evaluate = (expression, throwOnSideEffect) =>
    client.send("Debugger.evaluateOnCallFrame", { callFrameId, expression, throwOnSideEffect });
  await evaluate(`[this, (() => ${name})()]`, false);
  await evaluate(`${name}.spoilt = ${name}()`, true);
  if (value?.objectId && value.type !== "symbol") await open(value.objectId);
}

for (const [seed, flags] of [[1, []], [2, ["--gc-stress=40"]], [3, ["--jit-always"]]]) {
  test(`looking at everything on every step changes nothing: ${flags[0] ?? "plain"}`, async (t) => {
    const expected = await run(t, ["main.js"], { cwd: folderWith(t, { "main.js": tour }) });
    const client = await debug(t, tour, { flags });
    await client.send("Debugger.setAsyncCallStackDepth", { maxDepth: 4 });
    await client.send("Debugger.setPauseOnExceptions", { state: "all" });
    await client.send("Feedback.start");
    const ended = client.waitFor("Runtime.executionContextDestroyed").then(() => null);
    const random = seeded(seed);
    let steps = 0;
    for (let pause = client.first; pause; steps++) {
      await lookAround(client, random.pick(pause.callFrames), random);
      const next = client.pauseAfter("Debugger.stepInto");
      next.catch(() => {});
      pause = await Promise.race([next, ended]);
    }
    assert.ok(steps > 60, `${steps} steps`);
    assert.equal((await client.target.printed("stdout", /.*\n/))[0], expected.stdout);
  });
}

test("commands made up from the schema all get their reply", async (t) => {
  const client = await debug(t, `${tour}${IDLE}`);
  const { domains } = await (await fetch(`http://${new URL(client.target.url).host}/json/protocol`)).json();
  const random = seeded(7);
  const strings = ["", "0", "1", "2", "3", "-1", "1.0", "2.1", "x", "(", "all", "this", "({})", "\0\ud800", client.scriptId, client.target.fileUrl()];
  const make = (description, home) => {
    if (description.$ref) {
      const [id, name = home.domain] = description.$ref.split(".").reverse();
      const domain = domains.find(({ domain }) => domain === name);
      return id === "ScriptId" && random.below(4) ? client.scriptId : make(domain.types.find((type) => type.id === id), domain);
    }
    if (description.type === "array") return Array.from({ length: random.below(3) }, () => make(description.items, home));
    if (description.type === "boolean") return random.below(2) === 1;
    if (["integer", "number"].includes(description.type)) return random.pick([0, 1, 1, 20, 33, -1, 2 ** 31 - 1, -(2 ** 31)]);
    if (description.type !== "object") return random.pick(strings);
    const members = (description.properties ?? []).filter(({ optional }) => !optional || random.below(3) === 0);
    return Object.fromEntries(members.map((member) => [member.name, make(member, home)]));
  };
  const commands = domains.flatMap((domain) => domain.commands.map((command) => ({ domain, command })));
  let succeeded = 0;
  for (let round = 0; round < 3000; round++) {
    const { domain, command } = random.pick(commands);
    if (command.name === "takeHeapSnapshot") continue; // It takes no parameters, and is slow.
    if (command.name === "disable" && random.below(4)) continue;
    const params = make({ type: "object", properties: command.parameters }, domain);
    await client.send("Debugger.setSkipAllPauses", { skip: /evaluate|Script|Function/i.test(command.name) });
    // Ending the program's script is allowed, but would leave nothing to look at.
    if (command.name === "terminateExecution" || params.terminateOnResume || command.name === "awaitPromise") continue;
    await client.send(`${domain.domain}.${command.name}`, params).then(
      () => succeeded++,
      (error) => assert.ok(error.reply, `${error.message} ${JSON.stringify(params)}\n${client.target.stderr}`),
    );
  }
  assert.ok(succeeded > 1000, `${succeeded} succeeded`);
});
