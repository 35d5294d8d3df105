// node:dns.
"use strict";

const { ADDRCONFIG, ALL, V4MAPPED } = require("native:dns");
const { lookup, lookupService } = require("internal/dns/lookup");
const { defineHidden, defineLazy } = require("internal/lazy");

const RESULT_NAMES = Symbol.for("typescope.promisify.resultNames");
defineHidden(lookup, RESULT_NAMES, ["address", "family"]);
defineHidden(lookupService, RESULT_NAMES, ["hostname", "service"]);

module.exports = { lookup, lookupService, ADDRCONFIG, ALL, V4MAPPED };
require("internal/dns/shared").addSharedMembers(module.exports, "withCallbacks");
defineLazy(module.exports, "promises", () => require("dns/promises"));
