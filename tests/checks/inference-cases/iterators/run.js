const lib = require('./lib');
const shelf = new lib.Shelf();
shelf.add('a', 1);
Array.from(shelf.titles());
Array.from(shelf);
Array.from(lib.take([1, 2], 1));
Array.from(lib.take(['a'], 1));
lib.sum(lib.digits());
lib.sum([1]);
