class Shelf {
  #books = new Map();
  add(title, pages) {
    this.#books.set(title, pages);
  }
  titles() {
    return this.#books.keys();
  }
  [Symbol.iterator]() {
    return this.#books[Symbol.iterator]();
  }
}

function* range(count) {
  for (let index = 0; index < count; index++) yield index;
}

function* take(items, count) {
  yield* items.slice(0, count);
}

const digits = () => range(10);

function sum(numbers) {
  let total = 0;
  for (const number of numbers) total += number;
  return total;
}

module.exports = { Shelf, take, digits, sum };
