// Records programs, and finds things in their profiles. Every profile is held against the published schema.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import { root } from "./suites.mjs";
import { folderWith, run } from "./inspector.mjs";

const schema = JSON.parse(fs.readFileSync(path.join(root, "docs/profile.schema.json"), "utf8"));
const validate = new Ajv({ logger: false }).compile(schema);

/** The profile, after checking it. */
export function checked(profile) {
  assert.ok(validate(profile), JSON.stringify(validate.errors));
  return profile;
}

/** The saved profile in `folder`. */
export function readProfile(folder, name = "typescope-profile.json") {
  return checked(JSON.parse(fs.readFileSync(path.join(folder, name), "utf8")));
}

/** Records `files`, which is main.js or several with the main one first. Gives the run, its `folder` and its `profile`. */
export async function record(t, files, { flags = [], args = [], status = 0 } = {}) {
  const named = typeof files === "string" ? { "main.js": files } : files;
  const folder = folderWith(t, named);
  const outcome = await run(t, ["record", ...flags, Object.keys(named)[0], ...args], { cwd: folder });
  assert.equal(outcome.status, status, outcome.stderr);
  return { ...outcome, folder, profile: readProfile(folder) };
}

/** The first function of that name. */
export function functionOf(profile, name) {
  const found = profile.scripts.flatMap((script) => script.functions).find((entry) => entry.name === name);
  return found ?? assert.fail(`the profile has no function ${name}`);
}

/** A function's first site of that name or kind, or undefined. */
export function siteOf(profile, functionName, nameOrKind) {
  return functionOf(profile, functionName).sites?.find((site) => (site.name ?? site.kind) === nameOrKind);
}

/** A site's counts by name. */
export function countsOf(site) {
  return Object.fromEntries((site?.observed ?? []).map(({ name, count }) => [name, count]));
}

/** A folder with a profile that release 0.1.0 saved, as old.json, and with its sources. It has every key of version 1. */
export function releasedProject(t) {
  const text = fs.readFileSync(path.join(root, "tests/cli/fixtures/version-1-every-key.json"), "utf8");
  const profile = checked(JSON.parse(text));
  const sources = profile.scripts.filter((script) => script.path).map((script) => [script.path, script.source]);
  return { profile, cwd: folderWith(t, { "old.json": text, ...Object.fromEntries(sources) }) };
}
