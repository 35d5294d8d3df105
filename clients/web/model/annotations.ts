// What is drawn on one file, in lists by offset, so that a view can take just the part that is on screen.
import { derived } from "./collections";
import type { Cache, Call, Place, ProfiledFunction, Site } from "./document";
import { isWritten } from "./document";
import { type SourceFile, offsetIn } from "./profile";

/** An item of a function, at its offset in the file that is shown. */
export interface Placed<Item> {
  offset: number;
  item: Item;
  owner: ProfiledFunction;
}

export interface Span {
  offset: number;
  end: number;
}

export interface Annotations {
  sites: Placed<Site>[];
  calls: Placed<Call>[];
  /** The caches that saw several shapes, or gave up. */
  caches: Placed<Cache>[];
  functions: Placed<ProfiledFunction>[];
  /** They do not overlap. Empty in an original, because a source map does not say where a function ends. */
  neverRun: Span[];
}

export const NO_ANNOTATIONS: Annotations = { sites: [], calls: [], caches: [], functions: [], neverRun: [] };

function place<Item extends Place>(file: SourceFile, itemsOf: (owner: ProfiledFunction) => Item[]): Placed<Item>[] {
  const placed = [];
  for (const owner of file.script.functions) {
    for (const item of itemsOf(owner)) {
      const offset = offsetIn(file, item);
      if (offset !== undefined) placed.push({ offset, item, owner });
    }
  }
  return placed.sort((a, b) => a.offset - b.offset);
}

/** A constructor's text is its whole class, so a function that ran may lie inside one that did not. */
function neverRun(functions: ProfiledFunction[], length: number): Span[] {
  const spans: Span[] = [];
  const open: ProfiledFunction[] = [];
  let done = 0;
  const advance = (to: number): void => {
    const end = Math.min(to, length);
    if (end <= done) return;
    const last = spans.at(-1);
    if (open.at(-1)?.invocations === 0) {
      if (last?.end === done) last.end = end;
      else spans.push({ offset: done, end });
    }
    done = end;
  };
  const closeBefore = (offset: number): void => {
    for (let inner; (inner = open.at(-1)) && inner.end <= offset; open.pop()) advance(inner.end);
    advance(offset);
  };
  for (const entry of functions.filter(isWritten)) {
    closeBefore(entry.offset);
    open.push(entry);
  }
  closeBefore(Infinity);
  return spans;
}

/** What a constructor returns without saying so tells nobody anything. */
function sitesWorthAHint({ kind, sites }: ProfiledFunction): Site[] {
  return kind === "constructor" ? sites.filter((site) => site.kind !== "return" || site.text !== "undefined") : sites;
}

export const annotationsOf = derived((file: SourceFile): Annotations => ({
  sites: place(file, sitesWorthAHint),
  calls: place(file, ({ calls }) => calls),
  caches: place(file, ({ caches }) => caches.filter(({ shapes, state }) => shapes.length || state === "megamorphic")),
  functions: place(file, (owner) => (isWritten(owner) ? [owner] : [])),
  neverRun: file.original === undefined ? neverRun(file.script.functions, file.source?.text.length ?? 0) : [],
}));
