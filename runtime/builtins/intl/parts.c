#include "runtime/builtins/intl/parts.h"

typedef enum { SOURCE_SHARED, SOURCE_START, SOURCE_END } Source;

typedef struct Span {
    const char *type; // NULL for a literal.
    uint32_t number;  // Tells neighbours of one type apart.
    int32_t length;
    Source source;
} Span;

Parts parts_start(Vm *vm, Text text)
{
    return (Parts){text, bytes_new(vm, ((size_t)text.length + 1) * sizeof(Span))};
}

void parts_mark(Parts *parts, int32_t start, int32_t end, const char *type)
{
    parts->span_count++;
    for (Span *span = parts->spans + start; type && span < parts->spans + end; span++) {
        if (!span->type || span->length > end - start)
            *span = (Span){type, parts->span_count, end - start, span->source};
    }
}

static void put_word(Vm *vm, Object *part, PropertyKey key, const char *word)
{
    object_put(vm, part, key, value_from_cell(string_from_ascii(vm, word)), ATTRIBUTES_DEFAULT);
}

Value parts_finish(Vm *vm, const Parts *parts, Value unit)
{
    static const char *const sources[] = {"shared", "startRange", "endRange"};
    Array *array = array_new(vm, 0);
    for (uint32_t start = 0, end = 0; start < parts->text.length; start = end) {
        Span span = parts->spans[start];
        while (end < parts->text.length && parts->spans[end].number == span.number &&
               parts->spans[end].source == span.source)
            end++;
        Object *part = object_new(vm);
        put_word(vm, part, KEY(vm, "type"), span.type ?: "literal");
        String *value = string_new(vm, text_slice(parts->text, start, end));
        object_put(vm, part, KEY(vm, "value"), value_from_cell(value), ATTRIBUTES_DEFAULT);
        if (span.type && !value_is_undefined(unit))
            object_put(vm, part, KEY(vm, "unit"), unit, ATTRIBUTES_DEFAULT);
        if (parts->is_range)
            put_word(vm, part, KEY(vm, "source"), sources[span.source]);
        array_append(vm, array, value_from_cell(part));
    }
    return value_from_cell(array);
}

// ICU gives the span of a range's end before the fields inside it.
static void mark_fields(Parts *parts, const UFormattedValue *formatted, FieldNamer namer, const double numbers[2],
                        UErrorCode *status)
{
    UConstrainedFieldPosition *position = ucfpos_open(status);
    while (ufmtval_nextPosition(formatted, position, status)) {
        int32_t start = 0, end = 0;
        ucfpos_getIndexes(position, &start, &end, status);
        int32_t category = ucfpos_getCategory(position, status), field = ucfpos_getField(position, status);
        if (category != UFIELD_CATEGORY_DATE_INTERVAL_SPAN && category != UFIELD_CATEGORY_NUMBER_RANGE_SPAN) {
            parts_mark(parts, start, end, namer(category, field, numbers[parts->spans[start].source == SOURCE_END]));
            continue;
        }
        for (int32_t index = start; index < end; index++)
            parts->spans[index].source = field ? SOURCE_END : SOURCE_START;
    }
    ucfpos_close(position);
}

static Value formatted_text(Vm *vm, const UFormattedValue *formatted, UErrorCode *status)
{
    int32_t length = 0;
    const UChar *units = U_SUCCESS(*status) ? ufmtval_getString(formatted, &length, status) : NULL;
    TRY(icu_check(vm, *status));
    if (length > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    return value_from_cell(string_new(vm, text_from_utf16(units, length)));
}

static Value text_or_parts(Vm *vm, const UFormattedValue *formatted, FieldNamer namer, const double numbers[2],
                           bool is_range, Value unit, UErrorCode *status)
{
    Value text = TRY(formatted_text(vm, formatted, status));
    if (!namer)
        return text;
    Parts parts = parts_start(vm, string_text(vm, value_as_string(text)));
    parts.is_range = is_range;
    mark_fields(&parts, formatted, namer, numbers, status);
    return parts_finish(vm, &parts, unit);
}

Value formatted_to_value(Vm *vm, const UFormattedValue *formatted, FieldNamer namer, double number, Value unit,
                         UErrorCode *status)
{
    return text_or_parts(vm, formatted, namer, (double[]){number, number}, false, unit, status);
}

Value formatted_range_to_value(Vm *vm, const UFormattedValue *formatted, FieldNamer namer, const double numbers[2],
                               UErrorCode *status)
{
    return text_or_parts(vm, formatted, namer, numbers, true, VALUE_UNDEFINED, status);
}

Value require_range(Vm *vm, const Call *call, const char *start, const char *end)
{
    for (uint32_t index = 0; index < 2; index++) {
        if (value_is_undefined(call_argument(call, index)))
            return throw_type_error(vm, "Invalid %s : undefined", index ? end : start);
    }
    return VALUE_UNDEFINED;
}
