// Runtime.getProperties.
#include "protocol/domains.h"
#include "protocol/remote/object_table.h"
#include "protocol/remote/remote_object.h"

typedef struct {
    Mirror mirror;
    JsonWriter *writer;
    bool accessors_only;
    size_t count;
} Listing;

// Opens the member's descriptor, unless the listing leaves it out.
static bool begin_member(Listing *listing, const Member *member)
{
    if (listing->accessors_only && member->getter == VALUE_EMPTY)
        return false;
    listing->count++;
    json_begin_object(listing->writer, NULL);
    json_text(listing->writer, "name", member->name);
    if (member->getter != VALUE_EMPTY) {
        remote_write(&listing->mirror, listing->writer, "get", member->getter);
        remote_write(&listing->mirror, listing->writer, "set", member->setter);
    } else if (member->value != VALUE_EMPTY) {
        remote_write(&listing->mirror, listing->writer, "value", member->value);
    }
    return true;
}

// Past this, the listing would evict its own ids. Clients read longer arrays in ranges.
static bool has_room(const Listing *listing)
{
    return listing->count < REMOTE_OBJECT_LIMIT / 2;
}

static bool write_hidden_member(const Member *member, void *context)
{
    Listing *listing = context;
    if (begin_member(listing, member))
        json_end_object(listing->writer);
    return has_room(listing);
}

static bool write_property(const Member *member, void *context)
{
    Listing *listing = context;
    JsonWriter *writer = listing->writer;
    if (!begin_member(listing, member))
        return true;
    if (member->getter == VALUE_EMPTY)
        json_boolean(writer, "writable", member->is_writable);
    json_boolean(writer, "configurable", member->is_configurable);
    json_boolean(writer, "enumerable", member->is_enumerable);
    json_boolean(writer, "isOwn", member->is_own);
    if (member->symbol != VALUE_EMPTY)
        remote_write(&listing->mirror, writer, "symbol", member->symbol);
    json_end_object(writer);
    return has_room(listing);
}

// The list is left out if it is empty.
static void write_hidden_members(Listing *listing, Value object, bool are_private)
{
    Vm *vm = client_vm(listing->mirror.client);
    JsonMark mark = json_mark(listing->writer);
    size_t count_before = listing->count;
    json_begin_array(listing->writer, are_private ? "privateProperties" : "internalProperties");
    if (are_private)
        inspect_private_members(vm, object, write_hidden_member, listing);
    else
        inspect_internal_members(vm, object, false, write_hidden_member, listing);
    json_end_array(listing->writer);
    if (listing->count == count_before)
        json_rewind(listing->writer, mark);
}

static Reply get_properties(Client *client, const cJSON *parameters, JsonWriter *result)
{
    Value object = VALUE_UNDEFINED;
    const char *owner_group = NULL;
    Reply reply = object_table_find(client, json_get_string(parameters, "objectId"), &object, &owner_group);
    if (reply.code)
        return reply;
    if (inspect_kind(object) < KIND_FUNCTION)
        return reply_error("Value with given id is not an object");

    CLEANUP(memory_release) char *group = memory_copy_string(owner_group); // Its owner may be evicted.
    Listing listing = {{client, group, json_get_boolean(parameters, "generatePreview")},
                       result,
                       json_get_boolean(parameters, "accessorPropertiesOnly")};
    unsigned which = MEMBERS_NAMED | (json_get_boolean(parameters, "ownProperties") ? 0 : MEMBERS_INHERITED) |
                     (json_get_boolean(parameters, "nonIndexedPropertiesOnly") ? 0 : MEMBERS_INDEXED);
    json_begin_array(result, "result");
    inspect_members(client_vm(client), object, which, write_property, &listing);
    json_end_array(result);
    if (!has_room(&listing))
        return reply_error("Object has too many properties to list");
    listing.mirror.with_preview = false;
    write_hidden_members(&listing, object, true);
    write_hidden_members(&listing, object, false);
    return REPLY_OK;
}

static const Command commands[] = {
    {"Runtime.getProperties", get_properties},
    COMMAND_END,
};

const Domain properties_domain = {commands};
