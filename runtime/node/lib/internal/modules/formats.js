// The compile step for `import`: makes a module of the engine from a source of each format.
"use strict";

const native = require("native:module");
const Module = /** @type {any} */ (require("internal/modules/commonjs"));
const { fileUrlToPath } = require("internal/file_url");
const { loadBuiltin } = require("internal/modules/builtins");
const { parseJsonFile, readSource } = require("internal/modules/packages");
const { stripTypes, toText } = require("internal/modules/syntax");

/**
 * @typedef {{url: string, isMain: boolean}} Owner
 * @typedef {import("./load_url").Loaded & {isFromHook?: boolean, requiresThroughHooks?: boolean}} Loaded
 */

/**
 * @param {string} url
 * @returns {string} Its path, if it has one.
 */
function filenameOf(url) {
  return url.startsWith("file:") ? fileUrlToPath(url) : url;
}

/**
 * @param {string} url
 * @param {string[]} wholeNames Those under which all that `load` gives is exported.
 * @param {Iterable<string>} propertyNames
 * @param {() => any} load
 * @returns {object} A module of the engine, as all below give.
 */
function wrapExports(url, wholeNames, propertyNames, load) {
  const named = [...propertyNames].filter((name) => !wholeNames.includes(name));
  return native.fromExports(url, [...wholeNames, ...named], () => {
    const whole = load();
    const values = Object.create(null);
    for (const name of wholeNames) values[name] = whole;
    for (const name of named) {
      try {
        if (Object.hasOwn(whole, name)) values[name] = whole[name];
      } catch {
        // As in Node, a getter that throws leaves its export undefined.
      }
    }
    return values;
  });
}

/**
 * @param {Owner} owner
 * @param {string} source
 * @returns {object}
 */
function fromSource(owner, source) {
  return native.fromSource(source, owner.url, owner, owner.url.startsWith("file:") && fileUrlToPath(owner.url));
}

/**
 * @param {Owner} owner
 * @param {Loaded} loaded
 * @returns {object}
 */
function fromCommonJs({ url, isMain }, loaded) {
  const { format } = loaded;
  const filename = filenameOf(url);
  const source = toText(loaded.source ?? readSource(filename));
  const javascript = format === "commonjs" ? source : stripTypes(source, filename);
  const names = require("internal/modules/commonjs_exports").exportNamesOf(filename, javascript);
  return wrapExports(url, ["default", "module.exports"], names, () => {
    // Tools that have replaced Module._load or _extensions expect to see a file that no hook has changed.
    if (!loaded.isFromHook && Module._loader.hooks === null) return Module._load(filename, null, isMain);
    const given = { url, format, source, requiresThroughHooks: loaded.requiresThroughHooks };
    return Module._loader.loadOnce(filename, null, isMain, loaded.isFromHook ? given : { url, skipsHooks: true });
  });
}

/**
 * @param {Owner} owner
 * @param {Loaded} loaded
 * @returns {object}
 */
function fromJson({ url }, { source }) {
  // `require` gives the same object, unless a query makes this another instance.
  const filename = /^file:[^?#]*$/.test(url) ? fileUrlToPath(url) : undefined;
  let module = filename === undefined ? undefined : Module._cache[filename];
  if (!module?.loaded) {
    module = new Module(filename);
    module.exports = parseJsonFile(toText(source), filenameOf(url));
    if (filename !== undefined) Module._cache[filename] = Object.assign(module, { filename, loaded: true });
  }
  return wrapExports(url, ["default"], [], () => module.exports);
}

/**
 * @param {Owner} owner
 * @returns {object}
 */
function fromBuiltin({ url }) {
  const whole = loadBuiltin(url);
  return wrapExports(url, ["default"], Object.keys(whole), () => whole);
}

/**
 * A WebAssembly module is linked by a JavaScript one, which imports what it needs and exports what it has.
 * @param {Owner & {instantiate?: Function, sourceObject?: object}} owner
 * @param {Loaded} loaded
 * @returns {object}
 */
function fromWasm(owner, { source }) {
  const compiled = new WebAssembly.Module(source);
  owner.sourceObject = compiled;
  const needed = [...new Set(WebAssembly.Module.imports(compiled).map(({ module }) => module))];
  owner.instantiate = (/** @type {any[]} */ namespaces) => {
    const imports = Object.fromEntries(needed.map((name, index) => [name, namespaces[index]]));
    return new WebAssembly.Instance(compiled, imports).exports;
  };
  const lines = [
    ...needed.map((name, index) => `import * as i${index} from ${JSON.stringify(name)};`),
    `const all = import.meta.instantiate([${needed.map((_, index) => `i${index}`)}]);`,
    ...WebAssembly.Module.exports(compiled).map(({ name, kind }, index) => {
      const quoted = JSON.stringify(name);
      return `const e${index} = all[${quoted}]${kind === "global" ? ".value" : ""}; export { e${index} as ${quoted} };`;
    }),
  ];
  return native.fromSource(lines.join("\n"), "node:internal/wasm", owner);
}

/** @type {Record<string, (owner: Owner, loaded: Loaded) => object>} */
const COMPILERS = {
  module: (owner, { source }) => fromSource(owner, toText(source)),
  "module-typescript": (owner, { source }) => fromSource(owner, stripTypes(toText(source), owner.url)),
  commonjs: fromCommonJs,
  "commonjs-typescript": fromCommonJs,
  json: fromJson,
  builtin: fromBuiltin,
  wasm: fromWasm,
};

/**
 * @param {Owner} owner
 * @param {Loaded} loaded
 * @returns {object}
 */
function compile(owner, loaded) {
  if (Object.hasOwn(COMPILERS, loaded.format)) return COMPILERS[loaded.format](owner, loaded);
  const message = `Unknown module format: ${loaded.format} for URL ${owner.url}`;
  throw require("internal/errors").codedError(RangeError, "ERR_UNKNOWN_MODULE_FORMAT", message);
}

module.exports = { compile, filenameOf };
