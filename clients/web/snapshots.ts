// Opening, keeping, choosing and saving profiles.
import { writeDocument } from "./model/write";
import type { Page } from "./page";
import { go, route } from "./route";
import { type Signal, follow } from "./signal";
import { attempt, dismissMessage } from "./ui/controls";
import { html, patch } from "./ui/dom";
import type { Snapshot, Workspace } from "./workspace";

type Purpose = "show" | "baseline";

/** A URL that names a file of another profile would leave the source empty. */
function leaveMissingFile({ workspace }: Page): void {
  const { file } = route.value;
  if (file && !workspace.profile.value.files.has(file)) go({});
}

async function openFiles(page: Page, files: File[], purpose: Purpose): Promise<void> {
  dismissMessage();
  for (const file of files.sort((a, b) => a.lastModified - b.lastModified)) {
    const open = async (): Promise<void> => {
      const snapshot = await page.workspace.read(file.name, await file.arrayBuffer());
      if (purpose === "baseline") return void (page.workspace.baseline.value = snapshot);
      page.workspace.show(snapshot);
      leaveMissingFile(page);
      if (files.length > 1) page.showPanel("Compare");
    };
    await attempt(open, `${file.name} cannot be opened: `);
  }
}

export function chooseFiles(page: Page, purpose: Purpose): void {
  const onchange = (): unknown => openFiles(page, [...(input.files ?? [])], purpose);
  const input = html("input", { type: "file", multiple: purpose === "show", onchange });
  input.click();
}

/** Of two files that are dropped together, the older becomes the baseline. */
export function acceptDrops(page: Page): void {
  const listen = (type: "dragover" | "dragleave" | "drop", listener?: (data: DataTransfer) => unknown): void =>
    addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("is-drop-target", type === "dragover");
        listener?.(event.dataTransfer);
      },
      { capture: true },
    );
  listen("dragover");
  listen("dragleave");
  listen("drop", ({ files }) => openFiles(page, [...files], "show"));
}

export function keepSnapshot(page: Page): void {
  if (!page.isLive) return;
  page.workspace.keep("Snapshot", page.workspace.profile.value);
  page.showPanel("Compare");
}

/** What the page shows, so that it can be saved after the program has gone too. */
export function saveProfile({ workspace }: Page): void {
  const shown = workspace.shown.value;
  if (!shown) return;
  const href = URL.createObjectURL(new Blob([shown.file ?? writeDocument(shown.profile.value.document)]));
  html("a", { href, download: shown.name.endsWith(".json") ? shown.name : "typescope-profile.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function snapshotSelect(
  label: string,
  workspace: Workspace,
  chosen: Signal<Snapshot | undefined>,
): HTMLSelectElement {
  const { snapshots, shown, baseline } = workspace;
  const onchange = (): void => {
    const snapshot = snapshots.value[select.selectedIndex];
    if (chosen === shown && snapshot === baseline.value) workspace.show(snapshot); // It swaps the two.
    else chosen.value = snapshot;
  };
  const select = html("select", { "aria-label": label, title: label, onchange });
  follow([snapshots, chosen], () => {
    patch(
      select,
      snapshots.value.map(({ name }) => html("option", {}, name)),
    );
    select.selectedIndex = snapshots.value.findIndex((snapshot) => snapshot === chosen.value);
  });
  return select;
}
