import { size, event, prepend, index, tree } from './lib';

const figures: (number | undefined)[] = [size({ radius: 1 }), size({ width: 1, height: 1 }), event(1).id, index(['x']).x];
const far: number | undefined = prepend(1, prepend(2, null)).next?.next?.next?.next?.next?.value;
const leaf: string | undefined = tree().children?.[0].children?.[0].children?.[0].children?.[0].name;

// @ts-expect-error neither shape
size({ width: 1 });
// @ts-expect-error not what all events share
event(1).key1;
