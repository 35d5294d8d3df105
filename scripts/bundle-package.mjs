// Joins an npm package into one module of Node's library, for the build to embed.
//
//   node bundle-package.mjs ENTRY OUTPUT [REQUEST=MODULE]...
//
// What it requires of Node stays a call of the library's `require`, and so does each REQUEST, as MODULE. A REQUEST is
// a package's name, or the end of a file's path. OUTPUT.packages lists the packages inside, for their notices.
// The REQUEST `global.NAME` gives the package MODULE's export NAME in place of that global.
import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [entry, output, ...replacements] = process.argv.slice(2);
const replaced = replacements.map((pair) => pair.split("="));
const shadows = replaced
  .filter(([request]) => request.startsWith("global."))
  .map(([request, module]) => `const{${request.slice("global.".length)}}=require("${module}");`);
const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {import("esbuild").OnResolveArgs} request
 * @returns {import("esbuild").OnResolveResult | undefined}
 */
function resolveInLibrary({ path: request, resolveDir, kind }) {
  if (kind === "entry-point") return undefined;
  const name = request.startsWith(".") ? path.resolve(resolveDir, request) : request.replace(/\/$/, "");
  const replacement = replaced.find(([wanted]) => name === wanted || name.endsWith(`/${wanted}`));
  if (replacement) return { path: replacement[1], external: true };
  const isNodes = name.startsWith("node:") || isBuiltin(name);
  return isNodes ? { path: name.replace(/^node:/, ""), external: true } : undefined;
}

const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: [entry],
  outfile: output,
  bundle: true,
  platform: "node",
  mainFields: ["main"],
  conditions: ["require"],
  banner: { js: shadows.join("") },
  minifyWhitespace: true,
  legalComments: "none",
  metafile: true,
  logLevel: "error",
  plugins: [{ name: "library", setup: (plugin) => plugin.onResolve({ filter: /./ }, resolveInLibrary) }],
});

const packages = Object.keys(metafile.inputs).map((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1]);
fs.writeFileSync(`${output}.packages`, [...new Set(packages)].filter(Boolean).join("\n"));
