// The Search panel: what the box in the header finds.
import { placeLink } from "../details/links";
import { siteDetail } from "../details/site";
import { typeText } from "../details/type_text";
import { groupBy } from "../model/collections";
import { functionKey, functionLabel, siteLabel } from "../model/document";
import { type Match, search } from "../model/search";
import type { Page } from "../page";
import { go, routeToFunction } from "../route";
import { Signal } from "../signal";
import { Switches, code, emptyState, key } from "../ui/controls";
import { type Child, patch, span } from "../ui/dom";
import { Table } from "../ui/table";
import { type Panel, countCell, detailPane, goToPlace, masterDetail } from "./panel";

const LABELS: Record<Match["kind"], string> = { type: "Types", function: "Functions", file: "Files" };

function nameOf(match: Match): string {
  if (match.kind === "file") return match.file.name;
  return match.kind === "type" ? siteLabel(match.site) : functionLabel(match.owner);
}

function countOf(match: Match): number {
  return match.kind === "type" ? match.count : match.kind === "function" ? match.owner.invocations : -1;
}

function hitsCell(match: Match): Child {
  if (match.kind === "type" && !match.count) return span("muted", "inside");
  return match.kind !== "file" && countCell(countOf(match));
}

function keyOf(match: Match): string {
  if (match.kind === "file") return match.file.name;
  return `${match.kind === "type" && `${match.site.offset} ${match.site.kind}`} ${functionKey(match.owner)}`;
}

export class SearchPanel implements Panel {
  readonly element: HTMLElement;
  readonly #hidden = new Signal<Match["kind"][]>([]);
  readonly #switches = new Switches("What to find", LABELS, this.#hidden);
  readonly #detail = detailPane("Match");
  readonly #table: Table<Match>;

  constructor(
    private readonly page: Page,
    box: HTMLElement,
  ) {
    this.#table = new Table<Match>({
      label: "Matches",
      columns: [
        { title: "Count", width: "88px", isNumber: true, cell: hitsCell, sortKey: countOf },
        { title: "Kind", width: "92px", cell: (match) => (match.kind === "type" ? match.site.kind : match.kind) },
        { title: "Name", width: "minmax(80px, 1.3fr)", cell: (match) => span("mono", nameOf(match)), sortKey: nameOf },
        {
          title: "Type",
          width: "minmax(120px, 2.6fr)",
          cell: (match) =>
            match.kind !== "file" && typeText(match.kind === "type" ? match.site.text : (match.owner.signature ?? "")),
        },
        {
          title: "Where",
          width: "minmax(90px, 1.1fr)",
          cell: (match) =>
            match.kind !== "file" &&
            placeLink(page.workspace.profile.value, match.kind === "type" ? match.site : match.owner, {
              isInRow: true,
            }),
        },
      ],
      keyOf,
      onSelect: (match, isStep) => {
        this.#showDetail();
        if (match.kind === "file") go({ file: match.file.name }, isStep);
        else goToPlace(page, match.kind === "type" ? match.site : match.owner, isStep);
      },
      onOpen: (match) => {
        if (match.kind === "function") go(routeToFunction(page.workspace.profile.value, match.owner));
        page.focusSource();
      },
    });
    this.#table.list.continueFrom(box);
    this.element = masterDetail("matches", 64, this.#switches.element, this.#table.element, this.#detail);
    this.#hidden.watch(() => this.update());
    page.query.watch(() => this.update());
  }

  update(): void {
    const query = this.page.query.value.trim();
    const all = search(this.page.workspace.profile.value, query);
    const byKind = groupBy(all, ({ kind }) => kind);
    this.#switches.showCounts((kind) => byKind.get(kind)?.length ?? 0);
    const examples = [
      "Try a type such as ",
      code("null"),
      ", ",
      code("NaN"),
      " or a class, or part of the name of a function or a file.",
    ];
    this.#table.setRows(
      all.filter(({ kind }) => !this.#hidden.value.includes(kind)),
      query
        ? emptyState(`Nothing matches ${query}`, examples)
        : emptyState("Where does a type appear?", "Press ", key("/"), " to search. ", examples),
    );
    this.#showDetail();
  }

  focus(): void {
    this.#table.list.element.focus();
  }

  #showDetail(): void {
    const match = this.#table.list.current;
    patch(
      this.#detail,
      match?.kind === "type"
        ? siteDetail(this.page.workspace.profile.value, match.site, match.owner)
        : emptyState(
            "No site is selected",
            "Pick one to see all its types. ",
            key("Enter"),
            " opens a function or a file.",
          ),
    );
  }
}
