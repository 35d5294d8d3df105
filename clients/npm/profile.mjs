// Reads saved profiles, and finds things in them. index.d.ts documents the exports.
import fs from "node:fs/promises";

/** @import { Profile, ProfileFunction, ProfileSite } from "./index.js" */

const VERSION = 1;

/**
 * @param {string | URL} file
 * @returns {Promise<Profile>}
 */
export async function readProfile(file) {
  const text = new TextDecoder().decode(await fs.readFile(file));
  if (text.startsWith("\ufffd\ufffd")) throw new Error(`${file}: the file is UTF-16, and a profile is UTF-8`);
  let profile;
  try {
    profile = JSON.parse(text);
  } catch (cause) {
    throw new Error(`${file}: not JSON, or cut short`, { cause });
  }
  if (profile?.format !== "typescope-profile" || !Array.isArray(profile.scripts)) {
    throw new Error(`${file}: not a typescope profile`);
  }
  if (profile.version !== VERSION) {
    throw new Error(`${file}: version ${profile.version} needs a newer typescope-client`);
  }
  return profile;
}

/**
 * @param {Profile} profile
 * @param {string} name
 * @param {string} [file]
 * @returns {ProfileFunction | undefined}
 */
export function findFunction(profile, name, file) {
  return profile.scripts
    .filter((script) => file === undefined || script.path === file || script.url === file)
    .flatMap((script) => script.functions ?? [])
    .find((candidate) => candidate.name === name);
}

/**
 * @param {ProfileFunction | undefined} owner
 * @param {string} nameOrKind
 * @returns {ProfileSite | undefined}
 */
export function findSite(owner, nameOrKind) {
  return owner?.sites?.find((site) => site.name === nameOrKind || site.kind === nameOrKind);
}
