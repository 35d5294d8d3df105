// --test-global-setup: a module whose functions run once, before and after all the tests.
"use strict";

const path = require("path");
const { pathToFileUrl } = require("internal/file_url");
const { validateFunction } = require("internal/validate");

/**
 * @param {import("./settings").Settings} settings
 * @returns {Promise<() => Promise<void>>} The teardown, which runs only once however often it is called.
 */
exports.setUp = async ({ globalSetupPath, cwd }) => {
  const url = pathToFileUrl(path.resolve(cwd, globalSetupPath));
  const namespace = await require("internal/modules/esm").importFrom(url, url);
  const { globalSetup = () => {}, globalTeardown = () => {} } = { ...namespace.default, ...namespace };
  validateFunction(globalSetup, "globalSetupModule.globalSetup");
  validateFunction(globalTeardown, "globalSetupModule.globalTeardown");
  await globalSetup();
  /** @type {Promise<void> | undefined} */
  let teardown;
  return () => (teardown ??= Promise.resolve().then(globalTeardown));
};
