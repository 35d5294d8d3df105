// The URL's fragment: #file=lib/a.js&line=12&column=5, and `function=KIND` for the function that starts there.
import type { Place, ProfiledFunction } from "./model/document";
import type { FileOffset, Profile } from "./model/profile";
import { Signal } from "./signal";

export interface Route {
  file?: string;
  line?: number;
  column?: number;
  /** In place of a line, in a file without its source. */
  offset?: number;
  function?: string;
}

function parse(fragment: string): Route {
  const fields = new URLSearchParams(fragment.slice(1));
  const number = (key: string, least: number): number | undefined => {
    const value = Number.parseInt(fields.get(key) ?? "");
    return value >= least ? value : undefined;
  };
  return {
    file: fields.get("file") ?? undefined,
    line: number("line", 1),
    column: number("column", 1),
    offset: number("offset", 0),
    function: fields.get("function") ?? undefined,
  };
}

export function hrefOf(to: Route): string {
  const fields = Object.entries(to).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(fields).toString().replaceAll("%2F", "/")}`;
}

export function routeTo({ file, offset }: FileOffset): Route {
  return { file: file.name, ...(file.source?.positionAt(offset) ?? { offset }) };
}

export function routeToPlace(profile: Profile, place: Place): Route | undefined {
  const found = profile.locate(place);
  return found && routeTo(found);
}

export function routeToFunction(profile: Profile, entry: ProfiledFunction): Route {
  return { ...routeToPlace(profile, entry), function: entry.kind };
}

/** Where the user last asked to go. Each request is a new object, so going to the same place again is seen. */
export const route = new Signal(parse(location.hash));

/** Changes the URL and nothing else, as when the cursor moves. */
export function noteRoute(to: Route): void {
  history.replaceState(null, "", hrefOf(to));
}

/** `isStep` leaves no entry in the history, as for each row on the way down a list. */
export function go(to: Route, isStep = false): void {
  if (isStep || hrefOf(to) === location.hash) noteRoute(to);
  else history.pushState(null, "", hrefOf(to));
  route.value = { ...to };
}

export function followLinks(): void {
  addEventListener("popstate", () => (route.value = parse(location.hash)));
  addEventListener("click", (event) => {
    const href = (event.target as Element).closest("a[href^='#']")?.getAttribute("href");
    if (!href || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(parse(href));
  });
}
