import { size, event, prepend, index, tree, retry, parity } from './lib';

const figures: (number | undefined)[] = [size({ radius: 1 }), size({ width: 1, height: 1 }), event(1).id, index(['x']).x];
const far: number | undefined = prepend(1, prepend(2, null)).next?.next?.next?.next?.next?.value;
const leaf: string | undefined = tree().children?.[0].children?.[0].children?.[0].children?.[0].name;

const times: number = retry({ times: 1 });
const word: 'odd' | 'even' = parity(2);

// @ts-expect-error the default is a number
retry({ times: 'twice' });
// @ts-expect-error neither shape
size({ width: 1 });
// @ts-expect-error not what all events share: a computed key has only the index signature's type
const own: string = event(1).key1;
