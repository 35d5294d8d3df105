// The text of what the program logs, from the protocol's previews.
import type { ExceptionDetails, Preview, RemoteObject } from "./protocol";

const SHOWN_BY_DESCRIPTION = ["error", "date", "regexp"];

function previewText(preview: Preview): string {
  const { type, subtype = "", description = "", overflow, properties, entries } = preview;
  if (type === "string") return JSON.stringify(description);
  if (type !== "object" || subtype === "null" || SHOWN_BY_DESCRIPTION.includes(subtype)) return description;
  const isList = subtype === "array" || subtype === "typedarray";
  const parts =
    entries?.map(({ key, value }) => (key ? `${previewText(key)} => ` : "") + previewText(value)) ??
    properties.map(({ name, type: kind, value }) => {
      const text = kind === "string" ? JSON.stringify(value) : value === "Object" ? "{…}" : value || kind;
      return isList && /^\d+$/.test(name) ? text : `${name}: ${text}`;
    });
  const inside = [...parts, ...(overflow ? ["…"] : [])].join(", ");
  const title = description === "Object" || description.startsWith("Array(") ? "" : `${description} `;
  return title + (isList ? `[${inside}]` : inside ? `{ ${inside} }` : "{}");
}

/** A string is quoted, unless it `isMessage`. */
export function remoteText({ type, value, description, preview }: RemoteObject, isMessage = false): string {
  if (type === "string") return isMessage ? String(value) : JSON.stringify(value);
  if (type === "function") return `ƒ ${description?.split("\n", 1)[0]}`;
  return preview ? previewText(preview) : (description ?? String(value));
}

function substitute(directive: string, value: RemoteObject): string {
  if (directive === "%c") return "";
  const text = remoteText(value, directive !== "%o" && directive !== "%O" && directive !== "%j");
  return directive === "%i" ? String(Number.parseInt(text)) : text;
}

/** The arguments of a console call, with those that `%s` and its kin take joined into the first. */
export function formatArguments(values: RemoteObject[]): RemoteObject[] {
  const [first, ...rest] = values;
  if (first?.type !== "string" || !rest.length) return values;
  const value = String(first.value).replace(/%[sdifjoOc%]/g, (directive) => {
    const next = directive === "%%" ? undefined : rest.shift();
    return next ? substitute(directive, next) : directive === "%%" ? "%" : directive;
  });
  return [{ type: "string", value }, ...rest];
}

export function exceptionText({ exception, text }: ExceptionDetails): string {
  return exception ? `Uncaught ${remoteText(exception)}` : text;
}
