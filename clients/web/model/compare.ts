// Which sites gained or lost a type between two profiles, also when the files were edited in between.
import { groupBy } from "./collections";
import { type ProfiledFunction, type Script, type Site, hitsOf } from "./document";
import { type Profile, scriptName } from "./profile";

export type ChangeKind = "gained" | "lost" | "reshaped" | "appeared" | "vanished";

export interface Change {
  /** A site can both gain and lose. */
  kinds: ChangeKind[];
  owner: ProfiledFunction;
  before?: Site;
  after?: Site;
  gained: string[];
  lost: string[];
  count: number;
}

type Pair<Item> = [before: Item | undefined, after: Item | undefined];

/** Pairs items that have the same key, in order. Each key is tried on what the ones before it left over. */
function pairUp<Item>(before: Item[], after: Item[], keys: ((item: Item) => unknown)[]): Pair<Item>[] {
  if (!keys.length || !before.length || !after.length)
    return [
      ...before.map((item): Pair<Item> => [item, undefined]),
      ...after.map((item): Pair<Item> => [undefined, item]),
    ];
  const waiting = groupBy(before.toReversed(), keys[0]);
  const pairs = after.map((item): Pair<Item> => [waiting.get(keys[0](item))?.pop(), item]);
  const taken = new Set(pairs.map(([old]) => old));
  const unpaired = pairs.filter(([old]) => !old).map(([, item]) => item as Item);
  const left = before.filter((item) => !taken.has(item));
  return [...pairs.filter(([old]) => old), ...pairUp(left, unpaired, keys.slice(1))];
}

function pairSites(before: ProfiledFunction | undefined, after: ProfiledFunction | undefined): Pair<Site>[] {
  const own = new Set(after?.sites);
  const byName = ({ kind, name }: Site): string => `${kind} ${name}`;
  const byPlace = (site: Site): string =>
    `${site.offset - ((own.has(site) ? after : before)?.offset ?? 0)} ${byName(site)}`;
  const isSameText =
    before && after && before.hash === after.hash && before.end - before.offset === after.end - after.offset;
  return pairUp(before?.sites ?? [], after?.sites ?? [], [isSameText ? byPlace : byName]);
}

function namesOnlyIn(site: Site | undefined, other: Site | undefined): string[] {
  const namesOf = (from: Site | undefined): string[] =>
    (from?.observed.map(({ name }) => name) ?? []).concat(from?.nan ? ["NaN"] : []);
  const known = new Set(namesOf(other));
  return namesOf(site).filter((name) => !known.has(name));
}

function changeOf(owner: ProfiledFunction, [before, after]: Pair<Site>): Change[] {
  const gained = namesOnlyIn(after, before);
  const lost = namesOnlyIn(before, after);
  const kinds: ChangeKind[] = [];
  if (gained.length) kinds.push(before ? "gained" : "appeared");
  if (lost.length) kinds.push(after ? "lost" : "vanished");
  if (!kinds.length && before?.text !== after?.text) kinds.push("reshaped");
  return kinds.length ? [{ kinds, owner, before, after, gained, lost, count: hitsOf((after ?? before) as Site) }] : [];
}

function changesIn([before, after]: Pair<Script>): Change[] {
  if (before === after) return [];
  const functions = pairUp(before?.functions ?? [], after?.functions ?? [], [
    ({ hash, kind, name }) => `${hash} ${kind} ${name}`,
    ({ kind, name }) => `${kind} ${name}`,
  ]);
  return functions.flatMap(([old, now]) =>
    old === now ? [] : pairSites(old, now).flatMap((sites) => changeOf((now ?? old) as ProfiledFunction, sites)),
  );
}

function rankOf({ kinds: [kind] }: Change): number {
  return kind === "gained" || kind === "lost" ? 0 : kind === "reshaped" ? 1 : 2;
}

/** The sites that gained or lost a type come first, and among them the most frequent. */
export function compare(before: Profile, after: Profile): Change[] {
  const byVersion = (script: Script): string => scriptName(script) + script.sha256;
  return pairUp(before.document.scripts, after.document.scripts, [byVersion, scriptName])
    .flatMap(changesIn)
    .sort((a, b) => rankOf(a) - rankOf(b) || b.count - a.count);
}
