// The modules that Node 24 has and typescope does not. Packages load many that they never use, so each
// loads, and calling any of its functions or classes fails with an error that names it.
"use strict";

const { defineLazy } = require("internal/lazy");

const MEMBERS = {
  trace_events: "createTracing getEnabledCategories",
};

for (const [id, members] of Object.entries(MEMBERS)) {
  defineLazy(exports, id, () => require("internal/modules/unavailable").failing(id, members));
}
