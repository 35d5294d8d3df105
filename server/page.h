// page.h: the browser front end that the binary embeds, served or written as one file.
//
// Either way its Content-Security-Policy admits no script and no style but its own.
#pragma once

#include "server/settings.h"
#include "server/transport/transport.h"

// False if `path` is none of the page's files.
bool page_answer(const char *path, HttpResponse *response);

// Writes the page with a profile inside. On failure it appends the cause to `error`.
bool page_export(const char *path, Profile *profile, const TypingsWriter *typings_writer, Buffer *error);
