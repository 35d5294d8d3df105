// The gutter of call counts: how often a function was called, or else the busiest call on the line.
import type { Extension } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";
import { between } from "../model/collections";
import { functionLabel } from "../model/document";
import { hrefOf, routeToFunction } from "../route";
import { html } from "../ui/dom";
import { formatShortCount, plural } from "../ui/format";
import { overlay, overlayChanged } from "./overlay";

class Count extends GutterMarker {
  constructor(
    readonly count: number,
    readonly title: string,
    readonly href?: string,
  ) {
    super();
  }

  override eq(other: Count): boolean {
    return this.title === other.title && this.href === other.href;
  }

  override toDOM(): Node {
    const { count, title, href } = this;
    if (!href) return html("span", { class: "call-count", title }, formatShortCount(count));
    const heat = count ? Math.min(3, 1 + Math.floor(Math.log10(count) / 2)) : 0;
    return html("a", { class: `invocations heat-${heat}`, href, title, tabindex: -1 }, formatShortCount(count));
  }
}

export const counts: Extension = gutter({
  class: "counts",
  lineMarkerChange: overlayChanged,
  lineMarker(view, { from, to }) {
    const { functions, calls, profile } = view.state.field(overlay);
    const entry = between(functions, from, to)[0]?.item;
    if (entry && profile) {
      const title = `${functionLabel(entry)}: ${plural(entry.invocations, "call")}`;
      return new Count(entry.invocations, title, hrefOf(routeToFunction(profile, entry)));
    }
    const most = between(calls, from, to).reduce((count, { item }) => Math.max(count, item.count), 0);
    return most ? new Count(most, `The busiest call on this line ran ${plural(most, "time")}`) : null;
  },
});
