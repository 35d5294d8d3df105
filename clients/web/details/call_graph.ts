// Draws a function between its callers and its callees. An edge is as thick as its relative frequency is high.
import { type Edge, calleesOf, callersOf } from "../model/call_graph";
import { type ProfiledFunction, functionLabel } from "../model/document";
import type { Profile } from "../model/profile";
import { hrefOf, routeToFunction } from "../route";
import { emptyState } from "../ui/controls";
import { type Child, html, svg } from "../ui/dom";
import { formatFrequency, formatShortCount, plural, shortened } from "../ui/format";

const WIDTH = 660;
const NODE = { width: 184, height: 22, characters: 19 };
const CENTER_WIDTH = 112;
const PITCH = 28;
const TOP = 32;
const MOST_EDGES = 50;
/** The function stands beside the first of many rows, so that it shows without scrolling. */
const CENTERED_ROWS = 6;

function box(x: number, y: number, width: number, label: Child): SVGElement[] {
  return [
    svg("rect", { x, y: y - NODE.height / 2, width, height: NODE.height, rx: 5 }),
    svg("text", { x: x + 7, y }, label),
  ];
}

function node(profile: Profile, edge: Edge, x: number, y: number): SVGElement {
  const bound = edge.isShared ? "at most " : "";
  const title = `${edge.label}: ${bound}${plural(edge.count, "call")}, ${formatFrequency(edge.frequency)} for each call of the caller`;
  const parts = [
    svg("title", {}, title),
    box(x, y, NODE.width, shortened(edge.label, NODE.characters)),
    svg("text", { class: "count", x: x + NODE.width - 7, y }, formatShortCount(edge.count)),
  ];
  if (!edge.other) return svg("g", { class: "node outside" }, parts);
  return svg("a", { class: "node", href: hrefOf(routeToFunction(profile, edge.other)) }, parts);
}

function side(profile: Profile, edges: Edge[], isCallers: boolean, middle: number): SVGElement {
  const x = isCallers ? 1 : WIDTH - NODE.width - 1;
  const outward = isCallers ? -1 : 1;
  const inner = WIDTH / 2 + (outward * CENTER_WIDTH) / 2;
  const outer = isCallers ? x + NODE.width : x;
  const bend = inner + outward * 24;
  const shown = edges.slice(0, MOST_EDGES);
  const top = Math.max(TOP, middle - ((shown.length - 1) * PITCH) / 2);
  const drawn = shown.map((edge, index) => {
    const y = top + index * PITCH;
    const thickness = Math.min(8, 1 + 1.8 * Math.log2(1 + edge.frequency));
    const d = `M${inner} ${middle}C${bend} ${middle} ${bend} ${y} ${bend + outward * 24} ${y}H${outer}`;
    const label = (edge.isShared ? "≤" : "") + formatFrequency(edge.frequency);
    return [
      svg("path", { class: edge.isShared ? "edge shared" : "edge", d, "stroke-width": thickness.toFixed(2) }),
      svg(
        "text",
        {
          class: "frequency",
          x: outer - outward * 4,
          y: y - 7 - thickness / 2,
          "text-anchor": isCallers ? "start" : "end",
        },
        label,
      ),
      node(profile, edge, x, y),
    ];
  });
  const caption =
    plural(edges.length, isCallers ? "caller" : "callee") +
    (edges.length > MOST_EDGES ? `, the top ${MOST_EDGES}` : "");
  return svg(
    "g",
    { class: isCallers ? "callers" : "callees" },
    svg("text", { class: "caption", x, y: 8 }, caption),
    drawn,
  );
}

export function callGraph(profile: Profile, entry: ProfiledFunction): Child {
  const callers = callersOf(profile, entry);
  const callees = calleesOf(profile, entry);
  if (!entry.invocations)
    return emptyState("It never ran", "Run the code that calls it, to see its callers and callees.");
  const rows = Math.min(MOST_EDGES, Math.max(1, callers.length, callees.length));
  const middle = TOP + ((Math.min(rows, CENTERED_ROWS) - 1) * PITCH) / 2;
  const name = functionLabel(entry);
  return [
    svg(
      "svg",
      {
        class: "graph",
        viewBox: `0 0 ${WIDTH} ${TOP + (rows - 0.5) * PITCH}`,
        role: "group",
        "aria-label": `Callers and callees of ${name}`,
      },
      side(profile, callers, true, middle),
      side(profile, callees, false, middle),
      svg(
        "g",
        { class: "node center" },
        svg("title", {}, name),
        box((WIDTH - CENTER_WIDTH) / 2, middle, CENTER_WIDTH, shortened(name, 14)),
      ),
    ),
    html(
      "p",
      { class: "note" },
      "×N is calls for each call of the caller.",
      [...callers, ...callees].some(({ isShared }) => isShared) &&
        " A dashed edge shares its count with the other targets of its call.",
      !callers.length && " No recorded code calls it directly: a built-in, a package or Node does.",
    ),
  ];
}
