// Where the types of two sets of sites differ, field by field, by the rules of protocol/profile/compare/differences.c.
import { derived, groupBy } from "./collections";
import { type Site, type Type, ancestryOf } from "./document";

export interface Difference {
  /** From the site's value, as `.rows[].id`. Empty for the value itself. */
  path: string;
  before: string[];
  after: string[];
}

/** One member of a union, or a mark such as NaN. */
type Member = Type | string;
type Sides = [before: Member[], after: Member[]];

const DIFFERENCE_LIMIT = 8;
/** As deep as typescope nests a type. A profile from elsewhere could go on until the stack ends. */
const DEPTH_LIMIT = 32;
const NAMES = new Map([
  ["recursive", "object"],
  ["record", "object"],
  ["array", "Array"],
  ["map", "Map"],
  ["set", "Set"],
  ["promise", "Promise"],
  ["function", "Function"],
]);

let typeCount = 0;
const numberOf = derived<Type, number>(() => typeCount++);
const fieldsOf = derived((type: Type) => new Map(type.kind === "object" ? type.fields : []));
const isType = (member: Member): member is Type => typeof member !== "string";
const membersOf = (type: Type): Type[] => type.members ?? [type];

function nameOf(member: Member): string {
  if (!isType(member)) return member;
  if (member.kind !== "instance" && member.kind !== "constructor") return NAMES.get(member.kind) ?? member.kind;
  const name = ancestryOf(member.class).find((entry) => entry.name)?.name ?? "(anonymous)";
  return member.kind === "constructor" ? `typeof ${name}` : name;
}

function membersSeenAt({ observed, nan }: Site): Member[] {
  return [...observed.flatMap<Member>(({ type, name }) => (type ? membersOf(type) : name)), ...(nan ? ["NaN"] : [])];
}

/** Undefined if the containers do not tell what lies there, because they were cut short. */
function gather(containers: Member[], follow: (type: Type) => Type | undefined, isField: boolean): Member[] | undefined {
  let isKnown = true;
  const inner = containers.flatMap((type): Member[] => {
    const found = isType(type) && follow(type);
    if (found) return membersOf(found);
    if (!isType(type) || type.truncated || type.kind === "recursive" || (isField && type.element)) isKnown = false;
    else if (isField) return ["(absent)"];
    return [];
  });
  return isKnown || inner.length ? inner : undefined;
}

/** One serves all the sites of two profiles, and remembers the types that did not differ. */
export class DifferenceFinder {
  readonly #alike = new Set<string>();
  #found: Difference[] = [];

  find(before: Site[], after: Site[]): Difference[] {
    this.#found = [];
    this.#searchMembers([before.flatMap(membersSeenAt), after.flatMap(membersSeenAt)], []);
    return this.#found;
  }

  #searchMembers(members: Sides, path: string[]): void {
    const sides = members.map((side) => [...new Set(side)]);
    const key = sides.map((side) => side.map((member) => (isType(member) ? numberOf(member) : member))).join(" ");
    const earlier = this.#found.length;
    if (earlier === DIFFERENCE_LIMIT || path.length > DEPTH_LIMIT || this.#alike.has(key)) return;
    const [old, now] = sides.map((side) => groupBy(side, nameOf));
    const [before, after] = [old, now].map((named) => (named.size ? [...named.keys()].sort() : ["unknown"]));
    if (before.join(" | ") !== after.join(" | ")) this.#found.push({ path: path.join(""), before, after });
    for (const name of before) {
      const [left, right] = [old.get(name), now.get(name)];
      if (left && right && name !== "Function" && name !== "accessor") this.#searchInside([left, right], name, path);
    }
    if (this.#found.length === earlier) this.#alike.add(key);
  }

  #searchInside(containers: Sides, name: string, path: string[]): void {
    const step = (label: string, follow: (type: Type) => Type | undefined, isField = false): void => {
      const [before, after] = containers.map((side) => gather(side, follow, isField));
      if (before && after && before.length + after.length) this.#searchMembers([before, after], [...path, label]);
    };
    const all = containers.flat();
    const [length, ...others] = new Set(all.map((member) => isType(member) && member.tuple?.length));
    if (length && !others.length) {
      for (let item = 0; item < length; item++) step(`[${item}]`, (type) => type.tuple?.[item]);
      return;
    }
    const keys = new Set(all.filter(isType).flatMap((type) => [...fieldsOf(type).keys()]));
    for (const key of [...keys].sort()) step(`.${key}`, (type) => fieldsOf(type).get(key), true);
    step("<key>", (type) => type.key);
    step(name === "Array" ? "[]" : name === "object" ? "[key]" : "<value>", (type) => type.element);
  }
}
