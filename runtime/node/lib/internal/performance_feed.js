// How modules give performance entries to observers without loading node:perf_hooks, which fills this in as it loads.
"use strict";

module.exports = {
  /** @type {(entryType: string) => boolean} */
  isObserved: () => false,
  /** @type {(name: string, entryType: string, startTime: number, detail: object) => void} The entry ends now. */
  publish: () => {},
};
