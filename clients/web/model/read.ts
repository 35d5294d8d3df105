// Checks a profile document and resolves its indices. Whatever passes here is safe for every view.
import type * as Model from "./document";
import { CLASS_LISTS, FORMAT, SITE_KINDS, VERSION, inSourceOrder } from "./document";
import { SourceText } from "./source_text";

type Entry = Record<string, unknown>;

function refuse(key: string, expected: string): never {
  throw new Error(`it is damaged: "${key}" must be ${expected}`);
}

function natural(value: unknown, key: string): number {
  return Number.isInteger(value) && (value as number) >= 0 ? (value as number) : refuse(key, "a whole number");
}

function string(value: unknown, key: string): string {
  return typeof value === "string" ? value : refuse(key, "a string");
}

/** A word that only a later release knows is let through: the views show it as it is. */
function word<Word extends string>(value: unknown, key: string): Word {
  return string(value, key) as Word;
}

function optional<Value>(from: Entry, key: string, read: (value: unknown, key: string) => Value): Value | undefined {
  return from[key] === undefined ? undefined : read(from[key], key);
}

function flag(from: Entry, key: string): true | undefined {
  return from[key] === true || undefined;
}

function list(value: unknown, key: string): unknown[] {
  return value === undefined ? [] : Array.isArray(value) ? value : refuse(key, "a list");
}

function entries(from: Entry, key: string): Entry[] {
  const items = list(from[key], key);
  return items.every((item) => item && typeof item === "object")
    ? (items as Entry[])
    : refuse(key, "a list of objects");
}

function strings(value: unknown, key: string): string[] {
  return list(value, key).map((item) => string(item, key));
}

function source(value: unknown, key: string): SourceText {
  return new SourceText(string(value, key));
}

function lookUp<Item>(table: Item[], index: unknown, key: string): Item {
  return table[natural(index, key)] ?? refuse(key, `an index below ${table.length}`);
}

function original(value: unknown, key: string): Model.Place["original"] {
  const parts = list(value, key);
  return [natural(parts[0], key), natural(parts[1], key), natural(parts[2], key)];
}

function header(raw: Entry): Model.ScriptHeader {
  const url = string(raw.url, "url");
  const sha256 = optional(raw, "sha256", string);
  return { id: `${url} ${sha256}`, url, path: optional(raw, "path", string), sha256 };
}

/** The top-level lists. A type or a class sees only earlier ones, so neither can hold itself directly. */
class Tables {
  readonly scripts: Model.ScriptHeader[];
  readonly #shapes: Model.Shape[];
  readonly #classes: Model.Class[] = [];
  readonly #types: Model.Type[] = [];

  constructor(raw: Entry) {
    this.scripts = [...entries(raw, "scripts"), ...entries(raw, "externals")].map(header);
    this.#shapes = entries(raw, "shapes").map((shape) => ({
      name: string(shape.name, "name"),
      keys: strings(shape.keys, "keys"),
      truncated: flag(shape, "truncated"),
      place: this.#place(shape, "offset"),
    }));
    const classes = entries(raw, "classes");
    for (const entry of classes) {
      const base = optional(entry, "base", this.#class);
      this.#classes.push({ name: string(entry.name, "name"), place: this.#place(entry, "start"), base });
    }
    for (const entry of entries(raw, "types")) this.#types.push(this.#readType(entry));
    classes.forEach((entry, index) => {
      for (const [key, more] of CLASS_LISTS) {
        this.#classes[index][key] = optional(entry, key, this.#fields);
        this.#classes[index][more] = optional(entry, more, this.type);
      }
    });
  }

  readonly type = (index: unknown, key: string): Model.Type => lookUp(this.#types, index, key);
  readonly types = (value: unknown, key: string): Model.Type[] => list(value, key).map((item) => this.type(item, key));
  readonly shape = (index: unknown): Model.Shape => lookUp(this.#shapes, index, "shapes");
  readonly #class = (index: unknown, key: string): Model.Class => lookUp(this.#classes, index, key);
  readonly #fields = (value: unknown, key: string): Model.Field[] =>
    list(value, key).map((pair) => [string(list(pair, key)[0], key), this.type(list(pair, key)[1], key)]);

  #place(raw: Entry, key: string): Model.Place | undefined {
    if (raw.script === undefined) return undefined;
    return { script: lookUp(this.scripts, raw.script, "script"), offset: optional(raw, key, natural) ?? 0 };
  }

  #readType(raw: Entry): Model.Type {
    const kind = word<Model.Type["kind"]>(raw.kind, "kind");
    const ofClass = optional(raw, "class", this.#class);
    return {
      kind,
      text: optional(raw, "text", string) ?? ofClass?.name ?? kind,
      truncated: flag(raw, "truncated"),
      class: ofClass,
      name: optional(raw, "name", string),
      place: this.#place(raw, "start"),
      keys: optional(raw, "keys", strings),
      fields: optional(raw, "fields", this.#fields),
      key: optional(raw, "key", this.type),
      element: optional(raw, "element", this.type),
      get: optional(raw, "get", this.type),
      set: optional(raw, "set", this.type),
      tuple: optional(raw, "tuple", this.types),
      members: optional(raw, "members", this.types),
    };
  }
}

function readSite(raw: Entry, script: Model.ScriptHeader, tables: Tables): Model.Site {
  const observed = entries(raw, "observed").map((entry) => ({
    name: string(entry.name, "name"),
    count: natural(entry.count, "count"),
    type: optional(entry, "type", tables.type),
  }));
  return {
    script,
    offset: natural(raw.offset, "offset"),
    original: optional(raw, "original", original),
    kind: raw.kind as Model.SiteKind,
    name: optional(raw, "name", string),
    text: optional(raw, "text", string) ?? observed.map(({ name }) => name).join(" | "),
    observed,
    argument: optional(raw, "argument", natural),
    rest: flag(raw, "rest"),
    destructured: flag(raw, "destructured"),
    defaulted: optional(raw, "defaulted", natural),
    nan: optional(raw, "nan", natural),
    truncated: flag(raw, "truncated"),
  };
}

function readCall(raw: Entry, script: Model.ScriptHeader, tables: Tables): Model.Call {
  return {
    script,
    offset: natural(raw.offset, "offset"),
    original: optional(raw, "original", original),
    count: natural(raw.count, "count"),
    state: word(raw.state, "state"),
    targets: tables.types(raw.targets, "targets"),
  };
}

function readCache(raw: Entry, script: Model.ScriptHeader, tables: Tables): Model.Cache {
  return {
    script,
    offset: natural(raw.offset, "offset"),
    original: optional(raw, "original", original),
    kind: string(raw.kind, "kind"),
    name: optional(raw, "name", string),
    state: word(raw.state, "state"),
    shapes: list(raw.shapes, "shapes").map(tables.shape),
  };
}

function readFunction(raw: Entry, script: Model.ScriptHeader, tables: Tables): Model.ProfiledFunction {
  return {
    script,
    offset: natural(raw.start, "start"),
    original: optional(raw, "original", original),
    end: natural(raw.end, "end"),
    name: string(raw.name, "name"),
    kind: optional(raw, "kind", word<Model.ProfiledFunction["kind"]>) ?? "function",
    async: flag(raw, "async"),
    generator: flag(raw, "generator"),
    hash: optional(raw, "hash", natural),
    invocations: natural(raw.invocations, "invocations"),
    tier: optional(raw, "tier", word<Model.ProfiledFunction["tier"]>) ?? "interpreter",
    signature: optional(raw, "signature", string),
    sites: entries(raw, "sites")
      .filter((site) => SITE_KINDS.includes(site.kind as Model.SiteKind)) // A later release may have more.
      .map((site) => readSite(site, script, tables))
      .filter((site) => site.observed.length),
    calls: entries(raw, "calls").map((call) => readCall(call, script, tables)),
    caches: entries(raw, "caches").map((cache) => readCache(cache, script, tables)),
    samples: entries(raw, "samples").map((sample) => ({
      arguments: tables.types(sample.arguments, "arguments"),
      result: optional(sample, "result", tables.type),
      threw: flag(sample, "threw"),
      truncated: flag(sample, "truncated"),
    })),
    decisions: entries(raw, "decisions").map((decision) => ({
      offset: natural(decision.offset, "offset"),
      action: string(decision.action, "action"),
      reason: optional(decision, "reason", string),
    })),
  };
}

function readScript(raw: Entry, script: Model.ScriptHeader, tables: Tables): Model.Script {
  return {
    ...script,
    kind: optional(raw, "kind", word<NonNullable<Model.Script["kind"]>>),
    source: optional(raw, "source", source),
    built: flag(raw, "built"),
    ranAs: optional(raw, "ranAs", string),
    unplaced: optional(raw, "unplaced", natural),
    exports: optional(raw, "exports", tables.type),
    originals: entries(raw, "originals").map((entry) => ({
      path: string(entry.path, "path"),
      source: optional(entry, "source", source),
    })),
    functions: entries(raw, "functions")
      .map((entry) => readFunction(entry, script, tables))
      .sort(inSourceOrder),
  };
}

/** Throws an error whose message is the cause, if `json` is no profile that this release can show. */
export function readDocument(json: unknown): Model.ProfileDocument {
  const raw = json as Entry | null;
  if (raw?.format !== FORMAT) throw new Error("it is not a typescope profile");
  if (natural(raw.version, "version") > VERSION)
    throw new Error(`it has version ${raw.version} of the format, which needs a newer typescope`);
  if (!raw.scripts) refuse("scripts", "a list");
  const tables = new Tables(raw);
  return {
    root: optional(raw, "root", string),
    truncated: flag(raw, "truncated"),
    allKeys: flag(raw, "allKeys"),
    evalSource: flag(raw, "evalSource"),
    lost: optional(raw, "lost", strings),
    scripts: entries(raw, "scripts").map((script, index) => readScript(script, tables.scripts[index], tables)),
    generated: entries(raw, "generated").map((script) => readScript(script, header(script), tables)),
  };
}

export function parseDocument(text: string): Model.ProfileDocument {
  if (text.startsWith("\ufffd\ufffd")) throw new Error("it is UTF-16, and a profile is UTF-8");
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    throw new Error(text.trim() ? "it is not JSON, or it is cut short" : "it is empty", { cause });
  }
  return readDocument(json);
}
