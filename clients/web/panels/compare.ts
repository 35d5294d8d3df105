// The Compare panel: how the profile that is shown differs from a baseline.
import { functionLink, placeLink } from "../details/links";
import { detailHeading, observedTypes } from "../details/site";
import { typeText } from "../details/type_text";
import { type Change, type ChangeKind, compare } from "../model/compare";
import type { Difference } from "../model/differences";
import { type Site, functionKey, functionLabel, siteLabel } from "../model/document";
import type { Profile } from "../model/profile";
import type { Page } from "../page";
import { Signal } from "../signal";
import { chooseFiles, keepSnapshot, snapshotSelect } from "../snapshots";
import { Switches, button, emptyState, key } from "../ui/controls";
import { type Child, div, html, patch, span } from "../ui/dom";
import { Table } from "../ui/table";
import { type Panel, countColumn, detailPane, goToPlace, masterDetail, placeColumn } from "./panel";

/** Of those that count as one. */
const SITES_SHOWN = 10;
const LABELS: Record<ChangeKind, string> = {
  gained: "Gained",
  lost: "Lost",
  reshaped: "Changed inside",
  appeared: "Newly hit",
  vanished: "No longer hit",
};

function fieldDifference({ path, before, after }: Difference): Child {
  return [span("mono", `${path}: `), typeText(before.join(" | ")), " → ", typeText(after.join(" | "))];
}

function fieldDifferences({ differences }: Change): Child[] {
  return differences.filter(({ path }) => path).map(fieldDifference);
}

function differenceOf(change: Change): Child {
  return [
    change.gained.map((name) => span("difference gained", `+${name}`)),
    change.lost.map((name) => span("difference lost", `−${name}`)),
    fieldDifferences(change).map((field, index) => [index ? ", " : "", field]),
  ];
}

function column(title: string, profile: Profile, sites: Site[]): HTMLElement {
  const content = sites.length
    ? sites.slice(0, SITES_SHOWN).map((site) => [div("detail-type", typeText(site.text)), observedTypes(profile, site)])
    : html("p", { class: "note" }, "It was not hit.");
  const more = sites.length > SITES_SHOWN ? html("p", { class: "note" }, `And ${sites.length - SITES_SHOWN} more.`) : "";
  return div("side", html("h3", {}, title), content, more);
}

export class ComparePanel implements Panel {
  readonly element: HTMLElement;
  readonly #hidden = new Signal<ChangeKind[]>([]);
  readonly #switches = new Switches("Kinds of change", LABELS, this.#hidden);
  readonly #detail = detailPane("Change");
  readonly #table: Table<Change>;
  readonly #keep = button("Keep snapshot", () => keepSnapshot(this.page));

  constructor(private readonly page: Page) {
    const { workspace } = page;
    this.#table = new Table<Change>({
      label: "Changes",
      columns: [
        countColumn("Hits", ({ count }) => count),
        {
          title: "Change",
          width: "122px",
          cell: ({ kinds }) => span(`tag ${kinds[0]}`, kinds.map((kind) => LABELS[kind]).join(", ")),
          sortKey: ({ kinds }) => kinds[0],
        },
        { title: "At", width: "minmax(70px, 1fr)", cell: (change) => span("mono", siteLabel(change.site)) },
        { title: "Types", width: "minmax(120px, 2.2fr)", cell: differenceOf },
        { title: "In", width: "minmax(70px, 1fr)", cell: ({ owner }) => functionLabel(owner) },
        { ...placeColumn<Change>(page, ({ place }) => place), cell: (change) => this.#linkTo(change) },
      ],
      keyOf: ({ site, after, owner }) => `${site.offset} ${site.kind} ${!after.length} ${functionKey(owner)}`,
      onSelect: (change, isStep) => {
        this.#showDetail();
        goToPlace(page, change.place, isStep);
      },
      onOpen: () => page.focusSource(),
    });
    const open = button("Open…", () => chooseFiles(page, "baseline"));
    const tools = [
      span("muted", "Since"),
      snapshotSelect("Baseline", workspace, workspace.baseline),
      open,
      this.#keep,
      this.#switches.element,
    ];
    this.element = masterDetail("changes", 64, tools, this.#table.element, this.#detail);
    for (const signal of [this.#hidden, workspace.baseline]) signal.watch(() => this.element.hidden || this.update());
  }

  update(): void {
    const { baseline, profile, shown } = this.page.workspace;
    const before = baseline.value === shown.value ? undefined : baseline.value;
    const all = before ? compare(before.profile.value, profile.value) : [];
    this.#keep.hidden = !this.page.isLive;
    this.#switches.showCounts((kind) => all.filter(({ kinds }) => kinds.includes(kind)).length);
    const advice = this.page.isLive
      ? ["Press ", key("k"), " to keep a snapshot, and then make the program do more. Or open"]
      : "Open";
    this.#table.setRows(
      all.filter(({ kinds }) => kinds.some((kind) => !this.#hidden.value.includes(kind))),
      !before
        ? emptyState("There is nothing to compare with", advice, " an earlier profile as the baseline.")
        : all.length
          ? emptyState("These changes are switched off", "Switch a kind on above.")
          : emptyState("No site has changed", `Every site has the types that it has in ${before.name}.`),
    );
    this.#showDetail();
  }

  focus(): void {
    this.#table.list.element.focus();
  }

  /** A file that only the baseline has can be seen only there, so its link swaps the two. */
  #linkTo({ place }: Change): HTMLElement {
    const { workspace } = this.page;
    const baseline = workspace.baseline.value;
    if (!baseline || workspace.profile.value.fileOf(place.script))
      return placeLink(workspace.profile.value, place, { isInRow: true });
    const link = placeLink(baseline.profile.value, place, { isInRow: true });
    link.addEventListener("click", () => workspace.show(baseline));
    return link;
  }

  #showDetail(): void {
    const profile = this.page.workspace.profile.value;
    const change = this.#table.list.current;
    if (!change)
      return patch(this.#detail, emptyState("No change is selected", "Pick one to see its types before and after."));
    patch(
      this.#detail,
      detailHeading(siteLabel(change.site), "in ", functionLink(profile, change.owner)),
      fieldDifferences(change).map((field) => div("detail-type", field)),
      column("Before", profile, change.before),
      column("After", profile, change.after),
    );
  }
}
