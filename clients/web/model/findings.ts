// The places that deserve a look, the most frequent first.
import { derived } from "./collections";
import { type Cache, type Call, type ProfiledFunction, type Site, hitsOf } from "./document";
import { type Profile, functionsOf } from "./profile";

/** A value is rare at a site that holds it at most this often. */
const RARE_SHARE = 0.2;

export type FindingKind = "mixed" | "rare" | "polymorphic" | "megamorphic" | "operator";

interface Counted {
  kind: FindingKind;
  owner: ProfiledFunction;
  /** The site's hits, the rare value's, or the call's. A cache does not count, so it takes its function's calls. */
  count: number;
}

export type Finding = Counted &
  ({ on: "site"; place: Site; rare?: string } | { on: "cache"; place: Cache } | { on: "call"; place: Call });

/** Which of undefined, null and NaN the site holds rarely, and how often. */
export function rareValuesOf(site: Site): { name: string; count: number }[] {
  const absent = site.observed.filter(({ name }) => name === "undefined" || name === "null");
  if (site.nan) absent.push({ name: "NaN", count: site.nan });
  return absent.filter(({ count }) => count <= hitsOf(site) * RARE_SHARE);
}

export function isOperator({ kind }: Cache): boolean {
  return kind === "BinaryOp" || kind === "CompareOp" || kind === "ToBoolean";
}

function isUnstable(state: string): state is "polymorphic" | "megamorphic" {
  return state === "polymorphic" || state === "megamorphic";
}

const findingsIn = derived((owner: ProfiledFunction): Finding[] => {
  const findings: Finding[] = [];
  for (const place of owner.sites) {
    if (place.observed.length > 1 && place.kind !== "this")
      findings.push({ kind: "mixed", on: "site", place, owner, count: hitsOf(place) });
    for (const { name, count } of rareValuesOf(place))
      findings.push({ kind: "rare", on: "site", place, owner, count, rare: name });
  }
  for (const place of owner.caches) {
    if (!isUnstable(place.state)) continue;
    const kind = isOperator(place) ? "operator" : place.state;
    findings.push({ kind, on: "cache", place, owner, count: owner.invocations });
  }
  for (const place of owner.calls) {
    if (isUnstable(place.state)) findings.push({ kind: place.state, on: "call", place, owner, count: place.count });
  }
  return findings;
});

export const findingsOf = derived((profile: Profile): Finding[] =>
  functionsOf(profile)
    .flatMap((owner) => (owner.invocations ? findingsIn(owner) : []))
    .sort((a, b) => b.count - a.count),
);
