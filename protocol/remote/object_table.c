#include "protocol/remote/object_table.h"

#include "runtime/base/hash_map.h"

// The objects of one group are in a list, so that releasing it costs only its own size.
typedef struct RemoteEntry {
    uint64_t id;
    Value value;
    struct RemoteEntry *previous;
    struct RemoteEntry *next;
    char group[];
} RemoteEntry;

typedef struct {
    HashMap entries; // Id to RemoteEntry.
    HashMap groups;  // The hash of a name to the first entry of all groups with that hash.
    uint64_t last_id;
    uint64_t last_evicted_id;
} ObjectTable;

static ObjectTable *table_of(Client *client)
{
    return client_state(client, &object_table_domain);
}

static uint64_t group_key(const char *group)
{
    return text_hash(text_from_ascii(group));
}

uint64_t object_table_add(Client *client, Value value, const char *group)
{
    ObjectTable *table = table_of(client);
    while (table->entries.count >= REMOTE_OBJECT_LIMIT)
        object_table_release(client, ++table->last_evicted_id);

    group = group ? group : "";
    size_t group_size = strlen(group) + 1;
    RemoteEntry *entry = memory_allocate(sizeof(RemoteEntry) + group_size);
    HashEntry *list = hash_map_insert(&table->groups, group_key(group));
    *entry = (RemoteEntry){.id = ++table->last_id, .value = value, .next = list->pointer};
    memcpy(entry->group, group, group_size);
    if (entry->next)
        entry->next->previous = entry;
    list->pointer = entry;
    hash_map_insert(&table->entries, entry->id)->pointer = entry;
    vm_retain(client_vm(client), value);
    return entry->id;
}

static RemoteEntry *find_entry(Client *client, uint64_t id)
{
    HashEntry *found = id ? hash_map_find(&table_of(client)->entries, id) : NULL;
    return found ? found->pointer : NULL;
}

void object_table_release(Client *client, uint64_t id)
{
    ObjectTable *table = table_of(client);
    RemoteEntry *entry = find_entry(client, id);
    if (!entry)
        return;
    if (entry->next)
        entry->next->previous = entry->previous;
    if (entry->previous)
        entry->previous->next = entry->next;
    else if (entry->next)
        hash_map_find(&table->groups, group_key(entry->group))->pointer = entry->next;
    else
        hash_map_remove(&table->groups, group_key(entry->group));
    hash_map_remove(&table->entries, id);
    vm_release(client_vm(client), entry->value);
    free(entry);
}

void object_table_release_group(Client *client, const char *group)
{
    HashEntry *list = *group ? hash_map_find(&table_of(client)->groups, group_key(group)) : NULL;
    for (RemoteEntry *entry = list ? list->pointer : NULL, *next; entry; entry = next) {
        next = entry->next;
        if (strcmp(entry->group, group) == 0)
            object_table_release(client, entry->id);
    }
}

Reply object_table_find(Client *client, const char *id, Value *value, const char **group)
{
    char *end = NULL;
    const RemoteEntry *entry = find_entry(client, strtoull(id, &end, 10));
    if (end == id || *end)
        return reply_error("Invalid remote object id");
    if (!entry)
        return reply_error("Could not find object with given id");
    *value = entry->value;
    if (group)
        *group = entry->group;
    return REPLY_OK;
}

static Reply release_object(Client *client, const cJSON *parameters, JsonWriter *result)
{
    const char *id = json_get_string(parameters, "objectId");
    if (!*id || id[strspn(id, "0123456789")])
        return reply_error("Invalid remote object id");
    object_table_release(client, strtoull(id, NULL, 10));
    return REPLY_OK;
}

static Reply release_object_group(Client *client, const cJSON *parameters, JsonWriter *result)
{
    object_table_release_group(client, json_get_string(parameters, "objectGroup"));
    return REPLY_OK;
}

static void detach(Client *client)
{
    ObjectTable *table = table_of(client);
    HASH_MAP_FOR_EACH (slot, &table->entries) {
        vm_release(client_vm(client), ((RemoteEntry *)slot->pointer)->value);
        free(slot->pointer);
    }
    hash_map_free(&table->entries);
    hash_map_free(&table->groups);
}

static const Command commands[] = {
    {"Runtime.releaseObject", release_object},
    {"Runtime.releaseObjectGroup", release_object_group},
    COMMAND_END,
};

const Domain object_table_domain = {commands, sizeof(ObjectTable), .detach = detach};
