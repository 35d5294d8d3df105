// A list of any length that has DOM only for the rows on screen. Focus stays on the list, and one row is current.
import { type Child, div, html, patch } from "./dom";

const ROW_HEIGHT = 24;
const SPARE_ROWS = 4;
let listCount = 0;

export interface ListOptions<Row> {
  label: string;
  role: "tree" | "grid";
  /** Finds the current row again among new rows. */
  keyOf(row: Row): string;
  render(row: Row): Child;
  attributesOf?(row: Row, index: number): Record<string, string | number | boolean | undefined>;
  /** The user made it current. `isStep` says by an arrow key or the like. */
  onSelect?(row: Row, isStep: boolean): void;
  /** By Enter or a double click. */
  onOpen?(row: Row): void;
  header?: HTMLElement;
}

export class VirtualList<Row> {
  readonly element: HTMLElement;
  readonly #body = div("list-body");
  readonly #id = `list-${++listCount}`;
  #rows: Row[] = [];
  #index = -1;
  #key?: string;

  constructor(private readonly options: ListOptions<Row>) {
    this.element = html(
      "div",
      {
        class: "list",
        role: options.role,
        "aria-label": options.label,
        tabindex: 0,
        onscroll: () => this.#draw(),
        onkeydown: (event: KeyboardEvent) => this.#onKey(event),
      },
      options.header,
      this.#body,
    );
    this.#body.addEventListener("click", (event) => {
      const row = (event.target as Element).closest<HTMLElement>("[data-index]");
      if (!row || (event.target as Element).closest("a")) return;
      this.select(Number(row.dataset.index));
      if (event.detail === 2) this.open();
    });
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  get current(): Row | undefined {
    return this.#rows[this.#index];
  }

  /** The scroll position stays. */
  setRows(rows: Row[]): void {
    this.#rows = rows;
    this.#findCurrent();
    if (this.options.role === "grid") this.element.ariaRowCount = String(rows.length + 1);
    this.#body.style.height = `${rows.length * ROW_HEIGHT}px`;
    this.#draw();
  }

  /** Makes the row with this key current and scrolls to it, without calling `onSelect`. */
  reveal(key: string | undefined): void {
    this.#key = key;
    this.#findCurrent();
    this.#scrollToCurrent();
  }

  select(index: number, isStep = false): void {
    if (!this.#rows.length) return;
    this.#index = Math.max(0, Math.min(index, this.#rows.length - 1));
    const row = this.#rows[this.#index];
    this.#key = this.options.keyOf(row);
    this.#scrollToCurrent();
    this.options.onSelect?.(row, isStep);
  }

  open(): void {
    if (!this.current) this.select(0);
    if (this.current) this.options.onOpen?.(this.current);
  }

  /** Lets the arrow down and Enter in a filter go on to the first row that is wanted. */
  continueFrom(input: HTMLElement, isWanted: (row: Row) => boolean = () => true): void {
    input.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      this.element.focus();
      this.select(this.#rows.findIndex(isWanted));
      if (event.key === "Enter") this.open();
    });
  }

  #findCurrent(): void {
    this.#index = this.#key === undefined ? -1 : this.#rows.findIndex((row) => this.options.keyOf(row) === this.#key);
  }

  get #visibleHeight(): number {
    return this.element.clientHeight - (this.options.header?.offsetHeight ?? 0);
  }

  #scrollToCurrent(): void {
    const top = this.#index * ROW_HEIGHT;
    if (top >= 0 && this.#visibleHeight > 0)
      this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop, top + ROW_HEIGHT - this.#visibleHeight));
    this.#draw();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.target !== this.element || event.altKey) return;
    const page = Math.max(1, Math.floor(this.#visibleHeight / ROW_HEIGHT) - 1);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (step) this.select(this.#index + step, true);
    else if (event.key === "Enter") this.open();
    else return;
    event.preventDefault();
  }

  #draw(): void {
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = first + Math.ceil(this.element.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    patch(
      this.#body,
      this.#rows.slice(first, end).map((row, index) => this.#drawRow(row, first + index)),
    );
    if (this.#index >= first && this.#index < end)
      this.element.setAttribute("aria-activedescendant", `${this.#id}-${this.#index}`);
    else this.element.removeAttribute("aria-activedescendant");
  }

  #drawRow(row: Row, index: number): HTMLElement {
    const attributes = {
      id: `${this.#id}-${index}`,
      class: "row",
      role: this.options.role === "tree" ? "treeitem" : "row",
      "aria-selected": index === this.#index,
      "data-index": index,
      style: `top: ${index * ROW_HEIGHT}px`,
      ...this.options.attributesOf?.(row, index),
    };
    return html("div", attributes, this.options.render(row));
  }
}
