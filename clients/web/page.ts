// The state that the views share. They know it, and not each other.
import type { Session } from "./live/session";
import { derived } from "./model/collections";
import { hitsOf } from "./model/document";
import { type Profile, SCRATCHPAD_NAME, type SourceFile } from "./model/profile";
import { route } from "./route";
import { Signal, follow, setting } from "./signal";
import { Scratchpad } from "./source/scratchpad";
import type { Workspace } from "./workspace";

/** Of the project's own files, the one whose sites were hit most. An original comes before what was made from it. */
const busiestFile = derived((profile: Profile): SourceFile | undefined => {
  const ranked = profile.document.scripts
    .filter(({ functions }) => functions.length)
    .map((script) => ({
      script,
      isOwn: Number(!!script.url && !script.url.includes("/node_modules/")),
      hits: script.functions.reduce((sum, { sites }) => sites.reduce((more, site) => more + hitsOf(site), sum), 0),
    }))
    .sort((a, b) => b.isOwn - a.isOwn || b.hits - a.hits);
  const functions = ranked[0]?.script.functions ?? [];
  const place = functions.flatMap(({ sites }) => sites).find(({ original }) => original) ?? functions[0];
  return place && profile.locate(place)?.file;
});

export class Page {
  readonly scratchpad?: Scratchpad;
  /** The file in the source view: the route's, or else one that is worth starting with. */
  readonly fileName = new Signal<string | undefined>(undefined);
  /** The selected tab of the dock. */
  readonly panel = setting("panel", "Findings");
  readonly isDockOpen = setting("dock-open", true);
  readonly query = new Signal("");
  focusSource = (): void => {};
  /** It stays when another file becomes busier. */
  #startedWith?: string;

  constructor(
    readonly workspace: Workspace,
    readonly session?: Session,
  ) {
    this.scratchpad = session && new Scratchpad(session);
    follow([route, workspace.profile, workspace.shown], () => {
      this.fileName.value = route.value.file ?? this.#startingFile();
    });
  }

  get isLive(): boolean {
    return !!this.session && this.workspace.shown.value === this.session.snapshot;
  }

  get file(): SourceFile | undefined {
    return this.workspace.profile.value.files.get(this.fileName.value ?? "");
  }

  showPanel(name: string): void {
    this.panel.value = name;
    this.isDockOpen.value = true;
  }

  #startingFile(): string | undefined {
    if (this.isLive && !this.session?.hasProgram) return SCRATCHPAD_NAME;
    const profile = this.workspace.profile.value;
    if (!profile.files.has(this.#startedWith ?? "")) this.#startedWith = busiestFile(profile)?.name;
    return this.#startedWith;
  }
}
