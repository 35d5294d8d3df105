// Types as inline hints, marks on polymorphic caches, and dimmed code. Only what is on screen is decorated.
import type { Extension, Range } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { toneOf } from "../details/type_text";
import type { Placed } from "../model/annotations";
import { between, lowerBound } from "../model/collections";
import { type Site, siteLabel } from "../model/document";
import { rareValuesOf } from "../model/findings";
import type { SourceText } from "../model/source_text";
import { html } from "../ui/dom";
import { shortened } from "../ui/format";
import { type Overlay, overlay, overlayChanged } from "./overlay";

const LONGEST_HINT = 44;
/** A hint stands after its name, which may begin this far before what is on screen. */
const LONGEST_NAME = 200;

/** Finds a site again in a later overlay. */
export function siteKey({ offset, item }: Placed<Site>): string {
  return `${offset} ${item.kind} ${item.offset}`;
}

class Hint extends WidgetType {
  readonly #text: string;
  readonly #attributes: Record<string, string>;

  constructor(placed: Placed<Site>, prefix: string, contradiction: string | undefined) {
    super();
    const site = placed.item;
    const tones = new Set(site.observed.map(({ name }) => toneOf(name)));
    const tone = tones.size > 1 ? "tone-mixed" : [...tones][0];
    this.#text = (contradiction ? "✗ " : "") + prefix + shortened(site.text, LONGEST_HINT);
    this.#attributes = {
      class: `hint ${site.kind} ${contradiction ? "tone-contradiction" : tone}${rareValuesOf(site).length ? " has-rare" : ""}`,
      "aria-label": `${siteLabel(site)}: ${this.#text}${contradiction ? `. ${contradiction}` : ""}`,
      "data-site": siteKey(placed),
    };
  }

  override eq(other: Hint): boolean {
    return Object.entries(this.#attributes).every(([name, value]) => other.#attributes[name] === value);
  }

  toDOM(): HTMLElement {
    return html("span", { ...this.#attributes, role: "button", tabindex: -1 }, this.#text);
  }

  /** The element stays, and with it the focus and the card. */
  override updateDOM(element: HTMLElement): boolean {
    if (element.dataset.site !== this.#attributes["data-site"]) return false;
    for (const [name, value] of Object.entries(this.#attributes)) element.setAttribute(name, value);
    element.textContent = this.#text;
    return true;
  }
}

/** After the name or the keyword. `this` and an implicit return have neither, so their hints say what they are. */
function anchorOf(source: SourceText, { offset, item, owner }: Placed<Site>): { position: number; prefix: string } {
  if (item.kind === "this") return { position: offset, prefix: "this: " };
  if (item.kind === "return" && !source.text.startsWith("return", offset)) {
    const isOnBrace = item.offset < owner.end && source.text[offset] === "}";
    return { position: isOnBrace ? offset + 1 : offset, prefix: "→ " };
  }
  return { position: source.nameEnd(offset, item.name), prefix: "" };
}

export function hintPosition(source: SourceText, placed: Placed<Site>): number {
  return anchorOf(source, placed).position;
}

function hintsBetween(shown: Overlay, source: SourceText, from: number, to: number): Range<Decoration>[] {
  const { sites, hidden, contradictions } = shown;
  return between(sites, from - LONGEST_NAME, to).flatMap((placed) => {
    const { position, prefix } = anchorOf(source, placed);
    if (hidden.includes(placed.item.kind) || position < from || position > to) return [];
    const widget = new Hint(placed, prefix, contradictions?.get(placed.item));
    return Decoration.widget({ widget, side: 1 }).range(position);
  });
}

function cacheMarks({ caches, hidden }: Overlay, source: SourceText, from: number, to: number): Range<Decoration>[] {
  if (hidden.includes("cache")) return [];
  return between(caches, from, Math.min(to, source.text.length - 1)).map(({ offset, item }) => {
    const attributes = { "data-cache": `${offset} ${item.kind}` };
    const mark = Decoration.mark({
      class: `cache ${item.state === "megamorphic" ? item.state : "polymorphic"}`,
      attributes,
    });
    return mark.range(offset, Math.max(source.nameEnd(offset), offset + 1));
  });
}

const dimmed = Decoration.mark({ class: "never-run" });

function dimmedBetween({ neverRun }: Overlay, _source: SourceText, from: number, to: number): Range<Decoration>[] {
  const first = lowerBound(neverRun, from + 1, ({ end }) => end);
  const last = lowerBound(neverRun, to, ({ offset }) => offset);
  return neverRun.slice(first, last).map(({ offset, end }) => dimmed.range(offset, end));
}

function layer(decorate: typeof hintsBetween): Extension {
  const build = (view: EditorView): DecorationSet => {
    const shown = view.state.field(overlay);
    const source = shown.file?.source;
    const ranges = source ? view.visibleRanges.flatMap(({ from, to }) => decorate(shown, source, from, to)) : [];
    // The scratchpad's script is longer than the editor's text, by the comment that names it.
    return Decoration.set(
      ranges.filter(({ to }) => to <= view.state.doc.length),
      true,
    );
  };
  return ViewPlugin.define(
    (view) => ({
      decorations: build(view),
      update(update: ViewUpdate): void {
        if (update.viewportChanged || overlayChanged(update)) this.decorations = build(update.view);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

export const hints: Extension = [layer(hintsBetween), layer(cacheMarks), layer(dimmedBetween)];
