// The profile document (docs/profile-format.md) with its indices resolved. Nothing here changes once it is read,
// so an old profile is a snapshot, and whatever is derived from an object can be kept beside it.
import type * as Saved from "../../npm/document";
import type { SourceText } from "./source_text";

export const FORMAT = "typescope-profile";
export const VERSION = 1;
export const SITE_KINDS = ["parameter", "return", "assignment", "this", "yield", "throw"] as const;
export const CLASS_LISTS = [
  ["fields", "moreFields"],
  ["members", "moreMembers"],
  ["statics", "moreStatics"],
] as const;

export type SiteKind = Saved.ProfileSite["kind"];
export type Field = readonly [key: string, type: Type];

/** An entry as it is saved, without the keys that `Own` gives another type and those that are `Gone`. */
type Resolved<Entry, Own, Gone extends keyof Entry = never> = Omit<Entry, keyof Own | Gone> & Own;
/** Reading supplies the default of these keys. */
type Filled<Entry, Key extends keyof Entry> = Entry & Required<Pick<Entry, Key>>;

export interface ScriptHeader extends Pick<Saved.ProfileScript, "url" | "path" | "sha256"> {
  /** The same in every update of a live profile. */
  id: string;
}

export interface Place {
  script: ScriptHeader;
  offset: number;
  original?: readonly [index: number, line: number, column: number];
}

interface TypeParts {
  key?: Type;
  element?: Type;
  get?: Type;
  set?: Type;
  class?: Class;
  place?: Place;
  fields?: Field[];
  tuple?: Type[];
  members?: Type[];
}

interface ClassParts {
  fields?: Field[];
  members?: Field[];
  statics?: Field[];
  moreFields?: Type;
  moreMembers?: Type;
  moreStatics?: Type;
  place?: Place;
  base?: Class;
}

/** Its `offset` is where it starts. */
interface FunctionParts extends Place {
  sites: Site[];
  calls: Call[];
  caches: Cache[];
  samples: Sample[];
  decisions: Decision[];
}

interface ScriptParts extends ScriptHeader {
  source?: SourceText;
  /** The profile had a source, which did not match the hash. */
  hadEditedSource?: boolean;
  exports?: Type;
  originals: Original[];
  /** By start, outer ones first. */
  functions: ProfiledFunction[];
}

export type Type = Resolved<Filled<Saved.ProfileType, "text">, TypeParts, "script" | "start">;
export type Class = Resolved<Saved.ProfileClass, ClassParts, "script" | "start">;
export type Shape = Resolved<Saved.ProfileShape, { place?: Place }, "script" | "offset">;
export type Observed = Resolved<Saved.ProfileSite["observed"][number], { type?: Type }>;
export type Site = Resolved<Filled<Saved.ProfileSite, "text">, Place & { observed: Observed[] }>;
export type Call = Resolved<Saved.ProfileCall, Place & { targets: Type[] }, "frequency">;
export type Cache = Resolved<Saved.ProfileCache, Place & { shapes: Shape[] }>;
export type Sample = Resolved<Saved.ProfileSample, { arguments: Type[]; result?: Type }>;
export type Decision = Saved.ProfileDecision;
export type ProfiledFunction = Resolved<Filled<Saved.ProfileFunction, "kind" | "tier">, FunctionParts, "start">;
export type Original = Resolved<NonNullable<Saved.ProfileScript["originals"]>[number], { source?: SourceText }>;
export type Script = Resolved<Saved.ProfileScript, ScriptParts>;
export type ProfileDocument = Pick<Saved.Profile, "root" | "truncated" | "allKeys" | "evalSource" | "lost"> & {
  scripts: Script[];
  /** The texts that ran in place of some of them. */
  generated?: Script[];
};

export function hitsOf(site: Site): number {
  return site.observed.reduce((sum, { count }) => sum + count, 0);
}

export function siteLabel(site: Site): string {
  return site.name ?? site.kind;
}

export function functionLabel({ name, kind }: ProfiledFunction): string {
  if (kind === "script") return "(top level)";
  if (kind === "initializer") return `${name} (fields)`.trim();
  return name || "(anonymous)";
}

/** Finds the function again in a later update. */
export function functionKey({ script, offset, end, kind }: ProfiledFunction): string {
  return `${offset} ${end} ${kind} ${script.id}`;
}

/** False for the top level and for initializers, which the engine makes. */
export function isWritten({ kind }: ProfiledFunction): boolean {
  return kind !== "script" && kind !== "initializer";
}

export function inSourceOrder(a: ProfiledFunction, b: ProfiledFunction): number {
  return a.offset - b.offset || b.end - a.end;
}

/** The class and its bases, nearest first. */
export function ancestryOf(first: Class | undefined): Class[] {
  const classes = [];
  for (let next = first; next; next = next.base) classes.push(next);
  return classes;
}
