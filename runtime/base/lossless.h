// lossless.h: any JavaScript string as a C string.
//
// The form is UTF-8 with two additions: U+0000 is the bytes C0 80, and a lone surrogate has its three-byte form.
// Profiles keep their names and their source in it, and so do trees of JSON.
#pragma once

#include "runtime/base/buffer.h"

// Into new memory, which the caller releases with text_free. Bad bytes become U+FFFD.
Text lossless_decode(const char *string);
Text lossless_decode_bytes(const char *bytes, size_t size);

void lossless_append(Buffer *buffer, Text text);
void lossless_append_code_point(Buffer *buffer, uint32_t code_point);
