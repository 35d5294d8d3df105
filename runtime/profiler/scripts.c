// scripts.c: which scripts are recorded, the probes that record them, and their exports.
#include <unistd.h>

#include "runtime/base/paths.h"
#include "runtime/bytecode/probe.h"
#include "runtime/object/error.h"
#include "runtime/profiler/disposable.h"
#include "runtime/profiler/provenance.h"
#include "runtime/syntax/parser.h"

enum { EVAL_SCRIPT_LIMIT = 128, FILE_COPY_LIMIT = 512, CLIENT_SCRIPT_LIMIT = 4096, DECISION_LIMIT = 64 };

static bool is_file(const Script *script)
{
    Text name = string_flat_text(script->name);
    return text_find(name, text_from_ascii("/"), 0) == 0 || text_find(name, text_from_ascii("file:"), 0) == 0;
}

static ProfileScriptKind script_kind(const Script *script)
{
    if (script->is_module)
        return PROFILE_SCRIPT_MODULE;
    bool is_commonjs = script->syntax && script->syntax->functions.items[0]->kind == FUNCTION_COMMONJS;
    return is_commonjs ? PROFILE_SCRIPT_COMMONJS : PROFILE_SCRIPT_CLASSIC;
}

bool script_goes_by_source_url(const Script *script)
{
    return script->syntax && script->syntax->source_url.length && !is_file(script);
}

ProfiledScript script_describe(const Script *script, Buffer *name)
{
    name->size = 0;
    const Syntax *syntax = script->syntax;
    buffer_append_text(name, script_goes_by_source_url(script) ? syntax->source_url : string_flat_text(script->name));
    return (ProfiledScript){script->id,
                            buffer_string(name),
                            string_flat_text(script->source),
                            syntax ? syntax->source_mapping_url : text_from_ascii(""),
                            script->origin == SCRIPT_INTERNAL,
                            script_kind(script),
                            script->loaded_at,
                            .saved_name = buffer_string(name)};
}

Code *script_compiled_code(const Script *script, size_t index)
{
    Code *code = index ? script->syntax->functions.items[index]->engine_data : script->code;
    return code && code->feedback && code->side_tables ? code : NULL;
}

// The script whose eval made this one. With none, a client has sent it.
static const Script *maker_of(const TypeProfiler *profiler, const Script *script)
{
    return script->caller ?: script_find(profiler->vm, current_source_location(profiler->vm).script_id);
}

static bool is_selected(TypeProfiler *profiler, const Script *script)
{
    if (!profiler->options.selects)
        return true;
    if (script->origin == SCRIPT_FROM_EVAL) {
        const Script *maker = maker_of(profiler, script);
        return !maker || (maker->profile && maker->profile->is_selected);
    }
    CLEANUP(buffer_free) Buffer name = {0};
    return profiler->options.selects(profiler->options.context, script_describe(script, &name).name);
}

// Counts outlive a collected function because a recorded script stays. So only so many that the program built are
// recorded. A bare expression, as clients evaluate by the thousand, is no part of the program.
static bool may_keep_built(TypeProfiler *profiler, const Script *script, bool selected)
{
    if (!selected || script->syntax->functions.count == 1)
        return false;
    bool is_kept = profiler->eval_script_count < EVAL_SCRIPT_LIMIT;
    profiler->eval_script_count += is_kept;
    profiler->dropped_eval_scripts |= !is_kept;
    return is_kept;
}

static bool may_keep(TypeProfiler *profiler, const Script *script, bool selected)
{
    if (script->origin != SCRIPT_FROM_EVAL)
        return true;
    // A client that names its script, as the page's scratchpad does at each run, wants to see it.
    if (script->syntax->source_url.length && !maker_of(profiler, script) &&
        profiler->client_script_count < CLIENT_SCRIPT_LIMIT) {
        profiler->client_script_count++;
        return true;
    }
    return may_keep_built(profiler, script, selected);
}

ScriptProfile *script_profile(TypeProfiler *profiler, Script *script)
{
    if (script->profile || script->origin == SCRIPT_INTERNAL || !script->syntax)
        return script->profile;
    bool selected = is_selected(profiler, script);
    script->profile = &profiler->ignored_script;
    if (may_keep(profiler, script, selected)) {
        script->is_pinned = true;
        script->profile = NEW(ScriptProfile);
        script->profile->is_selected = selected;
        VECTOR_PUSH(&profiler->scripts, script->profile);
        if (selected && profiler->sessions.count)
            provenance_of(profiler, script);
    }
    return script->profile;
}

FunctionProfile *function_profile(const Script *script, const FunctionRecord *record)
{
    ScriptProfile *profile = script->profile;
    if (!profile->functions) {
        profile->function_count = script->syntax->functions.count;
        profile->functions = NEW_ARRAY(FunctionProfile, profile->function_count);
    }
    return &profile->functions[record->index];
}

void scripts_free_profiles(TypeProfiler *profiler)
{
    VECTOR_FOR_EACH (script, &profiler->scripts) {
        for (size_t index = 0; index < (*script)->function_count; index++) {
            VECTOR_FREE(&(*script)->functions[index].samples);
            VECTOR_FREE(&(*script)->functions[index].decisions);
        }
        free((*script)->functions);
        free(*script);
    }
    VECTOR_FREE(&profiler->scripts);
}

static bool is_wanted(const TypeProfiler *profiler, const ScriptProfile *script)
{
    VECTOR_FOR_EACH (session, &profiler->sessions) {
        if ((*session)->is_running && (script->is_selected || (*session)->kind == TYPE_SESSION_NAMES))
            return script != &profiler->ignored_script;
    }
    return false;
}

static void add_probes(Vm *vm, Code *code, const ScriptProfile *script)
{
    probe_add_to_sites(vm, code);
    if (script->is_selected) // V8's type profile, which covers the others too, has no fields.
        probe_add_to_fields(vm, code);
}

static void probe_new_code(Vm *vm, Code *code)
{
    TypeProfiler *profiler = type_profiler(vm);
    ScriptProfile *script = script_profile(profiler, code->script);
    if (!script || !is_wanted(profiler, script))
        return;
    script->is_probed = true;
    add_probes(vm, code, script);
    calls_arm(code);
}

static void update_script(TypeProfiler *profiler, const Script *script, ScriptProfile *profile)
{
    bool wanted = is_wanted(profiler, profile);
    for (size_t index = 0; (wanted || profile->is_probed) && index < script->syntax->functions.count; index++) {
        Code *code = script_compiled_code(script, index);
        if (code && wanted) {
            if (!profile->is_probed)
                add_probes(profiler->vm, code, profile);
            calls_arm(code);
        } else if (code) {
            probe_remove_all(profiler->vm, code, PROBE_TYPES | PROBE_FIELDS);
            feedback_set_sample_at(code->feedback, UINT64_MAX);
        }
    }
    profile->is_probed = wanted;
}

static bool names_existing_file(const Script *script)
{
    CLEANUP(buffer_free) Buffer name = {0};
    buffer_append_text(&name, string_flat_text(script->name));
    CLEANUP(memory_release) char *path = path_from_url(buffer_string(&name));
    return access(path ?: buffer_string(&name), F_OK) == 0;
}

static void free_copy_counts(Vm *vm, void *counts)
{
    hash_map_free(counts);
}

// A test runner loads a file anew for each test file, and each copy that is kept holds its context.
static bool may_keep_copy(TypeProfiler *profiler, const Script *script)
{
    static const Extension copy_counts = {sizeof(HashMap), .destroy = free_copy_counts};
    uint64_t key = (uint64_t)text_hash(string_flat_text(script->name)) << 32 | string_length(script->name);
    bool is_kept = hash_map_insert(vm_extension(profiler->vm, &copy_counts), key)->number++ < FILE_COPY_LIMIT;
    profiler->dropped_eval_scripts |= !is_kept && script->profile->is_selected;
    return is_kept;
}

void script_make_disposable(Vm *vm, Script *script)
{
    TypeProfiler *profiler = type_profiler(vm);
    ScriptProfile *profile = script->profile;
    bool is_new =
        profile && profiler->scripts.count && VECTOR_LAST(&profiler->scripts) == profile && !profile->functions;
    bool is_dropped = is_new && !(names_existing_file(script) ? may_keep_copy(profiler, script)
                                                              : may_keep_built(profiler, script, profile->is_selected));
    if (is_dropped) {
        profiler->ignored_script.is_probed = profile->is_probed;
        update_script(profiler, script, &profiler->ignored_script);
        free(VECTOR_POP(&profiler->scripts));
        script->profile = NULL;
    }
    script_unpin(vm, script);
    if (is_dropped)
        script->profile = &profiler->ignored_script;
}

void scripts_update_probes(TypeProfiler *profiler)
{
    Vm *vm = profiler->vm;
    bool is_recording = is_wanted(profiler, &(ScriptProfile){.is_selected = true});
    vm->hooks.code_compiled_for_profiler = is_recording ? probe_new_code : NULL;
    if (!is_recording)
        profiler->open_calls.count = 0;
    vm->hooks.call_sampled = calls_on_sampled;
    vm->hooks.frame_left_for_profiler = calls_on_frame_left;
    VECTOR_FOR_EACH (script, &vm->scripts) {
        ScriptProfile *profile = is_recording ? script_profile(profiler, *script) : (*script)->profile;
        if (profile)
            update_script(profiler, *script, profile);
    }
}

void type_slots_visit(TypeProfiler *profiler, SlotVisitor *visit, void *context)
{
    VECTOR_FOR_EACH (script, &profiler->vm->scripts) {
        for (size_t index = 0; (*script)->profile && index < (*script)->syntax->functions.count; index++) {
            const Code *code = script_compiled_code(*script, index);
            for (size_t site = 0; code && code->type_slots && site < code->side_tables->sites.count; site++) {
                if (code->type_slots[site].record)
                    visit(context, &code->type_slots[site]);
            }
        }
    }
}

void type_profile_note_decision(Vm *vm, const Code *code, uint32_t offset, const char *action, const char *reason)
{
    TypeProfiler *profiler = type_profiler(vm);
    // Without a session, keeping a script that may be collected would only leak it.
    bool may_decide = code->script->origin == SCRIPT_FROM_HOST && code->script->is_pinned;
    const ScriptProfile *script = may_decide ? script_profile(profiler, code->script) : code->script->profile;
    if (!script || !script->is_selected)
        return;
    FunctionProfile *function = function_profile(code->script, code->record);
    VECTOR_FOR_EACH (decision, &function->decisions) {
        if (decision->offset == offset) {
            *decision = (ProfileDecision){offset, action, reason};
            return;
        }
    }
    if (function->decisions.count < DECISION_LIMIT)
        VECTOR_PUSH(&function->decisions, (ProfileDecision){offset, action, reason});
}

uint32_t type_profile_find_script(Vm *vm, bool (*matches)(void *context, const ProfiledScript *script), void *context)
{
    CLEANUP(buffer_free) Buffer name = {0};
    for (size_t index = vm->scripts.count; index-- > 0;) {
        const Script *script = vm->scripts.items[index];
        if (script->origin == SCRIPT_INTERNAL || !script->syntax)
            continue;
        ProfiledScript described = script_describe(script, &name);
        if (matches(context, &described))
            return script->id;
    }
    return 0;
}

// A namespace is exotic, so the sampler cannot read it. A binding that is not initialized yet is left out.
static Value copy_namespace(Vm *vm, Object *namespace)
{
    Object *copy = object_new(vm);
    ValueList keys = {0};
    if (value_is_exception(object_own_keys(vm, namespace, &keys)))
        vm_take_exception(vm);
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        Value value = object_get(vm, namespace, key);
        if (value_is_exception(value))
            vm_take_exception(vm);
        else
            object_put(vm, copy, key, value, ATTRIBUTES_DEFAULT);
    }
    return value_from_cell(copy);
}

void type_profile_note_exports(Vm *vm, uint32_t script_id, Value exports)
{
    Script *script = script_find(vm, script_id);
    TypeProfiler *profiler = type_profiler_prepare(vm);
    ScriptProfile *profile = script ? script_profile(profiler, script) : NULL;
    if (!profile || !profile->is_selected)
        return;
    if (script->is_module && value_is_object(exports))
        exports = copy_namespace(vm, value_as_object(exports));
    if (value_is_object(exports))
        VECTOR_PUSH(&profiler->revisits,
                    (Revisit){REVISIT_EXPORTS, .object = value_as_object(exports), .script = profile});
    else
        profile->exports = sample_exports(profiler, exports);
}

Place type_profile_place_of_function(Value function)
{
    const Code *code = value_is_function(function) ? value_as_function(function)->code : NULL;
    if (!code || code->script->origin == SCRIPT_INTERNAL)
        return (Place){0};
    return (Place){code->script->id, code->record->text_start};
}
