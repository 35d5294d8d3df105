// WASI's calls on a descriptor.
"use strict";

const fs = require("fs");
const { Buffer } = require("buffer");
const { fail, fileTypeOf, timesToSet } = require("internal/wasi/guest");

/** @typedef {(guest: import("./guest").Guest, ...parameters: any[]) => void} Call */

const APPEND = 1;
const EXACT = { bigint: true };
const ENTRY_HEADER_SIZE = 24;
const LAST_ADVICE = 5;

/**
 * @param {"read" | "write"} direction
 * @param {boolean} isPositioned Whether an offset comes before the address of the result.
 * @returns {Call}
 */
function transfer(direction, isPositioned) {
  return (guest, fd, vectors, count, ...rest) => {
    const file = guest.descriptor(fd, `fd_${direction}`, ...(isPositioned ? ["fd_seek"] : []));
    const list = guest.at(vectors, 8 * count);
    const result = guest.at(rest.at(-1), 4);
    const parts = Array.from({ length: count }, (_, index) =>
      guest.at(list.readUInt32LE(8 * index), list.readUInt32LE(8 * index + 4)),
    );
    const isAppending = direction === "write" && file.flags & APPEND && file.position !== null && !isPositioned;
    if (isAppending) file.position = fs.fstatSync(file.fd).size;
    if (isPositioned && rest[0] < 0n) fail("EINVAL");
    const size = fs[`${direction}vSync`](file.fd, parts, isPositioned ? rest[0] : file.position);
    if (!isPositioned && file.position !== null) file.position += size;
    result.writeUInt32LE(size);
  };
}

/** @type {Call} */
function close(guest, fd) {
  const file = guest.descriptor(fd);
  guest.descriptors.delete(fd);
  if (!file.isBorrowed) fs.closeSync(file.fd);
}

/** @type {(guest: import("./guest").Guest, fd: number) => Uint8Array} */
const preopenNameOf = (guest, fd) => Buffer.from(guest.descriptor(fd).preopenName ?? fail("EBADF"));

/** @type {Call} A program cannot make a socket, and is given none. */
const refuseSocket = (guest, fd) => guest.descriptor(fd) && fail("ENOTSOCK");

/** @type {Record<string, Call>} */
exports.FILE_CALLS = {
  fd_read: transfer("read", false),
  fd_write: transfer("write", false),
  fd_pread: transfer("read", true),
  fd_pwrite: transfer("write", true),
  fd_close: close,
  fd_sync: (guest, fd) => fs.fsyncSync(guest.descriptor(fd, "fd_sync").fd),
  fd_datasync: (guest, fd) => fs.fdatasyncSync(guest.descriptor(fd, "fd_datasync").fd),
  fd_advise: (guest, fd, offset, length, advice) =>
    guest.descriptor(fd, "fd_advise") && advice > LAST_ADVICE && fail("EINVAL"),
  fd_filestat_get: (guest, fd, result) =>
    guest.putStats(result, fs.fstatSync(guest.descriptor(fd, "fd_filestat_get").fd, EXACT)),
  fd_filestat_set_size: (guest, fd, size) =>
    fs.ftruncateSync(guest.descriptor(fd, "fd_filestat_set_size").fd, size < 0n ? fail("EINVAL") : Number(size)),
  fd_tell: (guest, fd, result) =>
    guest.at(result, 8).writeBigUInt64LE(BigInt(guest.descriptor(fd, "fd_tell").position ?? fail("ESPIPE"))),
  sock_accept: refuseSocket,
  sock_recv: refuseSocket,
  sock_send: refuseSocket,
  sock_shutdown: refuseSocket,

  fd_allocate(guest, fd, offset, length) {
    const file = guest.descriptor(fd, "fd_allocate");
    if (offset + length > fs.fstatSync(file.fd).size) fs.ftruncateSync(file.fd, Number(offset + length));
  },

  fd_seek(guest, fd, offset, whence, result) {
    const file = guest.descriptor(fd, offset === 0n && whence === 1 ? "fd_tell" : "fd_seek");
    const origin = [0, file.position ?? fail("ESPIPE"), fs.fstatSync(file.fd).size][whence];
    const position = origin + Number(offset);
    if (!Number.isSafeInteger(position) || position < 0) fail("EINVAL");
    guest.at(result, 8).writeBigUInt64LE(BigInt(position));
    file.position = position;
  },

  fd_fdstat_get(guest, fd, result) {
    const file = guest.descriptor(fd);
    const target = guest.at(result, 24).fill(0);
    target[0] = fileTypeOf(fs.fstatSync(file.fd));
    target.writeUInt16LE(file.flags, 2);
    target.writeBigUInt64LE(file.rights, 8);
    target.writeBigUInt64LE(file.inheritedRights, 16);
  },

  fd_fdstat_set_flags(guest, fd, flags) {
    const file = guest.descriptor(fd, "fd_fdstat_set_flags");
    if (flags !== file.flags && (flags !== (file.flags | APPEND) || file.position === null)) fail("ENOTSUP");
    file.flags = flags;
  },

  fd_fdstat_set_rights(guest, fd, rights, inheritedRights) {
    const file = guest.descriptor(fd);
    if (rights & ~file.rights || inheritedRights & ~file.inheritedRights) fail("ENOTCAPABLE");
    Object.assign(file, { rights, inheritedRights });
  },

  fd_filestat_set_times(guest, fd, accessed, changed, flags) {
    const file = guest.descriptor(fd, "fd_filestat_set_times");
    fs.futimesSync(file.fd, ...timesToSet(fs.fstatSync(file.fd, EXACT), [accessed, changed], flags));
  },

  fd_prestat_get(guest, fd, result) {
    const { length } = preopenNameOf(guest, fd);
    guest.at(result, 8).fill(0).writeUInt32LE(length, 4);
  },

  fd_prestat_dir_name(guest, fd, address, size) {
    const name = preopenNameOf(guest, fd);
    guest.at(address, size).set(name.length > size ? fail("ENOBUFS") : name);
  },

  // A cookie is the number of entries that have been read. The last one is cut short if the buffer ends.
  fd_readdir(guest, fd, address, size, cookie, result) {
    const folder = `/proc/self/fd/${guest.descriptor(fd, "fd_readdir").fd}`;
    const target = guest.at(address, size);
    const names = fs.readdirSync(folder, "buffer");
    let used = 0;
    for (let index = Number(BigInt.asUintN(64, cookie)); index < names.length && used < size; index++) {
      const stats = fs.lstatSync(Buffer.concat([Buffer.from(`${folder}/`), names[index]]), {
        ...EXACT,
        throwIfNoEntry: false,
      });
      if (!stats) continue;
      /** @type {any} */
      const entry = Buffer.concat([Buffer.alloc(ENTRY_HEADER_SIZE), names[index]]);
      entry.writeBigUInt64LE(BigInt(index + 1), 0);
      entry.writeBigUInt64LE(stats.ino, 8);
      entry.writeUInt32LE(names[index].length, 16);
      entry[20] = fileTypeOf(stats);
      used += entry.copy(target, used);
    }
    guest.at(result, 4).writeUInt32LE(used);
  },

  fd_renumber(guest, from, to) {
    const file = guest.descriptor(from);
    if (from === to) return;
    close(guest, to);
    guest.descriptors.delete(from);
    guest.descriptors.set(to, file);
  },
};
