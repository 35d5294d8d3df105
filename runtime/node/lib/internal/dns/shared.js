// What node:dns and node:dns/promises have in common.
"use strict";

const { getDefaultResultOrder, setDefaultResultOrder } = require("internal/dns/lookup");
const { defineLazy } = require("internal/lazy");

const ERRORS =
  "NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT FILE NOMEM " +
  "DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED";
const RESOLVER_MEMBERS =
  "Resolver getServers setServers reverse resolve resolve4 resolve6 resolveAny resolveCaa resolveCname resolveMx " +
  "resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTlsa resolveTxt";

/**
 * The resolvers load on first use, since most programs only connect to a host.
 * @param {Record<string, unknown>} target
 * @param {"withCallbacks" | "withPromises"} style
 */
exports.addSharedMembers = (target, style) => {
  Object.assign(target, { getDefaultResultOrder, setDefaultResultOrder, EOF: "EOF" });
  for (const name of ERRORS.split(" ")) target[name] = `E${name}`;
  for (const name of RESOLVER_MEMBERS.split(" "))
    defineLazy(target, name, () => require("internal/dns/resolver")[style][name]);
};
