// DOMException.
// @ts-nocheck
"use strict";

// The names that have an old numeric code, and the constant for each.
const CODES = {
  IndexSizeError: [1, "INDEX_SIZE_ERR"],
  HierarchyRequestError: [3, "HIERARCHY_REQUEST_ERR"],
  WrongDocumentError: [4, "WRONG_DOCUMENT_ERR"],
  InvalidCharacterError: [5, "INVALID_CHARACTER_ERR"],
  NoModificationAllowedError: [7, "NO_MODIFICATION_ALLOWED_ERR"],
  NotFoundError: [8, "NOT_FOUND_ERR"],
  NotSupportedError: [9, "NOT_SUPPORTED_ERR"],
  InUseAttributeError: [10, "INUSE_ATTRIBUTE_ERR"],
  InvalidStateError: [11, "INVALID_STATE_ERR"],
  SyntaxError: [12, "SYNTAX_ERR"],
  InvalidModificationError: [13, "INVALID_MODIFICATION_ERR"],
  NamespaceError: [14, "NAMESPACE_ERR"],
  InvalidAccessError: [15, "INVALID_ACCESS_ERR"],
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

class DOMException {
  #name;
  #message;

  /**
   * @param {string} [message]
   * @param {string | {name?: string, cause?: unknown}} [name]
   */
  constructor(message = "", name = "Error") {
    const options = typeof name === "object" && name !== null ? name : { name };
    this.#name = `${options.name ?? "Error"}`;
    this.#message = `${message}`;
    if ("cause" in options)
      Object.defineProperty(this, "cause", { value: options.cause, writable: true, configurable: true });
    Error.captureStackTrace(this, new.target);
    if (typeof this.stack === "string") this.stack = this.stack.replace(/^.*?(?=\n {4}at |$)/s, () => `${this}`);
  }

  /** @returns {string} */
  get name() {
    return this.#name;
  }

  /** @returns {string} */
  get message() {
    return this.#message;
  }

  /** @returns {number} */
  get code() {
    return CODES[this.#name]?.[0] ?? 0;
  }
}
Object.setPrototypeOf(DOMException.prototype, Error.prototype);
for (const [value, constant] of Object.values(CODES)) {
  for (const holder of [DOMException, DOMException.prototype])
    Object.defineProperty(holder, constant, { value, enumerable: true });
}

module.exports = require("internal/web/interface").exposeInterfaces({ DOMException });
