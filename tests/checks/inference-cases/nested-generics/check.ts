import { chunk, zip, pair, partition, retry, groupBy } from './lib';

const day = new Date();
const weeks: Date[][] = chunk([day], 7);
const rows: [Date, bigint][] = zip([day], [1n]);
const both: [Date, number] = pair(day, 1);
const halves: [Date[], Date[]] = partition([day], (date) => date.getTime() > 0);
const later: Promise<Date> = retry(async () => day);
const groups: Record<string, Date[]> = groupBy([day], (date) => date.toJSON());

// @ts-expect-error the items keep their type
const texts: string[][] = chunk([1], 1);
// @ts-expect-error a pair has two items
pair(1, 2)[2];
