// schema.h: the protocol's schema (protocol/schema/*.json), which is both served and enforced.
#pragma once

#include "protocol/json/reader.h"
#include "protocol/json/writer.h"

#define PROTOCOL_VERSION_MAJOR "1"
#define PROTOCOL_VERSION_MINOR "3"

// The document of /json/protocol. Safe on any thread.
void schema_write(JsonWriter *writer);

// The same as a tree, which the caller deletes. NULL if memory is lacking.
cJSON *schema_load(void);

// The description of a command such as "Runtime.evaluate", or NULL.
const cJSON *schema_find_command(const cJSON *schema, const char *method);

// Whether the parameters have the types that the command declares. Unknown ones are ignored, and so
// is an enum's value, which handlers judge. If not, appends the first fault to `fault`.
bool schema_accepts(const cJSON *schema, const char *method, const cJSON *parameters, Buffer *fault);
