// Made from docs/profile.schema.json by scripts/generate-document-types.mjs.

/** See profile-format.md. Readers ignore keys that they do not know. */
export interface Profile {
  format: "typescope-profile";
  version: 1;
  /** A file URL that ends in a slash. */
  root?: string;
  /** Some scripts made by eval were left out. */
  truncated?: boolean;
  /** Keys and names that came from data were kept. */
  allKeys?: boolean;
  /** The text of code that the program made was kept. */
  evalSource?: boolean;
  /** The profile is partial: a sentence for each part of the run that is missing. */
  lost?: string[];
  scripts: ProfileScript[];
  /** Scripts that are referred to but were not recorded. */
  externals?: ProfileScript[];
  /** The texts that ran in place of some of the scripts. Nothing refers to them. */
  generated?: ProfileScript[];
  shapes?: ProfileShape[];
  classes?: ProfileClass[];
  types: ProfileType[];
}

/** Identified by its path (or else its URL) and its hash. */
export interface ProfileScript {
  url: string;
  /** Below the root. */
  path?: string;
  sha256?: string;
  kind?: "script" | "commonjs" | "module";
  source?: string;
  /** An index into types. */
  exports?: number;
  /** The path or URL of the generated script that ran in its place. */
  ranAs?: string;
  /** The program made its text, which is left out. */
  built?: boolean;
  /** Sites that its sources have no place for, since they are not what was compiled. */
  unplaced?: number;
  originals?: {
    path: string;
    source?: string;
  }[];
  functions?: ProfileFunction[];
}

/** Identified within its script by start, end and kind. */
export interface ProfileFunction {
  name: string;
  start: number;
  end: number;
  kind?: "function" | "arrow" | "method" | "getter" | "setter" | "constructor" | "initializer" | "script";
  async?: boolean;
  generator?: boolean;
  /** Of its text. */
  hash?: number;
  invocations: number;
  tier?: "interpreter" | "baseline";
  /** An index into the script's originals, a line and a column, each from 0. */
  original?: number[];
  /** Derived. */
  signature?: string;
  sites?: ProfileSite[];
  calls?: ProfileCall[];
  caches?: ProfileCache[];
  samples?: ProfileSample[];
  decisions?: ProfileDecision[];
}

/** A place where types are recorded. */
export interface ProfileSite {
  kind: "this" | "parameter" | "assignment" | "yield" | "throw" | "return";
  name?: string;
  offset: number;
  /** Which argument a parameter is, or is part of. */
  argument?: number;
  rest?: boolean;
  destructured?: boolean;
  defaulted?: number;
  /** How many of its numbers were NaN. */
  nan?: number;
  /** It saw more types than a site keeps apart. */
  truncated?: boolean;
  /** An index into the script's originals, a line and a column, each from 0. */
  original?: number[];
  /** Derived. */
  text?: string;
  observed: {
    name: string;
    count: number;
    /** An index into types. */
    type?: number;
  }[];
}

/** A call site. */
export interface ProfileCall {
  offset: number;
  count: number;
  /** Derived: count over the function's invocations. */
  frequency?: number;
  state: "uninitialized" | "monomorphic" | "polymorphic" | "megamorphic";
  targets?: number[];
  /** An index into the script's originals, a line and a column, each from 0. */
  original?: number[];
}

/** A slot of the feedback vector. */
export interface ProfileCache {
  offset: number;
  kind: string;
  name?: string;
  state: "uninitialized" | "monomorphic" | "polymorphic" | "megamorphic";
  shapes?: number[];
  /** An index into the script's originals, a line and a column, each from 0. */
  original?: number[];
}

/** A whole call. */
export interface ProfileSample {
  arguments: number[];
  /** An index into types. */
  result?: number;
  threw?: boolean;
  /** There were more arguments. */
  truncated?: boolean;
}

/** What the compiler did with a function or a call site. */
export interface ProfileDecision {
  offset: number;
  action: string;
  reason?: string;
}

/** A layout that a cache saw, and where it was first built. */
export interface ProfileShape {
  name: string;
  keys: string[];
  /** It has more keys. */
  truncated?: boolean;
  /** An index into scripts followed by externals. */
  script?: number;
  offset?: number;
}

/** A class or constructor function. A built-in one has no script. */
export interface ProfileClass {
  name: string;
  /** An index into scripts followed by externals. */
  script?: number;
  start?: number;
  /** An earlier class. */
  base?: number;
  /** Pairs of a key and its type. */
  fields?: [string, number][];
  /** Pairs of a key and its type. */
  members?: [string, number][];
  /** Pairs of a key and its type. */
  statics?: [string, number][];
  /** A record of the fields that are not listed. */
  moreFields?: number;
  /** An index into types. */
  moreMembers?: number;
  /** An index into types. */
  moreStatics?: number;
}

/** It refers only to earlier types. */
export interface ProfileType {
  kind: "string" | "number" | "bigint" | "boolean" | "symbol" | "null" | "undefined" | "instance" | "object" | "recursive" | "record" | "array" | "map" | "set" | "promise" | "function" | "constructor" | "accessor" | "union";
  /** Derived. */
  text?: string;
  /** Sampling left out some of what was inside. */
  truncated?: boolean;
  /** An index into classes. */
  class?: number;
  /** Pairs of a key and its type. */
  fields?: [string, number][];
  keys?: string[];
  /** An index into types. */
  key?: number;
  /** An index into types. */
  element?: number;
  tuple?: number[];
  name?: string;
  /** An index into scripts followed by externals. */
  script?: number;
  start?: number;
  /** An index into types. */
  get?: number;
  /** An index into types. */
  set?: number;
  members?: number[];
}
