// What the compiler did with a function, and the calls of it that were sampled.
import { targetLabel } from "../model/call_graph";
import type { Decision, ProfiledFunction } from "../model/document";
import type { Profile } from "../model/profile";
import { emptyState } from "../ui/controls";
import { type Child, html, span } from "../ui/dom";
import { formatFrequency, plural } from "../ui/format";
import { placeLink } from "./links";
import { typeText } from "./type_text";

const MOST_DECISIONS = 200;

function plainTable(label: string, titles: string[], rows: Child[][]): HTMLElement {
  const head = html(
    "tr",
    {},
    titles.map((title) => html("th", { scope: "col" }, title)),
  );
  const body = rows.map((cells) =>
    html(
      "tr",
      {},
      cells.map((cell) => html("td", {}, cell)),
    ),
  );
  return html("table", { class: "plain", "aria-label": label }, html("thead", {}, head), html("tbody", {}, body));
}

function decisionRow(profile: Profile, entry: ProfiledFunction, { offset, action, reason }: Decision): Child[] {
  const call = action.endsWith("inlined") ? entry.calls.find((candidate) => candidate.offset === offset) : undefined;
  return [
    span(`tag ${action === "compiled" || action === "inlined" ? "monomorphic" : "uninitialized"}`, action),
    span("mono", call ? call.targets.map(targetLabel).join(", ") : offset === entry.offset && entry.name),
    call
      ? formatFrequency(call.count / (entry.invocations || 1))
      : offset === entry.offset && plural(entry.invocations, "call"),
    reason,
    placeLink(profile, call ?? { script: entry.script, offset }),
  ];
}

export function tieringDecisions(profile: Profile, entry: ProfiledFunction): Child {
  if (!entry.decisions.length)
    return emptyState(
      "The compiler has not looked at it",
      "It compiles a function that is called often or loops for long. Until then the interpreter runs it.",
    );
  const rows = entry.decisions.slice(0, MOST_DECISIONS).map((decision) => decisionRow(profile, entry, decision));
  const more = entry.decisions.length - rows.length;
  return [
    plainTable("Tiering decisions", ["Decision", "Function", "Frequency", "Reason", "Where"], rows),
    more > 0 && html("p", { class: "note" }, `And ${plural(more, "more decision")}.`),
  ];
}

export function sampledCalls(_profile: Profile, { samples }: ProfiledFunction): Child {
  if (!samples.length) return emptyState("No call was sampled", "Calls are sampled while types are being recorded.");
  const rows = samples.map((sample) => [
    typeText(`(${sample.arguments.map(({ text }) => text).join(", ")}${sample.truncated ? ", …" : ""})`),
    sample.threw ? span("tag threw", "threw") : sample.result && typeText(sample.result.text),
  ]);
  return plainTable("Sampled calls", ["Arguments", "Result"], rows);
}
