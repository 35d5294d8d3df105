// DOMException.
"use strict";

const { defineCloneHooks, exposeInterfaces, refuseReceiver } = require("internal/web/interface");

// The names that have an old numeric code, and the constant for each.
/** @type {Record<string, [number, string]>} */
const CODES = {
  IndexSizeError: [1, "INDEX_SIZE_ERR"],
  DOMStringSizeError: [2, "DOMSTRING_SIZE_ERR"],
  HierarchyRequestError: [3, "HIERARCHY_REQUEST_ERR"],
  WrongDocumentError: [4, "WRONG_DOCUMENT_ERR"],
  InvalidCharacterError: [5, "INVALID_CHARACTER_ERR"],
  NoDataAllowedError: [6, "NO_DATA_ALLOWED_ERR"],
  NoModificationAllowedError: [7, "NO_MODIFICATION_ALLOWED_ERR"],
  NotFoundError: [8, "NOT_FOUND_ERR"],
  NotSupportedError: [9, "NOT_SUPPORTED_ERR"],
  InUseAttributeError: [10, "INUSE_ATTRIBUTE_ERR"],
  InvalidStateError: [11, "INVALID_STATE_ERR"],
  SyntaxError: [12, "SYNTAX_ERR"],
  InvalidModificationError: [13, "INVALID_MODIFICATION_ERR"],
  NamespaceError: [14, "NAMESPACE_ERR"],
  InvalidAccessError: [15, "INVALID_ACCESS_ERR"],
  ValidationError: [16, "VALIDATION_ERR"],
  TypeMismatchError: [17, "TYPE_MISMATCH_ERR"],
  SecurityError: [18, "SECURITY_ERR"],
  NetworkError: [19, "NETWORK_ERR"],
  AbortError: [20, "ABORT_ERR"],
  URLMismatchError: [21, "URL_MISMATCH_ERR"],
  QuotaExceededError: [22, "QUOTA_EXCEEDED_ERR"],
  TimeoutError: [23, "TIMEOUT_ERR"],
  InvalidNodeTypeError: [24, "INVALID_NODE_TYPE_ERR"],
  DataCloneError: [25, "DATA_CLONE_ERR"],
};

/** @type {WeakMap<object, {name: string, message: string}>} */
const details = new WeakMap();

/**
 * @param {object} exception
 * @returns {{name: string, message: string}}
 */
function detailsOf(exception) {
  return details.get(exception) ?? refuseReceiver("DOMException");
}

class DOMException {
  /**
   * @param {string} [message]
   * @param {string | {name?: string, cause?: unknown}} [name]
   */
  constructor(message = "", name = "Error") {
    const options = typeof name === "object" && name !== null ? name : { name: `${name}` };
    // A real error, so that Error.isError and util.types.isNativeError say so.
    const self = Object.setPrototypeOf(new Error(undefined, options), new.target.prototype);
    details.set(self, { name: `${options.name ?? "Error"}`, message: `${message}` });
    Error.captureStackTrace(self, new.target);
    const { stack } = self;
    if (typeof stack === "string") {
      self.stack = stack.replace(/^.*?(?=\n {4}at |$)/s, () => Error.prototype.toString.call(detailsOf(self)));
    }
    return self;
  }

  /** @returns {string} */
  get name() {
    return detailsOf(this).name;
  }

  /** @returns {string} */
  get message() {
    return detailsOf(this).message;
  }

  /** @returns {number} */
  get code() {
    return CODES[detailsOf(this).name]?.[0] ?? 0;
  }
}
Object.setPrototypeOf(DOMException.prototype, Error.prototype);
for (const [value, constant] of Object.values(CODES)) {
  for (const holder of [DOMException, DOMException.prototype])
    Object.defineProperty(holder, constant, { value, enumerable: true });
}

defineCloneHooks(DOMException, {
  module: "internal/web/dom_exception",
  name: "reviveException",
  owns: (value) => details.has(value),
  clone: (exception) => ({ ...detailsOf(exception), stack: exception.stack }),
});

/**
 * @param {{name: string, message: string, stack: unknown}} data
 * @returns {DOMException}
 */
function reviveException({ name, message, stack }) {
  return Object.assign(new DOMException(message, name), { stack });
}

module.exports = { ...exposeInterfaces({ DOMException }), reviveException };
