// util.parseArgs.
// @ts-nocheck
"use strict";

const { codedError } = require("internal/errors");
const {
  refuseType,
  refuseValue,
  validateArray,
  validateBoolean,
  validateObject,
  validateString,
} = require("internal/validate");

/**
 * @typedef {{kind: string, index: number, name?: string, rawName?: string, value?: string, inlineValue?: boolean}}
 *   Token
 */

/**
 * @param {string[]} words
 * @param {Record<string, object>} options
 * @returns {Token[]}
 */
function tokenize(words, options) {
  const tokens = [];
  const takesValue = (name) => Object.hasOwn(options, name) && options[name].type === "string";
  let index = 0;
  const addOption = (name, rawName, inline) => {
    const token = {
      kind: "option",
      name,
      rawName,
      index,
      value: inline,
      inlineValue: inline === undefined ? undefined : true,
    };
    if (inline === undefined && takesValue(name) && index + 1 < words.length)
      Object.assign(token, { value: words[++index], inlineValue: false });
    tokens.push(token);
  };
  for (let optionsEnded = false; index < words.length; index++) {
    const word = words[index];
    if (optionsEnded || word[0] !== "-" || word === "-") {
      tokens.push({ kind: "positional", index, value: word });
    } else if (word === "--") {
      tokens.push({ kind: "option-terminator", index });
      optionsEnded = true;
    } else if (word[1] === "-") {
      const equals = word.indexOf("=", 3);
      const rawName = equals < 0 ? word : word.slice(0, equals);
      addOption(rawName.slice(2), rawName, equals < 0 ? undefined : word.slice(equals + 1));
    } else {
      for (let position = 1; position < word.length; position++) {
        const name = Object.keys(options).find((key) => options[key].short === word[position]) ?? word[position];
        addOption(name, `-${word[position]}`, (takesValue(name) && word.slice(position + 1)) || undefined);
        if (takesValue(name)) break;
      }
    }
  }
  return tokens;
}

/**
 * @param {Token} token
 * @param {object | undefined} option
 * @param {boolean} allowsPositionals
 */
function checkUsage({ name, rawName, value, inlineValue }, option, allowsPositionals) {
  if (option === undefined) {
    const advice =
      ". To specify a positional argument starting with a '-', place it at the end of the command after '--', " +
      `as in '-- ${JSON.stringify(rawName)}`;
    const message = `Unknown option '${rawName}'${allowsPositionals ? advice : ""}`;
    throw codedError(TypeError, "ERR_PARSE_ARGS_UNKNOWN_OPTION", message);
  }
  const spelling = `${option.short ? `-${option.short}, ` : ""}--${name}`;
  let complaint;
  if (option.type === "boolean" && value !== undefined) complaint = `Option '${spelling}' does not take an argument`;
  else if (option.type === "string" && value === undefined) complaint = `Option '${spelling} <value>' argument missing`;
  else if (inlineValue === false && /^-./.test(value)) {
    const forms = `'--${name}=-XYZ'${rawName.startsWith("--") ? "" : ` or '${rawName}-XYZ'`}`;
    complaint =
      `Option '${rawName}' argument is ambiguous.\nDid you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${forms}.`;
  }
  if (complaint) throw codedError(TypeError, "ERR_PARSE_ARGS_INVALID_OPTION_VALUE", complaint);
}

/**
 * @param {any} option
 * @param {string} path
 */
function checkOption(option, path) {
  validateObject(option, path);
  const { type, short, multiple = false, default: fallback } = option;
  if (type !== "string" && type !== "boolean") refuseType(`${path}.type`, "('string|boolean')", type);
  if (short !== undefined) validateString(short, `${path}.short`);
  if (short !== undefined && short.length !== 1) refuseValue(`${path}.short`, short, "must be a single character");
  validateBoolean(multiple, `${path}.multiple`);
  if (fallback === undefined) return;
  const validate = type === "string" ? validateString : validateBoolean;
  if (!multiple) return validate(fallback, `${path}.default`);
  validateArray(fallback, `${path}.default`);
  fallback.forEach((value, index) => validate(value, `${path}.default[${index}]`));
}

/** @returns {string[]} Those after the program's file, of which an evaluated program has none. */
function programArguments() {
  const { argv, execArgv } = require("process");
  return argv.slice(execArgv.some((flag) => /^(?:-e|-p|-pe|--eval|--print)(?:=|$)/.test(flag)) ? 1 : 2);
}

/**
 * @param {object} [config]
 * @returns {{values: object, positionals: string[], tokens?: Token[]}}
 */
exports.parseArgs = function parseArgs(config = {}) {
  const { args = programArguments(), options = {}, strict = true } = config;
  const { allowPositionals = !strict, allowNegative = false } = config;
  validateArray(args, "args");
  validateObject(options, "options");
  for (const [name, flag] of Object.entries({
    strict,
    allowPositionals,
    allowNegative,
    tokens: config.tokens ?? false,
  })) {
    validateBoolean(flag, name);
  }
  for (const [name, option] of Object.entries(options)) checkOption(option, `options.${name}`);

  const result = { values: Object.create(null), positionals: [] };
  const tokens = tokenize(args, options);
  for (const token of tokens) {
    if (token.kind === "positional") {
      const complaint = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
      if (!allowPositionals) throw codedError(TypeError, "ERR_PARSE_ARGS_UNEXPECTED_POSITIONAL", complaint);
      result.positionals.push(token.value);
    } else if (token.kind === "option" && token.name !== "__proto__") {
      const isNegated =
        allowNegative &&
        token.value === undefined &&
        token.name.startsWith("no-") &&
        !Object.hasOwn(options, token.name);
      if (isNegated) token.name = token.name.slice(3);
      const option = Object.hasOwn(options, token.name) ? options[token.name] : undefined;
      if (strict) checkUsage(token, isNegated && option?.type !== "boolean" ? undefined : option, allowPositionals);
      const value = token.value ?? !isNegated;
      result.values[token.name] = option?.multiple ? [...(result.values[token.name] ?? []), value] : value;
    }
  }
  for (const [name, option] of Object.entries(options))
    if (option.default !== undefined && name !== "__proto__") result.values[name] ??= option.default;
  return config.tokens ? { ...result, tokens } : result;
};
