import { Version, Unused, major, find, size, ask, order, step, attempt } from './lib';

const version = new Version('1');
const parts: string[] = version.build;
const minor: number = version.minor;
version.label = 'a';
version.owner = {};
const digits: string | undefined = major('1')?.toFixed();
const count: number = size(['a']);
const direction: -1 | 0 | 1 = order([1], [2]);
const release: 'major' | 'minor' | 'premajor' | 'preminor' = step(true, true);
const outcome = attempt(true);
const detail: number = outcome.ok ? outcome.value : outcome.reason.length;
new Unused(1);

// @ts-expect-error the source can give null
find(['a'], 'b').length;
// @ts-expect-error it gave only null, but can give anything
const nothing: null = ask({ knows: true });
// @ts-expect-error the constructor does not always set it
version.origin.length;
// @ts-expect-error the label is a string
version.label = 1;
