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
    const UChar *text = icu_text(vm, string_text(vm, value_as_string(TRY(string_builder_finish(skeleton)))));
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
    static const char *const names[] = {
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

static Value format_number(Vm *vm, const Service *service, Value value, FieldNamer namer)
{
    Value primitive = TRY(convert_to_primitive(vm, value, HINT_NUMBER));
    double number = value_is_bigint(primitive) ? (double)value_as_bigint(primitive)->sign
                                               : value_as_number(TRY(convert_to_number(vm, primitive)));
    Value digits = TRY(exact_digits(vm, primitive));
    const UNumberFormatter *formatter = service->icu[NUMBER_FORMATTER].handle;
    UFormattedNumber *result = service->icu[NUMBER_RESULT].handle;
    UErrorCode status = U_ZERO_ERROR;
    if (value_is_undefined(digits))
        unumf_formatDouble(formatter, number, result, &status);
    else
        unumf_formatDecimal(formatter, string_to_utf8(vm, value_as_string(digits), NULL), -1, result, &status);
    return formatted_to_value(vm, unumf_resultAsValue(result, &status), namer, number, VALUE_UNDEFINED, &status);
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
