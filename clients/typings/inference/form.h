// form.h: a type as a person would write it, made from observed Types or from JSDoc.
//
// A Form is a union, with each sort of member in its own field. Unlike a Type it can grow, and it can be cyclic:
//   - Every cycle passes through a Structure that `needs_name`, or through a signature, and those stop at a fixed
//   level.
//   - A Form with no member is `unknown`.
//   - All of it lives in the arena of one Inference, which serves one module.
#pragma once

#include "clients/typings/project.h"
#include "runtime/types/type_members.h"

typedef struct Form Form;
typedef struct Signature Signature;
typedef ARENA_LIST(Form *) Forms;
typedef ARENA_LIST(Callee) Callees;

// The containers that have an element.
typedef enum { BOX_RECORD, BOX_ARRAY, BOX_MAP, BOX_SET, BOX_PROMISE, BOX_COUNT } Box;

enum { HASH_DEPTH = 6, INLINE_FIELD_LIMIT = 4 };

typedef struct {
    const char *name;
    Form *form;
    uint32_t count; // Of its structure's objects that have it.
    bool is_readonly;
    const Type *pending; // Seen, but not yet in `form`.
} Field;

// Objects that are alike.
typedef struct {
    ARENA_LIST(Field *) fields;
    Field others;            // Its index signature, if that has a form. It has no name.
    uint32_t count;          // Of the sets of keys that it stands for.
    uint32_t required_count; // Of the fields that all of those have.
    const char *name;        // From a @typedef or a class, or NULL.
    bool needs_name;
    bool is_recursive;
    bool is_closed;    // It is shared, so nothing more may join it.
    bool has_variable; // It mentions a type parameter, so it cannot have a name.
    uint64_t hashes[HASH_DEPTH];
} Structure;

// A type that is only spelt: a literal, a type parameter, `this`, `Iterable<T>`.
typedef struct {
    const char *text;
    uint32_t kinds; // Of the values that it may stand for.
    bool is_global;
    Forms arguments;
} Word;

struct Form {
    uint32_t kinds;         // Primitives; and TYPE_OBJECT or TYPE_FUNCTION for one of which nothing more is known.
    uint8_t level;          // How many signatures enclose it.
    bool is_anything;       // JSDoc says so, or its members have nothing in common.
    bool is_result;         // Here `undefined` alone reads `void`.
    bool is_readonly;       // Its array.
    bool allows_primitives; // JSDoc says `Object`, which to TypeScript is anything but null and undefined.
    Form *elements[BOX_COUNT];
    Form *key;
    Forms tuple; // Set while its array has always been this tuple.
    Classes instances;
    Classes constructors;
    ARENA_LIST(Structure *) structures;
    ARENA_LIST(Word) words;
    Callees callees;
    Signature *signature; // Of the callees, made on first use; or as JSDoc wrote it.
};

typedef struct {
    Project *project;
    Module *module;
    bool is_for_comments;  // The types go into JSDoc, which cannot declare a class.
    bool ignores_comments; // Signatures are as they were seen, whatever JSDoc says.
    Arena arena;
    HashMap fields;           // From a structure and a name.
    HashMap class_structures; // From a class that has no name here.
    HashMap signatures;       // From a function and a level.
    HashMap traits;           // From a class: see class_traits.h.
    HashMap class_models;
    HashMap definitions; // From a file and the name of a @typedef.
    HashMap widest;      // See structure_widen.
} Inference;

void inference_free(Inference *inference);
TypeTable *inference_types(const Inference *inference);
PRINTF_LIKE(2, 3) char *inference_format(Inference *inference, const char *format, ...);

// What the place of a type says of its objects.
typedef enum {
    READ_AS_OUTPUT = 0,
    READ_AS_INPUT = 1,   // A caller writes them, so no key that was seen may be left out.
    READ_AS_OPTIONS = 2, // They are one structure, however unlike.
    READ_AS_MAP = 4,     // Their keys are data.
} Reading;

Form *form_new(Inference *inference, unsigned level);
Form *form_of(Inference *inference, const Type *type, unsigned level, Reading reading);
Form *form_of_word(Inference *inference, Word word);
// The element of a container, which is added if the form has none.
Form *form_element(Inference *inference, Form *form, Box box);
// BOX_COUNT for a kind that is no container.
Box box_of_kind(TypeKind kind);
bool form_is_unknown(const Form *form);
// Whether it has a member that is no primitive.
bool form_has_objects(const Form *form);

Structure *structure_new(Inference *inference);
Field *structure_find(const Inference *inference, const Structure *structure, const char *name);
// The field of that name, which is added if there is none. A new one is optional.
Field *structure_field(Inference *inference, Structure *structure, const char *name, unsigned level);

void structure_make_optional(Structure *structure, Field *field);

static inline bool structure_is_small(const Structure *structure)
{
    return !structure->needs_name && structure->fields.count <= INLINE_FIELD_LIMIT;
}

static inline bool field_is_optional(const Structure *structure, const Field *field)
{
    return field->count < structure->count;
}

// form_identity.c. Forms that read the same have the same hash.
uint64_t form_hash(Inference *inference, Form *form);
uint64_t structure_hash(Inference *inference, Structure *structure);
// Whether every object of the first is one of the second, which could be written in its place.
bool structure_fits(const Inference *inference, const Structure *narrow, const Structure *wide);
// Each place sees only part of a structure: a leaf of a tree shows no recursion. This gives the widest noted
// structure that is the same thing, or else `structure` itself.
Structure *structure_widen(Inference *inference, Structure *structure);
void structure_note(Inference *inference, Structure *structure);
