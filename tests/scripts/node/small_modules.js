// querystring, perf_hooks, diagnostics_channel, os, tty and inspector.
// gc-stress: 50
const record = require("./fixtures/transcript")(__filename);
const querystring = require("node:querystring");
const channels = require("node:diagnostics_channel");
const inspector = require("node:inspector");
const os = require("node:os");

record(querystring.parse("a=1&a=2&b=x+y%C3%A9&c&=d&e=%E0%A4&f=g=h&&__proto__=1"), querystring.parse("a:1;b:2", ";", ":", { maxKeys: 1 }));
record(querystring.stringify({ a: [1, true], "b c": "é&", d: null, e: {}, f: [] }));

new PerformanceObserver((list, observer) => record(list.getEntries().map(({ name }) => name)) ?? observer.disconnect()).observe({ type: "measure" });
performance.mark("start", { startTime: 5 });
performance.mark("end", { startTime: 8 });
record(performance.measure("span", "start", "end").duration, performance.getEntriesByType("mark").length);
performance.clearMarks("start");
record(performance.getEntriesByName("start"), Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000);

channels.subscribe("news", record);
channels.channel("news").publish({ a: 1 });
record(channels.unsubscribe("news", record), channels.hasSubscribers("news"));

record(os.type(), os.EOL === "\n", os.cpus().length > 0, os.totalmem() > os.freemem(), os.constants.signals.SIGTERM, require("node:tty").isatty(99));

const session = new inspector.Session();
record.attempt(() => session.post("Runtime.enable"));
session.connect();
session.post("Runtime.evaluate", { expression: "6 * 7" }, (error, { result }) => record(error, result.value));
session.post("Runtime.nothing", record.error);
session.disconnect();
record(inspector.url());
