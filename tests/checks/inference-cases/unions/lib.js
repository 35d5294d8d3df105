exports.size = (shape) => ('radius' in shape ? shape.radius : shape.width * shape.height);
exports.event = (n) => ({ id: n, [`key${n}`]: n % 2 ? 'odd' : n, [`other${n}`]: true });
exports.prepend = (value, next) => ({ value, next });
exports.retry = ({ times = 3 } = {}) => times;
exports.parity = (n) => (n % 2 ? 'odd' : 'even');
exports.index = (names) => {
  const positions = {};
  names.forEach((name, at) => (positions[name] = at));
  return positions;
};
exports.tree = () => ({ name: 'a', children: [{ name: 'b' }, { name: 'c', children: [{ name: 'd' }] }] });
