// A script's declarations and JSDoc. The binary makes them, so they come from wherever the profile came from.
import type { ScriptHeader } from "../model/document";
import type { Typings } from "./protocol";

/** It may give more than was asked for. */
export type TypingsSource = (script: ScriptHeader) => Promise<Typings[]>;

export const typingsFromServer: TypingsSource = async ({ sha256 = "none" }) =>
  (await fetch(`typings/${encodeURIComponent(sha256)}`)).json();

export const typingsFromExport: TypingsSource = async () =>
  JSON.parse(document.getElementById("typings")?.textContent ?? "[]");
