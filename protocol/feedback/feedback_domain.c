// feedback_domain.c: the Feedback domain. docs/feedback.md is its manual.
#include "protocol/feedback/snapshot.h"
#include "protocol/feedback/snapshot_queue.h"
#include "protocol/feedback/type_domains.h"
#include "protocol/feedback/worker_profiles.h"
#include "protocol/inspector_state.h"
#include "runtime/base/clock.h"

enum {
    LEAST_UPDATE_GAP = MICROSECONDS_PER_SECOND / 10,
    UPDATE_COST_FACTOR = 8, // The program gets this many times as long as an update took, before the next.
};

typedef struct {
    TypeSession *session;
    SnapshotCache cache;
    bool is_subscribed;
    bool was_recording; // As the subscriber last heard.
    HashMap sent;       // From a function's identity to the fingerprint of what the client has of it.
    uint64_t activity;
    int64_t next_update_time;
} FeedbackState;

static FeedbackState *state_of(Client *client)
{
    return client_state(client, &feedback_domain);
}

TypeSession *feedback_session_of(Client *client)
{
    return state_of(client)->session
               ?: type_session_shared(client_vm(client), false) ?: type_profile_session_of(client);
}

// The session that a command is for, or NULL.
static TypeSession *addressed_session(Client *client, const cJSON *parameters)
{
    bool is_shared = json_get_boolean(parameters, "shared");
    return is_shared ? type_session_shared(client_vm(client), false) : state_of(client)->session;
}

static Reply start(Client *client, const cJSON *parameters, JsonWriter *result)
{
    FeedbackState *state = state_of(client);
    if (json_get_boolean(parameters, "shared"))
        type_session_shared(client_vm(client), true);
    else if (!state->session)
        state->session = type_session_new(client_vm(client), TYPE_SESSION_DOCUMENT);
    type_session_start(addressed_session(client, parameters));
    worker_profiles_follow(addressed_session(client, parameters), SESSION_STARTED);
    return REPLY_OK;
}

void feedback_start(Client *client)
{
    start(client, NULL, NULL);
}

// A client that has been watching the shared session changes only its own copy of it.
static TypeSession *session_to_change(Client *client, const cJSON *parameters)
{
    TypeSession *shared = type_session_shared(client_vm(client), false);
    if (!addressed_session(client, parameters) && shared) {
        state_of(client)->session = type_session_copy(shared);
        worker_profiles_follow_copy(state_of(client)->session, shared);
    }
    return addressed_session(client, parameters);
}

static Reply stop(Client *client, const cJSON *parameters, JsonWriter *result)
{
    TypeSession *session = session_to_change(client, parameters);
    if (session) {
        type_session_stop(session);
        worker_profiles_follow(session, SESSION_STOPPED);
    }
    return REPLY_OK;
}

static Reply reset(Client *client, const cJSON *parameters, JsonWriter *result)
{
    TypeSession *session = session_to_change(client, parameters);
    if (session) {
        type_session_reset(session);
        worker_profiles_follow(session, SESSION_RESET);
    }
    return REPLY_OK;
}

static bool is_recording(Client *client)
{
    const TypeSession *session = state_of(client)->session ?: type_session_shared(client_vm(client), false);
    return session && type_session_is_running(session);
}

static Reply get_state(Client *client, const cJSON *parameters, JsonWriter *result)
{
    json_boolean(result, "recording", is_recording(client));
    return REPLY_OK;
}

static void snapshot_all_threads(Client *client, const SnapshotOptions *options, WorkersFreshness freshness,
                                 Profile *profile)
{
    SnapshotOptions own = *options;
    own.is_for_client = true;
    recording_snapshot(client_vm(client), feedback_session_of(client), &own, profile);
    worker_profiles_add(feedback_session_of(client), options, freshness, profile);
}

static void write_snapshot(Client *client, const cJSON *parameters, JsonWriter *value)
{
    SnapshotOptions options = {.url = json_get_string(parameters, "url"),
                               .urls = json_get(parameters, "urls"),
                               .cache = &state_of(client)->cache};
    if (cJSON_IsFalse(json_get(parameters, "includeSource")))
        options.sources = SOURCES_NONE;
    CLEANUP(profile_free) Profile profile = {0};
    snapshot_all_threads(client, &options, WORKERS_AS_OF_NOW, &profile);
    profile_write(&profile, value, NULL, NULL);
}

static Reply take_snapshot(Client *client, const cJSON *parameters, JsonWriter *result)
{
    snapshot_queue_answer(client, feedback_session_of(client), parameters, result, "profile", write_snapshot);
    return REPLY_OK;
}

// The whole profile is taken, because a file's types may name the classes and functions of any other.
static void write_typings(Client *client, const cJSON *parameters, JsonWriter *value)
{
    CLEANUP(profile_free) Profile profile = {0};
    SnapshotOptions options = {.cache = &state_of(client)->cache};
    snapshot_all_threads(client, &options, WORKERS_AS_OF_NOW, &profile);
    client_inspector(client)->host.write_typings(value, NULL, &profile, json_get_string(parameters, "url"));
}

static Reply get_typings(Client *client, const cJSON *parameters, JsonWriter *result)
{
    if (!client_inspector(client)->host.write_typings)
        return reply_error("This host cannot make declarations");
    snapshot_queue_answer(client, feedback_session_of(client), parameters, result, "typings", write_typings);
    return REPLY_OK;
}

static void begin_vector(void *writer, const VectorView *vector)
{
    json_begin_object(writer, "vector");
    json_string(writer, "name", vector->name);
    json_integer(writer, "start", vector->start);
    json_integer(writer, "end", vector->end);
    json_integer(writer, "invocations", (int64_t)vector->invocations);
    json_string(writer, "tier", profile_tier_names[vector->tier]);
    json_begin_array(writer, "slots");
}

static void write_slot(void *writer, const SlotView *slot)
{
    json_begin_object(writer, NULL);
    json_integer(writer, "index", slot->index);
    json_string(writer, "kind", slot->kind);
    json_string(writer, "state", profile_state_names[slot->state]);
    json_integer(writer, "offset", slot->offset);
    if (slot->name)
        json_string(writer, "name", slot->name);
    if (slot->has_count)
        json_integer(writer, "count", (int64_t)slot->count);
    if (*slot->detail)
        json_string(writer, "detail", slot->detail);
    json_end_object(writer);
}

static Reply get_vector(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Vm *vm = client_vm(client);
    const char *name = json_get_string(parameters, "name");
    int start = json_get_integer(parameters, "start", -1);
    if (!name == (start < 0))
        return reply_error("Either start or name must be given");
    Place place = {recording_find_script(vm, json_get_string(parameters, "url")), (uint32_t)start};
    if (!place.script)
        return reply_error("No script with given url");
    if (!feedback_visit_vector(vm, place, name, &(VectorVisitor){begin_vector, write_slot, result}))
        return reply_error("No such function in the script");
    json_end_array(result);
    json_end_object(result);
    return REPLY_OK;
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    return (hash ^ word ^ (hash >> 31)) * 0x9E3779B97F4A7C15U + 1;
}

static uint64_t mix_string(uint64_t hash, const char *string)
{
    for (; string && *string; string++)
        hash = mix(hash, (uint8_t)*string);
    return hash;
}

static uint64_t fingerprint(const ProfileFunction *function)
{
    uint64_t hash = mix(mix(mix(1, function->invocations), function->tier), function->samples.count);
    VECTOR_FOR_EACH (site, &function->sites) {
        VECTOR_FOR_EACH (observed, &site->observed)
            hash = mix(mix(mix(hash, site->offset), observed->count), observed->type->outline);
    }
    VECTOR_FOR_EACH (call, &function->calls)
        hash = mix(hash, call->count);
    VECTOR_FOR_EACH (cache, &function->caches)
        hash = mix(hash, cache->state);
    return hash | 1;
}

typedef struct {
    HashMap *sent;
    const ProfileScript *script;
    uint64_t script_hash;
    size_t change_count;
} Update;

static bool has_changed(void *context, const ProfileScript *script, const ProfileFunction *function)
{
    Update *update = context;
    if (script != update->script)
        update->script_hash = mix_string(mix_string(1, script->url), script->sha256);
    update->script = script;
    uint64_t identity = mix(mix(mix(update->script_hash, function->start), function->end), function->kind) | 1;
    HashEntry *entry = hash_map_insert(update->sent, identity);
    uint64_t now = fingerprint(function);
    bool changed = entry->number != now;
    entry->number = now;
    update->change_count += changed;
    return changed;
}

static void send_update(Client *client)
{
    FeedbackState *state = state_of(client);
    CLEANUP(profile_free) Profile profile = {0};
    SnapshotOptions options = {SOURCES_NEW, .cache = &state->cache};
    snapshot_all_threads(client, &options, WORKERS_AS_PUBLISHED, &profile);
    Update update = {&state->sent};
    JsonWriter event = client_begin_event("Feedback.updated");
    profile_write(&profile, &event, "profile", &(ProfileFilter){has_changed, &update});
    if (update.change_count)
        client_send(client, &event);
    else
        json_writer_free(&event);
}

static void send_state_change(Client *client)
{
    FeedbackState *state = state_of(client);
    if (!state->is_subscribed || state->was_recording == is_recording(client))
        return;
    state->was_recording = !state->was_recording;
    JsonWriter event = client_begin_event("Feedback.stateChanged");
    json_boolean(&event, "recording", state->was_recording);
    client_send(client, &event);
}

static void tick(Client *client)
{
    FeedbackState *state = state_of(client);
    send_state_change(client);
    snapshot_queue_tick(client_inspector(client));
    int64_t began = clock_microseconds(CLOCK_MONOTONIC);
    if (!state->is_subscribed || began < state->next_update_time)
        return;
    uint64_t activity = type_profile_activity(client_vm(client)) + worker_profiles_activity();
    if (activity == state->activity)
        return;
    state->activity = activity;
    send_update(client);
    int64_t ended = clock_microseconds(CLOCK_MONOTONIC);
    state->next_update_time = ended + MAXIMUM(LEAST_UPDATE_GAP, (ended - began) * UPDATE_COST_FACTOR);
}

// The last changes cannot wait for their turn.
static void program_ended(Client *client)
{
    if (state_of(client)->is_subscribed)
        send_update(client);
}

static Reply subscribe(Client *client, const cJSON *parameters, JsonWriter *result)
{
    FeedbackState *state = state_of(client);
    state->is_subscribed = !cJSON_IsFalse(json_get(parameters, "enabled"));
    state->was_recording = is_recording(client);
    if (!state->is_subscribed) {
        hash_map_free(&state->sent);
        snapshot_cache_free(&state->cache);
        state->activity = 0;
    }
    return REPLY_OK;
}

static void detach(Client *client)
{
    FeedbackState *state = state_of(client);
    if (state->session) {
        worker_profiles_follow(state->session, SESSION_FREED);
        type_session_free(state->session);
    }
    hash_map_free(&state->sent);
    snapshot_cache_free(&state->cache);
    snapshot_queue_clear(client_inspector(client));
    *state = (FeedbackState){0};
}

static const Command commands[] = {
    {"Feedback.start", start},
    {"Feedback.stop", stop},
    {"Feedback.reset", reset},
    {"Feedback.getState", get_state},
    {"Feedback.takeSnapshot", take_snapshot},
    {"Feedback.getVector", get_vector},
    {"Feedback.getTypings", get_typings},
    {"Feedback.subscribe", subscribe},
    COMMAND_END,
};

const Domain feedback_domain = {commands, sizeof(FeedbackState), tick, program_ended, detach};
