// service.h: what the objects of Intl's constructors share. Each owns a few ICU objects, and the
// options that it resolved.
#pragma once

#include "runtime/builtins/intl/options.h"

typedef struct {
    void *handle;
    void (*close)(void *handle);
} IcuObject;

typedef struct {
    Object object;
    Object *resolved;
    Value bound;       // Its `format` or `compare`, once asked for.
    String *locale_id; // With `skeleton`, for the formatter of ranges, which is opened when it is first wanted.
    String *skeleton;
    IcuObject icu[5];
    bool has_local_zone; // A DateTimeFormat that was given no zone, while the local one was that of `zone_generation`.
    uint32_t zone_generation;
} Service;

void service_trace(Vm *vm, void *cell);
void service_finalize(Vm *vm, void *cell);

#define SERVICE_CLASS(name)                                                                     \
    {                                                                                           \
        name, sizeof(Service), .hooks = {.trace = service_trace, .finalize = service_finalize } \
    }

#define THIS_SERVICE(vm, call, class) ((Service *)value_as_cell(TRY(builtin_receiver(vm, call, class))))

// `options` is NULL if it has none to report. Throws if reading them did.
Value service_new(Vm *vm, const ObjectClass *class, Value new_target, Intrinsic prototype, const Options *options);

// Hands it an ICU object to close.
#define SERVICE_OWN(vm, service, index, object, closer) \
    service_own(vm, service, index, object, (void (*)(void *))(closer))
void service_own(Vm *vm, Service *service, int index, void *handle, void (*close)(void *handle));

Value service_resolved_options(Vm *vm, const Service *service);

// The getter of `format` or `compare`: `row` as a function that captures the service.
Value service_bound_function(Vm *vm, Service *service, const Builtin *row);

// For the toLocale... methods: what `create` makes of the two arguments at `first`. The last one for
// each `create` and variant is kept while they are a tag or nothing, and no options.
typedef Value (*ServiceFactory)(Vm *vm, Value new_target, Value locales, Value options, int variant);
Value service_for_method(Vm *vm, const Call *call, uint32_t first, ServiceFactory create);

// For a file that has PREFIX_construct and PREFIX_methods.
#define SERVICE_CONSTRUCTOR(name, prefix, id)                                                       \
    {                                                                                               \
        BUILTIN_METHOD(name, prefix##_construct, 0), .intrinsic = (id), .statics = service_statics, \
                                                     .methods = prefix##_methods, .is_hidden = true \
    }

// Adds a constructor to Intl.
void service_install(Vm *vm, Object *intl, const BuiltinClass *class);
extern const Builtin service_statics[];

// Undefined, or a RangeError that names ICU's.
Value icu_check(Vm *vm, UErrorCode status);

// What ICU wrote, unless it failed.
Value icu_string(Vm *vm, const UChar *units, int32_t length, UErrorCode status);

// Terminated, in collected memory.
const UChar *icu_text(Vm *vm, Text text);
const UChar *icu_ascii(Vm *vm, const char *ascii);

void collator_install(Vm *vm, Object *intl);
void date_time_format_install(Vm *vm, Object *intl);
void display_names_install(Vm *vm, Object *intl);
void list_format_install(Vm *vm, Object *intl);
void locale_install(Vm *vm, Object *intl);
void number_format_install(Vm *vm, Object *intl);
void plural_rules_install(Vm *vm, Object *intl);
void relative_time_format_install(Vm *vm, Object *intl);
void segmenter_install(Vm *vm, Object *intl);
