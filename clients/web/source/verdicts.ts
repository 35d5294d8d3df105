// What a TypeScript file's annotations make of its hints. The binary judges them, so the answer comes later.
import type { Verdict } from "../live/protocol";
import type { Placed } from "../model/annotations";
import type { Script, Site } from "../model/document";
import { Signal } from "../signal";
import type { Snapshot } from "../workspace";

/** Each answer stops a live program for as long as a snapshot does. */
const PAUSE_MILLISECONDS = 1000;

export interface JudgedSites {
  /** Without those that only repeat an annotation. */
  sites: Placed<Site>[];
  contradictions: Map<Site, string>;
}

interface Subject {
  snapshot: Snapshot;
  script: Script;
}

const keyOf = ({ kind, offset }: Verdict | Site): string => `${kind} ${offset}`;

const isSameFile = (a: Subject | undefined, b: Subject | undefined): boolean =>
  a?.snapshot === b?.snapshot && a?.script.url === b?.script.url && a?.script.sha256 === b?.script.sha256;

export class Verdicts {
  /** The last answer. It serves a live file until the next one comes. */
  readonly answer = new Signal<(Subject & { verdicts: Map<string, Verdict> }) | undefined>(undefined);
  #wanted?: Subject;
  #asked?: Subject;
  #isWaiting = false;

  /** Judges by what is known now, and asks for more if the script is new or has changed. */
  judge(snapshot: Snapshot | undefined, script: Script | undefined, sites: Placed<Site>[]): JudgedSites {
    const contradictions = new Map<Site, string>();
    this.#wanted = snapshot?.typings && script && /\.([cm]?ts|tsx)$/.test(script.url) ? { snapshot, script } : undefined;
    void this.#ask();
    const answer = this.answer.value;
    if (!answer || !isSameFile(answer, this.#wanted)) return { sites, contradictions };
    const shown = sites.filter(({ item }) => {
      const verdict = answer.verdicts.get(keyOf(item));
      if (verdict?.contradiction) contradictions.set(item, verdict.contradiction);
      return !verdict || verdict.contradiction;
    });
    return { sites: shown, contradictions };
  }

  async #ask(): Promise<void> {
    const subject = this.#wanted;
    if (!subject || (isSameFile(subject, this.#asked) && (this.#isWaiting || subject.script === this.#asked?.script)))
      return;
    this.#asked = subject;
    this.#isWaiting = true;
    // Without an answer, as from a program that has ended, the hints stay as they are.
    const all = await subject.snapshot.typings?.(subject.script).catch(() => undefined);
    const own = all?.find(({ url, sha256 }) => url === subject.script.url && sha256 === subject.script.sha256);
    if (this.#asked !== subject) return;
    if (own) this.answer.value = { ...subject, verdicts: new Map(own.verdicts.map((item) => [keyOf(item), item])) };
    setTimeout(() => {
      if (this.#asked !== subject) return;
      this.#isWaiting = false;
      void this.#ask();
    }, PAUSE_MILLISECONDS);
  }
}
