// number_format.h: ICU's number formatter, for the services that write or classify numbers.
#pragma once

#include <unicode/unumberformatter.h>

#include "runtime/builtins/intl/service.h"

enum { NUMBER_FORMATTER, NUMBER_RESULT }; // Their places in Service.icu.

// Opens both for a service, and returns the service.
Value number_formatter_open(Vm *vm, Service *service, const Options *options, StringBuilder *skeleton);

const char *number_field_name(int32_t category, int32_t field, double number); // A FieldNamer.
