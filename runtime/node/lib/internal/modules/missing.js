// The modules that Node 20 has and typescope does not. Packages load many that they never use, so each
// loads, and calling any of its functions or classes fails with an error that names it.
"use strict";

const { defineLazy } = require("internal/lazy");

const RESOLVERS = "lookup lookupService resolve resolve4 resolve6 resolveMx resolveSrv resolveTxt reverse setDefaultResultOrder Resolver";

const MEMBERS = {
  cluster: "fork disconnect setupPrimary setupMaster Worker",
  dgram: "createSocket Socket",
  dns: RESOLVERS,
  "dns/promises": RESOLVERS,
  domain: "create createDomain Domain",
  http2: "connect createServer createSecureServer Http2ServerRequest Http2ServerResponse",
  https: "request get createServer Agent Server",
  punycode: "decode encode toASCII toUnicode",
  repl: "start REPLServer",
  "stream/web": "ReadableStream WritableStream TransformStream TextDecoderStream TextEncoderStream",
  tls: "connect createServer createSecureContext checkServerIdentity Server TLSSocket",
  trace_events: "createTracing getEnabledCategories",
  v8: "serialize deserialize getHeapStatistics getHeapSnapshot writeHeapSnapshot setFlagsFromString takeCoverage Serializer Deserializer",
  wasi: "WASI",
  worker_threads: "Worker MessageChannel MessagePort receiveMessageOnPort",
};

// What is true of a process with one thread and no cluster.
const FACTS = {
  cluster: { isPrimary: true, isMaster: true, isWorker: false },
  http2: { constants: {} },
  worker_threads: { isMainThread: true, parentPort: null, workerData: null, threadId: 0 },
};

/** @param {string} name @returns {Function} */
function failing(name) {
  return function unavailable() {
    throw require("internal/errors").notSupported(name);
  };
}

for (const [id, members] of Object.entries(MEMBERS)) {
  const functions = () => members.split(" ").map((name) => [name, failing(`${id}.${name}`)]);
  defineLazy(exports, id, () => ({ ...Object.fromEntries(functions()), ...FACTS[id] }));
}
