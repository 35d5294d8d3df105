// CodeMirror as every view of code has it.
import { standardKeymap } from "@codemirror/commands";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, drawSelection, keymap } from "@codemirror/view";
import { highlighting } from "./highlight";

/** The page's policy admits only the style sheets that carry it. */
const nonce = document.querySelector<HTMLElement>("[nonce]")?.nonce ?? "";

/** Typing over a selection, the browser would carry its colour on in an inline style, which the policy refuses. */
const ownTyping = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (state.readOnly) return true;
    if (inputType !== "insertText" || !data || state.selection.main.empty) return false;
    view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** `name` picks the language, and `label` is what a screen reader calls the editor. */
export function editorState(text: string, name: string, label: string, ...extensions: Extension[]): EditorState {
  return EditorState.create({
    // A carriage return stays in its line, so the editor's offsets are the profile's.
    doc: EditorState.create({ doc: text, extensions: EditorState.lineSeparator.of("\n") }).doc,
    extensions: [
      extensions,
      ownTyping,
      drawSelection(), // Unlike the browser's, it shows while a list has the focus.
      EditorView.cspNonce.of(nonce),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      highlighting(name, text.length),
      search({ top: true }),
      keymap.of([...searchKeymap, ...standardKeymap]),
    ],
  });
}
