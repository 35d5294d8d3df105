// session.c: the profiler's lifetime, and each reader's view of the counters.
#include "runtime/profiler/layout.h"
#include "runtime/profiler/rare.h"

static void after_marking(Vm *vm, void *state)
{
    TypeProfiler *profiler = state;
    if (profiler->vm)
        revisits_after_marking(profiler);
}

static void release_session(TypeSession *session)
{
    hash_map_free(&session->offsets);
    hash_map_free(&session->order);
    free(session);
}

static void destroy(Vm *vm, void *state)
{
    TypeProfiler *profiler = state;
    VECTOR_FOR_EACH (session, &profiler->sessions)
        release_session(*session);
    scripts_free_profiles(profiler);
    VECTOR_FREE(&profiler->sessions);
    VECTOR_FREE(&profiler->families);
    VECTOR_FREE(&profiler->revisits);
    VECTOR_FREE(&profiler->open_calls);
    hash_map_free(&profiler->field_facts);
    free(profiler->recent_touches);
    hash_map_free(&profiler->rare_objects);
    hash_map_free(&profiler->family_ids);
    hash_map_free(&profiler->known_cells);
    hash_map_free(&profiler->sampled_layouts);
    hash_map_free(&profiler->watched_classes);
    layouts_forget(&profiler->layouts);
    type_table_free(&profiler->table);
}

static const Extension extension = {sizeof(TypeProfiler), .after_marking = after_marking, .destroy = destroy};

TypeProfiler *type_profiler(Vm *vm)
{
    TypeProfiler *profiler = vm_extension(vm, &extension);
    profiler->vm = vm;
    return profiler;
}

TypeProfiler *type_profiler_prepare(Vm *vm)
{
    TypeProfiler *profiler = type_profiler(vm);
    if (profiler->families.count)
        return profiler;
    profiler->constructor_key = KEY(vm, "constructor");
    profiler->prototype_key = KEY(vm, "prototype");
    profiler->name_key = KEY(vm, "name");
    profiler->next_key = KEY(vm, "next");
    families_initialize(profiler);
    return profiler;
}

void type_profile_configure(Vm *vm, const TypeProfileOptions *options)
{
    type_profiler(vm)->options = *options;
}

uint64_t session_count(const TypeSession *session, TypeSlot *slot, Tally *tally)
{
    if (!session)
        return 0;
    const HashEntry *entry = hash_map_find(&session->offsets, tally_key(slot->record, tally));
    uint64_t offset = entry ? entry->number : 0;
    return session->is_running ? tally_count(slot, tally) - offset : offset;
}

// Replaces each offset with the rest of the count. That turns a running session into a stopped one, and back.
static void invert_offsets(void *context, TypeSlot *slot)
{
    TypeSession *session = context;
    for (Tally *tally = slot->record->tallies; tally < slot->record->tallies + slot->record->count; tally++) {
        HashEntry *entry = hash_map_insert(&session->offsets, tally_key(slot->record, tally));
        entry->number = tally_count(slot, tally) - entry->number;
    }
}

static void arm_slot(void *context, TypeSlot *slot)
{
    type_slot_arm(slot);
}

static void forget_slot_samples(void *context, TypeSlot *slot)
{
    for (Tally *tally = slot->record->tallies; tally < slot->record->tallies + slot->record->count; tally++) {
        tally->type = tally->revisited_type = NULL;
        tally->changes = tally->revisits = 0;
    }
}

// Samples are shared by all sessions, so they can go only when there is one.
static void forget_samples_if_alone(TypeProfiler *profiler)
{
    if (profiler->sessions.count != 1)
        return;
    type_slots_visit(profiler, forget_slot_samples, NULL);
    revisits_forget_samples(profiler);
    fields_forget(profiler);
    VECTOR_FOR_EACH (script, &profiler->scripts) {
        for (size_t index = 0; index < (*script)->function_count; index++)
            (*script)->functions[index].samples.count = 0;
    }
}

TypeSession *type_session_new(Vm *vm, TypeSessionKind kind)
{
    TypeProfiler *profiler = type_profiler_prepare(vm);
    TypeSession *session = NEW(TypeSession);
    *session = (TypeSession){profiler, kind};
    VECTOR_PUSH(&profiler->sessions, session);
    forget_samples_if_alone(profiler);
    return session;
}

TypeSession *type_session_copy(const TypeSession *session)
{
    TypeSession *copy = type_session_new(session->profiler->vm, session->kind);
    copy->is_running = session->is_running;
    HASH_MAP_FOR_EACH (entry, &session->offsets)
        hash_map_insert(&copy->offsets, entry->key)->number = entry->number;
    return copy;
}

TypeSession *type_session_shared(Vm *vm, bool create)
{
    TypeProfiler *profiler = type_profiler(vm);
    if (!profiler->shared_session && create)
        profiler->shared_session = type_session_new(vm, TYPE_SESSION_DOCUMENT);
    return profiler->shared_session;
}

void type_session_free(TypeSession *session)
{
    TypeProfiler *profiler = session->profiler;
    size_t index = 0;
    while (profiler->sessions.items[index] != session)
        index++;
    profiler->sessions.items[index] = VECTOR_LAST(&profiler->sessions);
    profiler->sessions.count--;
    if (session->is_running)
        scripts_update_probes(profiler);
    release_session(session);
}

void type_session_start(TypeSession *session)
{
    if (session->is_running)
        return;
    TypeProfiler *profiler = session->profiler;
    type_slots_visit(profiler, invert_offsets, session);
    type_slots_visit(profiler, arm_slot, NULL);
    profiler->epoch++;
    session->is_running = true;
    scripts_update_probes(profiler);
}

bool type_session_is_running(const TypeSession *session)
{
    return session->is_running;
}

void type_session_stop(TypeSession *session)
{
    if (!session->is_running)
        return;
    type_slots_visit(session->profiler, invert_offsets, session);
    session->is_running = false;
    scripts_update_probes(session->profiler);
}

// An empty session that is stopped sees nothing, and starting it moves its baseline to the present.
void type_session_reset(TypeSession *session)
{
    bool was_running = session->is_running;
    session->is_running = false;
    hash_map_free(&session->offsets);
    hash_map_free(&session->order);
    forget_samples_if_alone(session->profiler);
    session->profiler->clock++;
    if (was_running)
        type_session_start(session);
}

static void add_slot_activity(void *activity, TypeSlot *slot)
{
    for (Tally *tally = slot->record->tallies; tally < slot->record->tallies + slot->record->count; tally++)
        *(uint64_t *)activity += tally_count(slot, tally);
}

uint64_t type_profile_activity(Vm *vm)
{
    TypeProfiler *profiler = type_profiler(vm);
    uint64_t activity = 1 + profiler->clock + profiler->epoch + profiler->scripts.count;
    VECTOR_FOR_EACH (script, &vm->scripts) {
        const ScriptProfile *profile = (*script)->profile;
        for (size_t index = 0; profile && profile->is_probed && index < profile->function_count; index++) {
            const Code *code = script_compiled_code(*script, index);
            activity += code ? code->feedback->invocation_count : 0;
        }
    }
    type_slots_visit(profiler, add_slot_activity, &activity);
    return activity;
}
