const lib = require('./lib');
lib.parse('a');
lib.format('a', { width: 2 });
new lib.Client({ retries: 2 }).describe();
lib.repeat('a', 3);
lib.copy({ name: 'a' });
lib.connect({ host: 'a' });
lib.lookup({ one: 1 }, 'one');
lib.lookup({ two: 2, three: 3 }, 'two');
