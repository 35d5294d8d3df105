// fetch, WebSocket and their classes, which are the package undici.
"use strict";

const undici = require("internal/packages/undici");
const { usesEnvironmentProxy } = /** @type {any} */ (require("internal/http/agent"));

if (usesEnvironmentProxy()) undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent());

module.exports = undici;
