// The sites whose types differ between two profiles, by the rules of protocol/profile/compare/compare.c.
// tests/support/comparison-cases.mjs holds both to them, and docs/architecture.md says why there are two.
import { groupBy } from "./collections";
import { type Difference, DifferenceFinder } from "./differences";
import { type Place, type ProfiledFunction, type Script, type Site, hitsOf } from "./document";
import { type Profile, scriptName } from "./profile";

export type ChangeKind = "gained" | "lost" | "reshaped" | "appeared" | "vanished";

export interface Change {
  /** A site can both gain and lose. */
  kinds: ChangeKind[];
  /** The later profile's function, if that has it. */
  owner: ProfiledFunction;
  /** The one of `before` and `after` that shows the change best. */
  site: Site;
  /** Of the site, or of the nearest thing that is left of it. In the earlier profile only if its file is gone. */
  place: Place;
  /** The sites that count as one. */
  before: Site[];
  after: Site[];
  differences: Difference[];
  gained: string[];
  lost: string[];
  count: number;
}

type Pair<Item> = [before: Item | undefined, after: Item | undefined];
/** Groups a side's items by what partners must share. */
type Round<Item> = (items: Item[], side: number) => Map<string, Item[]>;

/** Each round gets what the earlier ones left. Items of one key pair up in order, if both sides have equally many. */
function pairUp<Item>(before: Item[], after: Item[], rounds: Round<Item>[]): Pair<Item>[] {
  const partners = new Map<Item, Item>();
  const taken = new Set<Item>();
  for (const round of rounds) {
    const waiting = round(before.filter((item) => !taken.has(item)), 0);
    for (const [key, items] of round(after.filter((item) => !partners.has(item)), 1)) {
      const others = waiting.get(key);
      if (others?.length !== items.length) continue;
      others.forEach((other, index) => {
        partners.set(items[index], other);
        taken.add(other);
      });
    }
  }
  return [
    ...after.map((item): Pair<Item> => [partners.get(item), item]),
    ...before.filter((item) => !taken.has(item)).map((item): Pair<Item> => [item, undefined]),
  ];
}

function namesSeenAt(sites: Site[]): string[] {
  return [...new Set(sites.flatMap(({ observed }) => observed.map(({ name }) => name)))];
}

/** The three rounds in the middle tell apart functions that have one name and one text. */
function pairFunctions(scripts: Pair<Script>): Pair<ProfiledFunction>[] {
  const [before, after] = scripts.map((script) => script?.functions ?? []);
  const name = (entry: ProfiledFunction): string => `${entry.kind === "script"} ${entry.name}`;
  const text = (entry: ProfiledFunction): string => `${entry.hash} ${name(entry)}`;
  const types = (entry: ProfiledFunction): string =>
    JSON.stringify([text(entry), entry.sites.map((site) => namesSeenAt([site]).sort())]);
  return pairUp(before, after, [
    (items) => groupBy(items, text),
    (items) => groupBy(items, types),
    (items, side) => groupBy(items, (entry) => types(entry) + ([before, after][side][0].end - entry.end)),
    (items) => groupBy(items, (entry) => types(entry) + entry.offset),
    (items) => groupBy(items, name),
  ]);
}

/** A profile may hold several versions of a file. Those of one text pair up first, and the rest in their order. */
function pairScripts(profiles: Profile[]): Pair<Script>[] {
  const [before, after] = profiles.map(({ document }) => document.scripts.filter(({ functions }) => functions.length));
  const name = (script: Script): string => script.url && scriptName(script);
  const inOrder: Round<Script> = (items) =>
    new Map(
      [...groupBy(items, name)].flatMap(([key, versions]) => versions.map((script, index) => [`${index} ${key}`, [script]])),
    );
  return pairUp(before, after, [(items) => groupBy(items, (script) => name(script) + script.sha256), inOrder]);
}

function summarize(before: Site[], after: Site[], differences: Difference[]): Pick<Change, "kinds" | "gained" | "lost"> {
  if (!before.length) return { kinds: ["appeared"], gained: namesSeenAt(after), lost: [] };
  if (!after.length) return { kinds: ["vanished"], gained: [], lost: namesSeenAt(before) };
  const outer: Difference = differences.find(({ path }) => !path) ?? { path: "", before: [], after: [] };
  const gained = outer.after.filter((name) => !outer.before.includes(name));
  const lost = outer.before.filter((name) => !outer.after.includes(name));
  const kinds: ChangeKind[] = [];
  if (gained.length) kinds.push("gained");
  if (lost.length) kinds.push("lost");
  return { kinds: kinds.length ? kinds : ["reshaped"], gained, lost };
}

/** In a function whose text is the same, a site is known by its place. Otherwise those of one kind and name are one. */
function changesIn([old, now]: Pair<ProfiledFunction>, script: Script, finder: DifferenceFinder): Change[] {
  if (old === now) return [];
  const isSameText = old?.hash && old.hash === now?.hash && old.end - old.offset === now.end - now.offset;
  const placeIn = (entry: ProfiledFunction | undefined, site: Site): number =>
    isSameText && entry ? site.offset - entry.offset : 0;
  const [earlier, later] = [old, now].map((entry) =>
    groupBy(entry?.sites ?? [], (site) => `${placeIn(entry, site)} ${site.kind} ${site.name}`),
  );
  return [...new Set([...later.keys(), ...earlier.keys()])].flatMap((key) => {
    const [before, after] = [earlier.get(key) ?? [], later.get(key) ?? []];
    const isInBoth = before.length && after.length;
    const differences = isInBoth ? finder.find(before, after) : [];
    if (isInBoth && !differences.length) return [];
    const known = new Set(namesSeenAt(before));
    const site = after.find(({ observed }) => observed.some(({ name }) => !known.has(name))) ?? after[0] ?? before[0];
    const place = after.length ? site : { script, offset: now ? now.offset + placeIn(old, site) : 0 };
    const count = (after.length ? after : before).reduce((sum, each) => sum + hitsOf(each), 0);
    const owner = (now ?? old) as ProfiledFunction;
    return { ...summarize(before, after, differences), owner, site, place, before, after, differences, count };
  });
}

function rankOf({ kinds: [kind] }: Change): number {
  return kind === "gained" || kind === "lost" ? 0 : kind === "reshaped" ? 1 : 2;
}

/** The sites that gained or lost a type come first, and among them the most frequent. */
export function compare(before: Profile, after: Profile): Change[] {
  const finder = new DifferenceFinder();
  return pairScripts([before, after])
    .filter(([old, now]) => old !== now)
    .flatMap((scripts) =>
      pairFunctions(scripts).flatMap((pair) => changesIn(pair, (scripts[1] ?? scripts[0]) as Script, finder)),
    )
    .sort((a, b) => rankOf(a) - rankOf(b) || b.count - a.count);
}
