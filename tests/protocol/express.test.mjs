// A real web application under `typescope serve`: its handlers' types arrive while it answers requests.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import test from "node:test";
import { attach, listen } from "../support/inspector.mjs";

const APP = `const express = require(${JSON.stringify(createRequire(import.meta.url).resolve("express"))});
function findUser(id) {
  return id === 1 ? { name: "Ada" } : null;
}
const server = express()
  .get("/users/:id", function show(request, response) {
    response.json(findUser(Number(request.params.id)));
  })
  .listen(0, "127.0.0.1", () => console.log("port", server.address().port));
`;

test("the types of an express app's handlers arrive live", async (t) => {
  const target = await listen(t, APP, { flags: ["serve"] });
  const [, port] = await target.printed("stdout", /port (\d+)\n/);
  const client = await attach(t, target);
  await client.send("Feedback.subscribe");

  const sitesAfter = async (path, invocations) => {
    const body = await (await fetch(`http://127.0.0.1:${port}${path}`)).json();
    for (;;) {
      const { profile } = await client.waitFor("Feedback.updated");
      const named = (name) => profile.scripts.flatMap(({ functions }) => functions).find((each) => each.name === name);
      if (named("show")?.invocations !== invocations) continue;
      const texts = (name, kind) => named(name).sites.filter((site) => site.kind === kind).map(({ text }) => text);
      return { body, parameters: texts("show", "parameter"), results: texts("findUser", "return") };
    }
  };
  const parameters = ["IncomingMessage", "ServerResponse"];
  assert.deepEqual(await sitesAfter("/users/1", 1), { body: { name: "Ada" }, parameters, results: ["{ name: string }"] });
  assert.deepEqual(await sitesAfter("/users/2", 2), { body: null, parameters, results: ["{ name: string } | null"] });
});
