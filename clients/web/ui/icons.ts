// Icons, as strokes on a grid of 16.
import { svg } from "./dom";

const paths = {
  logo: "M12 7A5 5 0 1 1 2 7a5 5 0 0 1 10 0zM11 11l3.5 3.5M5 5.25h4M7 5.5v4",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.5 10.5L14 14",
  start: "M4.5 3v10l8.5-5z",
  stop: "M4 4h8v8H4z",
  reset: "M2.5 2.5V6H6M2.9 6A5.5 5.5 0 1 1 2.6 9",
  open: "M2 3.5h4.5L8 5h6v7.5H2z",
  save: "M8 2v8M4.5 6.5L8 10l3.5-3.5M2.5 13.5h11",
  theme: "M13.5 9.5A6 6 0 0 1 6.5 2.5a5.7 5.7 0 1 0 7 7z",
  keys: "M1.5 4h13v8h-13zM4 6.5h.1M6.7 6.5h.1M9.3 6.5h.1M12 6.5h.1M5 9.5h6",
  close: "M4 4l8 8M12 4l-8 8",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  right: "M6 4l4 4-4 4",
  file: "M4 2h5l3 3v9H4zM9 2v3h3",
  edit: "M3 13l.7-3L11 2.7 13.3 5 6 12.3z",
};

export type IconName = keyof typeof paths;

export function icon(name: IconName): SVGElement {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: paths[name] }));
}
