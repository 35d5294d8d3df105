// What the editor draws over its text, as part of its state.
import { StateEffect, StateField } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { type Annotations, NO_ANNOTATIONS } from "../model/annotations";
import type { Site, SiteKind } from "../model/document";
import type { Profile, SourceFile } from "../model/profile";

export type HintKind = SiteKind | "cache";

export interface Overlay extends Annotations {
  /** Both are there unless the annotations are empty. */
  profile?: Profile;
  file?: SourceFile;
  hidden: HintKind[];
  /** What is wrong with the annotation of each site that contradicts its own. */
  contradictions?: Map<Site, string>;
}

export const NO_OVERLAY: Overlay = { ...NO_ANNOTATIONS, hidden: [] };
export const setOverlay = StateEffect.define<Overlay>();

/** An edit clears it, because its offsets are those of the text that ran. */
export const overlay = StateField.define<Overlay>({
  create: () => NO_OVERLAY,
  update: (value, { effects, docChanged }) =>
    effects.findLast((effect) => effect.is(setOverlay))?.value ?? (docChanged ? NO_OVERLAY : value),
});

export function overlayChanged({ startState, state }: ViewUpdate): boolean {
  return startState.field(overlay) !== state.field(overlay);
}
