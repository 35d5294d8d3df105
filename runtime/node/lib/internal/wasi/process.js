// WASI's calls for arguments, clocks, waiting, random bytes and the end of the program.
"use strict";

const { Buffer } = require("buffer");
const { errorNumberOf, fail } = require("internal/wasi/guest");

/** @typedef {import("./files").Call} Call */

const SUBSCRIPTION_SIZE = 48;
const EVENT_SIZE = 32;
const CLOCK_EVENT = 0;
const ABSOLUTE_TIME = 1;
const SIGNALS =
  `NONE HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM CHLD CONT STOP TSTP TTIN TTOU URG
  XCPU XFSZ VTALRM PROF WINCH POLL PWR SYS`.split(/\s+/);

/** @type {(usage: {user: number, system: number}) => bigint} */
const nanosecondsOf = ({ user, system }) => BigInt(user + system) * 1000n;

/** @type {[resolution: bigint, now: () => bigint][]} In nanoseconds. */
const CLOCKS = [
  [1_000_000n, () => BigInt(Date.now()) * 1_000_000n],
  [1n, () => process.hrtime.bigint()],
  [1000n, () => nanosecondsOf(process.cpuUsage())],
  [1000n, () => nanosecondsOf(process.threadCpuUsage())],
];

/** @type {(id: number) => CLOCKS[0]} */
const clockOf = (id) => CLOCKS[id] ?? fail("EINVAL");

/** Thrown through the program by proc_exit. */
class Exit {
  /** @param {number} status */
  constructor(status) {
    this.status = status;
  }
}

/**
 * @param {"args" | "variables"} which
 * @returns {Call[]} One that gives the sizes of the list, and one that gives the list.
 */
function listCalls(which) {
  return [
    (guest, count, size) => {
      guest.at(count, 4).writeUInt32LE(guest[which].length);
      guest.at(size, 4).writeUInt32LE(guest[which].reduce((sum, text) => sum + Buffer.byteLength(text) + 1, 0));
    },
    (guest, pointers, address) => {
      for (const [index, text] of guest[which].entries()) {
        guest.at(pointers + 4 * index, 4).writeUInt32LE(address);
        address += guest.at(address, Buffer.byteLength(text) + 1).write(`${text}\0`);
      }
    },
  ];
}

/**
 * A descriptor is always ready, since reads and writes here block.
 * @param {import("./guest").Guest} guest
 * @param {any} subscription Its bytes.
 * @returns {{subscription: any, wait: bigint, error: number}}
 */
function prepareEvent(guest, subscription) {
  try {
    const subject = subscription.readUInt32LE(16);
    if (subscription[8] !== CLOCK_EVENT)
      return guest.descriptor(subject, "poll_fd_readwrite") && { subscription, wait: 0n, error: 0 };
    const now = clockOf(subject)[1]();
    return {
      subscription,
      wait: subscription.readBigUInt64LE(24) - (subscription[40] & ABSOLUTE_TIME ? now : 0n),
      error: 0,
    };
  } catch (error) {
    return { subscription, wait: 0n, error: errorNumberOf(error) };
  }
}

const [args_sizes_get, args_get] = listCalls("args");
const [environ_sizes_get, environ_get] = listCalls("variables");

/** @type {Record<string, Call>} */
const PROCESS_CALLS = {
  args_get,
  args_sizes_get,
  environ_get,
  environ_sizes_get,
  clock_res_get: (guest, id, result) => guest.at(result, 8).writeBigUInt64LE(clockOf(id)[0]),
  clock_time_get: (guest, id, precision, result) => guest.at(result, 8).writeBigUInt64LE(clockOf(id)[1]()),
  random_get: (guest, address, size) => /** @type {any} */ (require("crypto")).randomFillSync(guest.at(address, size)),
  proc_raise: (guest, signal) => process.kill(process.pid, `SIG${SIGNALS[signal]}`),
  sched_yield: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 0),

  proc_exit(guest, status) {
    if (guest.returnsOnExit) throw new Exit(status);
    process.exit(status);
  },

  poll_oneoff(guest, input, output, count, result) {
    const given = Buffer.from(guest.at(input, SUBSCRIPTION_SIZE * (count || fail("EINVAL"))));
    const events = Array.from({ length: count }, (_, index) =>
      prepareEvent(guest, given.subarray(SUBSCRIPTION_SIZE * index)),
    );
    const soonest = events.reduce((least, { wait }) => (wait < least ? wait : least), events[0].wait);
    if (soonest > 0n) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.ceil(Number(soonest) / 1e6));
    const due = events.filter(({ wait }) => wait <= soonest || wait <= 0n);
    for (const [index, { subscription, error }] of due.entries()) {
      const event = guest.at(output + EVENT_SIZE * index, EVENT_SIZE).fill(0);
      subscription.copy(event, 0, 0, 8);
      event.writeUInt16LE(error, 8);
      event[10] = subscription[8];
    }
    guest.at(result, 4).writeUInt32LE(due.length);
  },
};

module.exports = { Exit, PROCESS_CALLS };
