// inspector.Network, by which a library reports its requests, and the answers to the Network domain's commands.
"use strict";

const native = require("native:inspector");
const { Buffer } = require("buffer");
const bodies = require("internal/inspector/bodies");
const { refuseType, validateNumber, validateObject, validateString } = require("internal/validate");

/** @type {(value: object) => string} */
const membersOf = (value) => JSON.stringify(value).slice(1, -1);

/** @type {(name: string, params: object) => void} */
const send = (name, params) => void native.networkEvent(`Network.${name}`, membersOf(params));

/**
 * Copies the fields that an event must have.
 * @param {any} source
 * @param {string} strings
 * @param {string} [numbers]
 * @returns {Record<string, any>}
 */
function pick(source, strings, numbers = "") {
  const [stringNames, numberNames] = [strings, numbers].map((names) => names.split(" ").filter(Boolean));
  for (const name of stringNames) validateString(source?.[name], name);
  for (const name of numberNames) validateNumber(source?.[name], name);
  return Object.fromEntries([...stringNames, ...numberNames].map((name) => [name, source[name]]));
}

/** @type {(message: any) => object} */
function headersOf({ headers }) {
  validateObject(headers, "headers");
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, `${value}`]));
}

/** @type {(params: any) => Uint8Array} */
const dataOf = ({ data }) => (data instanceof Uint8Array ? data : refuseType("data", "Uint8Array", data));

/** @returns {object} Where the program is now. */
function describeInitiator() {
  const sites = /** @type {any[]} */ (require("internal/util/call_sites").getCallSites(32, { sourceMap: false }));
  const callFrames = sites.map((site) => ({
    functionName: site.functionName,
    scriptId: site.scriptId ?? "",
    url: site.scriptName,
    lineNumber: site.lineNumber - 1,
    columnNumber: site.columnNumber - 1,
  }));
  return { type: "script", stack: { callFrames } };
}

/** @type {Record<string, (params: any) => void>} */
const EVENTS = {
  requestWillBeSent(params) {
    const event = pick(params, "requestId", "timestamp wallTime");
    const hasPostData = Boolean(params.request?.hasPostData);
    const request = { ...pick(params.request, "url method"), headers: headersOf(params.request), hasPostData };
    Object.assign(bodies.begin(event.requestId).request, {
      isText: params.charset === "utf-8",
      isComplete: !hasPostData,
    });
    send("requestWillBeSent", { ...event, request, initiator: describeInitiator() });
  },

  dataSent(params) {
    const body = bodies.find(pick(params, "requestId").requestId)?.request;
    if (body && params.finished) body.isComplete = true;
    else if (body) bodies.append(body, dataOf(params));
  },

  responseReceived(params) {
    const event = pick(params, "requestId type", "timestamp");
    const fields = pick(params.response, "url statusText", "status");
    const { mimeType = "", charset = "" } = params.response;
    const exchange = bodies.find(event.requestId);
    if (exchange) exchange.response.isText = charset === "utf-8";
    send("responseReceived", {
      ...event,
      response: { ...fields, headers: headersOf(params.response), mimeType, charset },
    });
  },

  dataReceived(params) {
    const event = pick(params, "requestId", "timestamp dataLength encodedDataLength");
    const exchange = bodies.find(event.requestId);
    if (exchange?.isStreamed) send("dataReceived", { ...event, data: Buffer.from(dataOf(params)).toString("base64") });
    else if (exchange) bodies.append(exchange.response, dataOf(params));
  },

  loadingFinished(params) {
    const event = pick(params, "requestId", "timestamp");
    const exchange = bodies.find(event.requestId);
    if (exchange?.isStreamed) bodies.forget(event.requestId);
    else if (exchange) exchange.response.isComplete = true;
    send("loadingFinished", event);
  },

  loadingFailed(params) {
    send("loadingFailed", pick(params, "requestId type errorText", "timestamp"));
    bodies.forget(params.requestId);
  },

  webSocketCreated(params) {
    send("webSocketCreated", { ...pick(params, "requestId url"), initiator: describeInitiator() });
  },

  webSocketHandshakeResponseReceived(params) {
    const response = { ...pick(params.response, "statusText", "status"), headers: headersOf(params.response) };
    send("webSocketHandshakeResponseReceived", { ...pick(params, "requestId", "timestamp"), response });
  },

  webSocketClosed(params) {
    send("webSocketClosed", pick(params, "requestId", "timestamp"));
  },
};

/** @type {Record<string, (params?: object) => void>} */
const Network = {};
for (const [name, report] of Object.entries(EVENTS)) {
  Network[name] = (params = {}) => {
    validateObject(params, "params");
    if (native.networkEvent()) report(params);
  };
}

/** @type {(params: {requestId: string}) => import("./bodies").Exchange} */
function exchangeOf({ requestId }) {
  const exchange = bodies.find(requestId);
  if (!exchange) throw new Error("Request not found");
  return exchange;
}

/** @type {Record<string, (params: any) => object>} */
const COMMANDS = {
  enable({ maxTotalBufferSize: total = bodies.limits.total, maxResourceBufferSize: each = bodies.limits.each }) {
    Object.assign(bodies.limits, { total, each });
    if (require("internal/flags").hasFlag("--experimental-network-inspection")) require("internal/inspector/traffic");
    return {};
  },

  getRequestPostData(params) {
    const { request } = exchangeOf(params);
    if (!request.isComplete) throw new Error("Request data is not finished yet");
    if (!request.isText) throw new Error("Unable to serialize binary request body");
    return { postData: bodies.textOf(request, "utf8") };
  },

  getResponseBody(params) {
    const { response, isStreamed } = exchangeOf(params);
    if (isStreamed) throw new Error("Response body of the request is being streamed");
    if (!response.isComplete) throw new Error("Response data is not finished yet");
    return { body: bodies.textOf(response, response.isText ? "utf8" : "base64"), base64Encoded: !response.isText };
  },

  streamResourceContent(params) {
    const exchange = exchangeOf(params);
    exchange.isStreamed = true;
    return { bufferedData: bodies.textOf(exchange.response, "base64") };
  },
};

/**
 * Called by protocol/node/network.c.
 * @param {string} command
 * @param {string} params
 * @returns {string}
 */
function runCommand(command, params) {
  return membersOf(COMMANDS[command](JSON.parse(params) ?? {}));
}

module.exports = { Network, runCommand };
