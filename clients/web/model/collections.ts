// Small helpers on lists and maps.

/** The index of the first item of a sorted list whose position is at least `wanted`. */
export function lowerBound<Item>(items: ArrayLike<Item>, wanted: number, positionOf: (item: Item) => number): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (positionOf(items[middle]) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The items of a sorted list that lie between two offsets, both included. */
export function between<Item extends { offset: number }>(items: Item[], from: number, to: number): Item[] {
  const bound = (wanted: number): number => lowerBound(items, wanted, (item) => item.offset);
  return items.slice(bound(from), bound(to + 1));
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Remembers each result for as long as its argument lives. */
export function derived<From extends object, Result>(derive: (from: From) => Result): (from: From) => Result {
  const results = new WeakMap<From, Result>();
  return (from) => {
    if (!results.has(from)) results.set(from, derive(from));
    return results.get(from) as Result;
  };
}
