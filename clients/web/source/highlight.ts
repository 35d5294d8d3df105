// Syntax colours.
import { javascriptLanguage, jsxLanguage, tsxLanguage, typescriptLanguage } from "@codemirror/lang-javascript";
import { type LRLanguage, syntaxHighlighting } from "@codemirror/language";
import { type Extension, Prec, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { highlightTree, tagHighlighter, tags } from "@lezer/highlight";
import { between } from "../model/collections";
import { overlay } from "./overlay";

/** A longer text is not parsed from its start, which would take seconds for a line near its end. */
const WHOLE_PARSE_LIMIT = 300_000;
const LONGEST_RUN_UP = 10_000;

const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.self], class: "syntax-keyword" },
  { tag: [tags.string, tags.regexp, tags.escape], class: "syntax-string" },
  { tag: [tags.number, tags.bool, tags.null], class: "syntax-constant" },
  { tag: [tags.comment, tags.meta], class: "syntax-comment" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "syntax-function" },
  {
    tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)],
    class: "syntax-definition",
  },
  { tag: [tags.className, tags.typeName], class: "syntax-function" },
]);

function languageOf(name: string): LRLanguage {
  if (/\.[cm]?ts$/.test(name)) return typescriptLanguage;
  return name.endsWith(".tsx") ? tsxLanguage : name.endsWith(".jsx") ? jsxLanguage : javascriptLanguage;
}

/** Parses from the last function that starts before each part on screen: there, no comment or string is open. */
function highlightScreen(view: EditorView, language: LRLanguage): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  const functions = view.state.field(overlay, false)?.functions ?? [];
  for (const { from, to } of view.visibleRanges) {
    const start = between(functions, from - LONGEST_RUN_UP, from).at(-1)?.offset ?? from;
    const tree = language.parser.parse(view.state.sliceDoc(start, to));
    const add = (first: number, end: number, name: string): void =>
      marks.add(start + first, start + end, Decoration.mark({ class: name }));
    highlightTree(tree, highlighter, add, from - start);
  }
  return marks.finish();
}

export function highlighting(name: string, length: number): Extension {
  const language = languageOf(name);
  if (length <= WHOLE_PARSE_LIMIT) return [language, syntaxHighlighting(highlighter)];
  const plugin = ViewPlugin.define(
    (view) => ({
      decorations: highlightScreen(view, language),
      update(update: ViewUpdate): void {
        if (update.viewportChanged) this.decorations = highlightScreen(update.view, language);
      },
    }),
    { decorations: ({ decorations }) => decorations },
  );
  return Prec.high(plugin);
}
