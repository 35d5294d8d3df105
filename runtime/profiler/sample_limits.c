// sample_limits.c: how deep and how wide each kind of sample looks, and how much work it may take.
//
// Work is counted in values looked at, never in time, so that samples are the same in every run. The program earns
// credit by hitting sites, and each look may take a share of what is left.
#include "runtime/profiler/sampler.h"

enum {
    REVISIT_ALLOWANCE = 4096,
    DECLARATION_ALLOWANCE = 1 << 18,
    FIELD_LIMIT = 4096,
    TABLE_FIELD_LIMIT = 32, // Of a hash table, when there is no work to spare.
    WORK_OF_FIELD = 4,
    WORK_OF_NAMING = 32, // A hash table's keys are named and sorted for each sample.
    RARE_OBJECT_LIMIT = 32,
};

uint64_t work_allowance(const TypeProfiler *profiler, WorkKind kind)
{
    static const struct {
        uint32_t least;
        uint32_t share;
    } allowances[] = {[WORK_SAMPLE] = {512, 4}, [WORK_SEARCH] = {256, 64}, [WORK_SURPRISE] = {16384, 4}};
    // When a revisit happens depends on the collector, so it has no part in the account.
    if (profiler->is_revisiting)
        return REVISIT_ALLOWANCE;
    return allowances[kind].least +
           (FIRST_CREDIT + profiler->work_earned - profiler->work_spent) / allowances[kind].share;
}

uint32_t sampler_field_limit(Sampler *sampler, const Object *object)
{
    uint64_t count = (uint64_t)shape_slot_count(object->shape) + object_element_capacity(object);
    bool is_table = shape_has(object->shape, SHAPE_OWNED) || object_element_capacity(object);
    if (!is_table || sampler->for_declarations) {
        sampler_charge(sampler, MINIMUM(count, sampler->field_limit) * WORK_OF_FIELD);
        return sampler->field_limit;
    }
    uint64_t work = MINIMUM(count, sampler->field_limit) * WORK_OF_NAMING;
    if (!sampler_can_afford(sampler, work))
        return TABLE_FIELD_LIMIT;
    sampler_charge(sampler, work);
    return sampler->field_limit;
}

bool sampler_may_enter(Sampler *sampler, const Object *object)
{
    enum { DEPTH_FOR_RARE = 4 };
    if (sampler->depth > 0 && sampler->budget > 0)
        return true;
    return (object->cell.flags & OBJECT_RARE) && sampler->depth > -DEPTH_FOR_RARE &&
           sampler->rare_count++ < RARE_OBJECT_LIMIT;
}

Sampler value_sampler(TypeProfiler *profiler)
{
    return (Sampler){profiler, .depth = 4, .budget = 24, .field_limit = FIELD_LIMIT,
                     .allowance = work_allowance(profiler, WORK_SAMPLE)};
}

Sampler instance_sampler(TypeProfiler *profiler)
{
    return (Sampler){profiler, .depth = 3, .budget = 24, .field_limit = CLASS_FIELD_LIMIT,
                     .allowance = work_allowance(profiler, WORK_SAMPLE)};
}

Sampler declaration_sampler(TypeProfiler *profiler, int depth)
{
    return (Sampler){profiler,
                     depth,
                     .budget = 1024,
                     .field_limit = FIELD_LIMIT,
                     .for_declarations = true,
                     .allowance = DECLARATION_ALLOWANCE};
}

const Type *sample_for_site(TypeProfiler *profiler, Object *object, bool *unfinished, uint64_t *work)
{
    Sampler sampler = value_sampler(profiler);
    sampler.whole = object;
    const Type *type = describe(&sampler, value_from_cell(object));
    *unfinished |= sampler.unfinished;
    *work = sampler.work;
    return type;
}
