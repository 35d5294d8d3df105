// A source that was edited inside a saved profile would show each type in the wrong place.
import type { ProfileDocument, Script } from "./document";

async function hashOf(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function checked(script: Script): Promise<Script> {
  if (!script.source || !script.sha256 || (await hashOf(script.source.text)) === script.sha256) return script;
  return { ...script, source: undefined, hadEditedSource: true };
}

/** Browsers give no hash function to a page that comes from another machine over plain HTTP. */
export async function withoutEditedSources(document: ProfileDocument): Promise<ProfileDocument> {
  return isSecureContext ? { ...document, scripts: await Promise.all(document.scripts.map(checked)) } : document;
}
