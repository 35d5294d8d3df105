// node:inspector/promises.
// @ts-nocheck
"use strict";

const inspector = require("inspector");

class Session extends inspector.Session {}
Session.prototype.post = require("util").promisify(inspector.Session.prototype.post);

module.exports = { ...inspector, Session };
