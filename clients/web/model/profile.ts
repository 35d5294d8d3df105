// A profile as the page shows it: scripts under the names of their files, and places as positions in those files.
import { between, derived } from "./collections";
import type { Place, ProfileDocument, ProfiledFunction, Script, ScriptHeader } from "./document";
import { functionKey, inSourceOrder } from "./document";
import type { SourceText } from "./source_text";

/** The URLs of the code that the page itself sends. Each run of the scratchpad adds its number. */
export const CONSOLE_URL = "typescope:console";
export const SCRATCHPAD_URL = "typescope:scratchpad/";
export const SCRATCHPAD_NAME = "(scratchpad)";

/** A script, or one of the originals of its source map. */
export interface SourceFile {
  name: string;
  script: Script;
  source?: SourceText;
  original?: number;
}

export interface FileOffset {
  file: SourceFile;
  offset: number;
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export function scriptName({ url, path, sha256 }: ScriptHeader): string {
  if (url.startsWith(SCRATCHPAD_URL)) return SCRATCHPAD_NAME;
  if (!url) return `(eval)/${sha256?.slice(0, 7) ?? "script"}`;
  return path ?? (url.startsWith("file://") ? decoded(url.slice("file://".length)) : url);
}

/** Where a place of the file's script lies in the file, if it does. */
export function offsetIn({ source, original }: SourceFile, place: Place): number | undefined {
  if (original === undefined) return Math.min(place.offset, source?.text.length ?? Infinity);
  if (place.original?.[0] !== original) return undefined;
  return source?.offsetAt({ line: place.original[1] + 1, column: place.original[2] + 1 });
}

function patched(old: Script | undefined, update: Script): Script {
  if (!old) return update;
  if (!update.functions.length) return old;
  const functions = new Map([...old.functions, ...update.functions].map((entry) => [functionKey(entry), entry]));
  const { source, originals } = old.source ? old : update;
  return { ...update, source, originals, functions: [...functions.values()].sort(inSourceOrder) };
}

/** Without what was typed at the prompt, and with only the last run of the scratchpad. */
function worthShowing(scripts: Script[]): Script[] {
  const runOf = ({ url }: Script): number => (url.startsWith(SCRATCHPAD_URL) ? Number(url.split("/")[1]) : 0);
  const lastRun = scripts.reduce((last, script) => Math.max(last, runOf(script) || 0), 0);
  return scripts.filter((script) => script.url !== CONSOLE_URL && (!runOf(script) || runOf(script) === lastRun));
}

export class Profile {
  readonly document: ProfileDocument;
  readonly files = new Map<string, SourceFile>();
  /** By script: its own file, and then one for each original that has its source. */
  readonly #filesOfScript = new Map<string, (SourceFile | undefined)[]>();

  constructor(document: ProfileDocument = { scripts: [] }) {
    this.document = { ...document, scripts: worthShowing(document.scripts) };
    for (const script of this.document.scripts) {
      if (!script.functions.length) continue;
      const own = this.#addFile({ name: scriptName(script), script, source: script.source });
      const originals = script.originals.map(
        ({ path, source }, original) =>
          source && this.#addFile({ name: scriptName({ id: "", url: path }), script, source, original }),
      );
      this.#filesOfScript.set(script.id, [own, ...originals]);
    }
    for (const script of document.generated ?? []) {
      const file = this.#addFile({ name: `(generated)/${scriptName(script)}`, script, source: script.source });
      this.#filesOfScript.set(script.id, [file]);
    }
  }

  #addFile(file: SourceFile): SourceFile {
    const { name, script } = file;
    if (this.files.has(name)) file.name = `${name} @${script.sha256?.slice(0, 7) ?? this.files.size}`;
    this.files.set(file.name, file);
    return file;
  }

  /** This profile with the functions of a Feedback.updated event. */
  updated(update: ProfileDocument): Profile {
    const scripts = new Map(this.document.scripts.map((script) => [script.id, script]));
    for (const script of update.scripts) scripts.set(script.id, patched(scripts.get(script.id), script));
    return new Profile({ ...update, generated: this.document.generated, scripts: [...scripts.values()] });
  }

  /** The script's own file, not an original. */
  fileOf(script: ScriptHeader): SourceFile | undefined {
    return this.#filesOfScript.get(script.id)?.[0];
  }

  /** From an original to the text that ran in its place, and back. */
  counterpartOf({ script, original }: SourceFile): { file: SourceFile; isGenerated: boolean } | undefined {
    const { scripts, generated = [] } = this.document;
    const ran = generated.find((other) => (other.path ?? other.url) === script.ranAs);
    const source = generated.includes(script) && scripts.find((other) => other.ranAs === (script.path ?? script.url));
    const [own, ...originals] = this.#filesOfScript.get((ran ?? (source || script)).id) ?? [];
    const isGenerated = Boolean(ran) || original !== undefined;
    const file = isGenerated || source ? own : originals.find(Boolean);
    return file && { file, isGenerated };
  }

  /** The function that starts at a place. The top level may start there too, and counts only if it is alone. */
  functionAt({ script, offset }: Place): ProfiledFunction | undefined {
    const found = between(this.fileOf(script)?.script.functions ?? [], offset, offset);
    return found.findLast(({ kind }) => kind !== "script" && kind !== "initializer") ?? found[0];
  }

  /** In the original source, if a source map leads there. Undefined in a script that was not recorded. */
  locate(place: Place): FileOffset | undefined {
    const files = this.#filesOfScript.get(place.script.id);
    if (!files) return undefined;
    const mapped = files.length > 1 && !place.original ? (this.functionAt(place) ?? place) : place;
    const file = (mapped.original && files[mapped.original[0] + 1]) ?? (files[0] as SourceFile);
    return { file, offset: offsetIn(file, mapped) ?? 0 };
  }
}

export const functionsOf = derived((profile: Profile) =>
  profile.document.scripts.flatMap((script) => script.functions),
);
