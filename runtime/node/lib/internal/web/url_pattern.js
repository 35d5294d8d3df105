// URLPattern, from the npm package urlpattern-polyfill.
"use strict";

const { URLPattern } = require("internal/packages/urlpattern-polyfill");

Object.defineProperty(URLPattern, "name", { value: "URLPattern" }); // The package is minified.
module.exports = require("internal/web/interface").exposeInterfaces({ URLPattern });
