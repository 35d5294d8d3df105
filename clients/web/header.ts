// The bar at the top: which profile is shown, the state of the program, search, and the page's own buttons.
import type { Session } from "./live/session";
import type { Page } from "./page";
import { follow } from "./signal";
import { chooseFiles, saveProfile, snapshotSelect } from "./snapshots";
import { switchTheme } from "./theme";
import { button, filterBox, iconButton, key, showMessage } from "./ui/controls";
import { div, html, patch, span } from "./ui/dom";
import { icon } from "./ui/icons";

function stateOf({ phase, isRecording }: Session): [className: string, label: string, explanation: string] {
  if (phase.value === "connecting") return ["connecting", "Connecting", ""];
  if (phase.value === "ended") return ["ended", "Ended", "The program has ended. Its types stay."];
  if (phase.value === "disconnected")
    return ["disconnected", "Disconnected", "Start it again on the same port, and the page reconnects."];
  return isRecording.value
    ? ["recording", "Recording", ""]
    : ["stopped", "Stopped", "The program runs, and its types are not recorded."];
}

function liveControls(page: Page, session: Session): HTMLElement {
  const status = html("span", { role: "status" });
  const explanation = span("muted explanation");
  const toggle = button("", () => session.setRecording(!session.isRecording.value));
  const reset = button("Reset", () => session.reset(), "reset");
  const back = button("Show live", () => page.workspace.show(session.snapshot));
  follow([session.phase, session.isRecording, session.target, page.workspace.shown], () => {
    const [className, label, text] = stateOf(session);
    status.className = `status ${className}`;
    status.textContent = label;
    explanation.textContent = explanation.title = text || (session.hasProgram ? session.target.value.title : "");
    patch(toggle, session.isRecording.value ? [icon("stop"), "Stop"] : [icon("start"), "Start"]);
    toggle.disabled = reset.disabled = session.phase.value !== "running";
    toggle.hidden = reset.hidden = !page.isLive;
    back.hidden = page.isLive;
  });
  return div("live", status, toggle, reset, back, explanation);
}

/** Says that the profile which is shown lacks some of its run. A click says what. */
function partialNotice({ workspace }: Page): HTMLElement {
  const losses = (): string[] => {
    const { lost = [], truncated } = workspace.profile.value.document;
    return truncated ? [...lost, "the program built more scripts than a profile holds"] : lost;
  };
  const notice = button("Partial profile", () => showMessage(`This profile is partial: ${losses().join("; ")}.`));
  notice.classList.add("partial");
  follow([workspace.profile], () => (notice.hidden = !losses().length));
  return notice;
}

export class Header {
  readonly element: HTMLElement;
  readonly searchBox: HTMLInputElement;

  constructor(page: Page, showKeys: () => void) {
    const { workspace, session } = page;
    this.searchBox = filterBox("Search types, functions, files", page.query);
    for (const type of ["input", "keydown"] as const) {
      this.searchBox.addEventListener(type, (event) => {
        if (!(event instanceof KeyboardEvent) || event.key === "ArrowDown" || event.key === "Enter")
          page.showPanel("Search");
      });
    }
    const shown = snapshotSelect("Profile shown", workspace, workspace.shown);
    const name = span("muted");
    follow([workspace.snapshots], () => {
      shown.hidden = workspace.snapshots.value.length < 2;
      name.textContent = shown.hidden && !session ? (workspace.snapshots.value[0]?.name ?? "") : "";
    });
    this.element = html(
      "header",
      {},
      html("h1", {}, icon("logo"), "typescope"),
      shown,
      session ? liveControls(page, session) : div("live", name),
      partialNotice(page),
      div("search-box", icon("search"), this.searchBox, key("/")),
      iconButton("Open a profile", () => chooseFiles(page, "show"), "open"),
      iconButton("Save the profile", () => saveProfile(page), "save"),
      iconButton("Switch the theme", switchTheme, "theme"),
      iconButton("Keyboard shortcuts", showKeys, "keys"),
    );
  }
}
