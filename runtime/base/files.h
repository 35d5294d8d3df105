// files.h: whole files, read at once and replaced at once.
//
// On failure each appends "PATH: cause" to `error`.
#pragma once

#include <stdio.h>

#include "runtime/base/buffer.h"

bool file_read(const char *path, size_t size_limit, Buffer *contents, Buffer *error);
// For a path that some other file names: it opens no device or pipe, and gives no cause.
bool file_read_regular(const char *path, size_t size_limit, Buffer *contents);

// By its byte order mark. No file is read as UTF-16, but a message should name it.
bool bytes_are_utf16(const char *bytes, size_t size);

// A new version of a file. Until it is committed the old one stays whole, whatever becomes of the process or the
// disk. The file keeps its mode, and a symbolic link keeps pointing at it. A device or a pipe is written directly.
typedef struct {
    FILE *stream;
    const char *name;
    char *path;
    char *temporary_path;
} AtomicFile;

bool atomic_file_open(AtomicFile *file, const char *path, Buffer *error);
// Closes the stream. Fails if any write to it did.
bool atomic_file_commit(AtomicFile *file, Buffer *error);
void atomic_file_discard(AtomicFile *file);

// Makes the folders that a file at `path` needs.
bool folders_create_for(const char *path, Buffer *error);
