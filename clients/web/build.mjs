// build.mjs OUT: bundles the page into the folder OUT, from where the binary embeds it.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const out = process.argv[2];

/**
 * A comment with the licences of the packages in the bundle.
 * @param {string[]} inputs
 * @returns {string}
 */
function notices(inputs) {
  const folders = new Set(inputs.map((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]).filter(Boolean));
  const licences = new Map();
  for (const folder of [...folders].sort()) {
    const text = fs.readFileSync(path.resolve(here, folder, "LICENSE"), "utf8").trim();
    licences.set(text, [...(licences.get(text) ?? []), folder.split("node_modules/").at(-1)]);
  }
  return `/*!\n${[...licences].map(([text, names]) => `${names.join(", ")}:\n${text}`).join("\n\n")}\n*/\n`;
}

/**
 * index.html with its style and its script, which are links or inline.
 * @param {string} head
 * @param {string} body
 * @returns {string}
 */
function page(head, body) {
  const icon = fs.readFileSync(path.join(here, "icon.svg"), "base64");
  return fs
    .readFileSync(path.join(here, "index.html"), "utf8")
    .replace("@ICON@", `data:image/svg+xml;base64,${icon}`)
    .replace("<!-- head -->", () => head)
    .replace("<!-- body -->", () => body);
}

/**
 * The page as one file, with its own policy. server/page.c fills in the words between at signs.
 * @param {string} script
 * @param {string} style
 * @returns {string}
 */
function standalone(script, style) {
  if (/<!--|<\/script/i.test(script)) throw new Error("the bundle cannot stand in a script element");
  const hash = createHash("sha256").update(script).digest("base64");
  const policy =
    `default-src 'none'; script-src 'sha256-${hash}'; style-src 'nonce-@NONCE@'; img-src data:; ` +
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";
  return page(
    `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style nonce="@NONCE@">${style}</style>`,
    `@DATA@\n<script type="module">${script}</script>`,
  );
}

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: ["main.ts", "styles/page.css"],
  outdir: out,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
  write: false,
});
const [code, style] = [".js", ".css"].map((ending) => outputFiles.find((file) => file.path.endsWith(ending)).text);
const script = code + notices(Object.keys(metafile.inputs));
const files = {
  "page.js": script,
  "page.css": style,
  "index.html": page(
    '<link rel="stylesheet" href="page.css" nonce="@NONCE@">',
    '<script type="module" src="page.js"></script>',
  ),
  "standalone.html": standalone(script, style),
};
fs.mkdirSync(out, { recursive: true });
for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(out, name), text);
