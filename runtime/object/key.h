// key.h: property keys, and symbols. Two keys are the same exactly when their bits are.
#pragma once

#include "runtime/object/string.h"

enum {
    SYMBOL_IS_PRIVATE = 1,    // A #name or an internal field: never listed, inherited or shown to a proxy.
    SYMBOL_IS_REGISTERED = 2, // From Symbol.for.
};

struct Symbol {
    Cell cell;
    String *description; // Flat, or NULL.
};

Symbol *symbol_new(Vm *vm, String *description, uint8_t flags);

#define WELL_KNOWN_SYMBOLS(X)                     \
    X(ASYNC_DISPOSE, "asyncDispose")              \
    X(ASYNC_ITERATOR, "asyncIterator")            \
    X(DISPOSE, "dispose")                         \
    X(HAS_INSTANCE, "hasInstance")                \
    X(IS_CONCAT_SPREADABLE, "isConcatSpreadable") \
    X(ITERATOR, "iterator")                       \
    X(MATCH, "match")                             \
    X(MATCH_ALL, "matchAll")                      \
    X(REPLACE, "replace")                         \
    X(SEARCH, "search")                           \
    X(SPECIES, "species")                         \
    X(SPLIT, "split")                             \
    X(TO_PRIMITIVE, "toPrimitive")                \
    X(TO_STRING_TAG, "toStringTag")               \
    X(UNSCOPABLES, "unscopables")

#define AS_SYMBOL_ID(id, name) SYMBOL_##id,
typedef enum { SYMBOL_NONE, WELL_KNOWN_SYMBOLS(AS_SYMBOL_ID) SYMBOL_COUNT } WellKnownSymbol;

// An atom that is no array index, a symbol, or an array index under the integer tag. The bits can be
// traced, and kept in a ValueList, as if they were a Value.
typedef struct {
    Value bits;
} PropertyKey;

#define MAX_ARRAY_INDEX UINT32_C(0xFFFFFFFE)

// The key whose bits are in a list of keys, or were returned by convert_to_key.
ALWAYS_INLINE PropertyKey value_as_key(Value bits)
{
    return (PropertyKey){bits};
}
ALWAYS_INLINE bool key_equals(PropertyKey a, PropertyKey b)
{
    return a.bits == b.bits;
}
ALWAYS_INLINE PropertyKey key_from_index(uint32_t index)
{
    return (PropertyKey){VALUE_INT_TAG | index};
}
ALWAYS_INLINE PropertyKey key_from_symbol(const Symbol *symbol)
{
    return (PropertyKey){value_from_cell(symbol)};
}
ALWAYS_INLINE bool key_is_index(PropertyKey key)
{
    return value_is_int(key.bits);
}
ALWAYS_INLINE uint32_t key_as_index(PropertyKey key)
{
    return (uint32_t)key.bits;
}
ALWAYS_INLINE bool key_is_symbol(PropertyKey key)
{
    return value_is_symbol(key.bits);
}

ALWAYS_INLINE bool key_is_private(PropertyKey key)
{
    return key_is_symbol(key) && (value_as_symbol(key.bits)->cell.flags & SYMBOL_IS_PRIVATE);
}

PropertyKey key_from_string(Vm *vm, String *string);
PropertyKey key_from_text(Vm *vm, Text text);
PropertyKey key_from_ascii(Vm *vm, const char *ascii); // For a literal, KEY in vm.h is faster.
PropertyKey key_from_integer(Vm *vm, int64_t index);   // Any index up to 2^53.

Value key_to_value(Vm *vm, PropertyKey key);      // A string or a symbol, as a script sees it.
String *key_to_string(Vm *vm, PropertyKey key);   // A symbol reads "Symbol(description)".
const char *key_to_utf8(Vm *vm, PropertyKey key); // The same, for messages.
