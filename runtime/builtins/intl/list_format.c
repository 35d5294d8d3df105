// ECMA-402 14 ListFormat Objects
#include <unicode/ulistformatter.h>

#include "runtime/builtins/intl/parts.h"

static const ObjectClass list_format_class = SERVICE_CLASS("Intl.ListFormat");

static Value list_format_construct(Vm *vm, const Call *call)
{
    static const Choice types[] = {{"conjunction", .code = ULISTFMT_TYPE_AND},
                                   {"disjunction", .code = ULISTFMT_TYPE_OR},
                                   {"unit", .code = ULISTFMT_TYPE_UNITS},
                                   {NULL}};
    static const Choice styles[] = {{"long", .code = ULISTFMT_WIDTH_WIDE},
                                    {"short", .code = ULISTFMT_WIDTH_SHORT},
                                    {"narrow", .code = ULISTFMT_WIDTH_NARROW},
                                    {NULL}};
    TRY(builtin_require_new(vm, call));
    Options options;
    TRY(options_open(&options, vm, "ListFormat", call_argument(call, 0), call_argument(call, 1), KEYWORDS(NULL)));
    int type = option_resolve(&options, "type", types, "conjunction")->code;
    int width = option_resolve(&options, "style", styles, "long")->code;
    Service *service = value_as_cell(
        TRY(service_new(vm, &list_format_class, call->new_target, INTRINSIC_LIST_FORMAT_PROTOTYPE, &options)));
    UErrorCode status = U_ZERO_ERROR;
    SERVICE_OWN(vm, service, 0, ulistfmt_openForType(options.locale.id, type, width, &status), ulistfmt_close);
    SERVICE_OWN(vm, service, 1, ulistfmt_openResult(&status), ulistfmt_closeResult);
    TRY(icu_check(vm, status));
    return value_from_cell(service);
}

static const char *list_field_name(int32_t category, int32_t field, double number)
{
    return category == UFIELD_CATEGORY_LIST && field == ULISTFMT_ELEMENT_FIELD ? "element" : NULL;
}

// format ( list ), and with a variant formatToParts.
static Value list_format_format(Vm *vm, const Call *call)
{
    Service *service = THIS_SERVICE(vm, call, &list_format_class);
    ValueList items = {0};
    if (!value_is_undefined(call_argument(call, 0)))
        TRY(iterable_to_list(vm, call->arguments[0], &items));
    StringBuilder builder = {.vm = vm};
    for (uint32_t index = 0; index < items.count; index++) {
        if (!value_is_string(items.items[index]))
            return throw_type_error(vm, "Iterable yielded %s which is not a string",
                                    value_describe(vm, items.items[index]));
        string_builder_append_string(&builder, value_as_string(items.items[index]));
    }
    const UChar **starts = bytes_new(vm, (items.count + 1) * sizeof *starts);
    int32_t *lengths = bytes_new(vm, (items.count + 1) * sizeof *lengths);
    // Allocated last, because nothing traces `starts`.
    const UChar *next = icu_text(vm, string_text(vm, value_as_string(TRY(string_builder_finish(&builder)))));
    for (uint32_t index = 0; index < items.count; next += lengths[index++]) {
        starts[index] = next;
        lengths[index] = (int32_t)string_length(value_as_string(items.items[index]));
    }
    UErrorCode status = U_ZERO_ERROR;
    UFormattedList *result = service->icu[1].handle;
    ulistfmt_formatStringsToResult(service->icu[0].handle, starts, lengths, (int32_t)items.count, result, &status);
    return formatted_to_value(vm, ulistfmt_resultAsValue(result, &status), call_variant(call) ? list_field_name : NULL,
                              0, VALUE_UNDEFINED, &status);
}

static Value list_format_resolved_options(Vm *vm, const Call *call)
{
    return service_resolved_options(vm, THIS_SERVICE(vm, call, &list_format_class));
}

static const Builtin list_format_methods[] = {
    BUILTIN_METHOD("resolvedOptions", list_format_resolved_options, 0),
    BUILTIN_METHOD("format", list_format_format, 1),
    BUILTIN_METHOD("formatToParts", list_format_format, 1, .variant = true),
    BUILTIN_TO_STRING_TAG("Intl.ListFormat"),
    BUILTIN_END,
};

void list_format_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class = SERVICE_CONSTRUCTOR("ListFormat", list_format, INTRINSIC_LIST_FORMAT);
    service_install(vm, intl, &class);
}
