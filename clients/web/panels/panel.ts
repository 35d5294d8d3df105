// What the panels of the dock have in common.
import { placeLink } from "../details/links";
import type { Place } from "../model/document";
import { scriptName } from "../model/profile";
import type { Page } from "../page";
import { go, routeToPlace } from "../route";
import { type Child, div, html } from "../ui/dom";
import { formatCount, formatShortCount } from "../ui/format";
import { splitter } from "../ui/splitter";
import type { Column } from "../ui/table";

export interface Panel {
  readonly element: HTMLElement;
  /** Called while it is visible, whenever the profile has changed. A hidden panel costs nothing. */
  update(): void;
  focus(): void;
}

export function detailPane(label: string): HTMLElement {
  return html("div", { class: "detail", role: "region", "aria-label": label, tabindex: 0 });
}

/** A list under its tools, and beside them the detail of its current row. */
export function masterDetail(
  name: string,
  share: number,
  tools: Child,
  list: HTMLElement,
  detail: HTMLElement,
): HTMLElement {
  const element = html("div", { class: "panel master-detail", style: `--master: var(--${name})` });
  element.append(div("master", div("bar-row", tools), list), splitter(element, name, "vertical", share), detail);
  return element;
}

/** Rounded if it would not fit its column. */
export function countCell(count: number): Child {
  return count < 1e7 ? formatCount(count) : html("span", { title: formatCount(count) }, formatShortCount(count));
}

export function countColumn<Row>(title: string, countOf: (row: Row) => number): Column<Row> {
  return { title, width: "88px", isNumber: true, cell: (row) => countCell(countOf(row)), sortKey: countOf };
}

export function placeColumn<Row>(page: Page, placeOf: (row: Row) => Place): Column<Row> {
  return {
    title: "Where",
    width: "minmax(90px, 1.2fr)",
    cell: (row) => placeLink(page.workspace.profile.value, placeOf(row), { isInRow: true }),
    sortKey: (row) => scriptName(placeOf(row).script) + String(placeOf(row).offset).padStart(10),
  };
}

export function goToPlace(page: Page, place: Place, isStep: boolean): void {
  const to = routeToPlace(page.workspace.profile.value, place);
  if (to) go(to, isStep);
}
