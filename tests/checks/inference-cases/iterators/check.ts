import { Shelf, take, digits, sum } from './lib';

const titles: string[] = [...new Shelf().titles()];
const books: [string, number][] = [...new Shelf()];
const flags: boolean[] = [...take([true], 1)];
const numbers: number[] = [...digits(), sum(new Set([1])), sum(digits())];

// @ts-expect-error it adds numbers
sum(new Shelf().titles());
// @ts-expect-error it yields what it got
const texts: string[] = [...take([1], 1)];
