// type_profile_domain.c: Profiler.startTypeProfile, takeTypeProfile and stopTypeProfile.
#include "protocol/feedback/recording.h"
#include "protocol/feedback/type_domains.h"

static TypeSession **session_of(Client *client)
{
    return client_state(client, &type_profile_domain);
}

TypeSession *type_profile_session_of(Client *client)
{
    return *session_of(client);
}

static Reply start(Client *client, const cJSON *parameters, JsonWriter *result)
{
    TypeSession **session = session_of(client);
    if (!*session)
        *session = type_session_new(client_vm(client), TYPE_SESSION_NAMES);
    type_session_start(*session);
    return REPLY_OK;
}

void type_profile_stop(Client *client)
{
    TypeSession **session = session_of(client);
    if (*session)
        type_session_free(*session);
    *session = NULL;
}

static Reply stop(Client *client, const cJSON *parameters, JsonWriter *result)
{
    type_profile_stop(client);
    return REPLY_OK;
}

static void write_entry(JsonWriter *writer, const TypeNames *entry)
{
    json_begin_object(writer, NULL);
    json_integer(writer, "offset", entry->offset);
    json_begin_array(writer, "types");
    for (size_t index = 0; index < entry->name_count; index++) {
        json_begin_object(writer, NULL);
        json_string(writer, "name", entry->names[index]);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

static void write_script(void *writer, const ProfiledScript *script, const TypeNames *entries, size_t count)
{
    CLEANUP(memory_release) char *url = recording_script_url(script);
    json_begin_object(writer, NULL);
    json_format(writer, "scriptId", "%u", script->id);
    json_string(writer, "url", url);
    json_begin_array(writer, "entries");
    for (size_t index = 0; index < count; index++)
        write_entry(writer, &entries[index]);
    json_end_array(writer);
    json_end_object(writer);
}

static Reply take(Client *client, const cJSON *parameters, JsonWriter *result)
{
    TypeSession *session = *session_of(client);
    if (!session)
        return reply_error("Type profile has not been started.");
    json_begin_array(result, "result");
    type_session_list_names(session, write_script, result);
    json_end_array(result);
    type_session_reset(session);
    return REPLY_OK;
}

static const Command commands[] = {
    {"Profiler.startTypeProfile", start},
    {"Profiler.stopTypeProfile", stop},
    {"Profiler.takeTypeProfile", take},
    COMMAND_END,
};

const Domain type_profile_domain = {commands, sizeof(TypeSession *), .detach = type_profile_stop};
