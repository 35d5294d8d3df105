// snapshot.c: copies the slots and the feedback vectors of the recorded scripts into a Profile.
#include "runtime/profiler/privacy.h"
#include "runtime/syntax/parser.h"
#include "runtime/types/syntax_kinds.h"

_Static_assert((int)STATE_MEGAMORPHIC == (int)PROFILE_MEGAMORPHIC, "the two lists of states agree");

typedef struct {
    TypeProfiler *profiler;
    const TypeSession *session;
    Profile *profile;
    TypeImport import;
    Privacy *privacy;
    VECTOR(Script *) scripts; // Those of the profile, in its order.
    HashMap numbers;          // From a script's id to its number in the profile.
} Snapshot;

// A script that was not asked for becomes an external when something refers to it.
static uint32_t number_script(void *context, uint32_t script_id)
{
    Snapshot *snapshot = context;
    const HashEntry *known = hash_map_find(&snapshot->numbers, script_id);
    if (known)
        return (uint32_t)known->number;
    Script *script = script_find(snapshot->profiler->vm, script_id);
    if (!script || !script->is_pinned || !script->syntax)
        return 0;
    VECTOR_PUSH(&snapshot->scripts, script);
    hash_map_insert(&snapshot->numbers, script_id)->number = snapshot->scripts.count;
    return (uint32_t)snapshot->scripts.count;
}

static const Type *tally_type(TypeProfiler *profiler, const Tally *tally)
{
    const Family *family = family_of(profiler, tally->type_id);
    const Type *type = family->type ?: type_join(&profiler->table, tally->type, tally->revisited_type);
    // What a full site counts as `Object` may be of any class, and must not pass for one.
    if (type && (family->class || type->kind != TYPE_INSTANCE))
        return type;
    return type_intern(&profiler->table, &(Type){.kind = family->kind, .class = family->class, .truncated = true});
}

static void add_observed(Snapshot *snapshot, TypeSlot *slot, ProfileSite *site)
{
    for (Tally *tally = slot->record->tallies; tally < slot->record->tallies + slot->record->count; tally++) {
        ProfileObserved observed = {.count = session_count(snapshot->session, slot, tally)};
        if (!observed.count)
            continue;
        const Family *family = family_of(snapshot->profiler, tally->type_id);
        observed.name = type_import_name(&snapshot->import, privacy_family_name(snapshot->privacy, family));
        observed.type = type_import(&snapshot->import, tally_type(snapshot->profiler, tally));
        VECTOR_PUSH(&site->observed, observed);
        if (tally->type_id == PRIMITIVE_NAN + 1)
            site->nan = observed.count;
    }
}

static uint64_t count_defaults(const Snapshot *snapshot, const Code *code, const Site *parameter)
{
    uint64_t count = 0;
    for (const Site *site = code->side_tables->sites.items; site < parameter; site++) {
        TypeSlot *slot = &code->type_slots[site - code->side_tables->sites.items];
        if (site->kind != SITE_DEFAULT || site->offset != parameter->offset)
            continue;
        for (size_t index = 0; slot->record && index < slot->record->count; index++)
            count += session_count(snapshot->session, slot, &slot->record->tallies[index]);
    }
    return count;
}

static void add_sites(Snapshot *snapshot, const Code *code, ProfileFunction *function)
{
    static const ProfileSiteKind kinds[] = {
        [SITE_THIS] = PROFILE_SITE_THIS,   [SITE_PARAMETER] = PROFILE_SITE_PARAMETER,
        [SITE_YIELD] = PROFILE_SITE_YIELD, [SITE_ASSIGNMENT] = PROFILE_SITE_ASSIGNMENT,
        [SITE_THROW] = PROFILE_SITE_THROW, [SITE_RETURN] = PROFILE_SITE_RETURN,
    };
    size_t hit_count = 0;
    for (size_t index = 0; code->type_slots && index < code->side_tables->sites.count; index++)
        hit_count += code->type_slots[index].record != NULL;
    VECTOR_RESERVE(&function->sites, hit_count);
    for (size_t index = 0; hit_count && index < code->side_tables->sites.count; index++) {
        const Site *site = &code->side_tables->sites.items[index];
        TypeSlot *slot = &code->type_slots[index];
        if (!slot->record || site->kind == SITE_DEFAULT)
            continue;
        ProfileSite out = {kinds[site->kind], site->offset, .truncated = slot->record->truncated};
        add_observed(snapshot, slot, &out);
        if (!out.observed.count)
            continue;
        out.name = type_import_name(&snapshot->import, site_name(snapshot->privacy, code, site));
        if (site->kind == SITE_PARAMETER) {
            out.argument = site->argument;
            out.rest = site->is_rest;
            out.destructured = site->is_destructured;
            out.defaulted = code->record->has_simple_parameters ? 0 : count_defaults(snapshot, code, site);
        }
        VECTOR_PUSH(&function->sites, out);
    }
}

static ProfileCache describe_cache(Snapshot *snapshot, const Code *code, const SlotSpec *spec, ProfileState state)
{
    ProfileCache cache = {spec->source_offset, state, type_import_name(&snapshot->import, slot_kind_name(spec->kind)),
                          type_import_name(&snapshot->import, slot_property_name(snapshot->privacy, code, spec))};
    PropertySlot *slot = state == PROFILE_MONOMORPHIC ? NULL : slot_with_shapes(code, spec);
    for (uint32_t index = 0; slot && index < slot->count; index++) {
        ProfileShape shape = describe_shape(snapshot->privacy, property_slot_entry(slot, index)->shape);
        if (shape.name)
            VECTOR_PUSH(&cache.shapes, (ProfileShape){type_import_name(&snapshot->import, shape.name),
                                                      type_import(&snapshot->import, shape.keys),
                                                      type_import_place(&snapshot->import, shape.built)});
    }
    return cache;
}

static void add_vector(Snapshot *snapshot, const Code *code, ProfileFunction *function)
{
    VECTOR_FOR_EACH (spec, &code->feedback->spec.slots) {
        ProfileState state = (ProfileState)feedback_slot_state(code->feedback, spec);
        if (state == PROFILE_UNINITIALIZED || spec->source_offset == NO_SOURCE_OFFSET)
            continue;
        if (spec->kind != SLOT_CALL) {
            VECTOR_PUSH(&function->caches, describe_cache(snapshot, code, spec, state));
            continue;
        }
        const CallSlot *slot = feedback_slot(code->feedback, spec->slot_offset);
        const Type *targets = type_import(&snapshot->import, describe_targets(snapshot->profiler, slot));
        VECTOR_PUSH(&function->calls, (ProfileCall){spec->source_offset, state, call_slot_count(slot), targets});
    }
}

static void add_history(Snapshot *snapshot, const FunctionProfile *profile, ProfileFunction *function)
{
    for (size_t index = 0; function->sites.count && index < profile->samples.count; index++) {
        const ProfileSample *sample = &profile->samples.items[index];
        VECTOR_PUSH(&function->samples, (ProfileSample){type_import(&snapshot->import, sample->arguments),
                                                        type_import(&snapshot->import, sample->result), sample->threw});
    }
    VECTOR_FOR_EACH (decision, &profile->decisions) {
        VECTOR_PUSH(&function->decisions,
                    (ProfileDecision){decision->offset, type_import_name(&snapshot->import, decision->action),
                                      type_import_name(&snapshot->import, decision->reason)});
    }
}

static ProfileFunction describe_function(Snapshot *snapshot, const Script *script, const FunctionRecord *record)
{
    const Code *code = script_compiled_code(script, record->index);
    FunctionProfile *profile = function_profile(script, record);
    ProfileFunction function = {
        .name = type_import_name(&snapshot->import, function_name(snapshot->privacy, script, record)),
        .start = record->text_start,
        .end = record->text_end,
        .kind = profile_function_kind_of(record),
        .tier = code_tier(code),
        .async = record->is_async,
        .generator = record->is_generator,
        .hash = profile->hash,
    };
    if (code) {
        function.invocations = code->feedback->invocation_count;
        add_sites(snapshot, code, &function);
        add_vector(snapshot, code, &function);
        add_history(snapshot, profile, &function);
    }
    return function;
}

// A hash would confirm a guess at a secret, so it covers only the text that is shown.
static void hash_functions(const Script *script, Text shown)
{
    HashedSpans later = {0};
    for (size_t index = script->syntax->functions.count; index-- > 0;) {
        const FunctionRecord *record = script->syntax->functions.items[index];
        FunctionProfile *profile = function_profile(script, record);
        if (!shown.units)
            profile->hash = 0;
        else if (!profile->hash && !function_is_top_level(record))
            profile->hash = profile_text_hash(&later, shown, record->text_start, record->text_end);
    }
    VECTOR_FREE(&later);
}

static ProfileScript describe_recorded(Snapshot *snapshot, const Script *script)
{
    hash_functions(script, privacy_shown_text(snapshot->privacy, script));
    ProfileScript out = {.exports = type_import(&snapshot->import, script->profile->exports)};
    VECTOR_RESERVE(&out.functions, script->syntax->functions.count);
    VECTOR_FOR_EACH (record, &script->syntax->functions)
        VECTOR_PUSH(&out.functions, describe_function(snapshot, script, *record));
    return out;
}

static bool is_wanted(Privacy *privacy, Script *script, const SnapshotRequest *request)
{
    const ScriptProfile *profile =
        script->origin == SCRIPT_FROM_HOST ? script_profile(privacy->profiler, script) : script->profile;
    if (!profile || !profile->is_selected)
        return false;
    CLEANUP(buffer_free) Buffer name = {0};
    CLEANUP(buffer_free) Buffer saved_name = {0};
    ProfiledScript described = privacy_describe_script(privacy, script, &name, &saved_name);
    return !request->wants || request->wants(request->context, &described);
}

void type_profile_snapshot(Vm *vm, TypeSession *session, const SnapshotRequest *request, Profile *profile)
{
    TypeProfiler *profiler = type_profiler_prepare(vm);
    revisits_look_now(profiler);
    CLEANUP(privacy_close) Privacy privacy = privacy_open(profiler, request->is_for_client);
    NameFilter filter = privacy_filter(&privacy);
    Snapshot snapshot = {
        profiler, session, profile, {&profile->types, number_script, &snapshot, .filter = &filter}, &privacy};
    VECTOR_FOR_EACH (script, &vm->scripts) {
        if (is_wanted(&privacy, *script, request))
            number_script(&snapshot, (*script)->id);
    }
    for (size_t index = 0, count = snapshot.scripts.count; index < count; index++)
        VECTOR_PUSH(&profile->scripts, describe_recorded(&snapshot, snapshot.scripts.items[index]));
    type_import_finish(&snapshot.import);

    CLEANUP(buffer_free) Buffer name = {0};
    CLEANUP(buffer_free) Buffer saved_name = {0};
    for (size_t index = 0; index < snapshot.scripts.count; index++) {
        if (index == profile->scripts.count)
            VECTOR_PUSH(&profile->scripts, (ProfileScript){0});
        ProfiledScript described = privacy_describe_script(&privacy, snapshot.scripts.items[index], &name, &saved_name);
        profile->scripts.items[index].kind = described.kind;
        profile->scripts.items[index].is_built = described.origin == TEXT_BUILT;
        request->identify(request->context, &described, &profile->scripts.items[index]);
    }
    profile->truncated = profiler->dropped_eval_scripts;
    profile->has_all_keys = profiler->options.all_keys;
    profile->has_eval_source = profiler->options.eval_source;
    VECTOR_FREE(&snapshot.scripts);
    hash_map_free(&snapshot.numbers);
}
