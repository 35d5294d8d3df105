// The cases that hold `typescope diff --all` and the page's Compare to one answer.
//
// A case is two versions of main.js and all the changes between them, each as `LINE SITE in FUNCTION: WHAT`. WHAT is
// `new` or `gone` for a site that one run reached, `type` if the value itself differs, and each difference inside it.
import fs from "node:fs";
import path from "node:path";
import { run } from "./inspector.mjs";
import { record } from "./profiles.mjs";

const wide = (last) =>
  `{ ${[..."abcdefghijkl"].map((letter) => `${letter}LongNameOfAField: 1`).join(", ")}, last: ${last} }`;
const takes = (...lists) => lists.map((list) => `function f(a) { return 0; }\n[${list}].forEach(f);`);
const animal = (name, body) => `class ${name} {\n  speak(n) { return ${body}; }\n}\n`;
const speak = (...names) => names.map((name) => `new ${name}().speak(1);`).join(" ");

export const CASES = {
  "the last of 13 fields": {
    versions: takes(wide("1"), wide("'1'")),
    changes: ["1 a in f: .last: number -> string"],
  },
  "fields that come, go and become optional": {
    versions: takes("{ id: 1, old: 1, kept: 1 }", "{ id: 1, fresh: '' }, { id: 1, fresh: '', kept: 1 }"),
    changes: ["1 a in f: .fresh: (absent) -> string, .kept: number -> (absent) | number, .old: number -> (absent)"],
  },
  "the inside of containers": {
    versions: takes(
      "{ rows: [{ id: 1 }], map: new Map([[1, 1]]), pair: [1, ''] }",
      "{ rows: [{ id: null }], map: new Map([['', true]]), pair: ['', 1] }",
    ),
    changes: [
      "1 a in f: .map<key>: number -> string, .map<value>: number -> boolean, .pair[0]: number -> string, " +
        ".pair[1]: string -> number, .rows[].id: number -> null",
    ],
  },
  "the order of keys and of calls": {
    versions: takes("{ x: 1, y: '' }, null", "null, null, { y: '', x: 1 }"),
    changes: [],
  },
  NaN: { versions: takes("1", "1, NaN"), changes: ["1 a in f: type"] },
  "an early return": {
    versions: [
      "function f(a) {\n  if (a > 1) return 2;\n  return null;\n}\nf(1); f(2);",
      "function f(a) {\n  if (a > 2) return 'big';\n  if (a > 1) return 2;\n  return null;\n}\nf(1); f(2); f(3);",
    ],
    changes: ["2 return in f: type"],
  },
  "a callback above others": {
    versions: ["", "[true].map((b) => !b);\n"].map((more) => `${more}[1].map((n) => n + 1);\n['a'].map((s) => s + 'b');`),
    changes: ["1 b in : new", "1 return in : new"],
  },
  "a callback with the text of two others": {
    versions: ["", "[true].map((x) => x);\n"].map((more) => `${more}[1].map((x) => x);\n['a'].map((x) => x);`),
    changes: ["1 return in : new", "1 x in : new"],
  },
  "a class above two that have a method of its name": {
    versions: [
      animal("Cat", "n") + animal("Dog", "'w'") + speak("Cat", "Dog"),
      animal("Owl", "null") + animal("Cat", "n") + animal("Dog", "'w'") + speak("Cat", "Dog", "Owl"),
    ],
    changes: ["2 n in speak: new", "2 return in speak: new", "2 this in speak: new"],
  },
  "a class above two whose method has its text": {
    versions: [
      animal("Cat", "n") + animal("Dog", "n") + speak("Cat", "Dog"),
      animal("Owl", "n") + animal("Cat", "n") + animal("Dog", "n") + speak("Cat", "Dog", "Owl"),
    ],
    changes: ["2 n in speak: new", "2 return in speak: new", "2 this in speak: new"],
  },
  "a callback above two that have its text and its types": {
    versions: ["", "[100].map((x) => x);\n"].map((more) => `${more}[1].map((x) => x);\n[2].map((x) => x);`),
    changes: ["1 return in : new", "1 x in : new"],
  },
  "the same below them": {
    versions: ["", "\n[3].map((x) => x).sort();"].map((more) => `[1].map((x) => x);\n[2].map((x) => x);${more}`),
    changes: ["3 return in : new", "3 x in : new"],
  },
  "a function that only one run called, and one that was deleted": {
    versions: [
      "const all = { f, g };\nfunction f(a) { return 1; }\nfunction g(b) { return 1; }\nfunction h(c) { return 1; }\nf(1); h(1);",
      "const all = { f, g };\nfunction f(a) { return 1; }\nfunction g(b) { return 1; }\ng(1);",
    ],
    changes: [
      "1 c in h: gone", "1 return in h: gone", "2 a in f: gone", "2 return in f: gone", "3 b in g: new", "3 return in g: new",
    ],
  },
};

/** Records both versions. The folder has them as before.json and typescope-profile.json. */
export async function recordCase(t, { versions }) {
  const [before, after] = await Promise.all(versions.map((source) => record(t, source)));
  fs.writeFileSync(path.join(after.folder, "before.json"), JSON.stringify(before.profile));
  const diff = () => run(t, ["diff", "--all", "before.json", "typescope-profile.json"], { cwd: after.folder });
  return { before: before.profile, after: after.profile, diff };
}
