// A type's text, coloured.
import { type Child, span } from "../ui/dom";
import { shortened } from "../ui/format";

const LONGEST = 600;
const TOKEN = /("(?:[^"\\]|\\.)*"|[\p{ID_Continue}$]+)(\??:)?/gu;
const PRIMITIVES = new Set(["string", "number", "bigint", "boolean", "symbol"]);
const ABSENT = new Set(["undefined", "null", "void", "NaN"]);
const PLAIN = new Set(["new", "typeof", "unknown"]);

/** The class of CSS that colours a type of this name. */
export function toneOf(name: string): string {
  if (PRIMITIVES.has(name)) return name === "string" ? "tone-string" : "tone-primitive";
  return ABSENT.has(name) ? "tone-absent" : "tone-object";
}

export function typeText(whole: string): HTMLElement {
  const text = shortened(whole, LONGEST);
  const parts: Child[] = [];
  let done = 0;
  for (const { 1: word, 2: colon, index } of text.matchAll(TOKEN)) {
    if (colon || PLAIN.has(word)) continue;
    parts.push(text.slice(done, index), span(toneOf(word), word));
    done = index + word.length;
  }
  return span("type", parts, text.slice(done));
}
