const lib = require('./lib');
lib.size({ radius: 1 });
lib.size({ width: 1, height: 2 });
for (let n = 0; n < 12; n++) lib.event(n);
lib.prepend(3, lib.prepend(2, lib.prepend(1, null)));
lib.index(['tea', 'milk']);
lib.tree();
lib.retry();
lib.parity(1);
