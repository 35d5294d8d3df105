// Links into the source.
import { type Place, type ProfiledFunction, functionLabel } from "../model/document";
import { type Profile, scriptName } from "../model/profile";
import { hrefOf, routeToFunction, routeToPlace } from "../route";
import { html, span } from "../ui/dom";

function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

/**
 * Reads `file:line` unless it has a `label`. A place in a script that was not recorded is only named.
 * A link in a row of a list is no stop for the tab key, because Enter on the row does the same.
 */
export function placeLink(profile: Profile, place: Place, { label = "", isInRow = false } = {}): HTMLElement {
  const to = routeToPlace(profile, place);
  const name = to?.file ?? scriptName(place.script);
  if (!to) return html("span", { class: label ? "" : "muted", title: name }, label || baseName(name));
  const position = to.line ? `:${to.line}` : `@${to.offset}`;
  const attributes = { href: hrefOf(to), title: name + position, tabindex: isInRow ? -1 : undefined };
  return html("a", attributes, label || baseName(name) + position);
}

export function functionLink(profile: Profile, entry: ProfiledFunction): HTMLElement {
  if (!profile.fileOf(entry.script)) return span("", functionLabel(entry));
  return html("a", { href: hrefOf(routeToFunction(profile, entry)) }, functionLabel(entry));
}
