// A virtual list with columns, which sort by a click on their titles.
import { type Child, div, html, patch } from "./dom";
import { type ListOptions, VirtualList } from "./virtual_list";

export interface Column<Row> {
  title: string;
  /** A grid track. */
  width: string;
  /** Its cells stand to the right, and it sorts the largest first. */
  isNumber?: boolean;
  cell(row: Row): Child;
  sortKey?(row: Row): number | string;
}

export interface TableOptions<Row> extends Pick<ListOptions<Row>, "label" | "keyOf" | "onSelect" | "onOpen"> {
  columns: Column<Row>[];
  /** The title of the column whose order the rows come in. */
  sortedBy?: string;
}

export class Table<Row> {
  readonly element: HTMLElement;
  readonly list: VirtualList<Row>;
  readonly #empty = div("table-empty");
  readonly #titles = new Map<Column<Row>, HTMLElement>();
  #rows: Row[] = [];
  #order?: { column: Column<Row>; isDescending: boolean };

  constructor({ columns, sortedBy, ...options }: TableOptions<Row>) {
    const cellClass = (column: Column<Row>): string => (column.isNumber ? "cell number" : "cell");
    for (const column of columns) {
      const title = column.sortKey
        ? html("button", { onclick: () => this.#sortBy(column) }, column.title)
        : column.title;
      this.#titles.set(column, html("div", { class: cellClass(column), role: "columnheader" }, title));
    }
    this.list = new VirtualList({
      ...options,
      role: "grid",
      header: html("div", { class: "row titles", role: "row", "aria-rowindex": 1 }, [...this.#titles.values()]),
      attributesOf: (_, index) => ({ "aria-rowindex": index + 2 }),
      render: (row) =>
        columns.map((column) => html("div", { class: cellClass(column), role: "gridcell" }, column.cell(row))),
    });
    const style = `--columns: ${columns.map(({ width }) => width).join(" ")}`;
    this.element = html("div", { class: "table", style }, this.list.element, this.#empty);
    const first = columns.find(({ title }) => title === sortedBy);
    if (first) this.#sortBy(first);
  }

  /** `whenEmpty` says what to do next, if there are none. */
  setRows(rows: Row[], whenEmpty: Child): void {
    this.#rows = rows;
    this.list.element.hidden = !rows.length;
    this.#empty.hidden = !!rows.length;
    patch(this.#empty, !rows.length && whenEmpty);
    this.list.setRows(this.#sorted());
  }

  #sortBy(column: Column<Row>): void {
    const isDescending = this.#order?.column === column ? !this.#order.isDescending : !!column.isNumber;
    this.#order = { column, isDescending };
    for (const [other, title] of this.#titles)
      title.ariaSort = other !== column ? null : isDescending ? "descending" : "ascending";
    this.list.element.scrollTop = 0;
    this.list.setRows(this.#sorted());
  }

  #sorted(): Row[] {
    const sortKey = this.#order?.column.sortKey;
    if (!sortKey) return this.#rows;
    const sign = this.#order?.isDescending ? -1 : 1;
    return this.#rows
      .map((row) => ({ row, key: sortKey(row) }))
      .sort((a, b) => (a.key < b.key ? -sign : a.key > b.key ? sign : 0))
      .map(({ row }) => row);
  }
}
