// mock.module: stands in for a module, by a hook that sends `import` and `require` to a URL of the mock's.
"use strict";

const Module = /** @type {any} */ (require("module"));
const { pathToFileUrl } = require("internal/file_url");
const { callerPlace } = require("internal/test/definition");
const { codedError } = require("internal/errors");
const steps = require("internal/modules/steps");
const { refuseValue, validateBoolean, validateObject, validateString } = require("internal/validate");

const SCHEME = "node-test-mock:";

/**
 * @typedef {{id: number, isEsModule: boolean, cache: boolean, exports: Record<string, any>, loadCount: number}} Mock
 */

/** @type {Map<string, Mock>} By the URL of what they stand for. */
const mocks = new Map();
/** @type {Map<number, Mock>} */
const mocksById = new Map();
/** @type {{deregister: () => void} | undefined} */
let hooks;

/**
 * @param {string} message
 * @returns {Error}
 */
function invalidState(message) {
  return codedError(Error, "ERR_INVALID_STATE", `Invalid state: ${message}`);
}

/**
 * What `require` gives: the default export, with the others as its properties.
 * @param {Mock} mock
 * @returns {unknown}
 */
function joinExports({ exports: { default: whole = {}, ...named } }) {
  if (Object.keys(named).length === 0) return whole;
  if (Object(whole) === whole) return Object.defineProperties(whole, Object.getOwnPropertyDescriptors(named));
  throw invalidState("Cannot create mock because named exports cannot be applied to the provided default export.");
}

// The generated sources fetch their values from here.
Module._loader.mockedValues = (/** @type {number} */ id, /** @type {boolean} */ isRequired) => {
  const mock = /** @type {Mock} */ (mocksById.get(id));
  if (isRequired) return joinExports(mock);
  return mock.isEsModule ? mock.exports : { ...mock.exports, default: joinExports(mock) };
};

/** @type {(specifier: string, context: any, next: Function) => object} */
function resolve(specifier, context, next) {
  const isRequired = context.conditions.includes("require");
  const resolved = next(specifier, context);
  const mock = mocks.get(resolved.url);
  if (mock === undefined) return resolved;
  const instance = mock.cache ? 0 : mock.loadCount++;
  return { url: `${SCHEME}${mock.id}/${isRequired ? "require" : "import"}/${instance}`, importAttributes: {} };
}

/** @type {(url: string, context: any, next: Function) => object} */
function load(url, context, next) {
  if (!url.startsWith(SCHEME)) return next(url, context);
  const [id, kind] = url.slice(SCHEME.length).split("/");
  const values = `process.getBuiltinModule("module")._loader.mockedValues(${id}, ${kind === "require"})`;
  if (kind === "require") return { format: "commonjs", source: `module.exports = ${values};`, shortCircuit: true };
  const mock = /** @type {Mock} */ (mocksById.get(Number(id)));
  const names = Object.keys(mock.isEsModule ? mock.exports : { ...mock.exports, default: undefined });
  const lines = names.map((name, index) => {
    const quoted = JSON.stringify(name);
    return `const e${index} = all[${quoted}]; export { e${index} as ${quoted} };`;
  });
  return { format: "module", source: `const all = ${values};\n${lines.join("\n")}`, shortCircuit: true };
}

class MockModuleContext {
  #url;
  #mock;

  /**
   * @param {any} specifier
   * @param {Record<string, any>} options
   */
  constructor(specifier, options) {
    require("internal/modules/warnings").warnExperimental("Module mocking");
    if (!require("internal/file_url").isUrl(specifier)) validateString(specifier, "specifier");
    validateObject(options, "options");
    const { cache = false, namedExports = {}, defaultExport, exports: given } = options;
    validateBoolean(cache, "options.cache");
    validateObject(namedExports, "options.namedExports");
    if (given !== undefined) validateObject(given, "options.exports");
    if (given !== undefined && ("namedExports" in options || "defaultExport" in options)) {
      refuseValue("options.exports", given, "cannot be used with 'options.namedExports' or 'options.defaultExport'");
    }
    const exports = given ?? { ...namedExports, ...("defaultExport" in options && { default: defaultExport }) };

    const caller = pathToFileUrl(callerPlace().file ?? "[eval]");
    const { url } = steps.resolveNow(`${specifier}`, caller, {});
    if (url.startsWith(SCHEME)) throw invalidState(`Cannot mock '${specifier}'. The module is already mocked.`);
    const format = require("internal/modules/load_url").declaredFormat(url);
    this.#url = url;
    this.#mock = {
      id: mocksById.size,
      isEsModule: Boolean(format?.startsWith("module")),
      cache,
      exports,
      loadCount: 0,
    };
    mocks.set(url, this.#mock);
    mocksById.set(this.#mock.id, this.#mock);
    hooks ??= Module.registerHooks({ resolve, load });
  }

  /** @returns {void} */
  restore() {
    if (mocks.get(this.#url) === this.#mock) mocks.delete(this.#url);
    if (mocks.size > 0) return;
    hooks?.deregister();
    hooks = undefined;
  }
}

module.exports = { MockModuleContext };
