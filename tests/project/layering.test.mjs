// Reads the #include lines, and fails on one that points against the layers of docs/architecture.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { filesIn, root } from "../support/suites.mjs";

const below = ["runtime/include", "runtime/types", "runtime/syntax", "runtime/regexp", "runtime/heap"];
const core = [...below, "runtime/object", "runtime/bytecode", "runtime/feedback", "runtime/interpreter", "runtime/jit"];
const language = [...core, "runtime/builtins"];
const documents = ["protocol/profile", "protocol/json", "runtime/types"];

// What each folder may include besides itself and runtime/base. The first that holds a file applies.
const layers = {
  "runtime/base": [],
  "runtime/types": ["runtime/syntax/parser.h"],
  "runtime/include": ["runtime/types"],
  "runtime/syntax": ["runtime/regexp"],
  "runtime/regexp": [],
  "runtime/heap": [],
  "runtime/object": core,
  "runtime/bytecode": core,
  "runtime/feedback": core,
  "runtime/interpreter": language,
  "runtime/jit": core,
  "runtime/builtins": core,
  "runtime/profiler": language,
  "runtime/debug": language,
  "runtime/embed": language,
  "runtime/node": [...language, "runtime/profiler/disposable.h"],
  "protocol/json": [],
  "protocol/profile": [...documents, "runtime/syntax"],
  protocol: ["runtime/include", "runtime/types", "runtime/syntax/spelling.h"],
  "server/transport": [],
  server: ["protocol", "runtime/include"],
  "clients/typings": [...documents, "runtime/syntax"],
  "clients/cli": ["clients/typings", "server", "protocol", "runtime/include", "runtime/types", "runtime/syntax"],
};

// Where each library may be seen.
const libraries = {
  "libwebsockets.h": ["server/transport"],
  "cjson/cJSON.h": ["protocol", "server", "clients"],
  "uv.h": ["runtime/node", "server"],
};

const isIn = (file, place) => `${file}/`.startsWith(`${place}/`);

function faultsOf(file, source) {
  const layer = Object.keys(layers).find((folder) => isIn(file, folder));
  if (!layer) return [`${file} is in no layer`];
  return [...source.matchAll(/^\s*#\s*include (["<])(.*?)[">]/gm)]
    .filter(([, quote, header]) => {
      if (quote === "<") return libraries[header]?.every((place) => !isIn(file, place));
      if (header.endsWith(".inc") && !header.includes("/")) return false; // Made by the build.
      return ![layer, "runtime/base", ...layers[layer]].some((place) => isIn(header, place));
    })
    .map(([, , header]) => `${file} includes ${header}`);
}

test("every include points down", () => {
  const files = ["runtime", "protocol", "server", "clients"].flatMap((folder) => filesIn(folder, /\.(c|cc|h|inc)$/));
  assert.ok(files.includes("protocol/domain.h"));
  assert.deepEqual(files.flatMap((file) => faultsOf(file, fs.readFileSync(path.join(root, file), "utf8"))), []);
});

test("an include that points up is found", () => {
  for (const [file, line] of [
    ["protocol/a.c", '#include "runtime/object/shape.h"'],
    ["runtime/builtins/a.c", '#include "runtime/node/loop.h"'],
    ["runtime/node/a.c", "#include <cjson/cJSON.h>"],
    ["server/a.c", '#include "clients/cli/options.h"'],
    ["runtime/types/a.c", '#include "runtime/include/vm.h"'],
    ["runtime/feedback/a.c", '#include "runtime/profiler/profiler.h"'],
    ["server/a.c", "#include <libwebsockets.h>"],
    ["runtime/heap/a.c", '#include "../object/shape.h"'],
  ]) {
    assert.equal(faultsOf(file, line).length, 1, line);
  }
});
