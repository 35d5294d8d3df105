function convert(value) {
  return typeof value === 'string' ? value.length : String(value);
}

const double = (value) => value + value;

class Dial {
  constructor() {
    this.turns = 0;
  }
  level(turns) {
    if (turns === undefined) return this.turns;
    this.turns = turns;
    return this;
  }
}

module.exports = { convert, double, Dial };
