#include "runtime/builtins/intl/service.h"

#include "runtime/builtins/date/time_zone.h"

enum { ICU_OBJECT_SIZE = 4096 }; // A guess, so that making many brings a collection.

void service_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((Service *)cell)->resolved);
    trace_value(vm, ((Service *)cell)->bound);
    trace_cell(vm, ((Service *)cell)->locale_id);
    trace_cell(vm, ((Service *)cell)->skeleton);
}

void service_finalize(Vm *vm, void *cell)
{
    Service *service = cell;
    for (IcuObject *icu = service->icu; icu < service->icu + COUNT_OF(service->icu); icu++) {
        if (icu->handle) {
            icu->close(icu->handle);
            heap_count_external(vm_heap(vm), -ICU_OBJECT_SIZE);
        }
    }
}

Value service_new(Vm *vm, const ObjectClass *class, Value new_target, Intrinsic prototype, const Options *options)
{
    if (options)
        TRY(options_status(options));
    Service *service = value_as_cell(TRY(object_from_constructor(vm, class, new_target, prototype)));
    if (options) {
        service->resolved = options->resolved;
        service->locale_id = string_from_ascii(vm, options->locale.id);
    }
    return value_from_cell(service);
}

void service_own(Vm *vm, Service *service, int index, void *handle, void (*close)(void *handle))
{
    service->icu[index] = (IcuObject){handle, close};
    heap_count_external(vm_heap(vm), handle ? ICU_OBJECT_SIZE : 0);
}

Value service_resolved_options(Vm *vm, const Service *service)
{
    Object *copy = object_new(vm);
    TRY(object_copy_data_properties(vm, copy, value_from_cell(service->resolved), NULL, 0));
    return value_from_cell(copy);
}

Value service_bound_function(Vm *vm, Service *service, const Builtin *row)
{
    if (service->bound == VALUE_EMPTY)
        CELL_SET(vm, service, bound,
                 value_from_cell(native_function_new(vm, row, ARGUMENTS(value_from_cell(service)))));
    return service->bound;
}

typedef struct {
    ServiceFactory create;
    int variant;
    uint32_t zone_generation;
    Value locales;
    Value service;
} KeptService;

typedef struct {
    KeptService entries[8]; // More than there are methods.
} KeptServices;

static void kept_services_trace(Vm *vm, void *state)
{
    for (KeptService *kept = ((KeptServices *)state)->entries; kept->create; kept++) {
        trace_value(vm, kept->locales);
        trace_value(vm, kept->service);
    }
}

Value service_for_method(Vm *vm, const Call *call, uint32_t first, ServiceFactory create)
{
    static const Extension extension = {sizeof(KeptServices), .trace = kept_services_trace};
    Value locales = call_argument(call, first), options = call_argument(call, first + 1);
    int variant = call_variant(call);
    if (!value_is_undefined(options) || !(value_is_undefined(locales) || value_is_string(locales)))
        return create(vm, VALUE_UNDEFINED, locales, options, variant);
    KeptService *kept = ((KeptServices *)vm_extension(vm, &extension))->entries;
    while (kept->create && (kept->create != create || kept->variant != variant))
        kept++;
    uint32_t generation = time_zone_generation(vm);
    if (!kept->create || kept->zone_generation != generation || !value_strictly_equals(vm, kept->locales, locales)) {
        Value service = TRY(create(vm, VALUE_UNDEFINED, locales, options, variant));
        *kept = (KeptService){create, variant, generation, locales, service};
    }
    return kept->service;
}

const Builtin service_statics[] = {BUILTIN_METHOD("supportedLocalesOf", locale_supported_of, 1), BUILTIN_END};

void service_install(Vm *vm, Object *intl, const BuiltinClass *class)
{
    object_put(vm, intl, key_from_ascii(vm, class->constructor.name), value_from_cell(builtin_class_install(vm, class)),
               ATTRIBUTES_BUILTIN);
}

Value icu_check(Vm *vm, UErrorCode status)
{
    return U_FAILURE(status) ? throw_range_error(vm, "Internal error. Icu error: %s", u_errorName(status))
                             : VALUE_UNDEFINED;
}

Value icu_string(Vm *vm, const UChar *units, int32_t length, UErrorCode status)
{
    TRY(icu_check(vm, status));
    return value_from_cell(string_new(vm, text_from_utf16(units, length)));
}

const UChar *icu_text(Vm *vm, Text text)
{
    UChar *units = bytes_new(vm, ((size_t)text.length + 1) * sizeof(UChar));
    text_copy(units, true, text);
    return units;
}

const UChar *icu_ascii(Vm *vm, const char *ascii)
{
    return icu_text(vm, text_from_ascii(ascii));
}
