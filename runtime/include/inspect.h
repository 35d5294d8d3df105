// inspect.h: looks into values for a debugger, and makes the values that a client sends.
//
// Looking runs no JavaScript: no getter, proxy trap or toString. Every Text is collected memory,
// which lasts while a local variable holds it. Names and descriptions are those of V8's inspector.
#pragma once

#include "runtime/include/vm.h"

typedef enum {
    KIND_UNDEFINED,
    KIND_NULL,
    KIND_BOOLEAN,
    KIND_NUMBER,
    KIND_STRING,
    KIND_BIGINT,
    KIND_SYMBOL, // This one and the next two have an identity.
    KIND_FUNCTION,
    KIND_OBJECT,
} ValueKind;

ValueKind inspect_kind(Value value);
bool inspect_is_truthy(Value value);
// "array", "map", "error" and so on, or NULL.
const char *inspect_subtype(Value value);
bool inspect_is_array(Value value, uint32_t *length);
Text inspect_class_name(Vm *vm, Value object);
// A string's text, a function's source, an error's stack, "Array(3)", "1.5".
Text inspect_description(Vm *vm, Value value);

typedef struct {
    Text name;
    Value symbol; // VALUE_EMPTY unless the key is one.
    Value value;  // VALUE_EMPTY for an accessor, and for a variable that has no value yet.
    Value getter; // VALUE_EMPTY but for an accessor.
    Value setter;
    bool is_index;
    bool is_own;
    bool is_writable;
    bool is_enumerable;
    bool is_configurable;
} Member;

typedef bool (*MemberVisitor)(const Member *member, void *context); // False ends the walk.

enum {
    MEMBERS_INDEXED = 1,
    MEMBERS_NAMED = 2,
    MEMBERS_INHERITED = 4, // Besides the own ones, those of the prototypes that no other hides.
};

void inspect_members(Vm *vm, Value object, unsigned which, MemberVisitor visit, void *context);
void inspect_private_members(Vm *vm, Value object, MemberVisitor visit, void *context);
// [[Prototype]], [[Entries]], [[PromiseState]] and their like. A preview gets only the short ones.
void inspect_internal_members(Vm *vm, Value object, bool for_preview, MemberVisitor visit, void *context);

// What a preview shows the members of: a proxy's target, or else the object itself.
Value inspect_previewed(Value object);

// The entries of a collection, or false if it is none. `key` is VALUE_EMPTY in a set.
typedef bool (*EntryVisitor)(Value key, Value value, void *context);
bool inspect_entries(Vm *vm, Value object, EntryVisitor visit, void *context);

// Calls `settled` with a promise's outcome: at once if it has one, or else from a job. Anything but
// a promise counts as fulfilled with itself. If the promise is collected first, the collector calls
// `collected` instead, which must not use the Vm.
typedef void (*SettledCallback)(void *context, Value result, bool is_rejected);
void inspect_when_settled(Vm *vm, Value promise, SettledCallback settled, void (*collected)(void *context),
                          void *context);

// May run JavaScript, and throw.
Value inspect_get(Vm *vm, Value object, Text key);

Value inspect_global(Vm *vm);
Value inspect_global_lexical_names(Vm *vm); // An array.
Value inspect_element(Value array, uint32_t index);

Value make_string(Vm *vm, Text text);
Value make_bigint(Vm *vm, Text digits); // Undefined if they spell none.
Value make_array(Vm *vm);
void make_element(Vm *vm, Value array, Value element);
Value make_object(Vm *vm);
void make_property(Vm *vm, Value object, Text key, Value value);

// A function that gives `call` its first argument. `name` is static.
typedef Value (*HostFunction)(Vm *vm, void *context, Value argument);
Value make_function(Vm *vm, const char *name, HostFunction call, void *context);
Value make_type_error(Vm *vm, const char *message); // Throws it.

// A regular expression in malloc memory, for matching URLs and lines. NULL if it is not valid.
typedef struct Pattern Pattern;
Pattern *pattern_new(Vm *vm, Text source, bool ignores_case);
bool pattern_matches(Pattern *pattern, Text subject);
void pattern_free(Pattern *pattern);
