// fetch, WebSocket and their classes, which are the package undici.
"use strict";

const undici = require("internal/packages/undici");
const { usesEnvironmentProxy } = /** @type {any} */ (require("internal/http/agent"));
const { MessageEvent } = require("internal/web/message_event");

if (usesEnvironmentProxy()) undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent());

// The global MessageEvent is the library's own, so that a port need not load undici. A socket's events must be of it.
Object.setPrototypeOf(undici.MessageEvent.prototype, MessageEvent.prototype);

module.exports = undici;
