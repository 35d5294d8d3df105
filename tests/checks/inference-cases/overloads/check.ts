import { convert, double, Dial } from './lib';

const figures: number[] = [convert('a'), double(1), new Dial().level(1).level()];
const texts: string[] = [convert(1), double('a')];

// @ts-expect-error a string gives a number
const text: string = convert('a');
// @ts-expect-error a sum is not generic
double(true);
// @ts-expect-error with an argument it chains
const level: number = new Dial().level(1);
