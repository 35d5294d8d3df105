#include "protocol/profile/coalesce.h"

// The largest count that a JSON number holds exactly.
static const uint64_t count_limit = (1ULL << 53) - 1;

typedef int Compare(const void *a, const void *b);
typedef void Combine(TypeTable *table, void *into, void *from);

// Returns the new count. Without `combine`, a duplicate is dropped.
static size_t coalesce(TypeTable *table, void *items, size_t count, size_t size, Compare *compare, Combine *combine)
{
    size_t ordered = 1;
    while (ordered < count && compare((char *)items + (ordered - 1) * size, (char *)items + ordered * size) < 0)
        ordered++;
    if (ordered >= count) // As most of what the engine gives is.
        return count;
    qsort(items, count, size, compare);
    char *last = items;
    for (char *item = last + size; item < (char *)items + count * size; item += size) {
        if (compare(last, item) != 0)
            memmove(last += size, item, size);
        else if (combine)
            combine(table, last, item);
    }
    return (size_t)(last - (char *)items) / size + 1;
}

#define COALESCE(table, vector, compare, combine) \
    ((vector)->count = coalesce(table, (vector)->items, (vector)->count, sizeof *(vector)->items, compare, combine))

#define MOVE_ALL(into, from)            \
    do {                                \
        VECTOR_FOR_EACH (moved_, from)  \
            VECTOR_PUSH(into, *moved_); \
        VECTOR_FREE(from);              \
    } while (0)

static void add_count(uint64_t *into, uint64_t count)
{
    *into = MINIMUM(*into + count, count_limit);
}

static void combine_originals(OriginalPosition *into, OriginalPosition from)
{
    int order = COMPARE_NUMBERS(from.source, into->source)
                    ?: COMPARE_NUMBERS(from.line, into->line) ?: COMPARE_NUMBERS(from.column, into->column);
    if (order > 0)
        *into = from;
}

static const TypeClass *class_of(const ProfileObserved *observed)
{
    return observed->type && observed->type->kind == TYPE_INSTANCE ? observed->type->class : NULL;
}

static int compare_observed(const void *first, const void *second)
{
    const ProfileObserved *a = first;
    const ProfileObserved *b = second;
    return type_name_compare(a->name, b->name) ?: type_class_compare(class_of(a), class_of(b));
}

static int compare_observed_by_count(const void *a, const void *b)
{
    return COMPARE_NUMBERS(((const ProfileObserved *)b)->count, ((const ProfileObserved *)a)->count)
               ?: compare_observed(a, b);
}

static void combine_observed(TypeTable *table, void *first, void *second)
{
    ProfileObserved *into = first;
    const ProfileObserved *from = second;
    add_count(&into->count, from->count);
    into->type = type_join(table, into->type, from->type);
}

static int compare_sites(const void *first, const void *second)
{
    const ProfileSite *a = first;
    const ProfileSite *b = second;
    return COMPARE_NUMBERS(a->offset, b->offset)
               ?: COMPARE_NUMBERS(a->kind, b->kind) ?: type_name_compare(a->name, b->name);
}

static void combine_sites(TypeTable *table, void *first, void *second)
{
    ProfileSite *into = first;
    ProfileSite *from = second;
    into->argument = MAXIMUM(into->argument, from->argument);
    into->rest |= from->rest;
    into->destructured |= from->destructured;
    into->truncated |= from->truncated;
    add_count(&into->defaulted, from->defaulted);
    add_count(&into->nan, from->nan);
    combine_originals(&into->original, from->original);
    MOVE_ALL(&into->observed, &from->observed);
}

static int compare_calls(const void *a, const void *b)
{
    return COMPARE_NUMBERS(((const ProfileCall *)a)->offset, ((const ProfileCall *)b)->offset);
}

static void combine_calls(TypeTable *table, void *first, void *second)
{
    ProfileCall *into = first;
    const ProfileCall *from = second;
    add_count(&into->count, from->count);
    into->state = MAXIMUM(into->state, from->state);
    into->targets = type_join(table, into->targets, from->targets);
    combine_originals(&into->original, from->original);
}

static int compare_shapes(const void *first, const void *second)
{
    const ProfileShape *a = first;
    const ProfileShape *b = second;
    return type_name_compare(a->name, b->name) ?: type_compare(a->keys, b->keys) ?: place_compare(a->built, b->built);
}

static int compare_caches(const void *first, const void *second)
{
    const ProfileCache *a = first;
    const ProfileCache *b = second;
    return COMPARE_NUMBERS(a->offset, b->offset)
               ?: type_name_compare(a->kind, b->kind) ?: type_name_compare(a->name, b->name);
}

static void combine_caches(TypeTable *table, void *first, void *second)
{
    ProfileCache *into = first;
    ProfileCache *from = second;
    into->state = MAXIMUM(into->state, from->state);
    combine_originals(&into->original, from->original);
    MOVE_ALL(&into->shapes, &from->shapes);
}

static int compare_samples(const void *first, const void *second)
{
    const ProfileSample *a = first;
    const ProfileSample *b = second;
    return COMPARE_NUMBERS(a->threw, b->threw)
               ?: type_compare(a->arguments, b->arguments) ?: type_compare(a->result, b->result);
}

static int compare_decisions(const void *first, const void *second)
{
    const ProfileDecision *a = first;
    const ProfileDecision *b = second;
    return COMPARE_NUMBERS(a->offset, b->offset)
               ?: type_name_compare(a->action, b->action) ?: type_name_compare(a->reason, b->reason);
}

// Outer functions first: of two with one text, the top level is the outer.
static int compare_functions(const void *first, const void *second)
{
    const ProfileFunction *a = first;
    const ProfileFunction *b = second;
    return COMPARE_NUMBERS(a->start, b->start) ?: COMPARE_NUMBERS(b->end, a->end) ?: COMPARE_NUMBERS(b->kind, a->kind);
}

static void combine_functions(TypeTable *table, void *first, void *second)
{
    ProfileFunction *into = first;
    ProfileFunction *from = second;
    into->name = first_name(into->name, from->name);
    into->tier = MAXIMUM(into->tier, from->tier);
    into->hash = MAXIMUM(into->hash, from->hash);
    into->async |= from->async;
    into->generator |= from->generator;
    add_count(&into->invocations, from->invocations);
    combine_originals(&into->original, from->original);
    MOVE_ALL(&into->sites, &from->sites);
    MOVE_ALL(&into->calls, &from->calls);
    MOVE_ALL(&into->caches, &from->caches);
    MOVE_ALL(&into->samples, &from->samples);
    MOVE_ALL(&into->decisions, &from->decisions);
}

static void coalesce_function(TypeTable *table, ProfileFunction *function)
{
    COALESCE(table, &function->sites, compare_sites, combine_sites);
    VECTOR_FOR_EACH (site, &function->sites) {
        COALESCE(table, &site->observed, compare_observed, combine_observed);
        COALESCE(table, &site->observed, compare_observed_by_count, NULL);
    }
    COALESCE(table, &function->calls, compare_calls, combine_calls);
    VECTOR_FOR_EACH (call, &function->calls) {
        if (type_member_count(call->targets) > 1)
            call->state = MAXIMUM(call->state, PROFILE_POLYMORPHIC);
    }
    COALESCE(table, &function->caches, compare_caches, combine_caches);
    VECTOR_FOR_EACH (cache, &function->caches)
        COALESCE(table, &cache->shapes, compare_shapes, NULL);
    COALESCE(table, &function->samples, compare_samples, NULL);
    COALESCE(table, &function->decisions, compare_decisions, NULL);
}

void coalesce_script(TypeTable *table, ProfileScript *script)
{
    COALESCE(table, &script->functions, compare_functions, combine_functions);
    VECTOR_FOR_EACH (function, &script->functions)
        coalesce_function(table, function);
}
