// The profile document (docs/profile-format.md) with its indices resolved. Nothing here changes once it is read,
// so an old profile is a snapshot, and whatever is derived from an object can be kept beside it.
import type { SourceText } from "./source_text";

export const FORMAT = "typescope-profile";
export const VERSION = 1;
export const SITE_KINDS = ["parameter", "return", "assignment", "this", "yield", "throw"] as const;

export type SiteKind = (typeof SITE_KINDS)[number];
export type Field = readonly [key: string, type: Type];

export interface ScriptHeader {
  /** The same in every update of a live profile. */
  id: string;
  url: string;
  path?: string;
  sha256?: string;
}

export interface Place {
  script: ScriptHeader;
  offset: number;
  original?: readonly [index: number, line: number, column: number];
}

export interface Type {
  kind: string;
  text: string;
  truncated?: boolean;
  class?: Class;
  name?: string;
  place?: Place;
  keys?: string[];
  fields?: Field[];
  key?: Type;
  element?: Type;
  get?: Type;
  set?: Type;
  tuple?: Type[];
  members?: Type[];
}

export interface Class {
  name: string;
  place?: Place;
  base?: Class;
  fields?: Field[];
  members?: Field[];
  statics?: Field[];
}

export interface Shape {
  name: string;
  keys: string[];
  truncated?: boolean;
  place?: Place;
}

export interface Observed {
  name: string;
  count: number;
  type?: Type;
}

export interface Site extends Place {
  kind: SiteKind;
  name?: string;
  text: string;
  observed: Observed[];
  argument?: number;
  rest?: boolean;
  destructured?: boolean;
  defaulted?: number;
  nan?: number;
  truncated?: boolean;
}

export interface Call extends Place {
  count: number;
  state: string;
  targets: Type[];
}

export interface Cache extends Place {
  kind: string;
  name?: string;
  state: string;
  shapes: Shape[];
}

export interface Sample {
  arguments: Type[];
  result?: Type;
  threw?: boolean;
  truncated?: boolean;
}

export interface Decision {
  offset: number;
  action: string;
  reason?: string;
}

/** Its `offset` is where it starts. */
export interface ProfiledFunction extends Place {
  name: string;
  end: number;
  kind: string;
  async?: boolean;
  generator?: boolean;
  hash?: number;
  invocations: number;
  tier: string;
  signature?: string;
  sites: Site[];
  calls: Call[];
  caches: Cache[];
  samples: Sample[];
  decisions: Decision[];
}

export interface Original {
  path: string;
  source?: SourceText;
}

export interface Script extends ScriptHeader {
  kind?: string;
  source?: SourceText;
  exports?: Type;
  originals: Original[];
  /** By start, outer ones first. */
  functions: ProfiledFunction[];
}

export interface ProfileDocument {
  root?: string;
  truncated?: boolean;
  scripts: Script[];
}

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
