// Puts the views on the page, and gives each action its key.
import { Header } from "./header";
import { SCRATCHPAD_NAME } from "./model/profile";
import type { Page } from "./page";
import { ComparePanel } from "./panels/compare";
import { ConsolePanel } from "./panels/console";
import { DeclarationsPanel } from "./panels/declarations";
import { Dock } from "./panels/dock";
import { FindingsPanel } from "./panels/findings";
import { FunctionsPanel } from "./panels/functions";
import { SearchPanel } from "./panels/search";
import { go, routeToFunction } from "./route";
import { follow } from "./signal";
import { chooseFiles, keepSnapshot, saveProfile } from "./snapshots";
import { FileTree } from "./source/file_tree";
import { SourceView } from "./source/source_view";
import { switchTheme } from "./theme";
import { dismissMessage, messages } from "./ui/controls";
import { div, html } from "./ui/dom";
import { type Shortcut, Shortcuts } from "./ui/shortcuts";
import { splitter } from "./ui/splitter";

interface Views {
  header: Header;
  files: FileTree;
  source: SourceView;
  dock: Dock;
}

function sourceKeys(page: Page, { header, files, source }: Views): Shortcut[] {
  const showFunction = (): void => {
    const entry = source.functionAtCursor();
    if (entry) go(routeToFunction(page.workspace.profile.value, entry));
  };
  return [
    { key: "/", label: "Search types, functions and files", run: () => header.searchBox.select() },
    { key: "f", label: "Filter the files", run: () => files.filterBox.select() },
    { key: "e", label: "Go to the source", run: () => source.focus() },
    { key: "n", label: "Next hint", run: () => source.focusHint(1) },
    { key: "p", label: "Previous hint", run: () => source.focusHint(-1) },
    { key: "Enter", label: "Into the hint's card" },
    { key: "g", label: "Show the function at the cursor", run: showFunction },
    { key: "h", label: "Hide or show all hints", run: () => source.toggleHints() },
    { key: "Ctrl+F", label: "Find text in the file" },
    { key: "Ctrl+Alt+G", label: "Go to a line" },
    { key: "Escape", label: "Leave a card, a field or a message", run: dismissMessage },
  ];
}

function pageKeys(page: Page, { dock }: Views, showKeys: () => void): Shortcut[] {
  return [
    ...Object.keys(dock.panels).map((name, index) => ({
      key: String(index + 1),
      label: name,
      run: () => dock.focus(name),
    })),
    { key: "0", label: "Hide or show the panels", run: () => (page.isDockOpen.value = !page.isDockOpen.value) },
    { key: "o", label: "Open a profile", run: () => chooseFiles(page, "show") },
    { key: "s", label: "Save the profile", run: () => saveProfile(page) },
    { key: "t", label: "Switch the theme", run: switchTheme },
    { key: "?", label: "These keys", run: showKeys },
  ];
}

function liveKeys(page: Page): Record<string, Shortcut[]> {
  const { session } = page;
  if (!session) return {};
  const openScratchpad = (): void => {
    page.workspace.show(session.snapshot);
    go({ file: SCRATCHPAD_NAME });
    page.focusSource();
  };
  return {
    Program: [
      { key: "r", label: "Start or stop recording", run: () => session.setRecording(!session.isRecording.value) },
      { key: "R", label: "Reset the types", run: () => session.reset() },
      { key: "k", label: "Keep a snapshot to compare with", run: () => keepSnapshot(page) },
      { key: "w", label: "Write in the scratchpad", run: openScratchpad },
      { key: "Ctrl+Enter", label: "Run the scratchpad" },
    ],
  };
}

export function layOut(page: Page): void {
  const showKeys = (): void => shortcuts.dialog.showModal();
  const header = new Header(page, showKeys);
  const files = new FileTree(page);
  const source = new SourceView(page);
  const dock = new Dock(page, {
    Findings: new FindingsPanel(page),
    Functions: new FunctionsPanel(page),
    Search: new SearchPanel(page, header.searchBox),
    Compare: new ComparePanel(page),
    Declarations: new DeclarationsPanel(page),
    ...(page.session && { Console: new ConsolePanel(page, page.session) }),
  });
  const views = { header, files, source, dock };
  const shortcuts = new Shortcuts({
    Source: sourceKeys(page, views),
    Page: pageKeys(page, views, showKeys),
    ...liveKeys(page),
  });
  page.focusSource = () => source.focus();

  const upper = div("upper");
  upper.append(files.element, splitter(upper, "files", "vertical", 15), source.element);
  const main = html("main");
  main.append(upper, splitter(main, "source", "horizontal", 60), dock.element);
  follow([page.isDockOpen], () => main.classList.toggle("is-dock-closed", !page.isDockOpen.value));
  follow([page.fileName], () => (document.title = [page.fileName.value, "typescope"].filter(Boolean).join(" · ")));
  document.body.append(header.element, main, messages, shortcuts.dialog);
}
