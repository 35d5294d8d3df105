// Keys that work anywhere but in a text field, and the dialog that lists them.
import { attempt, button, key } from "./controls";
import { div, html } from "./dom";

export interface Shortcut {
  key: string;
  label: string;
  /** Without it, a view has the key, and it is only listed. */
  run?(): unknown;
}

function isTyping(target: EventTarget | null): boolean {
  const element = target as HTMLElement;
  return element.matches("input, textarea, select") || (element.isContentEditable && element.ariaReadOnly !== "true");
}

export class Shortcuts {
  readonly dialog = html("dialog", { class: "keys", "aria-label": "Keyboard shortcuts" });

  /** Each group is a column of the dialog. */
  constructor(groups: Record<string, Shortcut[]>) {
    const columns = Object.entries(groups).map(([title, shortcuts]) => {
      const rows = shortcuts.map((shortcut) => [html("dt", {}, key(shortcut.key)), html("dd", {}, shortcut.label)]);
      return div("", html("h2", {}, title), html("dl", {}, rows));
    });
    this.dialog.append(
      div("key-groups", columns),
      button("Close", () => this.dialog.close()),
    );
    const all = Object.values(groups).flat();
    addEventListener("keydown", (event) => {
      const isChord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      if (event.defaultPrevented || isChord || this.dialog.open) return;
      if (isTyping(event.target)) return void (event.key === "Escape" && (event.target as HTMLElement).blur());
      const run = all.find((shortcut) => shortcut.key === event.key)?.run;
      if (!run) return;
      event.preventDefault();
      void attempt(run);
    });
  }
}
