exports.chunk = (list, size) => list.filter((_, index) => index % size === 0).map((_, index) => list.slice(index * size, index * size + size));
exports.zip = (left, right) => left.map((item, index) => [item, right[index]]);
exports.pair = (first, second) => [first, second];
exports.partition = (list, test) => [list.filter(test), list.filter((item) => !test(item))];
exports.retry = async (job) => job();
exports.groupBy = (list, keyOf) => {
  const groups = {};
  for (const item of list) (groups[keyOf(item)] ??= []).push(item);
  return groups;
};
