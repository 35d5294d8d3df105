// ECMA-402 16 NumberFormat Objects, and toLocaleString of Number and BigInt.
#include "runtime/builtins/intl/number_format.h"

#include <unicode/unum.h>

#include "runtime/base/number.h"
#include "runtime/builtins/intl/number_skeleton.h"
#include "runtime/object/bigint.h"
#include "runtime/object/wrapper.h"

static const ObjectClass number_format_class = SERVICE_CLASS("Intl.NumberFormat");

Value number_formatter_open(Vm *vm, Service *service, const Options *options, StringBuilder *skeleton)
{
    String *finished = value_as_string(TRY(string_builder_finish(skeleton)));
    CELL_SET(vm, service, skeleton, finished);
    const UChar *text = icu_text(vm, string_text(vm, finished));
    UErrorCode status = U_ZERO_ERROR;
    SERVICE_OWN(vm, service, NUMBER_FORMATTER, unumf_openForSkeletonAndLocale(text, -1, options->locale.id, &status),
                unumf_close);
    SERVICE_OWN(vm, service, NUMBER_RESULT, unumf_openResult(&status), unumf_closeResult);
    TRY(icu_check(vm, status));
    return value_from_cell(service);
}

static Value number_format_create(Vm *vm, Value new_target, Value locales, Value source, int variant)
{
    Options options;
    TRY(options_open(&options, vm, "NumberFormat", locales, source, KEYWORDS("numbers")));
    options_note_text(&options, "numberingSystem", option_numbering_system(&options));
    StringBuilder skeleton = {.vm = vm};
    skeleton_for_number_format(&options, &skeleton);
    Value service = TRY(service_new(vm, &number_format_class, new_target, INTRINSIC_NUMBER_FORMAT_PROTOTYPE, &options));
    return number_formatter_open(vm, value_as_cell(service), &options, &skeleton);
}

static Value number_format_construct(Vm *vm, const Call *call)
{
    return number_format_create(vm, call->new_target, call_argument(call, 0), call_argument(call, 1), 0);
}

const char *number_field_name(int32_t category, int32_t field, double number)
{
    enum { APPROXIMATELY_SIGN_FIELD = UNUM_COMPACT_FIELD + 1 }; // Its name is still a draft in ICU 72.
    static const char *const names[] = {
        [APPROXIMATELY_SIGN_FIELD] = "approximatelySign",
        [UNUM_FRACTION_FIELD] = "fraction",
        [UNUM_DECIMAL_SEPARATOR_FIELD] = "decimal",
        [UNUM_EXPONENT_SYMBOL_FIELD] = "exponentSeparator",
        [UNUM_EXPONENT_SIGN_FIELD] = "exponentMinusSign",
        [UNUM_EXPONENT_FIELD] = "exponentInteger",
        [UNUM_GROUPING_SEPARATOR_FIELD] = "group",
        [UNUM_CURRENCY_FIELD] = "currency",
        [UNUM_PERCENT_FIELD] = "percentSign",
        [UNUM_MEASURE_UNIT_FIELD] = "unit",
        [UNUM_COMPACT_FIELD] = "compact",
    };
    if (category != UFIELD_CATEGORY_NUMBER || field >= (int32_t)COUNT_OF(names))
        return NULL;
    if (field == UNUM_INTEGER_FIELD)
        return isnan(number) ? "nan" : isinf(number) ? "infinity" : "integer";
    if (field == UNUM_SIGN_FIELD)
        return signbit(number) ? "minusSign" : "plusSign";
    return names[field];
}

// The digits of a BigInt or of a decimal string, which keep their full precision. Else undefined.
static Value exact_digits(Vm *vm, Value primitive)
{
    if (value_is_bigint(primitive))
        return bigint_to_string(vm, value_as_bigint(primitive), 10);
    if (!value_is_string(primitive))
        return VALUE_UNDEFINED;
    Text text = text_trim_end(text_trim_start(string_text(vm, value_as_string(primitive))));
    double number = 0;
    bool is_decimal = number_parse_decimal_prefix(text, &number) == text.length && isfinite(number) && number != 0;
    return is_decimal ? value_from_cell(string_new(vm, text)) : VALUE_UNDEFINED;
}

// ToIntlMathematicalValue: its exact_digits. Of a BigInt, `number` gets only the sign.
static Value read_number(Vm *vm, Value value, double *number)
{
    Value primitive = TRY(convert_to_primitive(vm, value, HINT_NUMBER));
    *number = value_is_bigint(primitive) ? (double)value_as_bigint(primitive)->sign
                                         : value_as_number(TRY(convert_to_number(vm, primitive)));
    return exact_digits(vm, primitive);
}

static Value format_number(Vm *vm, const Service *service, Value value, FieldNamer namer)
{
    double number = 0;
    Value digits = TRY(read_number(vm, value, &number));
    const UNumberFormatter *formatter = service->icu[NUMBER_FORMATTER].handle;
    UFormattedNumber *result = service->icu[NUMBER_RESULT].handle;
    UErrorCode status = U_ZERO_ERROR;
    if (value_is_undefined(digits)) {
        unumf_formatDouble(formatter, number, result, &status);
    } else {
        // Without a length, ICU takes at most 34 digits.
        const char *text = string_to_utf8(vm, value_as_string(digits), NULL);
        unumf_formatDecimal(formatter, text, (int32_t)strlen(text), result, &status);
    }
    return formatted_to_value(vm, unumf_resultAsValue(result, &status), namer, number, VALUE_UNDEFINED, &status);
}

static Value open_range_formatter(Vm *vm, Service *service)
{
    if (service->icu[NUMBER_RANGE_RESULT].handle)
        return VALUE_UNDEFINED;
    const UChar *skeleton = icu_text(vm, string_text(vm, service->skeleton));
    const char *locale = string_to_utf8(vm, service->locale_id, NULL);
    UErrorCode status = U_ZERO_ERROR;
    UNumberRangeFormatter *formatter = unumrf_openForSkeletonWithCollapseAndIdentityFallback(
        skeleton, -1, UNUM_RANGE_COLLAPSE_AUTO, UNUM_IDENTITY_FALLBACK_APPROXIMATELY, locale, &(UParseError){0},
        &status);
    if (U_FAILURE(status)) {
        unumrf_close(formatter);
        return icu_check(vm, status);
    }
    SERVICE_OWN(vm, service, NUMBER_RANGE_FORMATTER, formatter, unumrf_close);
    SERVICE_OWN(vm, service, NUMBER_RANGE_RESULT, unumrf_openResult(&status), unumrf_closeResult);
    return icu_check(vm, status);
}

static const char *decimal_text(Vm *vm, Value digits, double number)
{
    if (value_is_undefined(digits))
        digits = number == 0 && signbit(number) ? LITERAL(vm, "-0") : convert_to_string(vm, value_from_number(number));
    return string_to_utf8(vm, value_as_string(digits), NULL);
}

Value number_range_format(Vm *vm, Service *service, const Call *call, double numbers[2])
{
    TRY(require_range(vm, call, "start", "end"));
    Value start = TRY(read_number(vm, call->arguments[0], &numbers[0]));
    Value end = TRY(read_number(vm, call->arguments[1], &numbers[1]));
    if (isnan(numbers[0]) || isnan(numbers[1]))
        return throw_range_error(vm, "Invalid %s : NaN", isnan(numbers[0]) ? "start" : "end");
    TRY(open_range_formatter(vm, service));
    const UNumberRangeFormatter *formatter = service->icu[NUMBER_RANGE_FORMATTER].handle;
    UFormattedNumberRange *result = service->icu[NUMBER_RANGE_RESULT].handle;
    UErrorCode status = U_ZERO_ERROR;
    // ICU takes two doubles or two texts, and no infinity as text.
    if ((value_is_undefined(start) && value_is_undefined(end)) || isinf(numbers[0]) || isinf(numbers[1])) {
        double from = value_is_undefined(start) ? numbers[0] : value_as_number(convert_to_number(vm, start));
        double to = value_is_undefined(end) ? numbers[1] : value_as_number(convert_to_number(vm, end));
        unumrf_formatDoubleRange(formatter, from, to, result, &status);
    } else {
        const char *from = decimal_text(vm, start, numbers[0]);
        const char *to = decimal_text(vm, end, numbers[1]);
        unumrf_formatDecimalRange(formatter, from, (int32_t)strlen(from), to, (int32_t)strlen(to), result, &status);
    }
    return icu_check(vm, status);
}

// formatRange ( start, end ), and with a variant formatRangeToParts.
static Value number_format_range(Vm *vm, const Call *call)
{
    Service *service = THIS_SERVICE(vm, call, &number_format_class);
    double numbers[2] = {0};
    TRY(number_range_format(vm, service, call, numbers));
    UErrorCode status = U_ZERO_ERROR;
    const UFormattedValue *formatted = unumrf_resultAsValue(service->icu[NUMBER_RANGE_RESULT].handle, &status);
    return formatted_range_to_value(vm, formatted, call_variant(call) ? number_field_name : NULL, numbers, &status);
}

static Value bound_format(Vm *vm, const Call *call)
{
    return format_number(vm, value_as_cell(call_captures(call)[0]), call_argument(call, 0), NULL);
}

static Value number_format_get_format(Vm *vm, const Call *call)
{
    static const Builtin row = BUILTIN_METHOD("", bound_format, 1);
    return service_bound_function(vm, THIS_SERVICE(vm, call, &number_format_class), &row);
}

static Value number_format_to_parts(Vm *vm, const Call *call)
{
    return format_number(vm, THIS_SERVICE(vm, call, &number_format_class), call_argument(call, 0), number_field_name);
}

static Value number_format_resolved_options(Vm *vm, const Call *call)
{
    return service_resolved_options(vm, THIS_SERVICE(vm, call, &number_format_class));
}

// 20.2.1 Number.prototype.toLocaleString ( [ locales [ , options ] ] ), and with a variant BigInt's.
static Value numeric_to_locale_string(Vm *vm, const Call *call)
{
    Value numeric = wrapper_unwrap(call->receiver);
    const char *type = call_variant(call) ? "BigInt" : "Number";
    if (!(call_variant(call) ? value_is_bigint(numeric) : value_is_number(numeric)))
        return throw_type_error(vm, "%s.prototype.toLocaleString requires that 'this' be a %s", type, type);
    return format_number(vm, value_as_cell(TRY(service_for_method(vm, call, 0, number_format_create))), numeric, NULL);
}

static const Builtin number_format_methods[] = {
    BUILTIN_METHOD("resolvedOptions", number_format_resolved_options, 0),
    BUILTIN_METHOD("formatToParts", number_format_to_parts, 1),
    BUILTIN_METHOD("formatRange", number_format_range, 2),
    BUILTIN_METHOD("formatRangeToParts", number_format_range, 2, .variant = true),
    BUILTIN_GETTER("format", number_format_get_format),
    BUILTIN_TO_STRING_TAG("Intl.NumberFormat"),
    BUILTIN_END,
};

void number_format_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class = SERVICE_CONSTRUCTOR("NumberFormat", number_format, INTRINSIC_NUMBER_FORMAT);
    static const Builtin of_number[] = {BUILTIN_METHOD("toLocaleString", numeric_to_locale_string, 0), BUILTIN_END};
    static const Builtin of_bigint[] = {BUILTIN_METHOD("toLocaleString", numeric_to_locale_string, 0, .variant = true),
                                        BUILTIN_END};
    service_install(vm, intl, &class);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_NUMBER_PROTOTYPE), of_number);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_BIGINT_PROTOTYPE), of_bigint);
}
