import { Client, repeat, format, copy, connect, lookup } from './lib';

format('a', { trim: true });
format('a', { width: 1 });
format('a');
new Client({ retries: 1, quiet: true, onError: () => {} });
repeat('a');
connect({ host: 'a', secure: true });
lookup({ four: 4 }, 'four');

// @ts-expect-error the key only decides a branch
format('a', { trim: 'both' });
// @ts-expect-error the width is a number
format('a', { width: 'wide' });
// @ts-expect-error nothing reads that key
format('a', { colour: true });
// @ts-expect-error quiet is a flag
new Client({ retries: 1, quiet: 1 });
// @ts-expect-error a helper for any object says nothing of the options
copy({ name: 'a', frozen: true });
// @ts-expect-error secure is a flag
connect({ host: 'a', secure: 'yes' });
// @ts-expect-error the values are numbers
lookup({ four: 'four' }, 'four');
