// type_table.h: interned types, and the join that combines two of them. It knows nothing of values.
//
// The engine samples into a table, and a saved profile is read into one.
//   - A Type never changes, and equal types of one table are one pointer. NULL is "nothing seen".
//   - Types form no cycle. A structure that contains itself does so through TYPE_RECURSIVE, a class through
//     TYPE_INSTANCE, and a function through its place.
//   - type_join is associative, commutative and idempotent, so a result does not depend on the order of samples.
//   - An object or a function may have keys besides its `parts`. `element` is then the type of their values: its index
//     signature. If it is `truncated`, it has keys of whose values nothing is known.
//   - Names are UTF-8, with U+0000 as C0 80 and a lone surrogate in its three-byte form, and are interned.
#pragma once

#include "runtime/base/arena.h"
#include "runtime/base/hash_map.h"
#include "runtime/base/vector.h"

// In the order in which a union lists its members.
#define TYPE_KINDS(X)                                                                                \
    X(STRING, "string")                                                                              \
    X(NUMBER, "number")                                                                              \
    X(BIGINT, "bigint")                                                                              \
    X(BOOLEAN, "boolean")                                                                            \
    X(SYMBOL, "symbol")                                                                              \
    X(INSTANCE, "instance")       /* of `class` */                                                   \
    X(OBJECT, "object")           /* a plain object with the fields in `parts` */                    \
    X(RECURSIVE, "recursive")     /* the nearest enclosing object whose keys are those in `parts` */ \
    X(RECORD, "record")           /* an object used as a map to `element` */                         \
    X(ARRAY, "array")             /* of `element`; `parts` is set if it was always this tuple */     \
    X(MAP, "map")                 /* from `key` to `element` */                                      \
    X(SET, "set")                 /* of `element` */                                                 \
    X(PROMISE, "promise")         /* fulfilled with `element` */                                     \
    X(FUNCTION, "function")       /* `name` at `place`; `parts` holds an export's properties */      \
    X(CONSTRUCTOR, "constructor") /* `class` itself */                                               \
    X(ACCESSOR, "accessor")       /* a property with `getter` and `setter` */                        \
    X(NULL, "null")                                                                                  \
    X(UNDEFINED, "undefined")                                                                        \
    X(UNION, "union") /* of the two or more `parts`, none a union, and no two that would join */

#define AS_TYPE_KIND(name, word) TYPE_##name,
typedef enum { TYPE_KINDS(AS_TYPE_KIND) TYPE_KIND_COUNT } TypeKind;
extern const char *const type_kind_names[TYPE_KIND_COUNT];

#define COMPARE_NUMBERS(a, b) (((a) > (b)) - ((a) < (b)))

// No type is nested deeper, and no class has more ancestors.
enum { TYPE_DEPTH_LIMIT = 32, TYPE_CLASS_DEPTH_LIMIT = 64 };

typedef struct Type Type;
typedef struct TypeClass TypeClass;

// A position in a script. `script` counts from 1, and 0 is no place: a built-in.
typedef struct {
    uint32_t script;
    uint32_t offset;
} Place;

// A field, or (with no name) an item of a tuple or a member of a union.
typedef struct {
    const char *name;
    const Type *type;
    uint32_t position; // In an object, where the program put this field. Fields are sorted by name.
} TypePart;

struct Type {
    TypeKind kind : 8;
    bool truncated;  // Sampling left out some of what was inside.
    uint8_t depth;   // Of nesting. Set by type_intern.
    uint32_t number; // Counts the table's types from zero, for arrays beside it. Set by type_intern.
    uint32_t part_count;
    uint32_t outline; // A hash of its kinds and its numbers of parts, the same in any table. Set by type_intern.
    const TypePart *parts;
    union {
        const Type *key;
        const Type *getter;
    };
    union {
        const Type *element;
        const Type *setter;
    };
    TypeClass *class;
    const char *name;
    Place place;
};

// A class or a constructor function. Its name, place and base identify it, and the rest grows.
struct TypeClass {
    const char *name;
    Place place;     // The start of its constructor function.
    TypeClass *base; // NULL if it derives from Object or from nothing.
    // Each is NULL or a TYPE_OBJECT, grown by type_join_fields.
    const Type *fields;  // Own properties of instances.
    const Type *members; // Own properties of the prototype.
    const Type *statics; // Own properties of the constructor.
};

// All zero is an empty table.
typedef struct {
    Arena arena;
    HashMap names;
    HashMap types;
    HashMap classes;
    HashMap joins;
    HashMap folds; // For type_fold.
} TypeTable;

void type_table_free(TypeTable *table);

const char *type_table_name(TypeTable *table, const char *name);
TypeClass *type_table_class(TypeTable *table, const char *name, Place place, TypeClass *base);

// The table's own copy of `type`, whose names and parts already belong to the table. Fields must be sorted
// (type_sort_fields), and unions come only from type_join.
const Type *type_intern(TypeTable *table, const Type *type);
const Type *type_of_kind(TypeTable *table, TypeKind kind);
void type_sort_fields(TypePart *fields, size_t count);

// The least type that covers both. Objects with different keys stay apart, as members of a union.
const Type *type_join(TypeTable *table, const Type *a, const Type *b);
// The same for any number of types at once, in time that grows with their size alone.
const Type *type_join_all(TypeTable *table, const Type *const *types, size_t count);
// The types of all of an object's fields, and of its index signature.
const Type *type_join_values(TypeTable *table, const Type *object);
// Of two objects: one with the fields of either, in the order of their names.
const Type *type_join_fields(TypeTable *table, const Type *a, const Type *b);

// Total orders that depend on content alone, never on the order of interning. NULL comes first.
int type_compare(const Type *a, const Type *b);
int type_class_compare(const TypeClass *a, const TypeClass *b);
int type_name_compare(const char *a, const char *b);
int place_compare(Place a, Place b);
// Zero for two types, neither a union, that join into one member. A union's members are in this order.
int type_compare_identity(const Type *a, const Type *b);
bool type_has_same_keys(const Type *a, const Type *b);

// The field of that interned name, or NULL.
const TypePart *type_find_field(const Type *type, const char *name);
// The fields by position, in new memory that the caller frees.
TypePart *type_fields_in_order(const Type *type);
// The length of the chain of bases, with the class itself.
size_t type_class_depth(const TypeClass *class);
// The nearest class that both are or derive from, or NULL.
TypeClass *type_class_common_base(TypeClass *a, TypeClass *b);

// Whether an object has keys that it does not list. It may be NULL.
static inline bool type_is_open(const Type *object)
{
    return object && (object->element || object->truncated);
}

// Any type reads as a union: of no member if it is NULL, and of itself if it is no union.
static inline uint32_t type_member_count(const Type *type)
{
    if (!type)
        return 0;
    return type->kind == TYPE_UNION ? type->part_count : 1;
}

static inline const Type *type_member(const Type *type, uint32_t index)
{
    return type->kind == TYPE_UNION ? type->parts[index].type : type;
}

// Where a place goes. For a function or a class, `name` is given and may be changed.
typedef Place PlaceMover(void *context, Place place, const char **name);

// Chooses the text that a copy may hold.
typedef struct {
    // A key that is not kept leaves its value's type in the index signature.
    bool (*keeps_key)(void *context, const char *key);
    // A function or a class whose name is not kept becomes anonymous.
    bool (*keeps_name)(void *context, const char *name, Place place, bool is_class);
    void *context;
} NameFilter;

// Copies types from one other table into `table`, renumbering their scripts. Classes that both have are joined.
typedef struct {
    TypeTable *table;
    uint32_t (*map_script)(void *context, uint32_t script);
    void *context;
    PlaceMover *move; // May be NULL. It comes before `map_script`.
    void *move_context;
    const NameFilter *filter;         // May be NULL.
    VECTOR(const Type *) type_copies; // By the original's number.
    HashMap class_copies;
    HashMap names;
    VECTOR(const TypeClass *) unfinished;
} TypeImport;

const Type *type_import(TypeImport *import, const Type *type);
// The name must stay where it is until the import is finished.
const char *type_import_name(TypeImport *import, const char *name);
Place type_import_place(TypeImport *import, Place place);
// Copies the members of the classes that were met, and frees the import.
void type_import_finish(TypeImport *import);
