// The resolvers, against a server of this test's own.
// gc-stress: 200
const assert = require("node:assert");
const dgram = require("node:dgram");
const dns = require("node:dns");
const { once } = require("node:events");

const short = (number) => [number >> 8, number & 255];
const long = (number) => [0, 0, ...short(number)];
const text = (string) => [string.length, ...Buffer.from(string)];
const name = (string) => [...string.split(".").flatMap(text), 0];

const RECORDS = {
  1: [127, 0, 0, 9],
  2: name("ns.test"),
  6: [...name("ns.test"), ...name("admin.test"), ...[1, 2, 3, 4, 5].flatMap(long)],
  12: name("back.test"),
  15: [...short(10), ...name("mail.test")],
  16: [...text("a"), ...text("b")],
  28: [...Array(15).fill(0), 1],
  33: [...[1, 2, 80].flatMap(short), ...name("web.test")],
  35: [...[1, 2].flatMap(short), ...["s", "SIP", ""].flatMap(text), ...name("sip.test")],
  257: [0, ...text("issue"), ...Buffer.from("ca.test")],
};

const server = dgram.createSocket("udp4", (query, { port }) => {
  const question = query.subarray(12, query.indexOf(0, 12) + 5);
  const type = question.readUInt16BE(question.length - 4);
  if (question.includes("silent")) return;
  const isMissing = question.includes("missing");
  let records = (type === 255 ? [1, 15] : [type]).map((each) => [each, RECORDS[each]]);
  if (type === 5) records = [[5, name("real.test")]];
  if (isMissing) records = [];
  const answers = records.flatMap(([kind, data]) => [
    192,
    12,
    ...short(kind),
    0,
    1,
    ...long(60),
    ...short(data.length),
    ...data,
  ]);
  const header = [query[0], query[1], 0x81, isMissing ? 0x83 : 0x80, 0, 1, ...short(records.length), 0, 0, 0, 0];
  const reply = Buffer.from([...header, ...question, ...answers]);
  server.send(question.includes("cut") ? reply.subarray(0, -2) : reply, port);
});

async function main() {
  await once(server.bind(0, "127.0.0.1"), "listening");
  const servers = [`127.0.0.1:${server.address().port}`];
  const resolver = new dns.promises.Resolver();
  resolver.setServers(servers);
  assert.throws(() => resolver.setServers(["nonsense"]), { code: "ERR_INVALID_IP_ADDRESS" });
  assert.deepStrictEqual(resolver.getServers(), servers);

  const expected = {
    A: ["127.0.0.9"],
    AAAA: ["::1"],
    CNAME: ["real.test"],
    NS: ["ns.test"],
    PTR: ["back.test"],
    TXT: [["a", "b"]],
    MX: [{ exchange: "mail.test", priority: 10, type: "MX" }],
    SRV: [{ name: "web.test", port: 80, priority: 1, weight: 2, type: "SRV" }],
    CAA: [{ critical: 0, issue: "ca.test", type: "CAA" }],
    NAPTR: [{ flags: "s", service: "SIP", regexp: "", replacement: "sip.test", order: 1, preference: 2 }],
    SOA: { nsname: "ns.test", hostmaster: "admin.test", serial: 1, refresh: 2, retry: 3, expire: 4, minttl: 5 },
    ANY: [
      { address: "127.0.0.9", ttl: 60, type: "A" },
      { exchange: "mail.test", priority: 10, type: "MX" },
    ],
  };
  const answers = await Promise.all(
    Object.keys(expected).map(async (type) => [type, await resolver.resolve("a.test", type)]),
  );
  assert.deepStrictEqual(JSON.parse(JSON.stringify(Object.fromEntries(answers))), expected);
  assert.deepStrictEqual(await resolver.resolve4("a.test", { ttl: true }), [{ address: "127.0.0.9", ttl: 60 }]);
  assert.deepStrictEqual(await resolver.reverse("127.0.0.9"), ["back.test"]);
  await assert.rejects(resolver.resolveMx("missing.test"), { message: "queryMx ENOTFOUND missing.test" });
  assert.throws(() => resolver.resolve("a.test", "WRONG"), { code: "ERR_INVALID_ARG_VALUE" });

  const observed = new Promise((resolve) => {
    new PerformanceObserver((list, observer) => resolve(list.getEntries()[0], observer.disconnect())).observe({
      type: "dns",
    });
  });
  await resolver.resolve6("a.test");
  assert.deepStrictEqual((await observed).detail.result, ["::1"]);

  const waiting = resolver.resolve4("silent.test");
  assert.throws(() => resolver.setServers(servers), { code: "ERR_DNS_SET_SERVERS_FAILED" });
  resolver.cancel();
  await assert.rejects(waiting, { code: "ECANCELLED" });

  const impatient = new dns.Resolver({ timeout: 50, tries: 1 });
  impatient.setServers(servers);
  const failureOf = (host) => new Promise((resolve) => impatient.resolve4(host, (error) => resolve(error.code)));
  assert.strictEqual(await failureOf("silent.test"), "ETIMEOUT");
  assert.match(await failureOf("cut.test"), /EBADRESP|ETIMEOUT/);

  assert.deepStrictEqual(await dns.promises.lookup("::1"), { address: "::1", family: 6 });
  for (const options of [{ family: 5 }, { hints: 1 << 20 }, { order: "any" }])
    assert.throws(() => dns.lookup("127.0.0.1", options, assert.fail), { code: "ERR_INVALID_ARG_VALUE" });
  assert.throws(() => dns.lookupService("nonsense", 80, assert.fail), { code: "ERR_INVALID_ARG_VALUE" });
  server.close();
  process.exitCode = 0;
}

process.exitCode = 1;
main();
