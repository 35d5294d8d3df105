class Version {
  constructor(text, origin) {
    const match = /^(\d+)(?:\+(.*))?$/.exec(text);
    this.major = this.minor = Number(match[1]);
    this.build = match[2] ? match[2].split('.') : [];
    this.label = null;
    this.owner = null;
    if (origin) this.origin = origin;
  }
  name(word) {
    this.label = `v${word}`;
  }
  adopt(owner) {
    this.owner = owner;
  }
}

function Unused(size) {
  this.size = size;
}

const parse = (text) => (/^\d/.test(text) ? new Version(text) : null);

function major(text) {
  const version = parse(text);
  return version ? version.major : null;
}

function find(words, start) {
  for (const word of words) if (word.startsWith(start)) return word;
  return null;
}

function size(words) {
  if (!Array.isArray(words)) return null;
  return words.length;
}

function ask(oracle) {
  if (oracle.knows) return oracle.answer();
  return null;
}

const sign = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const order = (a, b) => sign(a[0], b[0]) || sign(a[1], b[1]);

function step(isLarge, isEarly) {
  const prefix = isEarly ? 'pre' : '';
  return isLarge ? prefix + 'major' : prefix + 'minor';
}

const attempt = (works) => (works ? { ok: true, value: 1 } : { ok: false, reason: 'no' });

module.exports = { Version, Unused, major, find, size, ask, order, step, attempt };
