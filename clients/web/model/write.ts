// Turns a profile back into its document. A live one is patched together from updates, each with tables of its own.
import type { Class, Field, Place, ProfileDocument, ProfiledFunction, Script, ScriptHeader, Shape, Type } from "./document";
import { CLASS_LISTS, FORMAT, VERSION } from "./document";

/** The model has these, and in the document they follow from where an entry stands. JSON leaves them out. */
const IMPLIED = { id: undefined, script: undefined };

/** A top-level list. An item's entry is made before it gets its index, so it comes after all that it refers to. */
class Table<Item> {
  readonly entries: object[] = [];
  readonly #indices = new Map<unknown, number>();

  constructor(
    private readonly entryOf: (item: Item) => object,
    private readonly keyOf: (item: Item) => unknown = (item) => item,
  ) {}

  readonly index = (item: Item | undefined): number | undefined => {
    if (!item) return undefined;
    const key = this.keyOf(item);
    if (!this.#indices.has(key)) this.#indices.set(key, this.entries.push(this.entryOf(item)) - 1);
    return this.#indices.get(key);
  };
}

class Writer {
  readonly scripts = new Table<ScriptHeader>(
    ({ url, path, sha256 }) => ({ url, path, sha256 }),
    ({ id }) => id,
  );
  readonly shapes = new Table<Shape>(({ place, ...shape }) => ({ ...shape, ...this.place(place, "offset") }));
  readonly classes: Table<Class> = new Table<Class>(
    (entry) => ({ ...entry, ...this.place(entry.place, "start"), base: this.classes.index(entry.base) }),
    ({ name, place }) => JSON.stringify([name, place?.script.id, place?.offset]),
  );
  readonly types: Table<Type> = new Table<Type>((type) => ({
    ...type,
    ...this.place(type.place, "start"),
    class: this.classes.index(type.class),
    fields: this.fields(type.fields),
    key: this.types.index(type.key),
    element: this.types.index(type.element),
    get: this.types.index(type.get),
    set: this.types.index(type.set),
    tuple: type.tuple?.map(this.types.index),
    members: type.members?.map(this.types.index),
  }));

  place(place: Place | undefined, key: string): object {
    return { place: undefined, script: this.scripts.index(place?.script), [key]: place?.offset };
  }

  fields(fields: Field[] | undefined): unknown[] | undefined {
    return fields?.map(([key, type]) => [key, this.types.index(type)]);
  }

  /** Last, because a class's fields may be of any type, and may bring more classes. */
  finishClasses(): void {
    for (const entry of this.classes.entries as Record<string, unknown>[]) {
      for (const [key, more] of CLASS_LISTS) {
        entry[key] = this.fields(entry[key] as Field[] | undefined);
        entry[more] = this.types.index(entry[more] as Type | undefined);
      }
    }
  }

  function({ offset, ...entry }: ProfiledFunction): object {
    const typeIndex = this.types.index;
    return {
      start: offset,
      ...entry,
      ...IMPLIED,
      sites: entry.sites.map((site) => ({
        ...site,
        ...IMPLIED,
        observed: site.observed.map((observed) => ({ ...observed, type: typeIndex(observed.type) })),
      })),
      calls: entry.calls.map((call) => ({
        ...call,
        ...IMPLIED,
        frequency: call.count / (entry.invocations || 1),
        targets: call.targets.map(typeIndex),
      })),
      caches: entry.caches.map((cache) => ({
        ...cache,
        ...IMPLIED,
        shapes: cache.shapes.map(this.shapes.index),
      })),
      samples: entry.samples.map((sample) => ({
        ...sample,
        arguments: sample.arguments.map(typeIndex),
        result: typeIndex(sample.result),
      })),
    };
  }
}

export function writeDocument(document: ProfileDocument): string {
  const { root, truncated, allKeys, evalSource, lost, scripts } = document;
  const writer = new Writer();
  scripts.forEach(writer.scripts.index);
  const writeScript = (script: Script): object => ({
    ...script,
    ...IMPLIED,
    source: script.source?.text,
    exports: writer.types.index(script.exports),
    originals: script.originals.map(({ path, source }) => ({ path, source: source?.text })),
    functions: script.functions.map((entry) => writer.function(entry)),
  });
  const written = scripts.map(writeScript);
  const generated = document.generated?.map(writeScript);
  writer.finishClasses();
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    root,
    truncated,
    allKeys,
    evalSource,
    lost,
    scripts: written,
    externals: writer.scripts.entries.slice(scripts.length),
    generated,
    shapes: writer.shapes.entries,
    classes: writer.classes.entries,
    types: writer.types.entries,
  });
}
