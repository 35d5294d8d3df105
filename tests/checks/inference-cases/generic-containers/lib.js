exports.map = (list, change) => list.map((item) => change(item));
exports.reverse = (list) => [...list].reverse();
exports.box = (value) => ({ value, sealed: true });
exports.later = async (value) => value;
exports.find = (list, accept) => list.find((item) => accept(item));
exports.pair = (left, right) => new Map([[left, right]]);
