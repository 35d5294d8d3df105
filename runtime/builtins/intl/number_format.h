// number_format.h: ICU's number formatter, for the services that write or classify numbers.
#pragma once

#include <unicode/unumberformatter.h>
#include <unicode/unumberrangeformatter.h>

#include "runtime/builtins/intl/parts.h"

enum { NUMBER_FORMATTER, NUMBER_RESULT, NUMBER_RANGE_FORMATTER, NUMBER_RANGE_RESULT }; // Their places in Service.icu.

// Opens both for a service, and returns the service.
Value number_formatter_open(Vm *vm, Service *service, const Options *options, StringBuilder *skeleton);

// Formats the call's two arguments into NUMBER_RANGE_RESULT. `numbers` gets their signs and kinds.
Value number_range_format(Vm *vm, Service *service, const Call *call, double numbers[2]);

const char *number_field_name(int32_t category, int32_t field, double number); // A FieldNamer.
