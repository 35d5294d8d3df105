import { align, match, count } from './lib';

const text: string = align('a') + align('a', 'right', 2);
const found: string[] | null = match({ path: 'a', children: [{ path: 'b' }] }, (path) => path.length > 0);
const size: number = count(new Map([['a', 1]]));

// @ts-expect-error the comment allows two words
align('a', 'middle');
// @ts-expect-error the width was seen to be a number
align('a', 'left', 'wide');
// @ts-expect-error a route has a path
match({}, () => true);
// @ts-expect-error it takes a map
count([]);
