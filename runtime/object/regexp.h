// regexp.h: RegExp objects, as far as a literal and the inspector need them. The rest is in
// runtime/builtins/regexp.
#pragma once

#include "runtime/object/object.h"
#include "runtime/regexp/regexp.h"

// A valid source with its flags, shared by all the objects made from them. It is compiled on first use.
typedef struct {
    Record record;
    String *source; // Flat, and as it was given.
    RegExpFlags flags;
    RegExpProgram *program;
    ValueArray *group_keys; // With the program, if it names groups: the bits of each one's key, or zero.
    struct RegExpState *state;
} RegExpPattern;

typedef struct {
    Object object;
    RegExpPattern *pattern;
    Realm *legacy_realm; // Where it was made, or NULL for an instance of a subclass.
} RegExpObject;

enum { REGEXP_LAST_INDEX_SLOT = 0 };

extern const ObjectClass regexp_class;

// For a literal that the parser has checked. It is a cell, and so can be a constant of the bytecode.
RegExpPattern *regexp_pattern_from_literal(Vm *vm, Text source, Text flag_letters);

RegExpObject *regexp_object_new(Vm *vm, RegExpPattern *pattern);

// `/source/flags`. It runs no JavaScript, and throws only past the length limit of strings.
Value regexp_object_to_string(Vm *vm, const RegExpObject *regexp);
