// A function's feedback vector, as far as the document tells it: the slots that ran.
import type { Slot } from "../live/protocol";
import { targetLabel } from "./call_graph";
import { type ProfiledFunction, type Site, hitsOf, siteLabel } from "./document";

/** As many as a type slot tells apart (docs/feedback.md). */
const POLYMORPHIC_LIMIT = 8;

function stateOf({ observed }: Site): string {
  return observed.length === 1 ? "monomorphic" : observed.length <= POLYMORPHIC_LIMIT ? "polymorphic" : "megamorphic";
}

/** In the order of the source. */
export function slotsOf({ sites, calls, caches }: ProfiledFunction): Slot[] {
  const slots: Slot[] = [
    ...sites.map((site) => ({
      kind: "TypeProfile",
      state: stateOf(site),
      offset: site.offset,
      name: siteLabel(site),
      count: hitsOf(site),
      detail: site.observed.map(({ name }) => name).join(", "),
    })),
    ...caches.map(({ shapes, ...cache }) => ({
      ...cache,
      detail: shapes.map(({ name, keys }) => `${name} {${keys.join(", ")}}`).join(", "),
    })),
    ...calls.map(({ targets, ...call }) => ({ ...call, kind: "Call", detail: targets.map(targetLabel).join(", ") })),
  ];
  return slots.sort((a, b) => a.offset - b.offset);
}
