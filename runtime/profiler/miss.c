// miss.c: the miss path of a type slot: exact counts, and the choice of which hits to sample.
#include "runtime/profiler/rare.h"

enum {
    FIRST_SAMPLES = 8, // So many hits of each type at a site are all sampled.
    LAYOUT_LIMIT = 24, // With more tallies than this, plain objects of new layouts share one.
    CHANGE_LIMIT = 256,
    FREE_WORK = 256, // Of a sample. The gap that follows it pays for the rest.
    HITS_PER_WORK = 8,
    REVISIT_LIMIT = 3,
    EXHAUSTIVE_REVISIT_LIMIT = 64,
};

uint64_t sampling_gap(const TypeProfiler *profiler, uint64_t seen, uint64_t first_samples)
{
    return profiler->options.exhaustive || seen < first_samples ? 0 : seen - seen / 3;
}

static int32_t *budget_of(TypeSlot *slot, Tally *tally)
{
    if (tally->type_id < TYPE_ID_FIRST_FAMILY)
        return &slot->primitive_budgets[tally->type_id - 1];
    return tally->counter ? &slot->objects[tally->counter - 1].budget : &tally->budget;
}

uint64_t tally_count(TypeSlot *slot, Tally *tally)
{
    return tally->granted - (uint64_t)*budget_of(slot, tally);
}

void type_slot_withdraw_budgets(TypeSlot *slot)
{
    for (Tally *tally = slot->record->tallies; tally < slot->record->tallies + slot->record->count; tally++) {
        tally->granted = tally_count(slot, tally);
        *budget_of(slot, tally) = 0;
    }
}

void type_slot_arm(TypeSlot *slot)
{
    type_slot_withdraw_budgets(slot);
    for (Tally *tally = slot->record->tallies; tally < slot->record->tallies + slot->record->count; tally++)
        tally->armed_count = tally->granted;
}

ALWAYS_INLINE Tally *find_tally(SiteRecord *record, uint32_t type_id)
{
    uint8_t *shortcut = &record->shortcuts[type_id % COUNT_OF(record->shortcuts)];
    if (record->count && record->tallies[*shortcut].type_id == type_id)
        return &record->tallies[*shortcut];
    for (Tally *tally = record->tallies; tally < record->tallies + record->count; tally++) {
        if (tally->type_id == type_id) {
            *shortcut = (uint8_t)(tally - record->tallies);
            return tally;
        }
    }
    return NULL;
}

int site_find_tally(SiteRecord *record, uint32_t type_id)
{
    const Tally *tally = find_tally(record, type_id);
    if (!tally && record->truncated && type_id >= TYPE_ID_PLAIN)
        tally = find_tally(record, TYPE_ID_PLAIN);
    return tally ? (int)(tally - record->tallies) : -1;
}

// Past its limits a site counts an object as a plain `Object`. There is always room for that, and for primitives.
static Tally *add_tally(SiteRecord *record, uint32_t type_id)
{
    size_t limit = type_id >= TYPE_ID_PLAIN ? LAYOUT_LIMIT : TALLY_LIMIT - TYPE_ID_FIRST_FAMILY;
    if (record->count >= limit && type_id >= TYPE_ID_FIRST_FAMILY && type_id != TYPE_ID_PLAIN) {
        record->truncated = true;
        return find_tally(record, TYPE_ID_PLAIN) ?: add_tally(record, TYPE_ID_PLAIN);
    }
    if ((record->count & (record->count - 1)) == 0)
        record->tallies = memory_resize(record->tallies, MAXIMUM(record->count * 2, 1) * sizeof(Tally));
    record->tallies[record->count] = (Tally){.type_id = type_id};
    return &record->tallies[record->count++];
}

bool type_id_may_be_rare(Vm *vm, uint32_t type_id)
{
    const Family *family = family_of(type_profiler(vm), type_id);
    return !family->type && family->kind != TYPE_FUNCTION;
}

// The slot's counters go to the object types that are hit most. The tally has no budget left. One whose objects may be
// rare takes no counter from one whose objects cannot be, as machine code does not test those.
static void compete_for_counter(Vm *vm, TypeSlot *slot, Tally *tally)
{
    uint8_t counter = 0;
    while (counter < TYPE_SLOT_OBJECT_COUNTERS && slot->objects[counter].type_id)
        counter++;
    if (counter == TYPE_SLOT_OBJECT_COUNTERS) {
        Tally *weakest = NULL;
        bool may_be_rare = type_id_may_be_rare(vm, tally->type_id);
        for (Tally *other = slot->record->tallies; other < slot->record->tallies + slot->record->count; other++) {
            if (other->counter && (!may_be_rare || type_id_may_be_rare(vm, other->type_id)) &&
                (!weakest || tally_count(slot, other) < tally_count(slot, weakest)))
                weakest = other;
        }
        if (!weakest || tally_count(slot, weakest) >= tally->granted)
            return;
        counter = weakest->counter - 1;
        weakest->budget = slot->objects[counter].budget;
        weakest->counter = 0;
    }
    slot->objects[counter] = (ObjectCounter){.type_id = tally->type_id};
    tally->counter = counter + 1;
}

void tally_add_sample(TypeProfiler *profiler, SiteRecord *record, uint32_t index, const Type *type)
{
    Tally *tally = &record->tallies[index];
    if (tally->changes >= CHANGE_LIMIT) {
        record->truncated = true;
        return;
    }
    const Type *joined = type_join(&profiler->table, tally->type, type);
    tally->changes += joined != tally->type;
    tally->type = joined;
}

bool tally_add_news(TypeProfiler *profiler, SiteRecord *record, uint32_t index, Object *object, bool is_all)
{
    const Tally *tally = &record->tallies[index];
    const Type *before = tally->type;
    if (way_is_covered(profiler, before, object, rare_way(profiler, object), is_all))
        return false;
    if (tally->changes < CHANGE_LIMIT)
        tally_add_sample(profiler, record, index, sample_value(profiler, value_from_cell(object), NULL));
    else
        record->truncated = true;
    return tally->type != before;
}

// The fields belong to the class, which many sites share. So the class has its own schedule.
static void offer_instance(TypeProfiler *profiler, uint32_t type_id, Object *instance)
{
    enum { FIRST_INSTANCES = 64, KNOWN_LAYOUT_LIMIT = 1 << 16 };
    Family *family = family_of(profiler, type_id);
    bool is_due = ++family->instances_met >= family->next_instance_sample;
    if (is_due)
        family->next_instance_sample =
            family->instances_met + 1 + sampling_gap(profiler, family->instances_met, FIRST_INSTANCES);
    size_t known_count = profiler->sampled_layouts.count;
    if (known_count < KNOWN_LAYOUT_LIMIT)
        hash_map_insert(&profiler->sampled_layouts, (uint64_t)type_id << 32 | shape_layout_hash(instance->shape));
    if (is_due || profiler->sampled_layouts.count > known_count)
        sample_instance_fields(profiler, family->class, instance);
}

// Returns whether later hits are worth sampling too. It sets `work` to what they must pay for.
static bool sample_object(TypeProfiler *profiler, SiteRecord *record, Tally *tally, const Site *site, Object *object,
                          uint64_t *work)
{
    uint32_t index = (uint32_t)(tally - record->tallies);
    const Family *family = family_of(profiler, tally->type_id);
    bool may_change = false;
    if (family->type) {
        tally->type = family->type;
        if (!family->describes_class)
            return false;
        may_change = site->kind == SITE_THIS && !tally->revisits;
        offer_instance(profiler, tally->type_id, object);
    } else {
        may_change = site->kind == SITE_ASSIGNMENT && family->kind != TYPE_FUNCTION && !tally->revisits;
        // With no gaps to pay for it, a look at every item of every container could take for ever.
        uint64_t seen = tally->granted - tally->armed_count;
        bool is_paid = !profiler->options.exhaustive || !(seen & (seen - 1));
        tally_add_sample(profiler, record, index,
                         is_paid ? sample_for_site(profiler, object, &may_change, work)
                                 : sample_value(profiler, value_from_cell(object), &may_change));
    }
    if (may_change && tally->revisits < (profiler->options.exhaustive ? EXHAUSTIVE_REVISIT_LIMIT : REVISIT_LIMIT)) {
        tally->revisits++;
        VECTOR_PUSH(&profiler->revisits, (Revisit){REVISIT_SITE, index, object, .record = record});
    }
    return tally->changes < CHANGE_LIMIT;
}

static void note_first_sight(TypeProfiler *profiler, const SiteRecord *record, const Tally *tally)
{
    VECTOR_FOR_EACH (session, &profiler->sessions) {
        if ((*session)->kind != TYPE_SESSION_NAMES || !(*session)->is_running)
            continue;
        HashEntry *entry = hash_map_insert(&(*session)->order, tally_key(record, tally));
        if (!entry->number)
            entry->number = ++profiler->clock;
    }
}

// Counts a hit that found no budget, looks closer at it, and grants the next budget.
static NEVER_INLINE void attend(Vm *vm, Frame *frame, TypeSlot *slot, Tally *tally, Value value)
{
    TypeProfiler *profiler = type_profiler(vm);
    const Site *site = &frame->code->side_tables->sites.items[slot - frame->code->type_slots];
    *budget_of(slot, tally) = 0;
    tally->granted++;
    if (tally->epoch != profiler->epoch) {
        tally->epoch = profiler->epoch;
        note_first_sight(profiler, slot->record, tally);
        if (site->kind == SITE_PARAMETER)
            calls_sample_running(profiler, frame);
    }
    bool is_awaited = site->kind == SITE_RETURN && calls_on_return(profiler, frame, value);
    uint64_t budget = is_awaited ? 0 : INT32_MAX;
    if (value_is_object(value)) {
        if (!tally->counter)
            compete_for_counter(vm, slot, tally);
        uint64_t work = 0;
        bool samples = site->kind != SITE_DEFAULT &&
                       sample_object(profiler, slot->record, tally, site, value_as_object(value), &work);
        uint64_t gap = sampling_gap(profiler, tally->granted - tally->armed_count, FIRST_SAMPLES);
        profiler->work_earned += gap / 8;
        if (work > FREE_WORK && !profiler->options.exhaustive)
            gap = MAXIMUM(gap, (work - FREE_WORK) * HITS_PER_WORK);
        // One without a counter comes back to compete for one.
        if (samples || !tally->counter)
            budget = MINIMUM(budget, gap);
    }
    *budget_of(slot, tally) = (int32_t)budget;
    tally->granted += budget;
}

static NEVER_INLINE void meet_rare(TypeProfiler *profiler, Frame *frame, TypeSlot *slot, Tally *tally, Object *object,
                                   bool was_sampled)
{
    SiteKind kind = frame->code->side_tables->sites.items[slot - frame->code->type_slots].kind;
    bool has_learned = !was_sampled && kind != SITE_DEFAULT && !family_of(profiler, tally->type_id)->type &&
                       tally_add_news(profiler, slot->record, (uint32_t)(tally - slot->record->tallies), object, true);
    if (!has_learned) // While sites learn from it, it stays rare.
        rare_spend(profiler, object);
    else if (kind == SITE_PARAMETER)
        calls_sample_running(profiler, frame);
}

static uint32_t assign_type_id(Vm *vm, TypeSlot *slot, Object *object)
{
    // A shape without an id matched the first counter that is not in use.
    for (ObjectCounter *counter = slot->objects; counter < slot->objects + TYPE_SLOT_OBJECT_COUNTERS; counter++) {
        if (!counter->type_id)
            counter->budget = 0;
    }
    return type_id_of_object(type_profiler(vm), object);
}

void type_slot_miss(Vm *vm, Frame *frame, TypeSlot *slot, Value value)
{
    if (!slot->record)
        slot->record = NEW(SiteRecord);
    uint32_t type_id = value_is_object(value) ? value_as_object(value)->shape->type_id : primitive_of(value) + 1;
    if (!type_id)
        type_id = assign_type_id(vm, slot, value_as_object(value));
    Tally *tally = find_tally(slot->record, type_id) ?: add_tally(slot->record, type_id);
    // The hit path has already taken a counter that it found to -1.
    int32_t *budget = budget_of(slot, tally);
    bool is_due = *budget <= 0;
    if (is_due)
        attend(vm, frame, slot, tally, value);
    else
        --*budget;
    if (UNLIKELY(value_is_rare(value)))
        meet_rare(type_profiler(vm), frame, slot, tally, value_as_object(value), is_due);
}

unsigned type_slot_seen(const TypeSlot *slot)
{
    unsigned seen = 0;
    for (size_t index = 0; slot->record && index < slot->record->count; index++)
        seen |= 1U << MINIMUM(slot->record->tallies[index].type_id - 1, PRIMITIVE_COUNT);
    return seen;
}

void type_slots_free(Vm *vm, Code *code)
{
    for (size_t index = 0; code->type_slots && index < code->side_tables->sites.count; index++) {
        SiteRecord *record = code->type_slots[index].record;
        if (record)
            free(record->tallies);
        free(record);
    }
    free(code->type_slots);
    code->type_slots = NULL;
}
