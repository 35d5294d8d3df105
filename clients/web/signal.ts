// Values that views follow.

export class Signal<Value> {
  #value: Value;
  readonly #watchers = new Set<(value: Value) => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    if (value === this.#value) return;
    this.#value = value;
    for (const watcher of this.#watchers) watcher(value);
  }

  /** Calls `watcher` after each change. */
  watch(watcher: (value: Value) => void): void {
    this.#watchers.add(watcher);
  }
}

/** Calls `update` now, and after each change of any of the signals. */
export function follow(signals: { watch(watcher: () => void): void }[], update: () => void): void {
  for (const signal of signals) signal.watch(update);
  update();
}

/** A signal that outlives the page, where the browser lets it. */
export function setting<Value>(name: string, initial: Value): Signal<Value> {
  const key = `typescope.${name}`;
  const signal = new Signal(initial);
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? "null");
    if (stored?.constructor === (initial as object).constructor) signal.value = stored;
  } catch {}
  signal.watch((value) => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  });
  return signal;
}
