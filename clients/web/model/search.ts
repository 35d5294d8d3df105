// Finds files and functions by name, and sites by the types that they saw.
import { type ProfiledFunction, type Site, type Type, ancestryOf, isWritten } from "./document";
import { type Profile, type SourceFile, functionsOf } from "./profile";

export type Match =
  | { kind: "file"; file: SourceFile }
  | { kind: "function"; owner: ProfiledFunction }
  /** `count` is how often the value itself had the type. It is 0 if the type was only inside the value. */
  | { kind: "type"; owner: ProfiledFunction; site: Site; count: number };

type NameTest = (name: string) => boolean;

/** By its own name or that of a base class. A function is a `Function`, whatever its signature. */
function isNamed(type: Type, test: NameTest): boolean {
  if (type.class) return ancestryOf(type.class).some(({ name }) => test(name));
  return type.kind !== "union" && type.kind !== "recursive" && test(type.kind);
}

function partsOf({ key, element, tuple = [], members = [], fields = [] }: Type): Type[] {
  return [key, element, ...tuple, ...members, ...fields.map(([, type]) => type)].filter((type) => !!type);
}

function sitesWith(profile: Profile, test: NameTest): Match[] {
  const known = new Map<Type, boolean>();
  const holds = (type: Type): boolean => {
    if (!known.has(type)) known.set(type, isNamed(type, test) || partsOf(type).some(holds));
    return known.get(type) as boolean;
  };
  const matches = [];
  for (const owner of functionsOf(profile)) {
    for (const site of owner.sites) {
      const direct = site.observed.filter(({ name, type }) => test(name) || (type && isNamed(type, test)));
      const count = direct.reduce((sum, observed) => sum + observed.count, 0) || (test("NaN") && site.nan) || 0;
      if (count || site.observed.some(({ type }) => type && holds(type)))
        matches.push({ kind: "type" as const, owner, site, count });
    }
  }
  return matches.sort((a, b) => b.count - a.count);
}

/** Case does not matter. Part of a type's name counts only if no type has the whole. */
export function search(profile: Profile, query: string): Match[] {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return [];
  const equals: NameTest = (name) => name.toLowerCase() === wanted;
  const contains: NameTest = (name) => name.toLowerCase().includes(wanted);
  const files = [...profile.files.values()]
    .filter(({ name }) => contains(name))
    .map((file): Match => ({ kind: "file", file }));
  const functions = functionsOf(profile)
    .filter((owner) => isWritten(owner) && contains(owner.name))
    .sort((a, b) => Number(equals(b.name)) - Number(equals(a.name)) || b.invocations - a.invocations)
    .map((owner): Match => ({ kind: "function", owner }));
  const sites = sitesWith(profile, equals);
  return sites.length ? [...sites, ...functions, ...files] : [...files, ...functions, ...sitesWith(profile, contains)];
}
