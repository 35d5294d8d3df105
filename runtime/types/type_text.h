// type_text.h: types as TypeScript, for people to read.
//
// Text is bounded: past `limit` bytes, inner structure gives way to `object`, `Function` and `unknown`.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/types/profile_queries.h"
#include "runtime/types/type_syntax.h"

enum { SITE_TEXT_LIMIT = 200 };

void type_text_append(Buffer *out, Profile *profile, const Type *type, size_t limit);
// As `(name: string, width?: number) => string`.
void type_text_append_signature(Buffer *out, Profile *profile, const ProfileFunction *function, size_t limit);
// The name that stands for a TYPE_RECURSIVE, or for the object that it refers to.
void type_text_append_recursive_name(Buffer *out, const Type *type);
