// node:_http_common: an old name for a part of node:http.
"use strict";

const { HTTPParser, isLenient, methods } = require("internal/http/parser");
const { parsers } = require("internal/http/reader");
const { hasInvalidCharacter, isToken } = require("internal/http/syntax");

module.exports = {
  CRLF: "\r\n",
  HTTPParser,
  _checkInvalidHeaderChar: hasInvalidCharacter,
  _checkIsHttpToken: isToken,
  chunkExpression: /\bchunked\b/i,
  continueExpression: /\b100-continue\b/i,
  isLenient,
  methods,
  parsers,
};
