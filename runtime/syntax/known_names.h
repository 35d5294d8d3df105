// known_names.h: the names that the parser and the analysis compare with, interned in one Syntax.
#pragma once

#include "runtime/syntax/name.h"

typedef struct KnownNames {
    Name *empty;
    Name *constructor;
    Name *private_constructor;
    Name *prototype;
    Name *proto;
    Name *length;
    Name *apply;
    Name *default_word;
    Name *default_binding;
    Name *instance_initializer;
    Name *static_initializer;
    Name *hidden;

    // The implicit variables.
    Name *arguments;
    Name *this_value;
    Name *new_target;
    Name *active_function;
    Name *home_object;
} KnownNames;

// Also enters the keywords, so that the lexer tells a word's kind from its Name.
KnownNames *known_names_create(NameTable *table);
