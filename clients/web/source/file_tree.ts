// The profile's files by folder, with a filter.
import { derived, groupBy } from "../model/collections";
import { type Script, isWritten } from "../model/document";
import { SCRATCHPAD_NAME, type SourceFile } from "../model/profile";
import type { Page } from "../page";
import { go } from "../route";
import { Signal, follow } from "../signal";
import { emptyState, filterBox, toggled } from "../ui/controls";
import { type Child, div, html, patch, span } from "../ui/dom";
import { formatShare } from "../ui/format";
import { icon } from "../ui/icons";
import { VirtualList } from "../ui/virtual_list";

interface Entry {
  /** A folder's ends in a slash. */
  path: string;
  label: string;
  depth: number;
  isFolder: boolean;
}

const collator = new Intl.Collator("en", { numeric: true });

const coverageOf = derived(({ functions }: Script) => {
  const written = functions.filter(isWritten);
  return { ran: written.filter(({ invocations }) => invocations).length, all: written.length };
});

/** The entries below `folder`, folders first. A folder that holds only a folder shares its row with it. */
function entriesOf(names: string[], folder: string, depth: number, closed: string[], parent = folder): Entry[] {
  const children = groupBy(names, (name) => name.slice(0, name.indexOf("/", folder.length) + 1));
  const files = children.get("") ?? [];
  children.delete("");
  const folders = [...children].flatMap(([path, inside]) => {
    const next = inside[0].slice(0, inside[0].indexOf("/", path.length) + 1);
    if (next && inside.every((name) => name.startsWith(next))) return entriesOf(inside, path, depth, closed, parent);
    const entry = { path, label: path.slice(parent.length, -1) || "/", depth, isFolder: true };
    return closed.includes(path) ? [entry] : [entry, ...entriesOf(inside, path, depth + 1, closed)];
  });
  return [...folders, ...files.map((path) => ({ path, label: path.slice(folder.length), depth, isFolder: false }))];
}

function coverageMeter(file: SourceFile | undefined): Child {
  if (!file || file.original !== undefined) return null;
  const { ran, all } = coverageOf(file.script);
  return all > 0 && html("span", { class: "coverage", title: `${ran} of ${all} functions ran` }, formatShare(ran, all));
}

export class FileTree {
  readonly element: HTMLElement;
  readonly filterBox: HTMLInputElement;
  readonly #filter = new Signal("");
  readonly #closed = new Signal<string[]>([]);
  readonly #empty = div("tree-empty");
  readonly #list: VirtualList<Entry>;

  constructor(private readonly page: Page) {
    this.#list = new VirtualList({
      label: "Files",
      role: "tree",
      keyOf: ({ path }) => path,
      attributesOf: (entry) => ({
        "aria-level": entry.depth + 1,
        "aria-expanded": entry.isFolder ? this.#isOpen(entry) : undefined,
      }),
      render: (entry) => this.#render(entry),
      onSelect: (entry, isStep) => {
        if (!entry.isFolder) go({ file: entry.path }, isStep);
        else if (!isStep) this.#toggle(entry);
      },
      onOpen: (entry) => (entry.isFolder ? this.#toggle(entry) : page.focusSource()),
    });
    this.#list.element.addEventListener("keydown", ({ key }) => {
      const entry = this.#list.current;
      if (entry?.isFolder && key === (this.#isOpen(entry) ? "ArrowLeft" : "ArrowRight")) this.#toggle(entry);
    });
    this.filterBox = filterBox("Filter files", this.#filter);
    this.#list.continueFrom(this.filterBox, ({ isFolder }) => !isFolder);
    this.element = html(
      "nav",
      { class: "files", "aria-label": "Files" },
      div("bar-row", this.filterBox),
      this.#list.element,
      this.#empty,
    );
    follow([page.workspace.profile, page.workspace.shown, this.#filter, this.#closed], () => this.#update());
    follow([page.fileName], () => this.#list.reveal(page.fileName.value));
  }

  #isOpen({ path }: Entry): boolean {
    return !!this.#filter.value || !this.#closed.value.includes(path);
  }

  #toggle({ path }: Entry): void {
    this.#closed.value = toggled(this.#closed.value, path);
  }

  #render(entry: Entry): Child {
    const { path, label, depth, isFolder } = entry;
    const fileIcon = path === SCRATCHPAD_NAME ? "edit" : "file";
    return [
      html("span", { class: "indent", style: `width: ${depth * 12}px` }),
      icon(isFolder ? (this.#isOpen(entry) ? "down" : "right") : fileIcon),
      span("tree-label", label),
      !isFolder && coverageMeter(this.page.workspace.profile.value.files.get(path)),
    ];
  }

  #update(): void {
    const wanted = this.#filter.value.trim().toLowerCase();
    const all = new Set(this.page.workspace.profile.value.files.keys());
    if (this.page.isLive) all.add(SCRATCHPAD_NAME);
    const names = [...all].filter((name) => name.toLowerCase().includes(wanted)).sort(collator.compare);
    this.#list.element.hidden = !names.length;
    patch(
      this.#empty,
      !names.length && !!wanted && emptyState("No file matches", "Try part of its name or its folder."),
    );
    this.#list.setRows(entriesOf(names, "", 0, wanted ? [] : this.#closed.value));
  }
}
