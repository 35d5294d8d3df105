// node:readline/promises.
// @ts-nocheck
"use strict";

const readline = require("readline");

class Interface extends readline.Interface {}
Interface.prototype.question = readline.Interface.prototype.question[Symbol.for("nodejs.util.promisify.custom")];

module.exports = { Interface, createInterface: (...parameters) => new Interface(...parameters) };
