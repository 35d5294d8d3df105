import { Square, repeat, describe, send } from './lib';

const texts: string[] = [repeat('a', { times: 1 }), describe(new Square(2))];
const area: number = new Square(2).area() + new Square(2).side;
send({ write: (text) => text.length });

// @ts-expect-error only a call that threw passed a number
repeat(1, { times: 1 });
// @ts-expect-error or a string here
repeat('a', { times: 'twice' });
// @ts-expect-error or left this out
repeat('a');
// @ts-expect-error a channel can write
send({});
