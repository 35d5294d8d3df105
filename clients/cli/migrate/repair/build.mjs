// Builds what `migrate` embeds: its script as one file, and a compressed TypeScript for projects that have none.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import zlib from "node:zlib";
import { buildSync } from "esbuild";

const folder = process.argv[2];
const entry = fileURLToPath(new URL("main.cjs", import.meta.url));
buildSync({ entryPoints: [entry], outfile: path.join(folder, "repair.cjs"), bundle: true, platform: "node" });

const library = path.dirname(createRequire(import.meta.url).resolve("typescript"));
const names = fs.readdirSync(library).filter((name) => /^(typescript\.js|lib\..*d\.ts)$/.test(name));
const files = Object.fromEntries(names.sort().map((name) => [name, fs.readFileSync(path.join(library, name), "utf8")]));
const params = { [zlib.constants.BROTLI_PARAM_QUALITY]: 6, [zlib.constants.BROTLI_PARAM_LGWIN]: 24 };
fs.writeFileSync(path.join(folder, "typescript.json.br"), zlib.brotliCompressSync(JSON.stringify(files), { params }));
