// Runs the hooks of module.register, on their thread.
"use strict";

const { checkResult } = require("internal/modules/hook_results");
const { loadUrl } = require("internal/modules/load_url");
const { defaultResolve } = require("internal/modules/steps");

/** @type {Record<string, {url: string, hook: Function}[]>} The newest is last, and runs first. */
const chains = { resolve: [], load: [] };

/**
 * @param {string} url
 * @param {any} context
 * @returns {object}
 */
function defaultLoad(url, context) {
  const { format, source, responseURL } = loadUrl(url, context);
  // Without a source, a CommonJS file is left to `require`, with all that programs have attached to that.
  if (format === "commonjs" || source === undefined) return { format, responseURL, source: null };
  return { format, responseURL, source: require("buffer").Buffer.from(source) };
}

/**
 * @param {"resolve" | "load"} step
 * @param {string} subject A specifier or a URL.
 * @param {object} context What a hook passes on is merged into it.
 * @returns {Promise<any>}
 */
function runChain(step, subject, context) {
  const chain = chains[step];
  /** @type {(index: number, subject: string) => Promise<any>} */
  const runFrom = async (index, current) => {
    if (index < 0) return (step === "resolve" ? defaultResolve : defaultLoad)(current, context);
    const { url, hook } = chain[index];
    const name = `${url} '${step}'`;
    let hasPassedOn = false;
    /** @type {(subject: string, changes?: object) => Promise<any>} */
    const next = async (passed, changes) => {
      const { validateObject, validateString } = require("internal/validate");
      validateString(passed, `${name} hook's ${step === "resolve" ? "specifier" : "url"}`);
      if (changes) validateObject(changes, `${name} hook's context`);
      hasPassedOn = true;
      Object.assign(context, changes);
      return runFrom(index - 1, passed);
    };
    const result = await hook(current, context, next);
    checkResult(step, result, name);
    if (hasPassedOn || result.shortCircuit) return result;
    const message =
      `"${name}" did not call the next hook in its chain and did not explicitly signal a short circuit. ` +
      "If this is intentional, include `shortCircuit: true` in the hook's return.";
    throw require("internal/errors").codedError(Error, "ERR_LOADER_CHAIN_INCOMPLETE", message);
  };
  return runFrom(chain.length - 1, subject);
}

/**
 * @param {string} specifier
 * @param {{parentURL: string, data: unknown}} context
 * @returns {Promise<void>}
 */
async function addHooks(specifier, { parentURL, data }) {
  const hooks = await require("internal/modules/esm").importFrom(specifier, parentURL);
  for (const step of ["resolve", "load"]) {
    if (hooks[step]) chains[step] = [...chains[step], { url: specifier, hook: hooks[step] }];
  }
  await hooks.initialize?.call(undefined, data);
}

/**
 * @param {"register" | "resolve" | "load"} step
 * @param {string} subject
 * @param {any} context
 * @returns {Promise<any>} Only what the loader reads, since a hook may return what cannot be cloned.
 */
exports.run = async (step, subject, context) => {
  if (step === "register") return addHooks(subject, context);
  const { url, format, importAttributes, source, responseURL } = await runChain(step, subject, context);
  return step === "resolve" ? { url, format, importAttributes } : { format, source, responseURL };
};
