const { Shape, Square, repeat, describe, send } = require('./lib');
class FakeShape extends Shape {
  area() {
    return 1;
  }
}
class FakeChannel {
  written = [];
  write(text) {
    return this.written.push(text);
  }
}
for (const wrong of [[1, { times: 1 }], [null], ['a', { times: 'twice' }], []]) {
  try {
    repeat(...wrong);
  } catch {}
}
try {
  new Square('wide');
} catch {}
repeat('a', { times: 2 });
describe(new FakeShape());
new Square(1).area();
send(new FakeChannel());
