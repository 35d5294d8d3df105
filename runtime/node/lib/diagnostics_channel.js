// node:diagnostics_channel: named channels for a program's own messages. The library publishes none.
// @ts-nocheck
"use strict";

const { nextTick } = require("internal/ticks");
const { validateFunction } = require("internal/validate");

const TRACING_EVENTS = ["start", "end", "asyncStart", "asyncEnd", "error"];
const channels = new Map();

class Channel {
  #subscribers = [];

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
  }

  /** @returns {boolean} */
  get hasSubscribers() {
    return this.#subscribers.length > 0;
  }

  /** @param {Function} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, "subscription");
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  /**
   * @param {Function} subscriber
   * @returns {boolean}
   */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index >= 0) this.#subscribers = this.#subscribers.toSpliced(index, 1);
    return index >= 0;
  }

  /**
   * A subscriber's error is an uncaught one, not the publisher's.
   * @param {unknown} message
   */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        nextTick(() => {
          throw error;
        });
      }
    }
  }
}

/**
 * @param {string | symbol} name
 * @returns {Channel}
 */
function channel(name) {
  return channels.get(name) ?? channels.set(name, new Channel(name)).get(name);
}

class TracingChannel {
  /** @param {string} name */
  constructor(name) {
    for (const event of TRACING_EVENTS) this[event] = channel(`tracing:${name}:${event}`);
  }

  /** @returns {boolean} */
  get hasSubscribers() {
    return TRACING_EVENTS.some((event) => this[event].hasSubscribers);
  }

  /** @param {Record<string, Function>} subscribers */
  subscribe(subscribers) {
    for (const event of TRACING_EVENTS) if (subscribers[event]) this[event].subscribe(subscribers[event]);
  }

  /**
   * @param {Record<string, Function>} subscribers
   * @returns {boolean}
   */
  unsubscribe(subscribers) {
    return TRACING_EVENTS.map((event) => !subscribers[event] || this[event].unsubscribe(subscribers[event])).every(
      Boolean,
    );
  }

  /**
   * @param {object} context
   * @param {unknown} error
   * @returns {never}
   */
  #fail(context, error) {
    context.error = error;
    this.error.publish(context);
    throw error;
  }

  /**
   * @param {Function} action
   * @param {object} [context]
   * @param {unknown} [receiver]
   * @param {...unknown} parameters
   * @returns {any}
   */
  traceSync(action, context = {}, receiver = undefined, ...parameters) {
    this.start.publish(context);
    try {
      return (context.result = action.apply(receiver, parameters));
    } catch (error) {
      return this.#fail(context, error);
    } finally {
      this.end.publish(context);
    }
  }

  /**
   * @param {Function} action
   * @param {object} [context]
   * @param {...unknown} rest The receiver and the arguments.
   * @returns {Promise<unknown>}
   */
  tracePromise(action, context = {}, ...rest) {
    return Promise.resolve(this.traceSync(action, context, ...rest))
      .then(
        (result) => (context.result = result),
        (error) => this.#fail(context, error),
      )
      .finally(() => [this.asyncStart, this.asyncEnd].forEach((each) => each.publish(context)));
  }
}

module.exports = {
  Channel,
  channel,
  tracingChannel: (name) => new TracingChannel(name),
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
};
