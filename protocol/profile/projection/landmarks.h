// landmarks.h: a syntax tree as the sequence of what compilers tend to keep: names, literals, operators and statements.
//
// A variable and a property of one name are the same landmark, since an import turns from one into the other.
#pragma once

#include "runtime/syntax/parsed_file.h"

typedef enum {
    ROLE_NONE,
    ROLE_CALL,
    ROLE_BINDING, // A parameter, or the target of an assignment.
    ROLE_RETURN,
    ROLE_THROW,
    ROLE_YIELD,
} Role;

// What the text alone says of a site's value.
typedef enum {
    VALUE_OPEN,
    VALUE_ARRAY,
    VALUE_OBJECT,
    VALUE_STRING,
    VALUE_NUMBER,
    VALUE_BOOLEAN,
    VALUE_NOTHING,
} ValueForm;

typedef struct {
    const FunctionRecord *function; // That it lies in.
    const Name *name;               // Of a variable, a property or a string. Otherwise NULL.
    const Name *holder;  // Of the outermost declaration around it that could be a compiler's helper, or NULL.
    uint32_t offset;     // Where the engine places its call or its cache.
    uint32_t site_start; // Where it places its site, and the end of the site's name.
    uint32_t site_end;
    uint32_t detail;       // Tells the nameless ones of a kind apart.
    uint32_t value_offset; // The `offset` of what a `return` gives.
    uint16_t argument;
    NodeKind kind : 8;
    Role role : 8;
    ValueForm value : 8;
    bool is_in_head : 1; // It is the function itself, or lies among its parameters.
    bool is_parameter : 1;
    bool is_declared : 1; // By a declarator.
    bool has_default : 1;
    bool is_rest : 1;
    bool is_destructured : 1;
} Landmark;

typedef VECTOR(Landmark) Landmarks;

// Appends them in the order of the source. False if the tree is too deep to walk.
bool landmarks_collect(Landmarks *landmarks, const ParsedFile *file);

// Equal for two that may stand for each other. Never zero.
uint32_t landmark_key(const Landmark *landmark);

static inline bool function_is_written(const FunctionRecord *function)
{
    return !function_is_top_level(function) && !function_is_initializer(function);
}
