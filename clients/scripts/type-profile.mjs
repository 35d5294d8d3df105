// Prints the types of a program's parameters and returns, with the npm package chrome-remote-interface.
//
//   typescope --inspect-wait app.js &
//   node clients/scripts/type-profile.mjs [PORT]
import CDP from "chrome-remote-interface";

/**
 * @param {string} source
 * @param {{ offset: number, types: { name: string }[] }} entry
 * @returns {string} Such as `3:14 width: number | undefined`.
 */
function describe(source, { offset, types }) {
  const lines = source.slice(0, offset).split("\n");
  const name = /^[\p{ID_Continue}$]+/u.exec(source.slice(offset))?.[0] ?? "return";
  return `${lines.length}:${lines.at(-1).length + 1} ${name}: ${types.map((type) => type.name).join(" | ")}`;
}

const client = await CDP({ host: "127.0.0.1", port: Number(process.argv[2] ?? 9229) });
const { Debugger, Profiler, Runtime } = client;

const ended = Runtime.executionContextDestroyed();
await Runtime.enable();
await Profiler.startTypeProfile();
await Runtime.runIfWaitingForDebugger();
await ended;

await Debugger.enable(); // For the sources.
for (const { scriptId, url, entries } of (await Profiler.takeTypeProfile()).result) {
  const { scriptSource } = await Debugger.getScriptSource({ scriptId });
  console.log(url);
  for (const entry of entries) console.log(`  ${describe(scriptSource, entry)}`);
}
await client.close();
