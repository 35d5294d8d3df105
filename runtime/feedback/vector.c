#include "runtime/feedback/vector.h"

#include "runtime/feedback/cache.h"
#include "runtime/jit/jit.h"
#include "runtime/object/proxy.h"

#define AS_NAME(id, name, Type) name,
#define AS_SIZE(id, name, Type) sizeof(Type),
static const char *const slot_names[SLOT_KIND_COUNT] = {SLOT_KINDS(AS_NAME)};
static const uint8_t slot_sizes[SLOT_KIND_COUNT] = {SLOT_KINDS(AS_SIZE)};

static bool is_property_slot(const SlotSpec *spec)
{
    return slot_sizes[spec->kind] == sizeof(PropertySlot);
}

const char *slot_kind_name(SlotKind kind)
{
    return slot_names[kind];
}

uint32_t feedback_spec_add(FeedbackSpec *spec, SlotKind kind, uint32_t source_offset, uint32_t name_constant)
{
    uint32_t alignment = MINIMUM(slot_sizes[kind], (uint32_t)sizeof(void *));
    uint32_t start = (spec->size + alignment - 1) / alignment * alignment;
    spec->size = start + slot_sizes[kind];
    uint32_t slot_offset = (uint32_t)sizeof(FeedbackVector) + start;
    VECTOR_PUSH(&spec->slots, (SlotSpec){slot_offset, source_offset, name_constant, (uint8_t)kind});
    return slot_offset;
}

FeedbackVector *feedback_vector_new(Vm *vm, FeedbackSpec *spec)
{
    FeedbackVector *vector = memory_allocate(sizeof(FeedbackVector) + spec->size);
    vector->spec = *spec;
    *spec = (FeedbackSpec){0};
    VECTOR_FOR_EACH (slot, &vector->spec.slots) {
        if (is_property_slot(slot))
            ((PropertySlot *)feedback_slot(vector, slot->slot_offset))->first.shape = NO_SHAPE;
    }
    vector->sample_at = UINT64_MAX;
    jit_arm(vm, vector, 0);
    return vector;
}

void feedback_set_sample_at(FeedbackVector *vector, uint64_t invocation_count)
{
    vector->sample_at = invocation_count;
    vector->attend_at = MINIMUM(vector->sample_at, vector->compile_at);
}

void feedback_vector_free(FeedbackVector *vector)
{
    VECTOR_FOR_EACH (spec, &vector->spec.slots) {
        void *slot = feedback_slot(vector, spec->slot_offset);
        if (is_property_slot(spec))
            free(((PropertySlot *)slot)->others);
        else if (spec->kind == SLOT_CALL)
            free(((CallSlot *)slot)->more);
    }
    VECTOR_FREE(&vector->spec.slots);
    free(vector);
}

Code *call_target_code(const Vm *vm, const CallTarget *target)
{
    return heap_contains(&vm->heap, target->target) ? (Code *)target->target : NULL;
}

const Builtin *call_target_builtin(const Vm *vm, const CallTarget *target)
{
    return target->target == &proxy_class || call_target_code(vm, target) ? NULL : target->target;
}

static void sweep_call_target(Vm *vm, CallTarget *target)
{
    const Code *code = call_target_code(vm, target);
    if (code && !cell_is_alive(vm, code))
        target->target = NULL;
}

void feedback_vector_sweep(Vm *vm, FeedbackVector *vector)
{
    VECTOR_FOR_EACH (spec, &vector->spec.slots) {
        void *slot = feedback_slot(vector, spec->slot_offset);
        if (is_property_slot(spec))
            property_slot_sweep(vm, slot);
        if (spec->kind != SLOT_CALL)
            continue;
        CallSlot *call = slot;
        sweep_call_target(vm, &call->first);
        for (uint32_t index = 0; call->more && index < call->more->count; index++)
            sweep_call_target(vm, &call->more->targets[index]);
    }
}

uint64_t call_slot_count(const CallSlot *slot)
{
    uint64_t count = slot->first.count + (slot->more ? slot->more->other_calls : 0);
    for (uint32_t index = 0; slot->more && index < slot->more->count; index++)
        count += slot->more->targets[index].count;
    return count;
}

void call_slot_count_other(CallSlot *slot, const void *target, bool may_be_first)
{
    if (!slot->first.count && may_be_first) {
        slot->first = (CallTarget){target, 1};
        return;
    }
    if (!slot->more)
        slot->more = NEW(MoreTargets);
    MoreTargets *more = slot->more;
    for (uint32_t index = 0; index < more->count; index++) {
        if (more->targets[index].target == target) {
            more->targets[index].count++;
            return;
        }
    }
    if (more->count < COUNT_OF(more->targets))
        more->targets[more->count++] = (CallTarget){target, 1};
    else
        more->other_calls++;
}

static SlotState state_for_count(unsigned count, unsigned most_polymorphic)
{
    return count <= 1 ? (SlotState)count : count <= most_polymorphic ? STATE_POLYMORPHIC : STATE_MEGAMORPHIC;
}

SlotState feedback_slot_state(FeedbackVector *vector, const SlotSpec *spec)
{
    enum { MOST_POLYMORPHIC_HINTS = 3 };
    const void *slot = feedback_slot(vector, spec->slot_offset);
    if (is_property_slot(spec))
        return ((const PropertySlot *)slot)->state;
    if (spec->kind != SLOT_CALL)
        return state_for_count((unsigned)__builtin_popcount(*(const HintSlot *)slot), MOST_POLYMORPHIC_HINTS);
    const CallSlot *call = slot;
    unsigned others = call->more ? call->more->count + (call->more->other_calls ? POLYMORPHIC_LIMIT : 0) : 0;
    return state_for_count((call->first.count > 0) + others, POLYMORPHIC_LIMIT);
}
