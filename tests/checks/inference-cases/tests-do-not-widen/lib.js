class Shape {
  area() {
    throw new Error('abstract');
  }
}

class Square extends Shape {
  constructor(side) {
    super();
    this.side = side;
    if (typeof side !== 'number') throw new TypeError('bad side');
  }
  area() {
    return this.side ** 2;
  }
}

function repeat(text, options) {
  if (typeof text !== 'string' || typeof options.times !== 'number') throw new TypeError('bad argument');
  return text.repeat(options.times);
}

const describe = (shape) => `area ${shape.area()}`;
const send = (channel) => channel.write('hello');

module.exports = { Shape, Square, repeat, describe, send };
