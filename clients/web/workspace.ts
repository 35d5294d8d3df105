// The profiles that are open: the live one, files, and snapshots that were kept. One of them is shown.
import type { TypingsSource } from "./live/typings";
import { Profile } from "./model/profile";
import { parseDocument } from "./model/read";
import { withoutEditedSources } from "./model/source_check";
import { Signal } from "./signal";

export interface Snapshot {
  name: string;
  profile: Signal<Profile>;
  /** The file that it was read from, which is also what saving it gives. */
  file?: BlobPart;
  typings?: TypingsSource;
}

/** Older ones make way, so that a page left open over many runs does not grow. */
const KEPT_RUNS = 5;

export class Workspace {
  readonly snapshots = new Signal<Snapshot[]>([]);
  readonly shown = new Signal<Snapshot | undefined>(undefined);
  /** What `shown` is compared with. */
  readonly baseline = new Signal<Snapshot | undefined>(undefined);
  /** That of `shown`, as it changes. */
  readonly profile = new Signal(new Profile());
  #earlierRuns: Snapshot[] = [];

  constructor() {
    this.shown.watch((shown) => (this.profile.value = shown?.profile.value ?? new Profile()));
  }

  add(name: string, profile: Profile, file?: BlobPart): Snapshot {
    const isTaken = (candidate: string): boolean => this.snapshots.value.some((other) => other.name === candidate);
    const snapshot = { name, profile: new Signal(profile), file };
    for (let number = 2; isTaken(snapshot.name); number++) snapshot.name = `${name} (${number})`;
    snapshot.profile.watch((changed) => {
      if (this.shown.value === snapshot) this.profile.value = changed;
    });
    this.snapshots.value = [...this.snapshots.value, snapshot];
    return snapshot;
  }

  /** What was shown becomes the baseline. */
  show(snapshot: Snapshot): void {
    const earlier = this.shown.value;
    this.shown.value = snapshot;
    if (earlier && earlier !== snapshot) this.baseline.value = earlier;
  }

  /** Throws if the file is no sound profile, and then nothing changes. */
  async read(name: string, file: ArrayBuffer | string): Promise<Snapshot> {
    const text = typeof file === "string" ? file : new TextDecoder().decode(file);
    return this.add(name, new Profile(await withoutEditedSources(parseDocument(text))), file);
  }

  /** Keeps a profile as it is now, to compare with later. */
  keep(label: string, profile: Profile): Snapshot {
    return (this.baseline.value = this.add(`${label} ${new Date().toLocaleTimeString()}`, profile));
  }

  /** The same, for a program that another has replaced. */
  keepEarlierRun(profile: Profile): void {
    this.#earlierRuns.push(this.keep("Run before", profile));
    const dropped = this.#earlierRuns.splice(0, this.#earlierRuns.length - KEPT_RUNS);
    this.snapshots.value = this.snapshots.value.filter(
      (other) => other === this.shown.value || !dropped.includes(other),
    );
  }
}
