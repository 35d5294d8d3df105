// node:diagnostics_channel: named channels on which the library and programs publish what they do.
"use strict";

const { nextTick } = require("internal/ticks");
const { refuseType, validateFunction } = require("internal/validate");

/** @typedef {(message: any, name: string | symbol) => void} Subscriber */
/** @typedef {{run: (value: unknown, action: () => unknown) => unknown}} Store */
/** @typedef {"start" | "end" | "asyncStart" | "asyncEnd" | "error"} Phase */

/** @type {Phase[]} */
const PHASES = ["start", "end", "asyncStart", "asyncEnd", "error"];

// A channel that nobody holds or listens to may be collected, since programs make up names as they go.
/** @type {Map<string | symbol, WeakRef<Channel>>} */
const known = new Map();
/** @type {Set<Channel>} */
const listenedTo = new Set();
const collected = new FinalizationRegistry((/** @type {string | symbol} */ name) => {
  if (known.get(name)?.deref() === undefined) known.delete(name);
});

/**
 * A listener's error is an uncaught one, not the publisher's.
 * @param {unknown} error
 */
function throwLater(error) {
  nextTick(() => {
    throw error;
  });
}

class Channel {
  // Both lists are replaced, never changed, so a listener may leave while a message is going round.
  /** @type {Subscriber[]} */
  #subscribers = [];
  /** @type {{store: Store, transform?: (message: unknown) => unknown}[]} */
  #bindings = [];
  #isListenedTo = false;

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    known.set(name, new WeakRef(this));
    collected.register(this, name);
  }

  /** @returns {void} */
  #recount() {
    this.#isListenedTo = this.#subscribers.length + this.#bindings.length > 0;
    if (this.#isListenedTo) listenedTo.add(this);
    else listenedTo.delete(this);
  }

  /** @returns {boolean} */
  get hasSubscribers() {
    return this.#isListenedTo;
  }

  /** @param {Subscriber} subscriber */
  subscribe(subscriber) {
    validateFunction(subscriber, "subscription");
    this.#subscribers = [...this.#subscribers, subscriber];
    this.#recount();
  }

  /**
   * @param {Subscriber} subscriber
   * @returns {boolean}
   */
  unsubscribe(subscriber) {
    const index = this.#subscribers.indexOf(subscriber);
    if (index < 0) return false;
    this.#subscribers = this.#subscribers.toSpliced(index, 1);
    this.#recount();
    return true;
  }

  /**
   * @param {Store} store
   * @param {(message: unknown) => unknown} [transform]
   */
  bindStore(store, transform) {
    this.#bindings = [...this.#bindings.filter((binding) => binding.store !== store), { store, transform }];
    this.#recount();
  }

  /**
   * @param {Store} store
   * @returns {boolean}
   */
  unbindStore(store) {
    const count = this.#bindings.length;
    this.#bindings = this.#bindings.filter((binding) => binding.store !== store);
    this.#recount();
    return this.#bindings.length < count;
  }

  /** @param {unknown} message */
  publish(message) {
    const subscribers = this.#subscribers;
    for (let index = 0; index < subscribers.length; index++) {
      try {
        (0, subscribers[index])(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /**
   * Publishes the message and calls `action`, with each bound store holding the message meanwhile.
   * @param {unknown} message
   * @param {Function} action
   * @param {unknown} [receiver]
   * @param {...unknown} parameters
   * @returns {any}
   */
  runStores(message, action, receiver, ...parameters) {
    const bindings = this.#bindings;
    /** @type {(remaining: number) => unknown} */
    const enter = (remaining) => {
      if (remaining === 0) {
        this.publish(message);
        return Reflect.apply(action, receiver, parameters);
      }
      const { store, transform } = bindings[remaining - 1];
      let value;
      try {
        value = transform ? transform(message) : message;
      } catch (error) {
        throwLater(error);
        return enter(remaining - 1);
      }
      return store.run(value, () => enter(remaining - 1));
    };
    return enter(bindings.length);
  }
}

/**
 * @param {string | symbol} name
 * @returns {Channel}
 */
function channel(name) {
  if (typeof name !== "string" && typeof name !== "symbol") refuseType("channel", ["string", "symbol"], name);
  return known.get(name)?.deref() ?? new Channel(name);
}

/**
 * @param {any} source A name, or an object with a channel for each phase.
 * @param {Phase} phase
 * @returns {Channel}
 */
function channelOfPhase(source, phase) {
  if (typeof source === "string") return channel(`tracing:${source}:${phase}`);
  if (typeof source !== "object" || source === null) {
    refuseType("nameOrChannels", ["string", "object", "TracingChannel"], source);
  }
  const given = source[phase];
  // An absent channel fails here as it does in Node, for want of an object to look at.
  Object.getPrototypeOf(given);
  if (!(given instanceof Channel)) refuseType(`nameOrChannels.${phase}`, "Channel", given);
  return given;
}

class TracingChannel {
  /** @param {string | Record<Phase, Channel>} source */
  constructor(source) {
    this.start = channelOfPhase(source, "start");
    this.end = channelOfPhase(source, "end");
    this.asyncStart = channelOfPhase(source, "asyncStart");
    this.asyncEnd = channelOfPhase(source, "asyncEnd");
    this.error = channelOfPhase(source, "error");
  }

  /** @returns {boolean} */
  get hasSubscribers() {
    const { start, end, asyncStart, asyncEnd, error } = this;
    return (
      start.hasSubscribers ||
      end.hasSubscribers ||
      asyncStart.hasSubscribers ||
      asyncEnd.hasSubscribers ||
      error.hasSubscribers
    );
  }

  /** @param {Partial<Record<Phase, Subscriber>>} subscribers */
  subscribe(subscribers) {
    for (const phase of PHASES) if (subscribers[phase]) this[phase].subscribe(subscribers[phase]);
  }

  /**
   * @param {Partial<Record<Phase, Subscriber>>} subscribers
   * @returns {boolean} Whether all were subscribed.
   */
  unsubscribe(subscribers) {
    return PHASES.filter((phase) => subscribers[phase] && !this[phase].unsubscribe(subscribers[phase])).length === 0;
  }

  /**
   * @param {any} context
   * @param {unknown} error
   */
  #noteError(context, error) {
    context.error = error;
    this.error.publish(context);
  }

  /**
   * The part of a trace that lasts until `action` returns.
   * @param {object} context
   * @param {() => unknown} action
   * @returns {any}
   */
  #span(context, action) {
    return this.start.runStores(context, () => {
      try {
        return action();
      } catch (error) {
        this.#noteError(context, error);
        throw error;
      } finally {
        this.end.publish(context);
      }
    });
  }

  /**
   * @param {Function} action
   * @param {any} [context]
   * @param {unknown} [receiver]
   * @param {...unknown} parameters
   * @returns {any}
   */
  traceSync(action, context = {}, receiver = undefined, ...parameters) {
    if (!this.hasSubscribers) return Reflect.apply(action, receiver, parameters);
    return this.#span(context, () => (context.result = Reflect.apply(action, receiver, parameters)));
  }

  /**
   * @param {Function} action
   * @param {any} [context]
   * @param {unknown} [receiver]
   * @param {...unknown} parameters
   * @returns {any}
   */
  tracePromise(action, context = {}, receiver = undefined, ...parameters) {
    if (!this.hasSubscribers) return Reflect.apply(action, receiver, parameters);
    const noteSettled = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    return this.#span(context, () => {
      const outcome = Reflect.apply(action, receiver, parameters);
      return (outcome instanceof Promise ? outcome : Promise.resolve(outcome)).then(
        (result) => {
          context.result = result;
          noteSettled();
          return result;
        },
        (error) => {
          this.#noteError(context, error);
          noteSettled();
          throw error;
        },
      );
    });
  }

  /**
   * @param {Function} action
   * @param {number} [position] Of the callback among the parameters.
   * @param {any} [context]
   * @param {unknown} [receiver]
   * @param {...any} parameters
   * @returns {any}
   */
  traceCallback(action, position = -1, context = {}, receiver = undefined, ...parameters) {
    if (!this.hasSubscribers) return Reflect.apply(action, receiver, parameters);
    const callback = parameters.at(position);
    validateFunction(callback, "callback");
    const tracer = this;
    /** @type {(this: unknown, ...values: unknown[]) => unknown} */
    const traced = function (...values) {
      if (values[0]) tracer.#noteError(context, values[0]);
      else context.result = values[1];
      return tracer.asyncStart.runStores(context, () => {
        try {
          return Reflect.apply(callback, this, values);
        } finally {
          tracer.asyncEnd.publish(context);
        }
      });
    };
    return this.#span(context, () => Reflect.apply(action, receiver, parameters.with(position, traced)));
  }
}

module.exports = {
  channel,
  /** @type {(name: string | symbol) => boolean} */
  hasSubscribers: (name) => known.get(name)?.deref()?.hasSubscribers ?? false,
  /** @type {(name: string | symbol, subscriber: Subscriber) => void} */
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  /** @type {(source: string | Record<Phase, Channel>) => TracingChannel} */
  tracingChannel: (source) => new TracingChannel(source),
  /** @type {(name: string | symbol, subscriber: Subscriber) => boolean} */
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  Channel,
};
