// json.h: JSON text to values and back (ECMA-262 25.5), with V8's messages.
#pragma once

#include "runtime/object/object.h"

Value json_parse_text(Vm *vm, String *source);

// What the text said, for a reviver to see. It is a ValueArray, and never reaches a script.
enum {
    PARSED_VALUE,
    // For a primitive, its source text. For an array or an object, the table from each of its keys, as
    // strings, to the same record of that member: an OrderedTable.
    PARSED_DETAIL,
};

Value json_parse_with_sources(Vm *vm, String *source);

// A string, or undefined. `replacer` and `space` may be undefined.
Value json_stringify(Vm *vm, Value value, Value replacer, Value space);

// What JSON.rawJSON makes. Its text is its only property.
extern const ObjectClass raw_json_class;
