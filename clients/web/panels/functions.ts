// The Functions panel: the table, with the function view beside it.
import { typeText } from "../details/type_text";
import { type ProfiledFunction, functionKey, functionLabel } from "../model/document";
import { functionsOf, offsetIn } from "../model/profile";
import type { Page } from "../page";
import { type Route, go, route, routeToFunction } from "../route";
import { Signal } from "../signal";
import { emptyState, filterBox } from "../ui/controls";
import { span } from "../ui/dom";
import { plural } from "../ui/format";
import { Table } from "../ui/table";
import { FunctionView } from "./function_view";
import { type Panel, countColumn, masterDetail, placeColumn } from "./panel";

export class FunctionsPanel implements Panel {
  readonly element: HTMLElement;
  readonly #filter = new Signal("");
  readonly #total = span("muted");
  readonly #table: Table<ProfiledFunction>;
  readonly #view: FunctionView;
  #selectedKey?: string;
  /** A route to a function that has not been found yet. */
  #pending?: Route;

  constructor(private readonly page: Page) {
    this.#view = new FunctionView(page);
    this.#table = new Table<ProfiledFunction>({
      label: "Functions",
      sortedBy: "Calls",
      columns: [
        countColumn("Calls", ({ invocations }) => invocations),
        {
          title: "Name",
          width: "minmax(80px, 1.3fr)",
          cell: (entry) => span("mono", functionLabel(entry)),
          sortKey: (entry) => functionLabel(entry).toLowerCase(),
        },
        {
          title: "Signature",
          width: "minmax(120px, 3.6fr)",
          cell: ({ signature, invocations }) =>
            signature ? typeText(signature) : !invocations && span("muted", "never ran"),
          sortKey: ({ signature }) => signature ?? "",
        },
        placeColumn(page, (entry) => entry),
      ],
      keyOf: functionKey,
      onSelect: (entry, isStep) => {
        this.#selectedKey = functionKey(entry);
        this.#view.show(entry);
        go(routeToFunction(page.workspace.profile.value, entry), isStep);
      },
      onOpen: () => page.focusSource(),
    });
    const filter = filterBox("Filter functions", this.#filter);
    this.#table.list.continueFrom(filter);
    this.element = masterDetail("functions", 52, [filter, this.#total], this.#table.element, this.#view.element);
    this.#filter.watch(() => this.update());
    this.#pending = route.value.function ? route.value : undefined;
    route.watch((to) => {
      this.#pending = to.function ? to : undefined;
      if (!to.function || this.#functionsAt(to).some((entry) => functionKey(entry) === this.#selectedKey))
        this.#pending = undefined;
      else this.update();
    });
  }

  update(): void {
    const all = functionsOf(this.page.workspace.profile.value);
    const wanted = this.#filter.value.trim().toLowerCase();
    const rows = wanted
      ? all.filter((entry) => `${functionLabel(entry)} ${entry.signature ?? ""}`.toLowerCase().includes(wanted))
      : all;
    this.#total.textContent = plural(rows.length, "function");
    this.#table.setRows(
      rows,
      wanted
        ? emptyState("No function matches", "Try part of a name or of a signature.")
        : emptyState("No functions yet", "They appear when a file is recorded."),
    );
    const [routed] = this.#pending ? this.#functionsAt(this.#pending) : [];
    if (routed) {
      this.#pending = undefined;
      this.#selectedKey = functionKey(routed);
      this.#table.list.reveal(this.#selectedKey);
    }
    this.#view.show(this.#table.list.current ?? all.find((entry) => functionKey(entry) === this.#selectedKey));
  }

  focus(): void {
    this.#table.list.element.focus();
  }

  #functionsAt(to: Route): ProfiledFunction[] {
    const file = this.page.workspace.profile.value.files.get(to.file ?? "");
    const offset = to.offset ?? file?.source?.offsetAt({ line: to.line ?? 1, column: to.column ?? 1 });
    return (
      file?.script.functions.filter((entry) => entry.kind === to.function && offsetIn(file, entry) === offset) ?? []
    );
  }
}
