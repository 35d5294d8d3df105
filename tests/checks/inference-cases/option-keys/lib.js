const defaults = { retries: 1 };

function normalize(options) {
  return options || {};
}

function parse(text, options) {
  const settings = normalize(options);
  return settings.trim ? text.trim() : text.padEnd(settings.width ?? 8);
}

function extend(target, source) {
  if (source.frozen) return target;
  return Object.assign(target, source);
}

class Client {
  constructor(options) {
    this.options = { ...defaults, ...options };
  }
  describe() {
    return this.options.onError ? this.options.onError.name : String(!!this.options.quiet);
  }
}

function repeat(text, times) {
  times = times || 2;
  return text.repeat(times);
}

const format = (text, style) => parse(text, style);
const copy = (options) => extend({}, options).name;
const connect = ({ host, secure }) => (secure ? `https://${host}` : host);
const lookup = (table, key) => table[key];

module.exports = { Client, repeat, format, parse, copy, connect, lookup };
