// write.c: a profile's scripts as JSON, streamed.
#include "protocol/profile/write_tables.h"
#include "runtime/base/files.h"
#include "runtime/types/type_text.h"

enum { SIGNATURE_LIMIT = 320 };

// An empty list is left out.
#define WRITE_LIST(writer, key, vector, ...)         \
    do {                                             \
        if (!(vector)->count)                        \
            break;                                   \
        json_begin_array((writer)->json, key);       \
        VECTOR_FOR_EACH (item, vector) {             \
            json_begin_object((writer)->json, NULL); \
            __VA_ARGS__;                             \
            json_end_object((writer)->json);         \
        }                                            \
        json_end_array((writer)->json);              \
    } while (0)

static void write_unless_zero(ProfileWriter *writer, const char *key, uint64_t count)
{
    if (count)
        json_integer(writer->json, key, (int64_t)count);
}

static void write_original_position(ProfileWriter *writer, OriginalPosition position)
{
    if (!position.source)
        return;
    json_begin_array(writer->json, "original");
    json_integer(writer->json, NULL, position.source - 1);
    json_integer(writer->json, NULL, position.line);
    json_integer(writer->json, NULL, position.column);
    json_end_array(writer->json);
}

static void write_observed(ProfileWriter *writer, const ProfileObserved *observed)
{
    json_string(writer->json, "name", observed->name);
    json_integer(writer->json, "count", (int64_t)observed->count);
    write_type_index(writer, "type", observed->type);
}

static void write_site(ProfileWriter *writer, const ProfileSite *site)
{
    json_string(writer->json, "kind", profile_site_kind_names[site->kind]);
    write_optional_string(writer, "name", site->name);
    json_integer(writer->json, "offset", site->offset);
    if (site->kind == PROFILE_SITE_PARAMETER)
        json_integer(writer->json, "argument", site->argument);
    write_flag(writer, "rest", site->rest);
    write_flag(writer, "destructured", site->destructured);
    write_unless_zero(writer, "defaulted", site->defaulted);
    write_unless_zero(writer, "nan", site->nan);
    write_flag(writer, "truncated", site->truncated);
    write_original_position(writer, site->original);
    write_type_text(writer, profile_site_type(writer->profile, site));
    WRITE_LIST(writer, "observed", &site->observed, write_observed(writer, item));
}

static void write_call(ProfileWriter *writer, const ProfileFunction *function, const ProfileCall *call)
{
    json_integer(writer->json, "offset", call->offset);
    json_integer(writer->json, "count", (int64_t)call->count);
    json_number(writer->json, "frequency", profile_call_frequency(function, call));
    json_string(writer->json, "state", profile_state_names[call->state]);
    json_begin_array(writer->json, "targets");
    for (uint32_t index = 0; index < type_member_count(call->targets); index++)
        write_type_index(writer, NULL, type_member(call->targets, index));
    json_end_array(writer->json);
    write_original_position(writer, call->original);
}

static void write_cache(ProfileWriter *writer, const ProfileCache *cache)
{
    json_integer(writer->json, "offset", cache->offset);
    json_string(writer->json, "kind", cache->kind);
    write_optional_string(writer, "name", cache->name);
    json_string(writer->json, "state", profile_state_names[cache->state]);
    write_original_position(writer, cache->original);
    if (!cache->shapes.count)
        return;
    json_begin_array(writer->json, "shapes");
    VECTOR_FOR_EACH (shape, &cache->shapes)
        write_shape_index(writer, shape);
    json_end_array(writer->json);
}

static void write_sample(ProfileWriter *writer, const ProfileSample *sample)
{
    write_part_indices(writer, "arguments", sample->arguments);
    write_flag(writer, "truncated", sample->arguments->truncated);
    write_type_index(writer, "result", sample->result);
    write_flag(writer, "threw", sample->threw);
}

static void write_decision(ProfileWriter *writer, const ProfileDecision *decision)
{
    json_integer(writer->json, "offset", decision->offset);
    json_string(writer->json, "action", decision->action);
    write_optional_string(writer, "reason", decision->reason);
}

static void write_signature(ProfileWriter *writer, const ProfileFunction *function)
{
    if (!function->sites.count || !profile_function_is_written(function))
        return;
    writer->text.size = 0;
    type_text_append_signature(&writer->text, writer->profile, function, SIGNATURE_LIMIT);
    json_string(writer->json, "signature", buffer_string(&writer->text));
}

static void write_function(ProfileWriter *writer, const ProfileFunction *function)
{
    json_begin_object(writer->json, NULL);
    json_string(writer->json, "name", function->name);
    json_integer(writer->json, "start", function->start);
    json_integer(writer->json, "end", function->end);
    if (function->kind != PROFILE_FUNCTION_PLAIN)
        json_string(writer->json, "kind", profile_function_kind_names[function->kind]);
    write_flag(writer, "async", function->async);
    write_flag(writer, "generator", function->generator);
    write_unless_zero(writer, "hash", function->hash);
    json_integer(writer->json, "invocations", (int64_t)function->invocations);
    json_string(writer->json, "tier", profile_tier_names[function->tier]);
    write_original_position(writer, function->original);
    write_signature(writer, function);
    WRITE_LIST(writer, "sites", &function->sites, write_site(writer, item));
    WRITE_LIST(writer, "calls", &function->calls, write_call(writer, function, item));
    WRITE_LIST(writer, "caches", &function->caches, write_cache(writer, item));
    WRITE_LIST(writer, "samples", &function->samples, write_sample(writer, item));
    WRITE_LIST(writer, "decisions", &function->decisions, write_decision(writer, item));
    json_end_object(writer->json);
}

static void write_original(ProfileWriter *writer, const ProfileOriginal *original)
{
    json_string(writer->json, "path", original->path);
    write_optional_string(writer, "source", original->source);
}

static void write_script(ProfileWriter *writer, const ProfileScript *script, const ProfileFilter *filter)
{
    json_begin_object(writer->json, NULL);
    json_string(writer->json, "url", script->url);
    write_optional_string(writer, "path", script->path);
    write_optional_string(writer, "sha256", script->sha256);
    json_string(writer->json, "kind", profile_script_kind_names[script->kind]);
    write_optional_string(writer, "source", script->source);
    write_type_index(writer, "exports", script->exports);
    write_optional_string(writer, "ranAs", script->ran_as);
    write_flag(writer, "built", script->is_built);
    write_unless_zero(writer, "unplaced", script->unplaced);
    WRITE_LIST(writer, "originals", &script->originals, write_original(writer, item));
    if (script->functions.count) {
        json_begin_array(writer->json, "functions");
        VECTOR_FOR_EACH (function, &script->functions) {
            if (!filter || filter->keeps(filter->context, script, function))
                write_function(writer, function);
        }
        json_end_array(writer->json);
    }
    json_end_object(writer->json);
}

static void write_scripts(ProfileWriter *writer, bool recorded, const ProfileFilter *filter)
{
    json_begin_array(writer->json, recorded ? "scripts" : "externals");
    VECTOR_FOR_EACH (script, &writer->profile->scripts) {
        if ((script->functions.count > 0) == recorded)
            write_script(writer, script, filter);
    }
    json_end_array(writer->json);
}

static uint32_t *index_scripts(const Profile *profile)
{
    uint32_t next_recorded = 0;
    uint32_t next_external = 0;
    VECTOR_FOR_EACH (script, &profile->scripts)
        next_external += script->functions.count > 0;
    uint32_t *indices = NEW_ARRAY(uint32_t, profile->scripts.count + 1);
    for (size_t index = 0; index < profile->scripts.count; index++)
        indices[index] = profile->scripts.items[index].functions.count ? next_recorded++ : next_external++;
    return indices;
}

void profile_write(Profile *profile, JsonWriter *json, const char *key, const ProfileFilter *filter)
{
    CLEANUP(memory_release) uint32_t *script_indices = index_scripts(profile);
    ProfileWriter writer = {.profile = profile, .json = json, .script_indices = script_indices};
    json_begin_object(json, key);
    json_string(json, "format", PROFILE_FORMAT);
    json_integer(json, "version", PROFILE_VERSION);
    write_optional_string(&writer, "root", profile->root);
    write_flag(&writer, "truncated", profile->truncated);
    write_flag(&writer, "allKeys", profile->has_all_keys);
    write_flag(&writer, "evalSource", profile->has_eval_source);
    if (profile->lost.count) {
        json_begin_array(json, "lost");
        VECTOR_FOR_EACH (loss, &profile->lost)
            json_string(json, NULL, *loss);
        json_end_array(json);
    }
    write_scripts(&writer, true, filter);
    write_scripts(&writer, false, filter);
    if (profile->generated.count && !filter) {
        json_begin_array(json, "generated");
        VECTOR_FOR_EACH (script, &profile->generated)
            write_script(&writer, script, NULL);
        json_end_array(json);
    }
    write_tables(&writer);
    json_end_object(json);
}

bool profile_save(Profile *profile, const char *path, Buffer *error)
{
    AtomicFile file;
    if (!atomic_file_open(&file, path, error))
        return false;
    JsonWriter json = {.file = file.stream};
    profile_write(profile, &json, NULL, NULL);
    buffer_append_byte(&json.buffer, '\n');
    json_flush(&json); // The stream remembers a failure.
    json_writer_free(&json);
    return atomic_file_commit(&file, error);
}
