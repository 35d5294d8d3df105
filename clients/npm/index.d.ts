import type { Profile, ProfileFunction, ProfileSite } from "./document.js";

export type * from "./document.js";

export interface RecordingOptions {
  /** Act on the process's own recording, which outlasts this connection, and not on this session's. */
  shared?: boolean;
}

export interface SnapshotOptions {
  /** Only the scripts with these URLs or paths. */
  urls?: string[];
  /** True unless it is given. */
  includeSource?: boolean;
}

/** A connection to a program. A program that has ended waits for it to close. */
export interface Session {
  /** Starts recording types, or goes on after `stop`. */
  start(options?: RecordingOptions): Promise<void>;
  /** Stops recording. What was recorded stays. */
  stop(options?: RecordingOptions): Promise<void>;
  /** Forgets the types recorded so far. */
  reset(options?: RecordingOptions): Promise<void>;
  /** What has been recorded. It works after the program's end too. */
  snapshot(options?: SnapshotOptions): Promise<Profile>;
  /** A copy of the expression's value in the program, awaited. Rejects if it throws. */
  evaluate(expression: string): Promise<unknown>;
  /** Lets a program under `--inspect-wait` begin. */
  run(): Promise<void>;
  /** Resolves when the program has ended, or the connection has. */
  ended(): Promise<void>;
  /** Any command of the protocol. An error reply rejects with a `ProtocolError`. */
  send(method: string, params?: object): Promise<Record<string, unknown>>;
  close(): Promise<void>;
}

export class ProtocolError extends Error {
  private constructor();
  /** Such as -32601, for an unknown method. */
  code: number;
}

/** Connects to the `ws://` or `http://` URL that typescope printed, to `HOST:PORT`, or to a local port. */
export function connect(address: string | number): Promise<Session>;

/** Reads what `typescope record` saved. Rejects a truncated, foreign or newer file, with its name and the cause. */
export function readProfile(file: string | URL): Promise<Profile>;

/** The first function of that name. `file` is a script's path below the profile's root, or its URL. */
export function findFunction(profile: Profile, name: string, file?: string): ProfileFunction | undefined;

/** A function's first site with that name, or of that kind, such as "return". */
export function findSite(owner: ProfileFunction | undefined, nameOrKind: string): ProfileSite | undefined;
