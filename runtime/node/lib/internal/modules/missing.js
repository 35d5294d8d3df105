// The modules that Node 20 has and typescope does not. Packages load many that they never use, so each
// loads, and calling any of its functions or classes fails with an error that names it.
// @ts-nocheck
"use strict";

const { defineLazy } = require("internal/lazy");

const MEMBERS = {
  trace_events: "createTracing getEnabledCategories",
};

// What is true of a process with one thread.
const FACTS = {
};

for (const [id, members] of Object.entries(MEMBERS)) {
  defineLazy(exports, id, () => ({
    ...require("internal/modules/unavailable").failing(id, members),
    ...FACTS[id]?.(),
  }));
}
