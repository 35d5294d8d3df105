// Builds DOM. A string is always a text node, so nothing that a profile or a program holds can become markup.

export type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => void)>;

function append(parent: Element, child: Child): void {
  if (Array.isArray(child)) child.forEach((inner) => append(parent, inner));
  else if (child instanceof Node) parent.append(child);
  else if (child || child === 0) parent.append(String(child));
}

/** A function is a listener, as in `onclick`. `style` goes through the CSSOM, which the page's policy allows. */
function build<Built extends HTMLElement | SVGElement>(
  element: Built,
  attributes: Attributes,
  children: Child[],
): Built {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (name === "style") element.style.cssText = String(value);
    else if (value !== undefined && (value !== false || name.startsWith("aria-")))
      element.setAttribute(name, String(value));
  }
  append(element, children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return build(document.createElement(tag), attributes, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function div(className: string, ...children: Child[]): HTMLDivElement {
  return html("div", { class: className }, children);
}

export function span(className: string, ...children: Child[]): HTMLSpanElement {
  return html("span", { class: className }, children);
}

function patchAttributes(old: HTMLElement, fresh: HTMLElement): void {
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "open" || old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
}

function patchChildren(parent: Node, fresh: Node[]): void {
  fresh.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old instanceof Element) {
      patchAttributes(old as HTMLElement, node as HTMLElement);
      patchChildren(old, [...node.childNodes]);
    } else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild?.remove();
}

/**
 * Makes `parent` hold the like of `children`, and keeps the nodes that it has. So focus, a selection, a click under
 * way and an open `details` all survive a live update. The children must have no listeners of their own.
 */
export function patch(parent: Element, ...children: Child[]): void {
  patchChildren(parent, [...html("div", {}, children).childNodes]);
}
