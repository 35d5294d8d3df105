// paths.h: file paths and file URLs, as text. Nothing here touches a file.
//
// A returned `char *` is new memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Absolute, with no "." or ".." and no slash at the end. A NULL `folder` is the current one.
char *path_resolve(const char *folder, const char *path);
// The part of `path` after `folder` and its slash, or NULL if it does not lie there.
const char *path_below(const char *folder, const char *path);

// With its percent escapes undone.
char *url_decode(const char *text, size_t size);
// NULL if it is no file URL.
char *path_from_url(const char *url);
// As Node's pathToFileURL. The second ends in a slash.
char *path_to_url(const char *path);
char *path_to_folder_url(const char *folder);

// `*` and `?` stay within a segment, and `**` stands for any number of segments.
bool path_matches_glob(const char *glob, const char *path);
