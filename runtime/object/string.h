// string.h: immutable strings of Latin-1 or UTF-16 units.
//
// A string is flat (its units follow it), a slice of another's units, or a rope: two strings that
// have not been joined yet. Asking for a rope's text joins it once, and it becomes a slice.
// An atom is the one interned string with its text, so atoms are equal only if they are identical.
#pragma once

#include "runtime/base/text.h"
#include "runtime/object/cell.h"

enum { STRING_MAX_LENGTH = (1 << 29) - 24 }; // As V8.

enum {
    STRING_WIDE = 1,
    STRING_ATOM = 2,
    STRING_INDEX = 4, // An atom that spells an array index, and so is no property key.
    STRING_SLICE = 8,
};

struct String {
    Cell cell;         // `size` is the length.
    const void *units; // NULL in a rope.
    union {
        struct {
            uint32_t hash; // Zero until it is needed.
            uint32_t atom; // Where its atom lies in the heap, over CELL_ALIGNMENT, if that is known.
        };
        String *right;
    };
    union {
        String *left;
        String *owner; // Of a slice's units.
        uint8_t own_units[8];
    };
};

ALWAYS_INLINE uint32_t string_length(const String *string)
{
    return string->cell.size;
}
ALWAYS_INLINE bool string_is_atom(const String *string)
{
    return string->cell.flags & STRING_ATOM;
}

void string_flatten(Vm *vm, String *rope);

// For a string that is known to be no rope, such as an atom. Never allocates.
ALWAYS_INLINE Text string_flat_text(const String *string)
{
    return (Text){.units = string->units, .length = string->cell.size, .wide = string->cell.flags & STRING_WIDE};
}

// The units never move, and a Text on the C stack keeps them alive.
ALWAYS_INLINE Text string_text(Vm *vm, String *string)
{
    if (UNLIKELY(!string->units))
        string_flatten(vm, string);
    return string_flat_text(string);
}

// Copies a string's units, even a rope's, without allocating a cell.
void string_copy_units(const String *string, void *destination, bool wide);

// None of these can throw: the length must be within STRING_MAX_LENGTH.
String *string_new(Vm *vm, Text text); // Copies, and narrows if it can.
String *string_from_ascii(Vm *vm, const char *ascii);
String *string_from_utf8(Vm *vm, const char *bytes, size_t size);
String *string_from_unit(Vm *vm, uint16_t unit);
String *string_from_code_point(Vm *vm, uint32_t code_point);
String *string_from_number(Vm *vm, double number);
PRINTF_LIKE(2, 3) String *string_format(Vm *vm, const char *utf8_format, ...);
String *string_slice(Vm *vm, String *string, uint32_t start, uint32_t end);
String *string_allocate(Vm *vm, uint32_t length, bool wide); // The caller fills `own_units`.

Value string_concat(Vm *vm, String *left, String *right); // Throws past the limit.
Value throw_invalid_string_length(Vm *vm);

// Terminated UTF-8 in collected memory. `size` may be NULL.
const char *string_to_utf8(Vm *vm, String *string, size_t *size);

bool string_equals(Vm *vm, String *a, String *b);
bool string_equals_ascii(Vm *vm, String *string, const char *ascii);
uint32_t string_hash(Vm *vm, String *string);

String *atom_from_text(Vm *vm, Text text);
String *atom_from_string(Vm *vm, String *string);
// The atom with this string's text if there is one. A key that has none is in no object.
String *atom_find(Vm *vm, String *string);

// Builds a string in collected memory, so it needs no cleanup. Start with `{.vm = vm}`. Past the
// length limit, appends are dropped and `overflowed` is set: a long loop should look at it.
typedef struct {
    Vm *vm;
    uint8_t *units;
    uint32_t length;
    uint32_t capacity;
    bool wide;
    bool overflowed;
} StringBuilder;

void string_builder_append_text(StringBuilder *builder, Text text);
void string_builder_append_string(StringBuilder *builder, const String *string);
void string_builder_append_ascii(StringBuilder *builder, const char *ascii);
void string_builder_append_code_point(StringBuilder *builder, uint32_t code_point); // Or any unit.
Value string_builder_finish(StringBuilder *builder);                                // Throws if it overflowed.

static inline void string_builder_append_unit(StringBuilder *builder, uint16_t unit)
{
    if (LIKELY(!builder->wide && unit <= 0xFF && builder->length < builder->capacity))
        builder->units[builder->length++] = (uint8_t)unit;
    else
        string_builder_append_code_point(builder, unit);
}
