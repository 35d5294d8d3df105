// The card that opens on a hint or a marked cache, under the pointer or with the focus.
import type { EditorView } from "@codemirror/view";
import { cacheDetail } from "../details/cache";
import { siteDetail } from "../details/site";
import { between } from "../model/collections";
import { type Child, html, patch } from "../ui/dom";
import { siteKey } from "./hints";
import { overlay } from "./overlay";

const ANCHORS = "[data-site], [data-cache]";
const OPEN_MILLISECONDS = 120;
/** Time for the pointer to cross from the hint to the card. */
const CLOSE_MILLISECONDS = 250;
const GAP = 6;

function anchorOf(target: EventTarget | null): HTMLElement | undefined {
  return (target as Element | null)?.closest<HTMLElement>(ANCHORS) ?? undefined;
}

export class Card {
  readonly element = html("div", {
    class: "card",
    role: "dialog",
    "aria-label": "Types seen here",
    tabindex: 0,
    hidden: true,
  });
  #anchor?: HTMLElement;
  #timer?: number;

  constructor(private readonly view: EditorView) {
    const { contentDOM, scrollDOM } = view;
    contentDOM.addEventListener("mousemove", ({ target }) => this.#hover(anchorOf(target)));
    contentDOM.addEventListener("mouseleave", () => this.#hover(undefined));
    contentDOM.addEventListener("focusin", ({ target }) => this.open(anchorOf(target)));
    contentDOM.addEventListener("keydown", (event) => this.#onKey(event));
    scrollDOM.addEventListener("scroll", () => this.refresh());
    this.element.addEventListener("mouseenter", () => this.#hover(this.#anchor));
    this.element.addEventListener("mouseleave", () => this.#hover(undefined));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    for (const part of [contentDOM, this.element]) {
      part.addEventListener("focusout", ({ relatedTarget }) => {
        if (!anchorOf(relatedTarget) && !this.element.contains(relatedTarget as Node)) this.open(undefined);
      });
    }
  }

  /** Without an anchor, it closes. */
  open(anchor: HTMLElement | undefined): void {
    this.#cancelTimer();
    if (anchor !== this.#anchor) this.element.replaceChildren();
    this.#anchor = anchor;
    this.refresh();
  }

  /** Shows what the editor's overlay has now. */
  refresh(): void {
    const content = this.#anchor?.isConnected && this.#contentFor(this.#anchor);
    this.element.hidden = !content;
    if (!content) return;
    patch(this.element, content);
    this.#standBy((this.#anchor as HTMLElement).getBoundingClientRect());
  }

  #cancelTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #hover(anchor: HTMLElement | undefined): void {
    const { activeElement } = document;
    const hasFocus = activeElement === this.#anchor || this.element.contains(activeElement);
    const isHeld = hasFocus && activeElement?.matches(":focus-visible"); // The keyboard put it there.
    if (anchor || isHeld) this.#cancelTimer();
    if (anchor === this.#anchor || (!anchor && isHeld)) return this.#cancelTimer();
    this.#timer ??= setTimeout(() => this.open(anchor), anchor ? OPEN_MILLISECONDS : CLOSE_MILLISECONDS);
  }

  #onKey(event: KeyboardEvent): void {
    if (this.element.hidden) return;
    if (event.key === "Escape") {
      this.view.focus();
      this.open(undefined);
    } else if ((event.key === "Enter" || event.key === " ") && event.target === this.#anchor) {
      event.preventDefault();
      this.element.focus();
    }
  }

  #contentFor({ dataset }: HTMLElement): Child {
    const { profile, sites, caches, contradictions } = this.view.state.field(overlay);
    const offset = Number.parseInt(dataset.site ?? dataset.cache ?? "");
    const site = between(sites, offset, offset).find((placed) => siteKey(placed) === dataset.site);
    const cache = between(caches, offset, offset).find(({ item }) => `${offset} ${item.kind}` === dataset.cache);
    if (!profile) return null;
    if (!site) return cache && cacheDetail(profile, cache.item, cache.owner);
    const contradiction = contradictions?.get(site.item);
    return [
      contradiction && html("p", { class: "tone-contradiction" }, contradiction),
      siteDetail(profile, site.item, site.owner),
    ];
  }

  /** Below the anchor if it fits there, and otherwise on the side with more room. */
  #standBy(anchor: DOMRect): void {
    const { style } = this.element;
    const screen = this.view.scrollDOM.getBoundingClientRect();
    if (anchor.bottom < screen.top || anchor.top > screen.bottom) return void (this.element.hidden = true);
    const below = innerHeight - anchor.bottom - 2 * GAP;
    const above = anchor.top - 2 * GAP;
    const isBelow = below >= Math.min(this.element.scrollHeight, above);
    style.maxHeight = `${Math.min(isBelow ? below : above, 520)}px`;
    style.top = `${isBelow ? anchor.bottom + GAP : anchor.top - GAP - this.element.offsetHeight}px`;
    style.left = `${Math.max(GAP, Math.min(anchor.left, innerWidth - this.element.offsetWidth - GAP))}px`;
  }
}
