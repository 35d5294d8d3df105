// A heap snapshot is a graph in which the program's objects can be found.
// gc-stress: 20000
const assert = require("node:assert");
const { json } = require("node:stream/consumers");
const v8 = require("node:v8");

class Needle {}
globalThis.haystack = { hidden: [new Needle(), 'quoted "é€'] };

json(v8.getHeapSnapshot()).then(({ snapshot, nodes, edges, strings }) => {
  const fields = snapshot.meta.node_fields;
  const field = (node, name) => nodes[node + fields.indexOf(name)];
  const edgesOf = new Map();
  let edge = 0;
  for (let node = 0; node < nodes.length; node += fields.length) {
    edgesOf.set(node, []);
    for (let left = field(node, "edge_count"); left > 0; left--, edge += 3) {
      const isIndex = ["element", "hidden"].includes(snapshot.meta.edge_types[0][edges[edge]]);
      edgesOf.get(node).push([isIndex ? edges[edge + 1] : strings[edges[edge + 1]], edges[edge + 2]]);
    }
  }
  assert.deepStrictEqual([edgesOf.size, edge / 3, edge], [snapshot.node_count, snapshot.edge_count, edges.length]);

  const follow = (node, name) => edgesOf.get(node).find(([each]) => each === name)[1];
  const [, haystack] = [...edgesOf.values()].flat().find(([name, to]) => name === "haystack" && strings[field(to, "name")] === "Object");
  const items = [0, 1].map((index) => strings[field(follow(follow(haystack, "hidden"), index), "name")]);
  assert.deepStrictEqual(items, ["Needle", 'quoted "é€']);
});
