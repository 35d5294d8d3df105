// One WebSocket: commands with their replies, and events.
import type { ProtocolEvent, Results } from "./protocol";

interface Reply {
  id: number;
  result?: unknown;
  error?: { message: string };
}

export class Connection {
  /** Whether it opened. */
  readonly opened: Promise<boolean>;
  readonly closed: Promise<void>;
  readonly #socket: WebSocket;
  readonly #waiting = new Map<number, (reply: Omit<Reply, "id">) => void>();
  #lastId = 0;

  constructor(url: string, onEvent: (event: ProtocolEvent) => void) {
    const socket = (this.#socket = new WebSocket(url));
    this.closed = new Promise((resolve) => socket.addEventListener("close", () => resolve()));
    this.opened = new Promise((resolve) => {
      socket.addEventListener("open", () => resolve(true));
      socket.addEventListener("close", () => resolve(false));
    });
    socket.addEventListener("message", ({ data }) => {
      const message: Reply | ProtocolEvent = JSON.parse(data);
      if ("method" in message) return onEvent(message);
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    });
    socket.addEventListener("close", () => {
      for (const settle of this.#waiting.values()) settle({ error: { message: "The connection was lost" } });
    });
  }

  send<Method extends keyof Results>(method: Method, params: object = {}): Promise<Results[Method]> {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new Error("The program is not connected");
      const id = ++this.#lastId;
      this.#waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(error.message)) : resolve(result as Results[Method]),
      );
      this.#socket.send(JSON.stringify({ id, method, params }));
    });
  }
}
