// spans.h: cuts a JSON object or array into the texts of its members, without parsing them.
//
// A tree takes ten times the memory of its text, so a profile is cut up and parsed a function at a time. Only
// the brackets, commas and colons between the pieces are checked here.
#pragma once

#include "protocol/json/reader.h"
#include "runtime/base/vector.h"

typedef struct {
    const char *start; // NULL for an absent value.
    const char *end;
} JsonSpan;

typedef struct {
    JsonSpan key; // With its quotes. Absent in an array.
    JsonSpan value;
} JsonMember;

typedef VECTOR(JsonMember) JsonMembers;

typedef enum { SPLIT_OK, SPLIT_CUT_SHORT, SPLIT_MALFORMED } SplitOutcome;

// `opener` is '{' or '['. After a failure, `members` holds those that came before it.
SplitOutcome json_split(JsonSpan text, char opener, JsonMembers *members);
JsonSpan json_find_span(const JsonMembers *members, const char *key);
// NULL if it is absent or no JSON.
cJSON *json_parse_span(JsonSpan span);
