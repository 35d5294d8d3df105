// What a WASI program has: its memory, its descriptors and their rights. A failure is thrown with the system's code.
"use strict";

const fs = require("fs");
const { Buffer } = require("buffer");

/**
 * @typedef {object} Descriptor
 * @property {number} fd The system's.
 * @property {bigint} rights
 * @property {bigint} inheritedRights
 * @property {number} flags
 * @property {number | null} position Null for what the system keeps the position of, such as a pipe.
 * @property {boolean} [isFolder]
 * @property {string} [preopenName]
 * @property {boolean} [isBorrowed] A standard stream, which stays open in the system.
 */

// Each is numbered by its place.
const ERRORS = `SUCCESS 2BIG ACCES ADDRINUSE ADDRNOTAVAIL AFNOSUPPORT AGAIN ALREADY BADF BADMSG BUSY
  CANCELED CHILD CONNABORTED CONNREFUSED CONNRESET DEADLK DESTADDRREQ DOM DQUOT EXIST FAULT FBIG
  HOSTUNREACH IDRM ILSEQ INPROGRESS INTR INVAL IO ISCONN ISDIR LOOP MFILE MLINK MSGSIZE MULTIHOP
  NAMETOOLONG NETDOWN NETRESET NETUNREACH NFILE NOBUFS NODEV NOENT NOEXEC NOLCK NOLINK NOMEM NOMSG
  NOPROTOOPT NOSPC NOSYS NOTCONN NOTDIR NOTEMPTY NOTRECOVERABLE NOTSOCK NOTSUP NOTTY NXIO OVERFLOW
  OWNERDEAD PERM PIPE PROTO PROTONOSUPPORT PROTOTYPE RANGE ROFS SPIPE SRCH STALE TIMEDOUT TXTBSY XDEV
  NOTCAPABLE`.split(/\s+/);
const RIGHTS = `fd_datasync fd_read fd_seek fd_fdstat_set_flags fd_sync fd_tell fd_write fd_advise fd_allocate
  path_create_directory path_create_file path_link_source path_link_target path_open fd_readdir path_readlink
  path_rename_source path_rename_target path_filestat_get path_filestat_set_size path_filestat_set_times fd_filestat_get
  fd_filestat_set_size fd_filestat_set_times path_symlink path_remove_directory path_unlink_file poll_fd_readwrite
  sock_shutdown sock_accept`.split(/\s+/);
const FILE_TYPES = {
  isBlockDevice: 1,
  isCharacterDevice: 2,
  isDirectory: 3,
  isFile: 4,
  isSocket: 6,
  isFIFO: 6,
  isSymbolicLink: 7,
};

const ALL_RIGHTS = (1n << BigInt(RIGHTS.length)) - 1n;

/** @type {(name: string) => bigint} */
const rightOf = (name) => 1n << BigInt(RIGHTS.indexOf(name));
/** @type {(statsOrDirent: any) => number} */
const fileTypeOf = (file) => Object.entries(FILE_TYPES).find(([test]) => file[test]())?.[1] ?? 0;

/**
 * @param {string} code
 * @returns {never}
 */
function fail(code) {
  throw Object.assign(new Error(code), { code });
}

/**
 * @param {any} error Thrown again unless it is a failure of the call.
 * @returns {number}
 */
function errorNumberOf(error) {
  const code = error?.code;
  if (typeof code !== "string") throw error;
  const number = ERRORS.indexOf(code.startsWith("ERR_") ? "INVAL" : code.slice(1));
  return number < 0 ? ERRORS.indexOf("IO") : number;
}

class Guest {
  /** @type {any} */
  memory;
  /** @type {Map<number, Descriptor>} */
  descriptors = new Map();

  /**
   * @param {string[]} args
   * @param {string[]} variables
   * @param {number[]} streams
   * @param {boolean} returnsOnExit
   */
  constructor(args, variables, streams, returnsOnExit) {
    this.args = args;
    this.variables = variables;
    this.returnsOnExit = returnsOnExit;
    const rights = ALL_RIGHTS & ~rightOf("fd_seek") & ~rightOf("fd_tell");
    for (const fd of streams) this.add({ fd, rights, inheritedRights: 0n, flags: 0, position: null, isBorrowed: true });
  }

  /**
   * @param {string} preopenName
   * @param {string} folder
   */
  preopen(preopenName, folder) {
    try {
      const fd = fs.openSync(folder, fs.constants.O_DIRECTORY);
      this.add({
        fd,
        rights: ALL_RIGHTS,
        inheritedRights: ALL_RIGHTS,
        flags: 0,
        position: null,
        isFolder: true,
        preopenName,
      });
    } catch (/** @type {any} */ cause) {
      const code = `UVWASI_${cause.code}`;
      throw Object.assign(new Error(`${code}, uvwasi_init '${folder}'`, { cause }), { code });
    }
  }

  /**
   * @param {Descriptor} descriptor
   * @returns {number}
   */
  add(descriptor) {
    let number = 0;
    while (this.descriptors.has(number)) number++;
    this.descriptors.set(number, descriptor);
    return number;
  }

  /**
   * @param {number} number
   * @param {...string} rights Those that it must have.
   * @returns {Descriptor}
   */
  descriptor(number, ...rights) {
    const descriptor = this.descriptors.get(number) ?? fail("EBADF");
    return rights.every((name) => descriptor.rights & rightOf(name)) ? descriptor : fail("ENOTCAPABLE");
  }

  /**
   * @param {number} address
   * @param {number} size
   * @returns {any} A Buffer over that part of the memory.
   */
  at(address, size) {
    const { buffer } = this.memory;
    return address + size <= buffer.byteLength ? Buffer.from(buffer, address, size) : fail("EOVERFLOW");
  }

  /**
   * @param {number} address
   * @param {any} stats With BigInts.
   */
  putStats(address, stats) {
    const target = this.at(address, 64);
    const { dev, ino, nlink, size, atimeNs, mtimeNs, ctimeNs } = stats;
    for (const [index, field] of [
      dev,
      ino,
      BigInt(fileTypeOf(stats)),
      nlink,
      size,
      atimeNs,
      mtimeNs,
      ctimeNs,
    ].entries())
      target.writeBigUInt64LE(BigInt.asUintN(64, field), 8 * index);
  }
}

/**
 * @param {any} stats With BigInts. A time that is not to change comes from them.
 * @param {bigint[]} given The times of access and of change, in nanoseconds.
 * @param {number} flags Two bits for each: whether it is set as given, and whether to now.
 * @returns {number[]} In seconds.
 */
function timesToSet(stats, given, flags) {
  return [stats.atimeNs, stats.mtimeNs].map((kept, index) => {
    const how = (flags >> (2 * index)) & 3;
    if (how === 3) fail("EINVAL");
    return how === 2 ? Date.now() / 1000 : Number(how === 1 ? BigInt.asUintN(64, given[index]) : kept) / 1e9;
  });
}

module.exports = { Guest, errorNumberOf, fail, fileTypeOf, rightOf, timesToSet };
