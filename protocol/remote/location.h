// location.h: scripts, places and stack traces in the protocol's words.
#pragma once

#include "protocol/inspector_state.h"
#include "runtime/include/scripts.h"

// Its sourceURL, or a file's URL, or the name that it was given. In new memory, as lossless_append makes it.
char *script_url_of(Script *script);
void script_write_id(JsonWriter *writer, const char *key, Script *script);
void script_write_url(JsonWriter *writer, const char *key, Script *script);
// Of the `scriptId` member. NULL if there is no such script.
Script *script_read(Vm *vm, const cJSON *object);

// `lineNumber` and `columnNumber`.
TextPosition position_read(const cJSON *object);
void position_write_members(JsonWriter *writer, CodePlace place);

void location_write(JsonWriter *writer, const char *key, CodePlace place);   // A Debugger.Location.
void call_frame_write(JsonWriter *writer, const char *key, CodePlace place); // A Runtime.CallFrame.
// A Runtime.StackTrace. Writes nothing for NULL or an empty one.
void stack_trace_write(JsonWriter *writer, const char *key, const CallTrace *trace);
