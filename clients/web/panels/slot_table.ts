// A function's feedback vector, slot by slot.
import type { Slot } from "../live/protocol";
import { type Place, type ProfiledFunction, functionKey } from "../model/document";
import { slotsOf } from "../model/slots";
import type { Page } from "../page";
import { emptyState } from "../ui/controls";
import { html, span } from "../ui/dom";
import { Table } from "../ui/table";
import { countCell, goToPlace, placeColumn } from "./panel";

interface Row extends Slot {
  index: number;
  place: Place;
}

export class SlotTable {
  readonly element: HTMLElement;
  readonly #table: Table<Row>;
  #entry?: ProfiledFunction;

  constructor(private readonly page: Page) {
    this.#table = new Table<Row>({
      label: "Feedback vector",
      sortedBy: "#",
      columns: [
        { title: "#", width: "44px", cell: ({ index }) => span("muted", index), sortKey: ({ index }) => index },
        { title: "Kind", width: "minmax(90px, 1.3fr)", cell: ({ kind }) => kind, sortKey: ({ kind }) => kind },
        { title: "Name", width: "minmax(50px, 1fr)", cell: ({ name }) => span("mono", name) },
        {
          title: "State",
          width: "118px",
          cell: ({ state }) => span(`tag ${state.split(" ")[0]}`, state),
          sortKey: ({ state }) => state,
        },
        {
          title: "Count",
          width: "88px",
          isNumber: true,
          cell: ({ count }) => count !== undefined && countCell(count),
          sortKey: ({ count }) => count ?? -1,
        },
        {
          title: "Saw",
          width: "minmax(70px, 1.8fr)",
          cell: ({ detail }) => html("span", { class: "mono", title: detail }, detail),
        },
        placeColumn(page, ({ place }) => place),
      ],
      keyOf: ({ index }) => `${index} ${this.#entry && functionKey(this.#entry)}`,
      onSelect: ({ place }, isStep) => goToPlace(page, place, isStep),
      onOpen: () => page.focusSource(),
    });
    this.element = this.#table.element;
  }

  async show(entry: ProfiledFunction): Promise<void> {
    this.#entry = entry;
    const slots = (await this.#liveSlots(entry)) ?? slotsOf(entry);
    if (this.#entry && functionKey(this.#entry) !== functionKey(entry)) return;
    const known = new Map(
      [...entry.sites, ...entry.calls, ...entry.caches].map((place): [number, Place] => [place.offset, place]),
    );
    this.#table.setRows(
      slots.map((slot, index) => ({
        index,
        ...slot,
        place: known.get(slot.offset) ?? { script: entry.script, offset: slot.offset },
      })),
      emptyState(
        "It has no slots",
        entry.invocations ? "Nothing in it needs one." : "A function gets its vector when it is first called.",
      ),
    );
  }

  /** The engine has the slots that never ran too. It finds a function by its start, which two may share. */
  async #liveSlots({ script, offset, end }: ProfiledFunction): Promise<Slot[] | undefined> {
    if (!this.page.isLive || !script.url) return undefined;
    const reply = await this.page.session
      ?.send("Feedback.getVector", { url: script.url, start: offset })
      .catch(() => undefined);
    return reply?.vector.end === end ? reply.vector.slots : undefined;
  }
}
