// Who calls a function, and whom it calls.
import { derived, groupBy } from "./collections";
import type { Call, Place, ProfiledFunction, Type } from "./document";
import { functionLabel } from "./document";
import { type Profile, functionsOf } from "./profile";

/** All the call sites between two functions. */
export interface Edge {
  label: string;
  /** The function at the other end, unless it is a built-in or was not recorded. */
  other?: ProfiledFunction;
  count: number;
  /** Calls for each invocation of the caller. */
  frequency: number;
  /** A site with several targets counts them together, so `count` and `frequency` are upper bounds. */
  isShared: boolean;
}

interface Link {
  caller: ProfiledFunction;
  call: Call;
  target?: Type;
}

function placeKey({ script, offset }: Place): string {
  return `${offset} ${script.id}`;
}

function linksFrom(caller: ProfiledFunction): Link[] {
  return caller.calls.flatMap((call) =>
    call.targets.length ? call.targets.map((target) => ({ caller, call, target })) : { caller, call },
  );
}

function targetKey({ target }: Link): string {
  return target?.place ? placeKey(target.place) : `built-in ${target?.name}`;
}

const linksByTarget = derived((profile: Profile) => groupBy(functionsOf(profile).flatMap(linksFrom), targetKey));

export function targetLabel(target: Type): string {
  return target.name || target.class?.name || (target.place ? "(anonymous)" : "(built-in)");
}

function edgeOf(links: Link[], label: string, other: ProfiledFunction | undefined): Edge {
  const count = links.reduce((sum, { call }) => sum + call.count, 0);
  const isShared = links.some(
    ({ call, target }) => target && (call.targets.length > 1 || call.state === "megamorphic"),
  );
  return { label, other, count, frequency: count / (links[0].caller.invocations || 1), isShared };
}

export function callersOf(profile: Profile, callee: ProfiledFunction): Edge[] {
  const links = profile.functionAt(callee) === callee ? (linksByTarget(profile).get(placeKey(callee)) ?? []) : [];
  return [...groupBy(links, ({ caller }) => caller)]
    .map(([caller, own]) => edgeOf(own, functionLabel(caller), caller))
    .sort((a, b) => b.count - a.count);
}

export function calleesOf(profile: Profile, caller: ProfiledFunction): Edge[] {
  return [...groupBy(linksFrom(caller), targetKey).values()]
    .map((links) => {
      const { target } = links[0];
      return edgeOf(
        links,
        target ? targetLabel(target) : "(other functions)",
        target?.place && profile.functionAt(target.place),
      );
    })
    .sort((a, b) => b.count - a.count);
}
