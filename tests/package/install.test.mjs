// `cmake --install` into a temporary folder, and then only what it put there.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { binary, folderWith, run } from "../support/inspector.mjs";
import { root } from "../support/suites.mjs";
import { commands, optionsOf } from "./help.mjs";

const build = path.dirname(binary);
const prefix = folderWith(test);
execFileSync("cmake", ["--install", build, "--prefix", prefix]);
const installed = (file) => fs.readFileSync(path.join(prefix, file), "utf8");
const cached = (name) => new RegExp(`^${name}:\\w+=(.*)$`, "m").exec(fs.readFileSync(`${build}/CMakeCache.txt`, "utf8"))[1];

test("the installed program records and reports", async (t) => {
  const options = { cwd: folderWith(t, { "a.js": "function f(x) {}\nf([1]);" }), program: `${prefix}/bin/typescope` };
  assert.equal((await run(t, ["record", "a.js"], options)).status, 0);
  assert.match((await run(t, ["report", "typescope-profile.json"], options)).stdout, /x.{1,9}number\[\]/);
});

test("the manual page has every command and option, and groff takes it", () => {
  const page = installed("share/man/man1/typescope.1");
  const sections = page.replaceAll("\\-", "-").split(/^\.SS /m);
  assert.deepEqual(sections.slice(1).map((section) => section.split("\n")[0]), commands);
  for (const [index, command] of [[], ...commands.map((name) => [name])].entries()) {
    const terms = [...sections[index].matchAll(/^\.TP\n\\fB(?:-., )?(--[\w-]+)/gm)];
    assert.deepEqual(terms.map(([, option]) => option), optionsOf(...command));
  }
  const groff = spawnSync("groff", ["-man", "-ww", "-z", "-Tutf8"], { input: page, encoding: "utf8" });
  assert.deepEqual([groff.status, groff.stderr], [0, ""]);
});

test("the notices cover archives, the library's packages, the page's and Unicode's", () => {
  const [own, ...parts] = installed("share/doc/typescope/copyright").split(/^={78}$/m);
  assert.match(own, /Permission is hereby granted/);
  const titles = parts.filter((_, index) => index % 2 === 0).join("");
  const expected = ["libicu", "libuv", "libwebsockets", "zlib", "whatwg-url", "@lezer/lr", "style-mod", "regexpu-core"];
  for (const name of expected) assert.ok(titles.includes(name), name);
  for (const text of parts.filter((_, index) => index % 2 === 1)) assert.match(text, /copyright/i);
});

test("the example builds with pkg-config's flags alone, and runs", (t) => {
  const folder = folderWith(t);
  const env = { ...process.env, PKG_CONFIG_PATH: path.join(prefix, cached("CMAKE_INSTALL_LIBDIR"), "pkgconfig") };
  // The archives of a sanitized build need that build's flags.
  const compiler = `${cached("CMAKE_C_COMPILER")} ${cached("CMAKE_C_FLAGS")} -Wall -Werror`;
  const headers = fs.readdirSync(path.join(root, "runtime/include")).map((name) => `-include runtime/include/${name}`);
  const command = `${compiler} ${headers.join(" ")} "$0" $(pkg-config --cflags --libs typescope) -o embed && ./embed`;
  const example = path.join(prefix, "share/doc/typescope/examples/embed.c");
  assert.equal(
    execFileSync("sh", ["-c", command, example], { cwd: folder, env, encoding: "utf8" }),
    "Hello, world\nHello, 42\ngreet.js at 15: string\ngreet.js at 15: number\ngreet.js at 46: undefined\n",
  );
});
