// The editor and the bar above it: shows the file that the route names, with what the profile knows of it.
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, lineNumbers } from "@codemirror/view";
import { annotationsOf } from "../model/annotations";
import { lowerBound } from "../model/collections";
import type { ProfiledFunction } from "../model/document";
import { SCRATCHPAD_NAME, type SourceFile } from "../model/profile";
import type { SourceText } from "../model/source_text";
import type { Page } from "../page";
import { type Route, go, hrefOf, noteRoute, route } from "../route";
import { follow, setting } from "../signal";
import { Switches, button } from "../ui/controls";
import { div, html, patch, span } from "../ui/dom";
import { formatCount, plural } from "../ui/format";
import { Card } from "./card";
import { counts } from "./counts";
import { editorState } from "./editor";
import { hintPosition, hints, siteKey } from "./hints";
import { missingSource } from "./missing_source";
import { type HintKind, NO_OVERLAY, overlay, setOverlay } from "./overlay";
import { Verdicts } from "./verdicts";

const HINT_LABELS: Record<HintKind, string> = {
  parameter: "Parameters",
  return: "Returns",
  assignment: "Assignments",
  this: "this",
  yield: "yield",
  throw: "throw",
  cache: "Caches",
};

const HIDDEN_AT_FIRST: HintKind[] = ["this"];

/** Browsers limit how often a page may change its URL. */
const URL_DELAY_MILLISECONDS = 150;

export class SourceView {
  readonly element: HTMLElement;
  readonly #hiddenHints = setting("hidden-hints", HIDDEN_AT_FIRST);
  readonly #view = new EditorView({ state: editorState("", "", "Source") });
  readonly #card = new Card(this.#view);
  readonly #verdicts = new Verdicts();
  readonly #title = div("source-title");
  readonly #missing = div("source-missing");
  readonly #run = button("Run", () => this.page.scratchpad?.run(), "start");
  readonly #interrupt = button("Interrupt", () => this.page.scratchpad?.interrupt(), "stop");
  /** What the editor holds: a file's source, or the scratchpad's draft. */
  #loaded?: { name?: string; source?: SourceText; isDraft: boolean };
  #scrollPositions = new Map<string | undefined, ReturnType<EditorView["scrollSnapshot"]>>();
  /** A route whose file has not arrived yet. */
  #pending?: Route = route.value;
  #urlTimer?: number;

  constructor(private readonly page: Page) {
    this.#run.classList.add("primary");
    this.#run.title = "Ctrl+Enter";
    const bar = div(
      "bar-row",
      this.#title,
      new Switches("Hints", HINT_LABELS, this.#hiddenHints).element,
      this.#interrupt,
      this.#run,
    );
    this.element = html(
      "section",
      { class: "source", "aria-label": "Source" },
      bar,
      this.#view.dom,
      this.#missing,
      this.#card.element,
    );
    route.watch((to) => {
      clearTimeout(this.#urlTimer);
      this.#pending = to;
      this.#card.open(undefined);
      this.#update();
    });
    const { workspace, session, scratchpad, fileName } = page;
    const live = session && scratchpad ? [session.phase, session.isRecording, scratchpad.isSlow] : [];
    follow([workspace.profile, workspace.shown, fileName, this.#hiddenHints, ...live], () => this.#update());
    this.#verdicts.answer.watch(() => this.#update());
    // An editor cannot be changed from within its own update.
    scratchpad?.draft.watch(() => queueMicrotask(() => this.#update()));
  }

  focus(): void {
    this.#view.focus();
  }

  toggleHints(): void {
    const all = Object.keys(HINT_LABELS) as HintKind[];
    this.#hiddenHints.value = this.#hiddenHints.value.length < all.length ? all : HIDDEN_AT_FIRST;
  }

  /** Moves the cursor and the focus to the next hint, or with -1 to the one before. */
  focusHint(direction: 1 | -1): void {
    const { sites, hidden, file } = this.#view.state.field(overlay);
    const shown = sites.filter(({ item }) => !hidden.includes(item.kind));
    if (!shown.length || !file?.source) return;
    const focused = (document.activeElement as HTMLElement | null)?.dataset.site;
    const current = focused ? shown.findIndex((placed) => siteKey(placed) === focused) : -1;
    const atCursor = lowerBound(shown, this.#view.state.selection.main.head, ({ offset }) => offset);
    const next = shown.at((current >= 0 ? current + direction : atCursor + Math.min(direction, 0)) % shown.length);
    if (!next) return;
    const effects = EditorView.scrollIntoView(hintPosition(file.source, next), { xMargin: 300, yMargin: 60 });
    this.#view.dispatch({ selection: { anchor: next.offset }, effects });
    const focus = (): void =>
      this.#view.contentDOM
        .querySelector<HTMLElement>(`[data-site="${siteKey(next)}"]`)
        ?.focus({ preventScroll: true });
    focus();
    requestAnimationFrame(() => document.activeElement?.matches("[data-site], .card") || focus());
  }

  /** The innermost function at the cursor. In an original, which has no ends, the last that starts before it. */
  functionAtCursor(): ProfiledFunction | undefined {
    const { functions, file } = this.#view.state.field(overlay);
    const { head } = this.#view.state.selection.main;
    const isOriginal = file?.original !== undefined;
    const found = functions.findLast(({ offset, item }) => offset <= head && (isOriginal || head <= item.end));
    return found?.item ?? file?.script.functions[0];
  }

  #update(): void {
    const { page } = this;
    const name = page.fileName.value;
    const profile = page.workspace.profile.value;
    const file = page.file;
    const isDraft = name === SCRATCHPAD_NAME && page.isLive;
    const hasText = isDraft || !!file?.source;
    this.#view.dom.classList.toggle("is-hidden", !hasText);
    this.#missing.hidden = hasText;
    this.#run.hidden = !isDraft;
    this.#interrupt.hidden = !page.scratchpad?.isSlow.value;
    patch(this.#missing, !hasText && missingSource(page));
    this.#load({ name, source: isDraft ? undefined : file?.source, isDraft });

    const annotated = !isDraft || page.scratchpad?.isRunOfDraft(file) ? file : undefined;
    const annotations = annotated?.source ? { ...annotationsOf(annotated), profile, file } : NO_OVERLAY;
    const judged = this.#verdicts.judge(page.workspace.shown.value, annotated?.script, annotations.sites);
    this.#view.dispatch({ effects: setOverlay.of({ ...annotations, ...judged, hidden: this.#hiddenHints.value }) });
    this.#card.refresh();
    patch(
      this.#title,
      html("h2", {}, name ?? "Source"),
      span("muted", annotated ? summaryOf(annotated) : isDraft && "Run it to see its types"),
      annotated && this.#counterpartLink(annotated),
    );
    if (hasText && this.#pending) this.#reveal(this.#pending, this.#loaded?.source);
  }

  #counterpartLink(file: SourceFile): HTMLElement | undefined {
    const other = this.page.workspace.profile.value.counterpartOf(file);
    const label = other?.isGenerated ? "Generated code" : "Original source";
    return other && html("a", { href: hrefOf({ file: other.file.name }) }, label);
  }

  #load(wanted: { name?: string; source?: SourceText; isDraft: boolean }): void {
    const loaded = this.#loaded;
    this.#loaded = wanted;
    if (
      loaded &&
      loaded.name === wanted.name &&
      loaded.isDraft === wanted.isDraft &&
      loaded.source?.text === wanted.source?.text
    )
      return;
    if (loaded?.source) this.#scrollPositions.set(loaded.name, this.#view.scrollSnapshot());
    const scratchpad = wanted.isDraft ? this.page.scratchpad : undefined;
    const text = scratchpad?.draft.value ?? wanted.source?.withLineFeeds() ?? "";
    const label = scratchpad ? "Scratchpad" : `Source of ${wanted.name}`;
    this.#view.setState(
      editorState(
        text,
        wanted.name ?? "",
        label,
        this.#extensions(),
        scratchpad?.editing ?? EditorState.readOnly.of(true),
      ),
    );
    const effects = (text && this.#scrollPositions.get(wanted.name)) || EditorView.scrollIntoView(0);
    this.#view.dispatch({ effects });
  }

  #extensions(): Extension {
    const selectLine = (view: EditorView, { from }: { from: number }): boolean => {
      go({ file: this.#loaded?.name, line: view.state.doc.lineAt(from).number });
      return true;
    };
    return [
      overlay,
      lineNumbers({ domEventHandlers: { click: selectLine } }),
      counts,
      hints,
      highlightActiveLine(),
      highlightActiveLineGutter(),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (!transactions.some((transaction) => transaction.isUserEvent("select"))) return;
        const to = { file: this.#loaded?.name, line: state.doc.lineAt(state.selection.main.head).number };
        clearTimeout(this.#urlTimer);
        this.#urlTimer = setTimeout(() => noteRoute(to), URL_DELAY_MILLISECONDS);
      }),
    ];
  }

  #reveal({ line, column }: Route, source: SourceText | undefined): void {
    this.#pending = undefined;
    if (!line) return;
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    const start = Math.min(from + (column ?? 1) - 1, to);
    const end = column && source ? source.nameEnd(start) : start;
    const screen = this.#view.scrollDOM.getBoundingClientRect();
    const now = start >= this.#view.viewport.from && start <= this.#view.viewport.to && this.#view.coordsAtPos(start);
    const isOnScreen = now && now.top >= screen.top && now.bottom <= screen.bottom;
    this.#view.dispatch({
      selection: { anchor: end, head: start },
      effects: EditorView.scrollIntoView(start, { y: isOnScreen ? "nearest" : "center", xMargin: 200 }),
    });
  }
}

function summaryOf(file: SourceFile): string {
  const { functions } = annotationsOf(file);
  const ran = functions.filter(({ item }) => item.invocations).length;
  return functions.length ? `${formatCount(ran)} of ${plural(functions.length, "function")} ran` : "";
}
