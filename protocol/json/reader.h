// reader.h: JSON read with cJSON, without losing any JavaScript string.
//
// cJSON cuts a string at \u0000 and refuses a lone surrogate. So in a tree from json_parse, a string
// has the form of runtime/base/lossless.h, which json_string writes out again.
#pragma once

#include <cjson/cJSON.h>

#include "runtime/base/lossless.h"

// The one value that fills the bytes. NULL if they are not JSON or nest more than 1,000 deep.
// If it was memory that was lacking, errno is ENOMEM.
cJSON *json_parse(const char *bytes, size_t size);

// For `CLEANUP(json_release) cJSON *tree = ...`.
void json_release(cJSON **tree);

// Members by exact name. `object` may be NULL. One that is absent or of another type gives NULL,
// false or the fallback.
const cJSON *json_get(const cJSON *object, const char *key);
const char *json_get_string(const cJSON *object, const char *key);
bool json_get_boolean(const cJSON *object, const char *key);
double json_get_number(const cJSON *object, const char *key, double fallback);
int json_get_integer(const cJSON *object, const char *key, int fallback);

// Whether it is a whole number that fits 32 bits, which is what the protocol calls an integer.
bool json_is_integer(const cJSON *item);
