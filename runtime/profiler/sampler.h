// sampler.h: one sample in the making, as sampler.c (objects and functions) and containers.c share it.
#pragma once

#include "runtime/builtins/collection/collection.h"
#include "runtime/interpreter/async/coroutine.h"
#include "runtime/object/array.h"
#include "runtime/profiler/profiler.h"

typedef struct {
    TypeProfiler *profiler;
    int depth;  // The levels that are left.
    int budget; // The objects that may still be looked into.
    uint32_t field_limit;
    bool for_declarations; // Exports and members: functions have properties, and may be classes.
    bool unfinished;
    struct OpenObject *open;
} Sampler;

static inline const Type *intern(Sampler *sampler, Type type)
{
    return type_intern(&sampler->profiler->table, &type);
}

// Values of one category are alike: an array of them is no tuple, and an object of them may be a map.
typedef enum { CATEGORY_ARRAY = PRIMITIVE_COUNT, CATEGORY_FUNCTION, CATEGORY_OBJECT } Category;

static inline uint32_t category_bit(Value value)
{
    if (value_is_nullish(value))
        return 0;
    if (value_is_number(value))
        return 1U << PRIMITIVE_NUMBER;
    if (value_is_object(value))
        return 1U << (value_is_callable(value) ? CATEGORY_FUNCTION
                                               : (value_is_array(value) ? CATEGORY_ARRAY : CATEGORY_OBJECT));
    return 1U << primitive_of(value);
}

// sampler.c

const Type *describe(Sampler *sampler, Value value);

// sample_limits.c

enum { CLASS_FIELD_LIMIT = 128 };

Sampler value_sampler(TypeProfiler *profiler);
Sampler instance_sampler(TypeProfiler *profiler);
Sampler declaration_sampler(TypeProfiler *profiler, int depth);

// containers.c

// Joins the types of a container's items, looking into only the first few objects.
typedef struct {
    const Type *type;
    const Type *last;
    uint32_t inner_objects;
    bool truncated;
} Items;

void add_item(Sampler *sampler, Items *items, Value value);
const Type *describe_array(Sampler *sampler, const Array *array);
const Type *describe_collection(Sampler *sampler, const Collection *collection, TypeKind kind);
const Type *describe_promise(Sampler *sampler, const Promise *promise);
const Type *describe_generic(Sampler *sampler, Object *object);
