// The part of the protocol that the page uses (docs/protocol.md, docs/feedback.md).

export interface Target {
  id: string;
  title: string;
  url: string;
  webSocketDebuggerUrl: string;
}

export interface Preview {
  type: string;
  subtype?: string;
  description?: string;
  overflow: boolean;
  properties: { name: string; type: string; value?: string }[];
  entries?: { key?: Preview; value: Preview }[];
}

export interface RemoteObject {
  type: string;
  subtype?: string;
  value?: unknown;
  description?: string;
  objectId?: string;
  preview?: Preview;
}

export interface ExceptionDetails {
  text: string;
  lineNumber: number;
  columnNumber: number;
  exception?: RemoteObject;
}

export interface Evaluation {
  result: RemoteObject;
  exceptionDetails?: ExceptionDetails;
}

export interface Property {
  name: string;
  value?: RemoteObject;
}

export interface Slot {
  index?: number;
  kind: string;
  state: string;
  offset: number;
  name?: string;
  count?: number;
  detail?: string;
}

export interface MadeText {
  text?: string;
  error?: string;
}

/** A site whose types only repeat its annotation, unless it has a `contradiction`. */
export interface Verdict {
  kind: string;
  offset: number;
  contradiction?: string;
}

export interface Typings {
  url: string;
  sha256: string;
  declarations: MadeText;
  jsdoc: MadeText;
  verdicts: Verdict[];
}

/** The result of each method. */
export interface Results {
  "Runtime.enable": object;
  "Runtime.runIfWaitingForDebugger": object;
  "Runtime.evaluate": Evaluation;
  "Runtime.getProperties": { result: Property[]; internalProperties?: Property[]; privateProperties?: Property[] };
  "Runtime.terminateExecution": object;
  "Runtime.discardConsoleEntries": object;
  "Feedback.start": object;
  "Feedback.stop": object;
  "Feedback.reset": object;
  "Feedback.subscribe": object;
  "Feedback.getState": { recording: boolean };
  "Feedback.getTypings": { typings: Typings[] };
  "Feedback.getVector": { vector: { start: number; end: number; slots: Slot[] } };
}

export type ProtocolEvent =
  | { method: "Feedback.updated"; params: { profile: unknown } }
  | { method: "Feedback.stateChanged"; params: { recording: boolean } }
  | { method: "Runtime.consoleAPICalled"; params: { type: string; args: RemoteObject[] } }
  | { method: "Runtime.exceptionThrown"; params: { exceptionDetails: ExceptionDetails } }
  | { method: "Runtime.executionContextDestroyed" };
