// node:_http_agent: an old name for a part of node:http.
"use strict";

const http = /** @type {any} */ (require("http"));

module.exports = {
  Agent: http.Agent,
  get globalAgent() {
    return http.globalAgent;
  },
  set globalAgent(agent) {
    http.globalAgent = agent;
  },
};
