// The Findings panel.
import { cacheDetail, cacheLabel, cacheSubject, callDetail } from "../details/cache";
import { siteDetail } from "../details/site";
import { typeText } from "../details/type_text";
import { targetLabel } from "../model/call_graph";
import { groupBy } from "../model/collections";
import { functionLabel, hitsOf, siteLabel } from "../model/document";
import { type Finding, type FindingKind, findingsOf } from "../model/findings";
import type { Page } from "../page";
import { setting } from "../signal";
import { Switches, emptyState, key } from "../ui/controls";
import { type Child, patch, span } from "../ui/dom";
import { formatCount, formatShare } from "../ui/format";
import { Table } from "../ui/table";
import { type Panel, countColumn, detailPane, goToPlace, masterDetail, placeColumn } from "./panel";

const LABELS: Record<FindingKind, string> = {
  mixed: "Several types",
  rare: "Rarely absent",
  polymorphic: "Polymorphic",
  megamorphic: "Megamorphic",
  operator: "Operators",
};

function subjectOf(finding: Finding): string {
  if (finding.on === "call") return "call";
  return finding.on === "site" ? siteLabel(finding.place) : cacheLabel(finding.place);
}

function summaryOf(finding: Finding): Child {
  if (finding.on === "call") return finding.place.targets.map(targetLabel).join(", ");
  if (finding.on === "cache") {
    const { shapes, state } = finding.place;
    const names = [...new Set(shapes.map(({ name }) => name))].join(" | ");
    const amount = state === "megamorphic" ? "many" : shapes.length || "several";
    return [span("muted", `${amount} ${cacheSubject(finding.place)} `), typeText(names)];
  }
  if (!finding.rare) return typeText(finding.place.observed.map(({ name }) => name).join(" | "));
  const hits = hitsOf(finding.place);
  return [typeText(finding.rare), span("muted", ` in ${formatShare(finding.count, hits)} of ${formatCount(hits)}`)];
}

function keyOf(finding: Finding): string {
  const { offset, script } = finding.place;
  return `${offset} ${finding.on === "site" ? `${finding.kind} ${finding.rare}` : finding.on} ${subjectOf(finding)} ${script.id}`;
}

export class FindingsPanel implements Panel {
  readonly element: HTMLElement;
  readonly #hidden = setting<FindingKind[]>("hidden-findings", ["operator"]);
  readonly #switches = new Switches("Kinds of finding", LABELS, this.#hidden);
  readonly #detail = detailPane("Finding");
  readonly #table: Table<Finding>;

  constructor(private readonly page: Page) {
    this.#table = new Table<Finding>({
      label: "Findings",
      sortedBy: "How often",
      columns: [
        countColumn("How often", ({ count }) => count),
        {
          title: "Finding",
          width: "122px",
          cell: ({ kind }) => span(`tag ${kind}`, LABELS[kind]),
          sortKey: ({ kind }) => kind,
        },
        {
          title: "At",
          width: "minmax(70px, 1fr)",
          cell: (finding) => span("mono", subjectOf(finding)),
          sortKey: subjectOf,
        },
        { title: "Saw", width: "minmax(120px, 2.2fr)", cell: summaryOf },
        {
          title: "In",
          width: "minmax(70px, 1fr)",
          cell: ({ owner }) => functionLabel(owner),
          sortKey: ({ owner }) => functionLabel(owner),
        },
        placeColumn(page, ({ place }) => place),
      ],
      keyOf,
      onSelect: ({ place }, isStep) => {
        this.#showDetail();
        goToPlace(page, place, isStep);
      },
      onOpen: () => page.focusSource(),
    });
    this.element = masterDetail("findings", 64, this.#switches.element, this.#table.element, this.#detail);
    this.#hidden.watch(() => this.update());
  }

  update(): void {
    const all = findingsOf(this.page.workspace.profile.value);
    const byKind = groupBy(all, ({ kind }) => kind);
    this.#switches.showCounts((kind) => byKind.get(kind)?.length ?? 0);
    this.#table.setRows(
      all.filter(({ kind }) => !this.#hidden.value.includes(kind)),
      all.length
        ? emptyState("These findings are switched off", "Switch a kind on above.")
        : emptyState(
            "Nothing stands out",
            "Each site saw one type, and each cache one shape. Run more of the program to find more.",
          ),
    );
    this.#showDetail();
  }

  focus(): void {
    this.#table.list.element.focus();
  }

  #showDetail(): void {
    const profile = this.page.workspace.profile.value;
    const finding = this.#table.list.current;
    if (!finding)
      patch(
        this.#detail,
        emptyState(
          "No finding is selected",
          "Pick one to see its types or shapes. ",
          key("↑"),
          " ",
          key("↓"),
          " go through them.",
        ),
      );
    else if (finding.on === "site") patch(this.#detail, siteDetail(profile, finding.place, finding.owner));
    else if (finding.on === "cache") patch(this.#detail, cacheDetail(profile, finding.place, finding.owner));
    else patch(this.#detail, callDetail(profile, finding.place, finding.owner));
  }
}
