const { align, count } = require('./lib');
align('a', 'left', 3);
count(new Map([['a', 1]]));
