// WASI's calls on a path, which is always below a folder that the program has a descriptor of.
"use strict";

const fs = require("fs");
const { fail, rightOf, timesToSet } = require("internal/wasi/guest");

/**
 * @typedef {import("./guest").Guest} Guest
 * @typedef {import("./files").Call} Call
 */

const { O_APPEND, O_CREAT, O_DIRECTORY, O_DSYNC, O_EXCL, O_NOFOLLOW, O_NONBLOCK, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } =
  fs.constants;
// The system's flag for each bit of WASI's.
const OPENING_FLAGS = [O_CREAT, O_DIRECTORY, O_EXCL, O_TRUNC];
const DESCRIPTOR_FLAGS = [O_APPEND, O_DSYNC, O_NONBLOCK, O_SYNC, O_SYNC];
const MOST_LINKS = 32;
const FOLLOW = 1;

/** @type {(bits: number, flags: number[]) => number} */
const translate = (bits, flags) => flags.reduce((all, flag, index) => all | (bits & (1 << index) ? flag : 0), 0);

/**
 * Follows links itself, so that neither they nor `..` lead out of the folder.
 * @param {string} root
 * @param {string} text
 * @param {boolean} followsLast
 * @returns {string}
 */
function resolveBelow(root, text, followsLast) {
  /** @param {string} path */
  const segmentsOf = (path) => (path[0] === "/" ? fail("ENOTCAPABLE") : path.split("/").reverse());
  /** @type {string[]} */
  const reached = [];
  const ahead = segmentsOf(text || fail("ENOENT"));
  for (let links = 0, segment; (segment = ahead.pop()) !== undefined;) {
    if (segment === ".." && reached.pop() === undefined) fail("ENOTCAPABLE");
    if (["", ".", ".."].includes(segment)) continue;
    const path = [root, ...reached, segment].join("/");
    if ((followsLast || ahead.length > 0) && fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
      ahead.push(...(++links > MOST_LINKS ? fail("ELOOP") : segmentsOf(fs.readlinkSync(path))));
    else reached.push(segment);
  }
  return [root, ...reached].join("/") + (text.endsWith("/") ? "/" : "");
}

/**
 * @param {Guest} guest
 * @param {string} right That the folder must have.
 * @param {number} fd
 * @param {number} address
 * @param {number} size
 * @param {number} [lookup] Whether to follow a link at the end.
 * @returns {string} The system's path.
 */
function pathAt(guest, right, fd, address, size, lookup = 0) {
  const folder = guest.descriptor(fd, right);
  // The system is asked where the folder is, since the program may have moved it and put a link in its place.
  const root = folder.isFolder ? fs.readlinkSync(`/proc/self/fd/${folder.fd}`) : fail("ENOTDIR");
  return resolveBelow(root, guest.at(address, size).toString(), Boolean(lookup & FOLLOW));
}

/** @type {Record<string, Call>} */
exports.PATH_CALLS = {
  path_create_directory: (guest, fd, path, size) =>
    fs.mkdirSync(pathAt(guest, "path_create_directory", fd, path, size)),
  path_remove_directory: (guest, fd, path, size) =>
    fs.rmdirSync(pathAt(guest, "path_remove_directory", fd, path, size)),
  path_unlink_file: (guest, fd, path, size) => fs.unlinkSync(pathAt(guest, "path_unlink_file", fd, path, size)),

  path_filestat_get(guest, fd, lookup, path, size, result) {
    guest.putStats(result, fs.lstatSync(pathAt(guest, "path_filestat_get", fd, path, size, lookup), { bigint: true }));
  },

  path_filestat_set_times(guest, fd, lookup, path, size, accessed, changed, flags) {
    const file = pathAt(guest, "path_filestat_set_times", fd, path, size, lookup);
    fs.lutimesSync(file, ...timesToSet(fs.lstatSync(file, { bigint: true }), [accessed, changed], flags));
  },

  path_link(guest, fd, lookup, path, size, newFd, newPath, newSize) {
    fs.linkSync(
      pathAt(guest, "path_link_source", fd, path, size, lookup),
      pathAt(guest, "path_link_target", newFd, newPath, newSize),
    );
  },

  path_rename(guest, fd, path, size, newFd, newPath, newSize) {
    fs.renameSync(
      pathAt(guest, "path_rename_source", fd, path, size),
      pathAt(guest, "path_rename_target", newFd, newPath, newSize),
    );
  },

  path_symlink(guest, target, targetSize, fd, path, size) {
    const text = guest.at(target, targetSize).toString();
    fs.symlinkSync(text[0] === "/" ? fail("EPERM") : text, pathAt(guest, "path_symlink", fd, path, size));
  },

  path_readlink(guest, fd, path, size, address, capacity, result) {
    const target = fs.readlinkSync(pathAt(guest, "path_readlink", fd, path, size), "buffer");
    guest.at(result, 4).writeUInt32LE(target.copy(guest.at(address, capacity)));
  },

  path_open(guest, fd, lookup, address, size, opening, wanted, wantedInherited, flags, result) {
    const path = pathAt(guest, "path_open", fd, address, size, lookup);
    const target = guest.at(result, 4);
    const how = translate(opening, OPENING_FLAGS) | translate(flags, DESCRIPTOR_FLAGS) | O_NOFOLLOW;
    const needed = [
      ...(how & O_CREAT ? ["path_create_file"] : []),
      ...(how & O_TRUNC ? ["path_filestat_set_size"] : []),
    ];
    const allowed = guest.descriptor(fd, ...needed).inheritedRights;
    const rights = wanted & allowed;
    const writes = rights & rightOf("fd_write") && !(how & O_DIRECTORY);
    const opened = fs.openSync(path, how | (writes ? (rights & rightOf("fd_read") ? O_RDWR : O_WRONLY) : 0));
    const stats = fs.fstatSync(opened);
    target.writeUInt32LE(
      guest.add({
        fd: opened,
        rights,
        inheritedRights: wantedInherited & allowed,
        flags,
        position: stats.isFile() ? 0 : null,
        isFolder: stats.isDirectory(),
      }),
    );
  },
};
