// builtin.h: all that a file of built-ins needs, and how it declares them: see boolean.c.
#pragma once

#include "runtime/interpreter/iteration.h"
#include "runtime/object/array.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/function.h"
#include "runtime/object/vm.h"

// A key is a string literal or a WellKnownSymbol. Fields of Builtin may follow, as in `.variant = 1`.
#define BUILTIN_KEY(key) \
    .name = _Generic((key), char * : (key), default : NULL), .symbol = _Generic((key), char * : 0, default : (key))

#define BUILTIN_METHOD(key, function, parameter_count, ...)                                                 \
    {                                                                                                       \
        BUILTIN_KEY(key), .kind = BUILTIN_KIND_METHOD, .callback = (function), .length = (parameter_count), \
                          __VA_ARGS__                                                                       \
    }

// Either function may be NULL.
#define BUILTIN_ACCESSOR(key, get, set, ...)                                                             \
    {                                                                                                    \
        BUILTIN_KEY(key), .kind = BUILTIN_KIND_ACCESSOR, .callback = (get), .setter = (set), __VA_ARGS__ \
    }

#define BUILTIN_GETTER(key, get, ...) BUILTIN_ACCESSOR(key, get, NULL, __VA_ARGS__)

// The same function as an earlier row's.
#define BUILTIN_ALIAS(key, other_name)                                     \
    {                                                                      \
        BUILTIN_KEY(key), .kind = BUILTIN_KIND_ALIAS, .text = (other_name) \
    }

#define BUILTIN_NUMBER(key, value)                                       \
    {                                                                    \
        BUILTIN_KEY(key), .kind = BUILTIN_KIND_NUMBER, .number = (value) \
    }
#define BUILTIN_STRING(key, value, ...)                                             \
    {                                                                               \
        BUILTIN_KEY(key), .kind = BUILTIN_KIND_STRING, .text = (value), __VA_ARGS__ \
    }
#define BUILTIN_TO_STRING_TAG(tag) \
    BUILTIN_STRING(SYMBOL_TO_STRING_TAG, tag, .attributes = BUILTIN_ATTRIBUTES(ATTRIBUTE_CONFIGURABLE))
#define BUILTIN_SPECIES BUILTIN_GETTER(SYMBOL_SPECIES, builtin_return_this)
#define BUILTIN_END              \
    {                            \
        .kind = BUILTIN_KIND_END \
    }

// Numbers are constant, and all else is ATTRIBUTES_BUILTIN, unless a row says `.attributes = BUILTIN_ATTRIBUTES(...)`.
#define BUILTIN_ATTRIBUTES(attributes) (0x80 | (attributes))

void builtins_install(Vm *vm, Object *target, const Builtin *table);

typedef struct {
    Builtin constructor;
    Intrinsic intrinsic;
    const Builtin *statics; // Either table may be NULL.
    const Builtin *methods;
    Intrinsic parent; // The constructor that it extends, already installed. Zero for none.
    bool is_hidden;   // Not a property of the global object.
} BuiltinClass;

// Makes the constructor and, unless the realm has it already, an ordinary prototype; links the two,
// and records them as intrinsics. Returns the constructor.
Object *builtin_class_install(Vm *vm, const BuiltinClass *class);

// A prototype without a constructor, which inherits from `parent` unless the realm has it already.
Object *builtin_prototype_install(Vm *vm, Intrinsic prototype, Intrinsic parent, const Builtin *table);

// A global object such as Math.
Object *builtin_namespace_install(Vm *vm, const char *name, const Builtin *table);

// Of the built-in that is running, for messages. NULL if its key is a symbol.
static inline const char *builtin_name(const Call *call)
{
    return ((NativeFunction *)call->callee)->builtin->name;
}

// The receiver if it is of `class`, or else "Method Map.prototype.get called on incompatible receiver".
Value builtin_receiver(Vm *vm, const Call *call, const ObjectClass *class);

// Throws "Constructor Map requires 'new'" unless it was.
Value builtin_require_new(Vm *vm, const Call *call);

// `value` if it is callable, or else throws.
static inline Value require_callable(Vm *vm, Value value)
{
    return LIKELY(value_is_callable(value)) ? value : throw_not_a_function(vm, value);
}

Value builtin_return_this(Vm *vm, const Call *call);

// A realm with the whole library. `global_class` is &ordinary_class but for node:vm's contexts. The
// current realm stays as it is.
Realm *builtins_new_realm(Vm *vm, const ObjectClass *global_class);
