// The Declarations panel: what `typescope declare` and `typescope annotate` make of the file, to copy.
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { MadeText } from "../live/protocol";
import type { Script } from "../model/document";
import type { Page } from "../page";
import { editorState } from "../source/editor";
import { button, code, emptyState } from "../ui/controls";
import { type Child, div, html, patch, span } from "../ui/dom";
import { splitter } from "../ui/splitter";
import type { Snapshot } from "../workspace";
import type { Panel } from "./panel";

/** One of the two texts, under its title and its Copy button. */
class TextPane {
  readonly element: HTMLElement;
  readonly copy: HTMLButtonElement;
  readonly #view: EditorView;
  readonly #notice = div("source-missing");
  readonly #copied = html("span", { class: "muted", role: "status" });
  #text?: string;

  constructor(
    private readonly title: string,
    private readonly fileName: string,
    ...tools: Child[]
  ) {
    this.#view = new EditorView({ state: this.#stateOf("") });
    this.copy = button(`Copy ${title}`, async () => {
      await navigator.clipboard.writeText(this.#text ?? "");
      this.#copied.textContent = "Copied";
    });
    const bar = div("bar-row", this.copy, this.#copied, span("spacer"), tools);
    this.element = div("stack", bar, this.#view.dom, this.#notice);
  }

  show(made: MadeText | undefined, otherwise?: Child): void {
    const text = made?.text;
    if (text !== this.#text) {
      this.#view.setState(this.#stateOf(text ?? ""));
      this.#copied.textContent = "";
    }
    this.#text = text;
    this.#view.dom.classList.toggle("is-hidden", !text);
    this.#notice.hidden = !!text;
    this.copy.disabled = !text;
    patch(this.#notice, made ? emptyState(`There is no ${this.title} for this file`, made.error) : otherwise);
  }

  #stateOf(text: string): EditorState {
    return editorState(text, this.fileName, this.title, EditorState.readOnly.of(true));
  }
}

export class DeclarationsPanel implements Panel {
  readonly element = html("div", { class: "panel master-detail", style: "--master: var(--declarations)" });
  /** They are made on request, because that stops a live program for as long as a snapshot does. */
  readonly #refresh = button("Update to the latest types", () => this.#request(), "reset");
  readonly #declarations = new TextPane(".d.ts", "file.d.ts");
  readonly #jsdoc = new TextPane("JSDoc", "file.js", this.#refresh);
  #asked?: { snapshot?: Snapshot; script?: Script };

  constructor(private readonly page: Page) {
    const line = splitter(this.element, "declarations", "vertical", 50);
    this.element.append(this.#declarations.element, line, this.#jsdoc.element);
    page.fileName.watch(() => this.element.offsetParent && this.update());
    page.panel.watch(() => (this.#asked = undefined));
  }

  update(): void {
    const script = this.page.file?.script;
    if (this.#asked?.snapshot !== this.page.workspace.shown.value || this.#asked?.script?.id !== script?.id)
      void this.#request();
    this.#refresh.hidden = this.#asked?.script === script;
  }

  focus(): void {
    this.#declarations.copy.focus();
  }

  async #request(): Promise<void> {
    const asked = (this.#asked = { snapshot: this.page.workspace.shown.value, script: this.page.file?.script });
    const { snapshot, script } = asked;
    this.#refresh.hidden = true;
    if (!script) return this.#showNotice("No file is open", "Pick one from the list.");
    this.#showNotice("Working them out");
    try {
      const all = (await snapshot?.typings?.(script)) ?? [];
      const typings = all.find(({ url, sha256 }) => url === script.url && sha256 === script.sha256);
      if (this.#asked !== asked) return;
      if (!typings)
        return this.#showNotice("The page cannot make these", "Open the profile with ", code("typescope view"), ".");
      this.#declarations.show(typings.declarations);
      this.#jsdoc.show(typings.jsdoc);
    } catch (error) {
      if (this.#asked === asked)
        this.#showNotice((error as Error).message, "Save the profile, and open it with ", code("typescope view"), ".");
    }
  }

  #showNotice(title: string, ...advice: Child[]): void {
    for (const pane of [this.#declarations, this.#jsdoc]) pane.show(undefined, emptyState(title, advice));
  }
}
