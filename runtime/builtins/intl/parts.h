// parts.h: what ICU has formatted, as a string or as the array of `formatToParts`.
#pragma once

#include <unicode/uformattedvalue.h>

#include "runtime/builtins/intl/service.h"

// Formatted text, cut into named parts. Where spans overlap, the shorter one wins.
typedef struct {
    Text text;
    struct Span *spans; // One for each unit.
    uint32_t span_count;
    bool is_range; // Each part then says which end it is from.
} Parts;

Parts parts_start(Vm *vm, Text text);
void parts_mark(Parts *parts, int32_t start, int32_t end, const char *type);
// An array of {type, value}. With a `unit`, the parts that are not literal get that too.
Value parts_finish(Vm *vm, const Parts *parts, Value unit);

// The type of one of ICU's fields, or NULL. `number` is what was formatted.
typedef const char *(*FieldNamer)(int32_t category, int32_t field, double number);

// The string or, given a namer, the parts.
Value formatted_to_value(Vm *vm, const UFormattedValue *formatted, FieldNamer namer, double number, Value unit,
                         UErrorCode *status);

// The same for a range, from the first of `numbers` to the second.
Value formatted_range_to_value(Vm *vm, const UFormattedValue *formatted, FieldNamer namer, const double numbers[2],
                               UErrorCode *status);

// Throws unless formatRange or its like was given both ends, which have these names.
Value require_range(Vm *vm, const Call *call, const char *start, const char *end);
