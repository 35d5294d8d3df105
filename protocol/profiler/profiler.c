#include "protocol/profiler/profiler.h"

#include "protocol/domains.h"
#include "protocol/feedback/type_domains.h"
#include "protocol/remote/location.h"
#include "runtime/base/clock.h"

typedef struct {
    bool is_enabled;
    int interval;
    CpuProfiler *sampler;
    CoverageReader *coverage;
    bool counts_calls;
} ProfilerState;

static ProfilerState *state_of(Client *client)
{
    return client_state(client, &profiler_domain);
}

static void write_node(JsonWriter *writer, const CpuProfile *profile, uint32_t index)
{
    const CpuNode *node = &profile->nodes.items[index];
    json_begin_object(writer, NULL);
    json_integer(writer, "id", index + 1);
    call_frame_write(writer, "callFrame", node->function);
    json_integer(writer, "hitCount", node->hit_count);
    if (node->first_child) {
        json_begin_array(writer, "children");
        for (uint32_t child = node->first_child; child; child = profile->nodes.items[child].next_sibling)
            json_integer(writer, NULL, child + 1);
        json_end_array(writer);
    }
    json_end_object(writer);
}

void cpu_profile_write(JsonWriter *writer, const char *key, const CpuProfile *profile)
{
    json_begin_object(writer, key);
    json_begin_array(writer, "nodes");
    for (uint32_t index = 0; index < profile->nodes.count; index++)
        write_node(writer, profile, index);
    json_end_array(writer);
    json_integer(writer, "startTime", profile->start_time);
    json_integer(writer, "endTime", profile->end_time);
    json_begin_array(writer, "samples");
    VECTOR_FOR_EACH (sample, &profile->samples)
        json_integer(writer, NULL, sample->node + 1);
    json_end_array(writer);
    json_begin_array(writer, "timeDeltas");
    VECTOR_FOR_EACH (sample, &profile->samples)
        json_integer(writer, NULL,
                     sample->time - (sample == profile->samples.items ? profile->start_time : sample[-1].time));
    json_end_array(writer);
    json_end_object(writer);
}

typedef struct {
    JsonWriter *writer;
    Script *script;
    bool counts_calls;
    bool is_begun; // A script with no function to report is left out.
} ScriptListing;

static void write_function_coverage(const FunctionCoverage *function, void *context)
{
    ScriptListing *listing = context;
    JsonWriter *writer = listing->writer;
    if (!listing->is_begun) {
        json_begin_object(writer, NULL);
        script_write_id(writer, "scriptId", listing->script);
        script_write_url(writer, "url", listing->script);
        json_begin_array(writer, "functions");
        listing->is_begun = true;
    }
    json_begin_object(writer, NULL);
    json_text(writer, "functionName", function->name);
    json_begin_array(writer, "ranges");
    for (const CoverageRange *range = function->ranges; range < function->ranges + function->range_count; range++) {
        json_begin_object(writer, NULL);
        json_integer(writer, "startOffset", range->start);
        json_integer(writer, "endOffset", range->end);
        json_integer(writer, "count", listing->counts_calls ? (int64_t)range->count : range->count > 0);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_boolean(writer, "isBlockCoverage", function->has_blocks);
    json_end_object(writer);
}

void coverage_write(JsonWriter *writer, Vm *vm, CoverageReader *reader, bool counts_calls)
{
    json_begin_array(writer, "result");
    for (Script *script = script_after(vm, 0); script; script = script_after(vm, script_info(script).id)) {
        ScriptListing listing = {writer, script, counts_calls};
        coverage_take(vm, reader, script, write_function_coverage, &listing);
        if (listing.is_begun) {
            json_end_array(writer);
            json_end_object(writer);
        }
    }
    json_end_array(writer);
}

void coverage_write_timestamp(JsonWriter *writer)
{
    json_number(writer, "timestamp", (double)clock_microseconds(CLOCK_MONOTONIC) / MICROSECONDS_PER_SECOND);
}

static Reply enable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    state_of(client)->is_enabled = true;
    return REPLY_OK;
}

static void stop_coverage(ProfilerState *state)
{
    if (state->coverage)
        coverage_stop(state->coverage);
    state->coverage = NULL;
}

static void detach(Client *client)
{
    ProfilerState *state = state_of(client);
    if (state->sampler)
        cpu_profiler_free(state->sampler);
    stop_coverage(state);
    *state = (ProfilerState){.interval = state->interval};
}

static Reply disable(Client *client, const cJSON *parameters, JsonWriter *result)
{
    detach(client);
    type_profile_stop(client);
    return REPLY_OK;
}

static Reply set_sampling_interval(Client *client, const cJSON *parameters, JsonWriter *result)
{
    if (state_of(client)->sampler)
        return reply_error("Cannot change sampling interval when profiling.");
    state_of(client)->interval = json_get_integer(parameters, "interval", 0);
    return REPLY_OK;
}

static const Reply not_enabled = {ERROR_SERVER, "Profiler is not enabled"};

static Reply start(Client *client, const cJSON *parameters, JsonWriter *result)
{
    ProfilerState *state = state_of(client);
    if (!state->is_enabled)
        return not_enabled;
    if (!state->sampler)
        state->sampler = cpu_profiler_start(client_vm(client),
                                            state->interval > 0 ? state->interval : DEFAULT_SAMPLING_MICROSECONDS);
    return state->sampler ? REPLY_OK : reply_error("Cannot start the sampling thread");
}

static Reply stop(Client *client, const cJSON *parameters, JsonWriter *result)
{
    ProfilerState *state = state_of(client);
    if (!state->sampler)
        return reply_error("No recording profiles found");
    cpu_profile_write(result, "profile", cpu_profiler_stop(state->sampler));
    cpu_profiler_free(state->sampler);
    state->sampler = NULL;
    return REPLY_OK;
}

static Reply start_precise_coverage(Client *client, const cJSON *parameters, JsonWriter *result)
{
    ProfilerState *state = state_of(client);
    if (!state->is_enabled)
        return not_enabled;
    stop_coverage(state);
    state->coverage = coverage_start(client_vm(client), json_get_boolean(parameters, "detailed"));
    state->counts_calls = json_get_boolean(parameters, "callCount");
    coverage_write_timestamp(result);
    return REPLY_OK;
}

static Reply stop_precise_coverage(Client *client, const cJSON *parameters, JsonWriter *result)
{
    stop_coverage(state_of(client));
    return state_of(client)->is_enabled ? REPLY_OK : not_enabled;
}

static Reply take_precise_coverage(Client *client, const cJSON *parameters, JsonWriter *result)
{
    const ProfilerState *state = state_of(client);
    if (!state->coverage)
        return reply_error("Precise coverage has not been started.");
    coverage_write(result, client_vm(client), state->coverage, state->counts_calls);
    coverage_write_timestamp(result);
    return REPLY_OK;
}

static Reply get_best_effort_coverage(Client *client, const cJSON *parameters, JsonWriter *result)
{
    coverage_write(result, client_vm(client), NULL, false);
    return REPLY_OK;
}

static const Command commands[] = {
    {"Profiler.enable", enable},
    {"Profiler.disable", disable},
    {"Profiler.setSamplingInterval", set_sampling_interval},
    {"Profiler.start", start},
    {"Profiler.stop", stop},
    {"Profiler.startPreciseCoverage", start_precise_coverage},
    {"Profiler.stopPreciseCoverage", stop_precise_coverage},
    {"Profiler.takePreciseCoverage", take_precise_coverage},
    {"Profiler.getBestEffortCoverage", get_best_effort_coverage},
    COMMAND_END,
};

const Domain profiler_domain = {commands, sizeof(ProfilerState), .detach = detach};
