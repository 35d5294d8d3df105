// Buttons, switches, tabs, messages and empty states.
import { type Signal, follow } from "../signal";
import { type Child, div, html, span } from "./dom";
import { formatCount } from "./format";
import { type IconName, icon } from "./icons";

export function button(label: string, action: () => unknown, iconName?: IconName): HTMLButtonElement {
  return html("button", { class: "button", onclick: () => attempt(action) }, iconName && icon(iconName), label);
}

export function iconButton(label: string, action: () => unknown, iconName: IconName): HTMLButtonElement {
  const attributes = { class: "button quiet", "aria-label": label, title: label, onclick: () => attempt(action) };
  return html("button", attributes, icon(iconName));
}

export function emptyState(title: string, ...advice: Child[]): HTMLElement {
  return div("empty", html("p", { class: "empty-title" }, title), html("p", {}, advice));
}

export function code(text: string): HTMLElement {
  return html("code", {}, text);
}

export function key(text: string): HTMLElement {
  return html("kbd", {}, text);
}

export function filterBox(label: string, text: Signal<string>): HTMLInputElement {
  const attributes = {
    type: "search",
    "aria-label": label,
    placeholder: label,
    spellcheck: "false",
    autocomplete: "off",
  };
  const input = html("input", { ...attributes, oninput: () => (text.value = input.value) });
  follow([text], () => (input.value = text.value));
  return input;
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}

/** A switch for each kind, which is on while the kind is not in `hidden`. */
export class Switches<Kind extends string> {
  readonly element: HTMLElement;
  readonly #counts = new Map<Kind, HTMLElement>();

  constructor(label: string, labels: Record<Kind, string>, hidden: Signal<Kind[]>) {
    const switches = (Object.keys(labels) as Kind[]).map((kind) => {
      const count = span("switch-count");
      const onclick = (): unknown => (hidden.value = toggled(hidden.value, kind));
      const element = html("button", { class: `switch ${kind}`, onclick }, labels[kind], count);
      follow([hidden], () => element.setAttribute("aria-pressed", String(!hidden.value.includes(kind))));
      this.#counts.set(kind, count);
      return element;
    });
    this.element = html("div", { class: "switches", role: "group", "aria-label": label }, switches);
  }

  showCounts(countOf: (kind: Kind) => number): void {
    for (const [kind, element] of this.#counts) element.textContent = ` ${formatCount(countOf(kind))}`;
  }
}

/** A tab for each of the `panels`, of which only the `selected` one is not hidden. */
export function tabs(label: string, panels: Record<string, HTMLElement>, selected: Signal<string>): HTMLElement {
  const names = Object.keys(panels);
  if (!names.includes(selected.value)) selected.value = names[0];
  const buttons = names.map((name) => {
    const id = `${label}-${name}`.replaceAll(" ", "-");
    const tab = html("button", { role: "tab", "aria-controls": id, onclick: () => (selected.value = name) }, name);
    Object.assign(panels[name], { id, role: "tabpanel", ariaLabel: name });
    follow([selected], () => {
      panels[name].hidden = selected.value !== name;
      Object.assign(tab, { ariaSelected: String(selected.value === name), tabIndex: selected.value === name ? 0 : -1 });
    });
    return tab;
  });
  const onkeydown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (names.indexOf(selected.value) + step) % names.length;
    selected.value = names[next];
    buttons[next].focus();
  };
  return html("div", { class: "tabs", role: "tablist", "aria-label": label, onkeydown }, buttons);
}

export const messages = html("div", { class: "messages", role: "alert" });

/** It stays until it is dismissed, or another takes its place. */
export function showMessage(text: string): void {
  messages.replaceChildren(div("message", span("", text), iconButton("Dismiss", dismissMessage, "close")));
}

export function dismissMessage(): void {
  messages.replaceChildren();
}

/** Runs what the user asked for, and says why if it fails. */
export async function attempt(action: () => unknown, context = ""): Promise<void> {
  try {
    await action();
  } catch (error) {
    showMessage(`${context}${(error as Error).message}.`);
  }
}
