// Keeps the live profile current, and finds the program again when the connection drops.
import { CONSOLE_URL, Profile } from "../model/profile";
import { readDocument } from "../model/read";
import { Signal } from "../signal";
import type { Snapshot, Workspace } from "../workspace";
import { Connection } from "./connection";
import type { Evaluation, ProtocolEvent, Results, Target } from "./protocol";

const RETRY_MILLISECONDS = 1000;

export type Phase = "connecting" | "running" | "ended" | "disconnected";

/** Undefined if the server has no program, as under `typescope view`. */
export async function findTarget(): Promise<Target | undefined> {
  const targets: Target[] = await (await fetch("json/list")).json();
  return targets[0];
}

export class Session {
  readonly snapshot: Snapshot;
  readonly target: Signal<Target>;
  readonly phase = new Signal<Phase>("connecting");
  readonly isRecording = new Signal(false);
  /** The latest event, for those who want more than the profile. */
  readonly event = new Signal<ProtocolEvent | undefined>(undefined);
  #connection?: Connection;
  /** The first update of a connection has every function, so it starts from nothing. */
  #received = new Profile();

  constructor(
    private readonly workspace: Workspace,
    target: Target,
  ) {
    this.target = new Signal(target);
    this.snapshot = workspace.add("Live", this.#received);
    this.snapshot.typings = async ({ url }) => (await this.send("Feedback.getTypings", { url })).typings;
  }

  /** False for `typescope serve` without a file. */
  get hasProgram(): boolean {
    return this.target.value.url !== "file://";
  }

  get isConnected(): boolean {
    return this.phase.value === "running" || this.phase.value === "ended";
  }

  async send<Method extends keyof Results>(method: Method, params?: object): Promise<Results[Method]> {
    if (!this.#connection) throw new Error("The program is not connected");
    return this.#connection.send(method, params);
  }

  /** As at a prompt: declarations may be repeated, and `await` needs no function around it. */
  evaluate(code: string, url = CONSOLE_URL): Promise<Evaluation> {
    return this.send("Runtime.evaluate", {
      expression: `${code}\n//# sourceURL=${url}`,
      objectGroup: "console",
      replMode: true,
      includeCommandLineAPI: true,
      generatePreview: true,
    });
  }

  async setRecording(isOn: boolean): Promise<void> {
    await this.send(isOn ? "Feedback.start" : "Feedback.stop", { shared: true });
    this.isRecording.value = isOn;
  }

  async reset(): Promise<void> {
    await this.send("Feedback.reset", { shared: true });
  }

  /** Never ends. */
  async stayConnected(): Promise<never> {
    for (let target: Target | undefined = this.target.value; ; target = await findTarget().catch(() => undefined)) {
      if (target) await this.#serve(target);
      this.phase.value = "disconnected";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
  }

  async #serve(target: Target): Promise<void> {
    const connection = new Connection(target.webSocketDebuggerUrl, (event) => this.#handle(event));
    if (!(await connection.opened)) return;
    this.#connection = connection;
    this.#received = new Profile();
    if (target.id !== this.target.value.id) {
      if (this.snapshot.profile.value.files.size) this.workspace.keepEarlierRun(this.snapshot.profile.value);
      this.snapshot.profile.value = this.#received;
    }
    this.target.value = target;
    this.phase.value = "connecting";
    // A command fails only if the socket closes, which is handled by trying again.
    await this.#subscribe().catch(() => {});
    await connection.closed;
  }

  async #subscribe(): Promise<void> {
    const [{ recording }] = await Promise.all([
      this.send("Feedback.getState"),
      this.send("Feedback.subscribe"),
      this.send("Runtime.enable"),
    ]);
    this.isRecording.value = recording;
    if (this.phase.value === "connecting") this.phase.value = "running";
    // With --inspect-wait, `serve` holds the program until the page is there. A debugger's wait is not ours to end.
    if (recording) await this.send("Runtime.runIfWaitingForDebugger");
  }

  #handle(event: ProtocolEvent): void {
    if (event.method === "Feedback.updated")
      this.snapshot.profile.value = this.#received = this.#received.updated(readDocument(event.params.profile));
    else if (event.method === "Feedback.stateChanged") this.isRecording.value = event.params.recording;
    else if (event.method === "Runtime.executionContextDestroyed") this.phase.value = "ended";
    else this.event.value = event;
  }
}
