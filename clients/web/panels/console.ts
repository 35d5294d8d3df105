// The Console panel: what the program logs, and a prompt.
import type { Evaluation, ProtocolEvent, RemoteObject } from "../live/protocol";
import { exceptionText, formatArguments, remoteText } from "../live/remote_text";
import type { Session } from "../live/session";
import type { Page } from "../page";
import { follow } from "../signal";
import { attempt, button, code, emptyState } from "../ui/controls";
import { type Child, div, html, span } from "../ui/dom";
import { shortened } from "../ui/format";
import type { Panel } from "./panel";

const MOST_ENTRIES = 1000;
const MOST_PROPERTIES = 200;
const LONGEST_TEXT = 20_000;
const PLACEHOLDERS = {
  connecting: "Connecting…",
  running: "Evaluate in the program",
  ended: "The program has ended",
  disconnected: "The program is not connected",
};
const TONES: Record<string, string> = { error: "error", assert: "error", warning: "warning" };
// eslint-disable-next-line no-control-regex -- These are a terminal's colours.
const ANSI_STYLE = /\x1b\[[\d;]*m/g;

/** DOM is made only for those that are still among the last when the panel next draws. */
type Entry = () => HTMLElement;

export class ConsolePanel implements Panel {
  readonly element: HTMLElement;
  readonly #log = html("div", { class: "log", role: "log", "aria-label": "Console output", tabindex: 0 });
  readonly #empty = emptyState(
    "Nothing has been logged",
    "What the program gives to ",
    code("console"),
    " appears here. Type below to run code in it.",
  );
  readonly #prompt = html("textarea", { rows: 1, "aria-label": "Console prompt", spellcheck: "false" });
  #waiting: Entry[] = [];
  #isDrawDue = false;
  readonly #history: string[] = [];
  #historyIndex = 0;

  constructor(
    page: Page,
    private readonly session: Session,
  ) {
    this.#prompt.addEventListener("keydown", (event) => this.#onKey(event));
    const clear = button("Clear", () => {
      this.#clear();
      return session.isConnected && session.send("Runtime.discardConsoleEntries");
    });
    this.element = div("panel console", this.#empty, this.#log, div("prompt", span("muted", "›"), this.#prompt, clear));
    session.event.watch((event) => event && this.#onEvent(event));
    // Each connection begins with all that the program has logged.
    session.target.watch(() => this.#clear());
    follow([session.phase], () => {
      this.#prompt.placeholder = PLACEHOLDERS[session.phase.value];
      this.#prompt.disabled = session.phase.value !== "running";
    });
    page.scratchpad?.outcome.watch((outcome) => {
      if (!outcome?.exceptionDetails) return;
      this.#addOutcome(outcome);
      page.showPanel("Console");
    });
  }

  update(): void {
    const log = this.#log;
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    log.append(
      ...this.#waiting
        .splice(0)
        .slice(-MOST_ENTRIES)
        .map((entry) => entry()),
    );
    for (let excess = log.childElementCount - MOST_ENTRIES; excess > 0; excess--) log.firstChild?.remove();
    this.#empty.hidden = !!log.firstChild;
    log.hidden = !log.firstChild;
    if (isAtEnd) log.scrollTop = log.scrollHeight;
  }

  focus(): void {
    this.#prompt.focus();
  }

  #clear(): void {
    this.#waiting = [];
    this.#log.replaceChildren();
    this.update();
  }

  #add(tone: string, content: () => Child): void {
    if (this.#waiting.push(() => div(`entry ${tone}`, content())) > 2 * MOST_ENTRIES)
      this.#waiting.splice(0, MOST_ENTRIES);
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      if (this.element.offsetParent) this.update();
    });
  }

  #onEvent(event: ProtocolEvent): void {
    if (event.method === "Runtime.exceptionThrown")
      this.#add("error", () => exceptionText(event.params.exceptionDetails));
    if (event.method !== "Runtime.consoleAPICalled" || event.params.type === "endGroup") return;
    const { type, args } = event.params;
    if (type === "clear") this.#clear();
    else
      this.#add(TONES[type] ?? "", () =>
        formatArguments(args).map((value, index) => [index > 0 && " ", this.#valueOf(value, true)]),
      );
  }

  #addOutcome({ result, exceptionDetails }: Evaluation): void {
    if (exceptionDetails) this.#add("error", () => exceptionText(exceptionDetails));
    else this.#add("result", () => this.#valueOf(result));
  }

  /** An object opens to its properties, as they are at that time. */
  #valueOf(value: RemoteObject, isMessage = false): Child {
    const text = shortened(remoteText(value, isMessage), LONGEST_TEXT).replace(ANSI_STYLE, "");
    const { objectId } = value;
    if (value.type !== "object" || !objectId) return text;
    const list = html("ul", { class: "fields" });
    const ontoggle = async (): Promise<void> => {
      if (details.open) list.replaceChildren(...(await this.#propertiesOf(objectId)));
    };
    const details = html("details", { ontoggle }, html("summary", {}, text), list);
    return details;
  }

  async #propertiesOf(objectId: string): Promise<HTMLElement[]> {
    try {
      const reply = await this.session.send("Runtime.getProperties", {
        objectId,
        ownProperties: true,
        generatePreview: true,
      });
      const all = [...reply.result, ...(reply.privateProperties ?? []), ...(reply.internalProperties ?? [])];
      const items = all
        .slice(0, MOST_PROPERTIES)
        .map(({ name, value }) =>
          html("li", {}, span("field-key", `${name}: `), value ? this.#valueOf(value) : "(accessor)"),
        );
      return all.length > items.length
        ? [...items, html("li", { class: "muted" }, `and ${all.length - items.length} more`)]
        : items;
    } catch (error) {
      return [html("li", { class: "muted" }, (error as Error).message)];
    }
  }

  #onKey(event: KeyboardEvent): void {
    const prompt = this.#prompt;
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const ahead = step === 1 ? prompt.value.slice(prompt.selectionEnd) : prompt.value.slice(0, prompt.selectionStart);
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      if (prompt.value.trim()) void attempt(() => this.#evaluate(prompt.value));
    } else if (
      step &&
      !ahead.includes("\n") &&
      this.#history[Math.min(this.#historyIndex, this.#historyIndex + step)] !== undefined
    ) {
      event.preventDefault();
      this.#historyIndex += step;
      prompt.value = this.#history[this.#historyIndex] ?? "";
    }
  }

  async #evaluate(source: string): Promise<void> {
    this.#historyIndex = this.#history.push(source);
    this.#prompt.value = "";
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#add("input", () => source);
    const isObjectLiteral = /^\s*\{[^;]*\}\s*$/.test(source);
    this.#addOutcome(await this.session.evaluate(isObjectLiteral ? `(${source})` : source));
  }
}
