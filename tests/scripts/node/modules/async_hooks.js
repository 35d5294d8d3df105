// The hooks of module.register run on another thread, and may ask the program's own thread for an answer.
// gc-stress: 2000
const assert = require("node:assert/strict");
const { makeProject } = require("../fixtures/project");

const { run } = makeProject({
  "hooks.mjs": `
    import { once } from "node:events";
    let port;
    export const initialize = (data) => void (port = data?.port);
    export async function resolve(specifier, context, next) {
      if (specifier === "refused") throw Object.assign(new RangeError("no"), { code: "MINE" });
      if (specifier === "hangs") await new Promise(() => {});
      return specifier.startsWith("ask:") ? { url: specifier, shortCircuit: true } : next(specifier, context);
    }
    export async function load(url, context, next) {
      if (!url.startsWith("ask:")) return next(url, context);
      port.postMessage(url);
      const [answer] = await once(port, "message");
      return { format: "module", source: "export default " + answer, shortCircuit: true };
    }`,
  "main.mjs": `
    import { register } from "node:module";
    const { port1, port2 } = new MessageChannel();
    port1.on("message", (url) => port1.postMessage(url.length)).unref();
    register("./hooks.mjs", import.meta.url, { data: { port: port2 }, transferList: [port2] });
    const error = await import("refused").catch((reason) => reason);
    console.log((await import("ask:abc")).default, import.meta.resolve("ask:x"),
      error.name, error.code, import.meta.main);`,
  "hangs.mjs": `import "hangs";`,
});

assert.equal(run("main.mjs").stdout, "7 ask:x RangeError MINE true\n");
assert.equal(run("--loader", "./hooks.mjs", "hangs.mjs").status, 13);
assert.match(run("--loader", "./absent.mjs", "hangs.mjs").stderr, /ERR_MODULE_NOT_FOUND/);
