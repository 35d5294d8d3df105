// sampler.h: one sample in the making, as sampler.c (objects and functions) and containers.c share it.
#pragma once

#include "runtime/builtins/collection/collection.h"
#include "runtime/feedback/field_recall.h"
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
    uint64_t work; // So far, and how much it may be: see sample_limits.c.
    uint64_t allowance;
    const Object *whole;   // A container whose every item is looked at, whatever the allowance.
    uint32_t rare_count;   // Of the rare objects that were looked into past the limits.
    uint32_t opaque_count; // See outline.c.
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

// Looking at objects is mostly waiting for memory, so a loop asks for those that it will soon come to.
ALWAYS_INLINE void prefetch_value(Value value)
{
    if (value != VALUE_EMPTY && value_is_cell(value))
        __builtin_prefetch(value_as_cell(value));
}

// sampler.c

const Type *describe(Sampler *sampler, Value value);

// sample_limits.c

enum {
    CLASS_FIELD_LIMIT = 1024,
    FIRST_CREDIT = 1 << 20, // Enough for a short program to be looked at whole.
};

typedef enum { WORK_SAMPLE, WORK_SEARCH, WORK_SURPRISE } WorkKind;

uint64_t work_allowance(const TypeProfiler *profiler, WorkKind kind);

static inline void work_spend(TypeProfiler *profiler, uint64_t work)
{
    if (!profiler->is_revisiting)
        profiler->work_spent = MINIMUM(profiler->work_spent + work, FIRST_CREDIT + profiler->work_earned);
}

static inline bool sampler_can_afford(const Sampler *sampler, uint64_t work)
{
    return sampler->work + work <= sampler->allowance;
}

static inline void sampler_charge(Sampler *sampler, uint64_t work)
{
    sampler->work += work;
    work_spend(sampler->profiler, work);
}

// Whether the depth and the budget let it look into the object.
bool sampler_may_enter(Sampler *sampler, const Object *object);
// How many of the object's fields to show. It charges for them.
uint32_t sampler_field_limit(Sampler *sampler, const Object *object);

Sampler value_sampler(TypeProfiler *profiler);
Sampler instance_sampler(TypeProfiler *profiler);
Sampler declaration_sampler(TypeProfiler *profiler, int depth);

// outline.c

// It looks `depth` levels into the value, as far as the allowance goes.
uint64_t outline_of(Sampler *sampler, Value value, int depth);

// containers.c

enum { OUTLINE_LIMIT = 32 };

// Joins the types of a container's items, sampling one of each outline.
typedef struct {
    const Type *type;
    uint32_t primitives; // A bit for each kind that has been added.
    uint32_t last_class; // The type id of the last item that has nothing inside it to sample.
    uint32_t outline_count;
    uint64_t outlines[OUTLINE_LIMIT];
    bool truncated;
} Items;

void add_item(Sampler *sampler, Items *items, Value value);
void add_rare_item(Sampler *sampler, Items *items, const Object *container); // The one with news, if any.
const Type *describe_array(Sampler *sampler, const Array *array);
const Type *describe_collection(Sampler *sampler, const Collection *collection, TypeKind kind);
const Type *describe_promise(Sampler *sampler, const Promise *promise);
const Type *describe_generic(Sampler *sampler, Object *object);
