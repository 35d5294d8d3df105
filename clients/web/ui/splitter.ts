// The line between two panes, which the pointer or the arrow keys move.
import { follow, setting } from "../signal";
import { html } from "./dom";

const LEAST = 8;
const MOST = 90;
const KEY_STEP = 4;

/** Sets `--NAME` on `container` to the share of it, in percent, that lies before the line. */
export function splitter(
  container: HTMLElement,
  name: string,
  direction: "horizontal" | "vertical",
  initial: number,
): HTMLElement {
  const share = setting(name, initial);
  const moveTo = (percent: number): unknown => (share.value = Math.max(LEAST, Math.min(percent, MOST)));
  const element = html("div", {
    class: `splitter ${direction}`,
    role: "separator",
    tabindex: 0,
    "aria-label": `Size of the ${name}`,
    "aria-orientation": direction,
    onpointerdown: (event: PointerEvent) => {
      event.preventDefault();
      element.setPointerCapture(event.pointerId);
    },
    onpointermove: ({ pointerId, clientX, clientY }: PointerEvent) => {
      if (!element.hasPointerCapture(pointerId)) return;
      const { left, top, width, height } = container.getBoundingClientRect();
      moveTo(100 * (direction === "vertical" ? (clientX - left) / width : (clientY - top) / height));
    },
    onkeydown: (event: KeyboardEvent) => {
      const step = { ArrowLeft: -KEY_STEP, ArrowUp: -KEY_STEP, ArrowRight: KEY_STEP, ArrowDown: KEY_STEP }[event.key];
      if (step) moveTo(share.value + step);
    },
  });
  follow([share], () => {
    container.style.setProperty(`--${name}`, `${share.value}%`);
    element.ariaValueNow = String(Math.round(share.value));
  });
  return element;
}
