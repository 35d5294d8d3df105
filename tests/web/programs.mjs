// The programs whose profiles several tests look at.

export const ZOO = {
  "zoo.js": `const { Dog, Cat } = require("./lib/animals.js");
function nameOf(animal) {
  return animal.name;
}
function feed(animal, meal) {
  const label = nameOf(animal) + nameOf(animal);
  return { label, meal };
}
function weigh(grams) {
  const kilos = grams / 1000;
  return kilos;
}
function unused(what) {
  return what;
}
function* ages(first) {
  yield first;
  throw new RangeError("no more");
}
for (let day = 0; day < 30; day++) feed(new Dog("Rex"), { kind: "meat", extra: { grams: 80 } });
for (let day = 0; day < 10; day++) feed(new Cat("Tom"), day ? { kind: "fish", extra: { grams: 20 } } : null);
for (let day = 0; day < 20; day++) weigh(day ? 500 : undefined);
try { [...ages(1)]; } catch {}
console.log("fed");
`,
  "lib/animals.js": `class Animal {
  static kingdom() { return "animalia"; }
}
class Dog extends Animal {
  constructor(name) { super(); this.name = name; this.tricks = ["sit"]; }
}
class Cat extends Animal {
  constructor(name) { super(); this.lives = 9; this.name = name; }
}
class Unicorn {
  constructor(horn) { this.horn = horn; }
  static exists() { return false; }
}
Unicorn.exists();
module.exports = { Dog, Cat };
`,
};

/** It waits for calls from the page's prompt. */
export const ECHO = `function echo(value) {
  return value;
}
globalThis.echo = echo;
echo(1);
setInterval(() => {}, 1e9);
`;
