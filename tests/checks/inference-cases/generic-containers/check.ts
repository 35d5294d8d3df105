import { map, reverse, box, later, find, pair } from './lib';

const times: number[] = map([new Date()], (date) => date.getTime());
const patterns: RegExp[] = reverse([/x/]);
const date: Date = box(new Date()).value;
const promise: Promise<RegExp> = later(/x/);
const found: Date | undefined = find([new Date()], (day) => day.getDay() === 0);
const entries: Map<RegExp, Date> = pair(/x/, new Date());

// @ts-expect-error the result follows the callback
const texts: string[] = map([1], (n) => n + 1);
// @ts-expect-error it may find nothing
const sure: number = find([1], () => true);
