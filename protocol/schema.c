#include "protocol/schema.h"

#include "runtime/base/embedded.h"
#include "runtime/base/memory.h"

extern const EmbeddedFiles schema_files;

typedef struct {
    const cJSON *schema;
    Buffer path; // Of the value being checked, such as "params.location.scriptId".
    Buffer *fault;
} Check;

void schema_write(JsonWriter *writer)
{
    json_begin_object(writer, NULL);
    json_begin_object(writer, "version");
    json_string(writer, "major", PROTOCOL_VERSION_MAJOR);
    json_string(writer, "minor", PROTOCOL_VERSION_MINOR);
    json_end_object(writer);
    json_begin_array(writer, "domains");
    for (size_t index = 0; index < schema_files.count; index++)
        json_raw(writer, NULL, schema_files.items[index].bytes, embedded_size(&schema_files.items[index]));
    json_end_array(writer);
    json_end_object(writer);
}

cJSON *schema_load(void)
{
    CLEANUP(json_writer_free) JsonWriter writer = {0};
    schema_write(&writer);
    return json_parse(writer.buffer.bytes, writer.buffer.size);
}

static const cJSON *find_named(const cJSON *list, const char *key, const char *name, size_t length)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        const char *candidate = json_get_string(item, key);
        if (strncmp(candidate, name, length) == 0 && !candidate[length])
            return item;
    }
    return NULL;
}

// Finds "Domain.name", or a bare "name" in `*domain`, which becomes the domain that has it.
static const cJSON *resolve(const cJSON *schema, const cJSON **domain, const char *list, const char *key,
                            const char *name)
{
    const char *dot = strchr(name, '.');
    if (dot) {
        *domain = find_named(json_get(schema, "domains"), "domain", name, (size_t)(dot - name));
        name = dot + 1;
    }
    return find_named(json_get(*domain, list), key, name, strlen(name));
}

const cJSON *schema_find_command(const cJSON *schema, const char *method)
{
    const cJSON *domain = NULL;
    return resolve(schema, &domain, "commands", "name", method);
}

static bool has_type(const cJSON *value, const char *type)
{
    static const struct {
        const char *name;
        int kinds;
    } types[] = {{"string", cJSON_String},
                 {"number", cJSON_Number},
                 {"boolean", cJSON_True | cJSON_False},
                 {"array", cJSON_Array},
                 {"object", cJSON_Object}};
    for (size_t index = 0; index < COUNT_OF(types); index++) {
        if (strcmp(type, types[index].name) == 0)
            return value->type & types[index].kinds;
    }
    return strcmp(type, "any") == 0 || json_is_integer(value);
}

static bool check_members(Check *check, const cJSON *domain, const cJSON *members, const cJSON *object);

static bool check_value(Check *check, const cJSON *domain, const cJSON *description, const cJSON *value)
{
    const char *reference = json_get_string(description, "$ref");
    if (reference)
        description = resolve(check->schema, &domain, "types", "id", reference);
    const char *type = json_get_string(description, "type");
    if (!has_type(value, type)) {
        buffer_format(check->fault, "%s: %s value expected", buffer_string(&check->path), type);
        return false;
    }
    const cJSON *items = json_get(description, "items");
    for (const cJSON *element = items ? value->child : NULL; element; element = element->next) {
        if (!check_value(check, domain, items, element))
            return false;
    }
    return check_members(check, domain, json_get(description, "properties"), value);
}

static bool check_members(Check *check, const cJSON *domain, const cJSON *members, const cJSON *object)
{
    size_t path_size = check->path.size;
    const cJSON *member = NULL;
    cJSON_ArrayForEach (member, members) {
        const char *name = json_get_string(member, "name");
        const cJSON *value = json_get(object, name);
        if (!value && json_get_boolean(member, "optional"))
            continue;
        buffer_append_byte(&check->path, '.');
        buffer_append_string(&check->path, name);
        if (!value)
            buffer_format(check->fault, "%s: mandatory field missing", buffer_string(&check->path));
        if (!value || !check_value(check, domain, member, value))
            return false;
        check->path.size = path_size;
    }
    return true;
}

bool schema_accepts(const cJSON *schema, const char *method, const cJSON *parameters, Buffer *fault)
{
    const cJSON *domain = NULL;
    const cJSON *command = resolve(schema, &domain, "commands", "name", method);
    Check check = {.schema = schema, .fault = fault};
    buffer_append_string(&check.path, "params");
    bool accepted = check_members(&check, domain, json_get(command, "parameters"), parameters);
    buffer_free(&check.path);
    return accepted;
}
