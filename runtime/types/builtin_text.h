// builtin_text.h: how TypeScript spells the classes of the language and of Node.
#pragma once

#include "runtime/types/profile_queries.h"

enum { BUILTIN_ARGUMENT_LIMIT = 2 };

// One type argument of a built-in class.
typedef struct {
    const char *unseen; // Its text where nothing was seen.
    enum { ARGUMENT_FIXED, ARGUMENT_KEY, ARGUMENT_ELEMENT } source;
    bool is_weak; // It is held weakly, so TypeScript wants an object.
} BuiltinArgument;

typedef struct {
    const char *class_name;
    const char *name;
    const BuiltinArgument *arguments[BUILTIN_ARGUMENT_LIMIT];
    bool is_value; // `name` is no type, so it is written after `typeof`.
} BuiltinSpelling;

// NULL if the type of an instance is just the class's name.
const BuiltinSpelling *builtin_spelling(const Profile *profile, const TypeClass *class);
unsigned builtin_argument_count(const BuiltinSpelling *spelling);
// What a TYPE_INSTANCE was seen to hold there, or NULL.
const Type *builtin_argument_type(const BuiltinArgument *argument, const Type *instance);
