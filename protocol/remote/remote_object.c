#include "protocol/remote/remote_object.h"

#include "protocol/remote/location.h"
#include "protocol/remote/object_table.h"

void remote_write_kind(JsonWriter *writer, Value value)
{
    static const char *const type_names[] = {
        [KIND_UNDEFINED] = "undefined", [KIND_NULL] = "object",       [KIND_BOOLEAN] = "boolean",
        [KIND_NUMBER] = "number",       [KIND_STRING] = "string",     [KIND_BIGINT] = "bigint",
        [KIND_SYMBOL] = "symbol",       [KIND_FUNCTION] = "function", [KIND_OBJECT] = "object"};
    json_string(writer, "type", type_names[inspect_kind(value)]);
    const char *subtype = inspect_subtype(value);
    if (subtype)
        json_string(writer, "subtype", subtype);
}

static bool json_can_hold(double number)
{
    return isfinite(number) && !(number == 0 && signbit(number));
}

static void write_primitive(Vm *vm, JsonWriter *writer, Value value)
{
    ValueKind kind = inspect_kind(value);
    if (kind == KIND_NULL) {
        json_null(writer, "value");
    } else if (kind == KIND_BOOLEAN) {
        json_boolean(writer, "value", value == VALUE_TRUE);
    } else if (kind == KIND_STRING) {
        json_text(writer, "value", inspect_description(vm, value));
    } else if (kind != KIND_UNDEFINED) {
        Text description = inspect_description(vm, value);
        if (kind == KIND_NUMBER && json_can_hold(value_as_number(value)))
            json_number(writer, "value", value_as_number(value));
        else
            json_text(writer, "unserializableValue", description);
        json_text(writer, "description", description);
    }
}

uint64_t remote_write_members(const Mirror *mirror, JsonWriter *writer, Value value)
{
    Vm *vm = client_vm(mirror->client);
    ValueKind kind = inspect_kind(value);
    remote_write_kind(writer, value);
    if (kind < KIND_SYMBOL) {
        write_primitive(vm, writer, value);
        return 0;
    }
    json_text(writer, "description", inspect_description(vm, value));
    CodePlace place = location_place(value);
    if (place.script) {
        location_write(writer, "value", place);
        return 0;
    }
    if (kind != KIND_SYMBOL)
        json_text(writer, "className", inspect_class_name(vm, value));
    uint64_t id = object_table_add(mirror->client, value, mirror->group);
    json_format(writer, "objectId", "%llu", (unsigned long long)id);
    if (mirror->with_preview && kind == KIND_OBJECT)
        remote_write_preview(vm, writer, "preview", value);
    return id;
}

uint64_t remote_write(const Mirror *mirror, JsonWriter *writer, const char *key, Value value)
{
    json_begin_object(writer, key);
    uint64_t id = remote_write_members(mirror, writer, value);
    json_end_object(writer);
    return id;
}
