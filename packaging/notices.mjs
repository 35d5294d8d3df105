// Prints the licence of typescope, and those of all that is linked statically or embedded.
//
//   node notices.mjs [ARCHIVE.a | LIST.packages]...
//
// The npm packages of the page and of the Unicode tables are found from the sources that import them.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const archives = process.argv.slice(2).filter((name) => name.endsWith(".a"));
const bundled = process.argv.slice(2).filter((name) => name.endsWith(".packages"));

/**
 * @param {...string} parts A path below the project's root.
 * @returns {string}
 */
function read(...parts) {
  return fs.readFileSync(path.resolve(root, ...parts), "utf8");
}

/**
 * @param {string} name
 * @returns {{ version: string, dependencies?: Record<string, string> }}
 */
function manifestOf(name) {
  return JSON.parse(read("node_modules", name, "package.json"));
}

/**
 * @param {string[]} files
 * @returns {string[]} The project's npm dependencies that they name in a string, alone or with a path.
 */
function packagesNamedIn(files) {
  const text = files.map((file) => read(file)).join("\n");
  const names = Object.keys(JSON.parse(read("package.json")).devDependencies);
  return names.filter((name) => new RegExp(`(from |require\\()["\`]${name}["/]`).test(text));
}

/** @returns {string[]} All that the page's bundle can reach. */
function pagePackages() {
  const folder = path.join(root, "clients/web");
  const sources = fs.readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".ts"));
  const names = new Set(packagesNamedIn(sources.map((file) => path.join(folder, file))));
  for (const name of names) Object.keys(manifestOf(name).dependencies ?? {}).forEach((other) => names.add(other));
  return [...names];
}

/**
 * @param {string} name
 * @returns {[string, string]} A title, and the notice.
 */
function npmNotice(name) {
  const file = fs.readdirSync(path.join(root, "node_modules", name)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`The npm package ${name} has no licence file`);
  return [`${name} ${manifestOf(name).version} (npm)`, read("node_modules", name, file)];
}

/**
 * @param {string} archive
 * @returns {[string, string]} A title, and the notice of the Debian package that holds it.
 */
function archiveNotice(archive) {
  const file = fs.realpathSync(execFileSync("cc", [`-print-file-name=${archive}`], { encoding: "utf8" }).trim());
  const owner = spawnSync("dpkg-query", ["--search", file], { encoding: "utf8" }).stdout?.split(":")[0];
  if (owner) return [`${owner} (Debian)`, read("/usr/share/doc", owner, "copyright")];
  console.error(`No Debian package holds ${file}: add its licence notice before you pass this build on.`);
  return [archive, "Its notice comes with the package that it was built from."];
}

// The library has no page, and its users link the archives themselves.
const packages = [...bundled.flatMap((list) => read(list).split("\n")), "node-api-headers"];
packages.push(...packagesNamedIn(["scripts/generate-unicode-tables.mjs"]));
if (archives.length) packages.push(...pagePackages(), "typescript"); // `migrate` embeds the compiler.

const notices = new Map([...archives.sort().map(archiveNotice), ...packages.sort().map(npmNotice)]);
if (archives.length) notices.set("Works in typescript", read("node_modules/typescript/ThirdPartyNoticeText.txt"));
notices.set("llhttp (Debian)", read("/usr/share/doc/node-llhttp/copyright"));
console.log(`typescope\n\n${read("LICENSE")}\nIt includes the following works, each under its own licence.`);
for (const [title, text] of notices) console.log(`\n${"=".repeat(78)}\n${title}\n${"=".repeat(78)}\n\n${text.trim()}`);
