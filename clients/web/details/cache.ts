// What made a cache or a call polymorphic: its shapes side by side, or its targets.
import { targetLabel } from "../model/call_graph";
import type { Cache, Call, ProfiledFunction, Shape } from "../model/document";
import { isOperator } from "../model/findings";
import type { Profile } from "../model/profile";
import { type Child, html, span } from "../ui/dom";
import { plural } from "../ui/format";
import { functionLink, placeLink } from "./links";
import { detailHeading } from "./site";

const ALWAYS_SHOWN = 8;

/** A column for each shape and a row for each slot. The key that the cache looks for stands out, as do differences. */
function shapeTable(profile: Profile, shapes: Shape[], wanted: string | undefined): HTMLElement {
  const titles = shapes.map(({ name, place }) =>
    html(
      "th",
      { scope: "col" },
      span("tone-object", name || "(anonymous)"),
      html("div", {}, place ? placeLink(profile, place) : span("muted", "built in")),
    ),
  );
  const slotCount = shapes.reduce((most, { keys, truncated }) => Math.max(most, keys.length + Number(!!truncated)), 1);
  const differsAt = (slot: number): boolean => shapes.some(({ keys }) => keys[slot] !== shapes[0].keys[slot]);
  const isPlain = (slot: number): boolean => !differsAt(slot) && shapes[0].keys[slot] !== wanted;
  const rows = Array.from({ length: slotCount }, (_, slot) => {
    // The middle of a run of slots that are alike in all shapes is left out.
    const isSkipped = (at: number): boolean =>
      slotCount > ALWAYS_SHOWN && at > 0 && [at - 1, at, at + 1].every(isPlain);
    if (isSkipped(slot))
      return (
        !isSkipped(slot - 1) && html("tr", {}, html("td", { class: "muted", colspan: shapes.length + 1 }, "⋮ alike"))
      );
    const differs = differsAt(slot);
    const cells = shapes.map(({ keys, truncated }) => {
      if (slot >= keys.length)
        return html("td", { class: "muted" }, slot > keys.length ? "" : truncated ? "…" : slot ? "" : "no keys");
      return html("td", { class: keys[slot] === wanted ? "wanted" : differs ? "differs" : "" }, keys[slot]);
    });
    return html("tr", {}, html("th", { scope: "row" }, slot), cells);
  });
  const head = html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "slot"), titles));
  return html("table", { class: "shapes", "aria-label": "Shapes" }, head, html("tbody", {}, rows));
}

export function cacheLabel({ kind, name }: Cache): string {
  return name === undefined ? kind : `.${name}`;
}

/** What a cache without shapes tells apart. */
export function cacheSubject(cache: Cache): string {
  if (isOperator(cache)) return "kinds of operand";
  return /Keyed|InLiteral$/.test(cache.kind) ? "kinds of access" : "shapes";
}

export function cacheDetail(profile: Profile, cache: Cache, owner: ProfiledFunction): Child {
  const subject = cacheSubject(cache);
  const explanation =
    cache.state === "megamorphic"
      ? `It saw more ${subject} than a cache holds, so it takes the general path.`
      : `It saw ${cache.shapes.length || "several"} ${subject}, and tells them apart each time.`;
  return [
    detailHeading(cacheLabel(cache), `${cache.state} ${cache.kind} in `, functionLink(profile, owner)),
    cache.shapes.length > 0 && shapeTable(profile, cache.shapes, cache.name),
    html("p", { class: "note" }, explanation),
  ];
}

export function callDetail(profile: Profile, call: Call, owner: ProfiledFunction): Child {
  const targets = call.targets.map((target) =>
    html("li", {}, targetLabel(target), " ", target.place && placeLink(profile, target.place)),
  );
  return [
    detailHeading("call", `${call.state} in `, functionLink(profile, owner), ` · ${plural(call.count, "call")}`),
    html("ul", { class: "fields" }, targets),
    call.state === "megamorphic" && html("p", { class: "note" }, "It called more functions than a cache holds."),
  ];
}
