// One function: its callers and callees, its feedback vector, what the compiler did with it, and sampled calls.
import { callGraph } from "../details/call_graph";
import { sampledCalls, tieringDecisions } from "../details/function";
import { placeLink } from "../details/links";
import { detailHeading } from "../details/site";
import { typeText } from "../details/type_text";
import { type ProfiledFunction, functionLabel } from "../model/document";
import type { Page } from "../page";
import { setting } from "../signal";
import { emptyState, key, tabs } from "../ui/controls";
import { div, html, patch } from "../ui/dom";
import { plural } from "../ui/format";
import { SlotTable } from "./slot_table";

export class FunctionView {
  readonly element: HTMLElement;
  readonly #part = setting("function-part", "Graph");
  readonly #heading = div("function-heading");
  readonly #content: HTMLElement;
  readonly #empty = emptyState(
    "No function is selected",
    "Pick one to see its callers, callees and slots, or press ",
    key("g"),
    " in the source.",
  );
  readonly #slots: SlotTable;
  readonly #parts: Record<string, HTMLElement>;
  #entry?: ProfiledFunction;

  constructor(private readonly page: Page) {
    this.#slots = new SlotTable(page);
    const scroller = (): HTMLElement => html("div", { class: "detail", tabindex: 0 });
    this.#parts = { Graph: scroller(), Vector: this.#slots.element, Tiering: scroller(), Samples: scroller() };
    this.#content = div(
      "function-content",
      this.#heading,
      tabs("Function", this.#parts, this.#part),
      Object.values(this.#parts),
    );
    this.element = html(
      "div",
      { class: "function-view", role: "region", "aria-label": "Function" },
      this.#empty,
      this.#content,
    );
    this.#part.watch(() => this.show(this.#entry));
  }

  show(entry: ProfiledFunction | undefined): void {
    this.#entry = entry;
    this.#empty.hidden = !!entry;
    this.#content.hidden = !entry;
    if (!entry) return;
    const profile = this.page.workspace.profile.value;
    const tier = entry.tier === "baseline" ? "machine code" : entry.tier;
    patch(
      this.#heading,
      detailHeading(
        functionLabel(entry),
        placeLink(profile, entry),
        ` · ${plural(entry.invocations, "call")} · ${tier}`,
      ),
      entry.signature && html("div", { class: "detail-type", title: entry.signature }, typeText(entry.signature)),
    );
    const draw = { Graph: callGraph, Tiering: tieringDecisions, Samples: sampledCalls }[this.#part.value];
    if (draw) patch(this.#parts[this.#part.value], draw(profile, entry));
    else void this.#slots.show(entry);
  }
}
