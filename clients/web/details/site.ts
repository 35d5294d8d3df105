// What one site saw: each type's count and share, what is inside it, and where its class is defined.
import {
  type Field,
  type Observed,
  type ProfiledFunction,
  type Site,
  type Type,
  ancestryOf,
  hitsOf,
  siteLabel,
} from "../model/document";
import type { Profile } from "../model/profile";
import { type Child, div, html, span } from "../ui/dom";
import { formatCount, formatShare, plural } from "../ui/format";
import { functionLink, placeLink } from "./links";
import { toneOf, typeText } from "./type_text";

const MOST_TYPES = 24;
const MOST_FIELDS = 40;
const MOST_MEMBERS = 6;
const DEEPEST = 2;

/** The type's text, and a link if it is a class or a function that the profile has. */
function linkedType(profile: Profile, type: Type): Child {
  const place = type.class?.place ?? type.place;
  if (!place || !profile.fileOf(place.script)) return typeText(type.text);
  if (type.class) return span("type", placeLink(profile, place, { label: type.text }));
  return [typeText(type.text), " ", placeLink(profile, place)];
}

/** The row for the keys that `holder` does not list, if it has any. */
function indexSignature(profile: Profile, holder: Type | undefined): Child {
  if (!holder?.element && !holder?.truncated) return null;
  const values = holder.element && !holder.truncated ? linkedType(profile, holder.element) : typeText("unknown");
  return html("li", { title: "Other keys, such as came from data" }, span("field-key", "[key: string]: "), values);
}

function fieldList(profile: Profile, fields: Field[], holder: Type | undefined, depth: number): HTMLElement {
  const items = fields.slice(0, MOST_FIELDS).map(([key, type]) => {
    const label = span("field-key", `${key}: `);
    if (depth >= DEEPEST || type.kind !== "object" || !type.fields?.length)
      return html("li", {}, label, linkedType(profile, type));
    const summary = html("summary", {}, label, typeText(type.text));
    return html("li", {}, html("details", {}, summary, fieldList(profile, type.fields, type, depth + 1)));
  });
  const more = fields.length - items.length;
  return html(
    "ul",
    { class: "fields" },
    items,
    more > 0 && html("li", { class: "muted" }, `and ${formatCount(more)} more`),
    indexSignature(profile, holder),
  );
}

function structureOf(profile: Profile, type: Type): Child {
  if (type.members) {
    const more = type.members.length - MOST_MEMBERS;
    const members = type.members.slice(0, MOST_MEMBERS).map((member) => div("member", structureOf(profile, member)));
    return [members, more > 0 && div("member muted", `and ${formatCount(more)} more`)];
  }
  const fields = type.kind === "instance" ? type.class?.fields : type.kind === "object" ? type.fields : undefined;
  const more = type.kind === "instance" ? type.class?.moreFields : undefined;
  if (fields?.length || more) return fieldList(profile, fields ?? [], type.kind === "object" ? type : more, 0);
  if (type.kind === "instance" || type.kind === type.text) return null;
  const classes = (type.element?.members ?? [type.element]).filter((inner) => inner?.class?.place) as Type[];
  return [
    div("structure-line", linkedType(profile, type)),
    classes.length > 0 &&
      div(
        "structure-line muted",
        "of ",
        classes.slice(0, MOST_MEMBERS).map((inner, index) => [index ? ", " : "", linkedType(profile, inner)]),
      ),
  ];
}

function lineage(profile: Profile, { name, type }: Observed): Child {
  const classes = type?.kind === "instance" ? ancestryOf(type.class) : [];
  if (!classes.length) return span(toneOf(name), name);
  return classes.map(({ name: own, place }, index) => {
    const label = own || "(anonymous)";
    return [
      index > 0 && span("muted", " ‹ "),
      place ? placeLink(profile, place, { label }) : span("tone-object", label),
    ];
  });
}

function shareRow(label: Child, tone: string, count: number, hits: number): HTMLElement {
  return div(
    "share",
    span("share-name", label),
    span("bar", html("span", { class: tone, style: `width: ${(100 * count) / (hits || 1)}%` })),
    span("number", formatCount(count)),
    span("number muted", formatShare(count, hits)),
  );
}

export function observedTypes(profile: Profile, site: Site): HTMLElement {
  const hits = hitsOf(site);
  const rows = site.observed
    .slice(0, MOST_TYPES)
    .map((observed) =>
      div(
        "observed",
        shareRow(lineage(profile, observed), toneOf(observed.name), observed.count, hits),
        observed.name === "number" &&
          !!site.nan &&
          shareRow(span("muted", "of which NaN"), "tone-absent", site.nan, hits),
        observed.type && div("structure", structureOf(profile, observed.type)),
      ),
    );
  const notes = [
    site.observed.length > MOST_TYPES && `And ${plural(site.observed.length - MOST_TYPES, "rarer type")}.`,
    site.defaulted && `The default applied ${plural(site.defaulted, "time")}.`,
    site.truncated && "It saw more types than a site keeps apart. The rest count as Object.",
    site.observed.some(({ type }) => type?.truncated) && "Sampling left out some of what was inside.",
  ];
  return div(
    "observed-list",
    rows,
    notes.map((note) => !!note && html("p", { class: "note" }, note)),
  );
}

export function detailHeading(title: string, ...facts: Child[]): HTMLElement {
  return div("detail-heading", html("h2", {}, title), span("muted", facts));
}

export function siteDetail(profile: Profile, site: Site, owner: ProfiledFunction): Child {
  const kind = site.name ? `${site.kind} ` : "";
  return [
    detailHeading(siteLabel(site), `${kind}in `, functionLink(profile, owner), ` · ${plural(hitsOf(site), "hit")}`),
    site.observed.length > 1 && div("detail-type", typeText(site.text)),
    observedTypes(profile, site),
  ];
}
