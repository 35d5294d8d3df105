// function.h: function objects, and how C calls them.
#pragma once

#include "runtime/object/code.h"
#include "runtime/object/object.h"

// A closure. It is born without properties, and makes `length`, `name` and `prototype` when one is
// first asked for or any is added: most closures are only ever called.
struct Function {
    Object object;
    Code *code;
    Context *context;
    Object *home_object;   // For `super`, in a method.
    Shape *instance_shape; // What `new` gave last time. Good while its prototype is in FUNCTION_PROTOTYPE_SLOT.
};

enum { FUNCTION_PROTOTYPE_SLOT = 2 };

typedef enum {
    BUILTIN_KIND_END,
    BUILTIN_KIND_METHOD,
    BUILTIN_KIND_ACCESSOR,
    BUILTIN_KIND_ALIAS,
    BUILTIN_KIND_NUMBER,
    BUILTIN_KIND_STRING,
} BuiltinKind;

// The built-ins whose usual case machine code does without a call.
typedef enum {
    INLINE_NONE,
    INLINE_MATH_ABS,
    INLINE_MATH_FLOOR,
    INLINE_MATH_IMUL,
    INLINE_MATH_MAX,
    INLINE_MATH_MIN,
    INLINE_MATH_SQRT,
    INLINE_ARRAY_POP,
    INLINE_ARRAY_PUSH,
    INLINE_CHAR_CODE_AT,
    INLINE_FUNCTION_CALL,
} BuiltinInline;

// One row of a table of built-ins: see builtins/builtin.h. It must be static: call sites remember it.
struct Builtin {
    const char *name;        // NULL if the key is `symbol`.
    NativeCallback callback; // The method, or the getter.
    uint8_t length;
    uint8_t kind;
    uint8_t symbol;
    Attributes attributes;
    int32_t variant; // For a callback that serves several rows: see call_variant.
    uint8_t inline_as;
    union {
        NativeCallback setter;
        const char *text;
        double number;
    };
};

// A function written in C. It too makes `length` and `name` late.
typedef struct {
    Object object;
    const Builtin *builtin;
    NativeCallback callback;
    Realm *realm;
    uint32_t capture_count;
    Value captures[];
} NativeFunction;

extern const ObjectClass function_class;
extern const ObjectClass native_function_class;

ALWAYS_INLINE bool value_is_function(Value value)
{
    return value_has_kind(value, CELL_FUNCTION);
}
ALWAYS_INLINE Function *value_as_function(Value value)
{
    return value_as_cell(value);
}

// Whether `value` is a built-in function that runs `callback`: the test for "nobody replaced it".
ALWAYS_INLINE bool value_is_builtin(Value value, NativeCallback callback)
{
    return value_has_kind(value, CELL_NATIVE_FUNCTION) &&
           ((NativeFunction *)value_as_cell(value))->callback == callback;
}

// Of the built-in that is running. Store into a capture with cell_store on `call->callee`.
ALWAYS_INLINE Value *call_captures(const Call *call)
{
    return ((NativeFunction *)call->callee)->captures;
}
ALWAYS_INLINE int32_t call_variant(const Call *call)
{
    return ((NativeFunction *)call->callee)->builtin->variant;
}

Function *function_new(Vm *vm, Code *code, Context *context);

// For an accessor's row, the getter. Set OBJECT_CONSTRUCTOR on the result to let `new` call it.
Object *native_function_new(Vm *vm, const Builtin *builtin, uint32_t capture_count, const Value *captures);
Object *native_setter_new(Vm *vm, const Builtin *accessor);

// BoundFunctionCreate, without `length` and `name`. The captures are the target, `this`, and the arguments.
Value bound_function_new(Vm *vm, Object *target, Value receiver, uint32_t count, const Value *arguments);
NativeFunction *value_as_bound_function(Value value); // Or NULL.

// Makes the late properties now. It does nothing to any other object.
void function_materialize(Vm *vm, Object *object);

// SetFunctionName. `prefix` is "get", "set", "bound" or NULL.
void function_set_name(Vm *vm, Object *function, PropertyKey name, const char *prefix);

// What a person would call it, for messages and traces. Runs no JavaScript.
String *function_display_name(Vm *vm, Object *function);

Value function_realm(Vm *vm, Object *function); // GetFunctionRealm: the Realm, as a cell.

// Call and Construct. They throw if `callee` is not fit.
Value vm_call(Vm *vm, Value callee, Value receiver, uint32_t count, const Value *arguments);
Value vm_construct(Vm *vm, Value callee, Value new_target, uint32_t count, const Value *arguments);

// For any `count, arguments` pair: vm_call(vm, callback, receiver, ARGUMENTS(element, index)).
#define ARGUMENTS(...) (uint32_t)(sizeof((Value[]){__VA_ARGS__}) / sizeof(Value)), ((const Value[]){__VA_ARGS__})
#define NO_ARGUMENTS 0, NULL
