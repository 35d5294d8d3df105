// typescript.h: TypeScript to JavaScript, by blanking out the types where they stand.
//
// The JavaScript parser reads the source once, with the hooks of reading.h turned on, and builds a list of edits. The
// result has the same lines as the source, and unless it was transformed the same offsets, so it needs no source map.
// Early errors are left to whoever parses the result.
#pragma once

#include "runtime/syntax/parser.h"
#include "runtime/syntax/typescript/type_node.h"

typedef enum {
    TYPESCRIPT_STRIP,     // As Node does by default: syntax that has a meaning at run time is refused.
    TYPESCRIPT_TRANSFORM, // Enums, namespaces and parameter properties become code, which may lengthen their lines.
    // For reading the program, not for running it. Every function and expression keeps its place, and whatever
    // JavaScript lacks, decorators included, gives way to the nearest thing that parses.
    TYPESCRIPT_OUTLINE,
    TYPESCRIPT_OUTLINE_JSX,  // The same with JSX, where an element becomes an array of the expressions in it.
    TYPESCRIPT_DECLARATIONS, // A .d.ts file: all of it is ambient.
} TypeScriptMode;

typedef enum {
    ANNOTATION_BINDING,         // A parameter, a variable or a class field, which is the subject.
    ANNOTATION_RESULT,          // The subject is the function's parentheses.
    ANNOTATION_CAST,            // `subject as type`, `<type>subject` or `subject satisfies type`.
    ANNOTATION_NON_NULL,        // `subject!`, which has no type.
    ANNOTATION_TYPE_PARAMETERS, // Those of `type`, a FUNCTION, for the function whose `(` the subject starts at.
    ANNOTATION_OVERLOAD, // A signature without a body, whose annotations are listed too. An outline has it as `type`.
} AnnotationKind;

typedef struct {
    AnnotationKind kind;
    uint32_t subject_start;
    uint32_t subject_end;
    bool is_optional;
    TypeNode *type; // NULL also for a binding that has only its `?`.
} Annotation;

// From `generated` on, the result is the source from `original` on.
typedef struct {
    uint32_t generated;
    uint32_t original;
} Shift;

// Its names point into the source, which must outlive it.
typedef struct {
    Text javascript;
    VECTOR(Shift) shifts;            // In order. Only a transformed program has any.
    VECTOR(Annotation) annotations;  // In the order in which they end.
    VECTOR(TypeNode *) declarations; // At any depth, in the order in which they end, but for a NAMESPACE's own.
    Syntax *syntax;                  // For its names.
    Arena arena;
} TypeScript;

// On failure, fills `error` and leaves nothing to free. Syntax that the mode refuses is PARSE_UNSUPPORTED.
bool typescript_read(TypeScript *result, Text source, TypeScriptMode mode, const void *stack_limit, ParseError *error);
void typescript_free(TypeScript *result);
