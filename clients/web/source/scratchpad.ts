// The scratchpad: a text that the user edits in the source view, and runs in the served process.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Evaluation } from "../live/protocol";
import type { Session } from "../live/session";
import { SCRATCHPAD_URL, type SourceFile } from "../model/profile";
import { Signal, setting } from "../signal";
import { attempt } from "../ui/controls";

const EXAMPLE = `// Change this as you like, and press Run to see the types that it really has.
class User {
  constructor(name, age) {
    this.name = name;
    this.age = age;
  }
}

function find(users, wanted) {
  return users.find((user) => user.name === wanted) ?? null;
}

const users = [new User("Ada", 36), new User("Grace")];
for (const name of ["Ada", "Grace", "Alan"]) {
  const found = find(users, name);
  console.log(name, found);
}
`;

const SLOW_MILLISECONDS = 500;

export class Scratchpad {
  readonly draft = setting("scratchpad", EXAMPLE);
  /** How the last run ended. */
  readonly outcome = new Signal<Evaluation | undefined>(undefined);
  /** A run has gone on for long enough to offer an end to it. */
  readonly isSlow = new Signal(false);
  readonly editing: Extension = [
    history(),
    indentOnInput(),
    bracketMatching(),
    Prec.high(keymap.of([{ key: "Mod-Enter", run: () => !!attempt(() => this.run()) }])),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) this.draft.value = state.doc.toString();
    }),
  ];

  constructor(private readonly session: Session) {}

  /** Whether `file` is a run of the text as it is now. */
  isRunOfDraft(file: SourceFile | undefined): boolean {
    return file?.source?.text === `${this.draft.value}\n//# sourceURL=${file?.script.url}`;
  }

  /** Each run is a script of its own, and its number is the time so that it is the highest after a reload too. */
  async run(): Promise<void> {
    if (this.session.phase.value === "ended") throw new Error("The program has ended, so nothing more can run");
    if (!this.session.isRecording.value) await this.session.setRecording(true);
    const timer = setTimeout(() => (this.isSlow.value = true), SLOW_MILLISECONDS);
    try {
      this.outcome.value = await this.session.evaluate(this.draft.value, SCRATCHPAD_URL + Date.now());
    } finally {
      clearTimeout(timer);
      this.isSlow.value = false;
    }
  }

  async interrupt(): Promise<void> {
    await this.session.send("Runtime.terminateExecution");
    this.isSlow.value = false;
  }
}
