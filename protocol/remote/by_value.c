// Values copied to and from JSON.
#include "protocol/remote/object_table.h"
#include "protocol/remote/remote_object.h"
#include "runtime/base/number.h"

// A value that shares its parts can unfold to any size.
enum { DEPTH_LIMIT = 1000, SIZE_LIMIT = 256 << 20 };

typedef struct {
    Vm *vm;
    JsonWriter *writer;
    Reply failure;
    bool threw;
    int depth;
    Value object; // Whose members are being written.
} Copy;

static bool copy_value(Copy *copy, Value value);

static bool copy_fails(Copy *copy, const char *message)
{
    copy->failure = reply_error(message);
    return false;
}

static Value read_member(Copy *copy, Value object, Text name)
{
    Value value = inspect_get(copy->vm, object, name);
    copy->threw |= value_is_exception(value);
    return value;
}

static bool copy_member(const Member *member, void *context)
{
    Copy *copy = context;
    if (!member->is_enumerable || member->symbol != VALUE_EMPTY)
        return true;
    Value value = member->getter == VALUE_EMPTY ? member->value : read_member(copy, copy->object, member->name);
    if (value == VALUE_EMPTY || value == VALUE_UNDEFINED || copy->threw)
        return !copy->threw;
    json_key_text(copy->writer, member->name);
    return copy_value(copy, value);
}

static bool copy_object(Copy *copy, Value object)
{
    Value outer = copy->object;
    copy->object = object;
    json_begin_object(copy->writer, NULL);
    inspect_members(copy->vm, object, MEMBERS_INDEXED | MEMBERS_NAMED, copy_member, copy);
    json_end_object(copy->writer);
    copy->object = outer;
    return !copy->threw && !copy->failure.code;
}

static bool copy_array(Copy *copy, Value array, uint32_t length)
{
    json_begin_array(copy->writer, NULL);
    for (uint32_t index = 0; index < length; index++) {
        char name[16];
        snprintf(name, sizeof name, "%u", index);
        Value element = read_member(copy, array, text_from_ascii(name));
        if (copy->threw || !copy_value(copy, element))
            return false;
    }
    json_end_array(copy->writer);
    return true;
}

static bool copy_container(Copy *copy, Value object)
{
    if (copy->depth == DEPTH_LIMIT)
        return copy_fails(copy, "Object reference chain is too long");
    uint32_t length = 0;
    copy->depth++;
    bool copied = inspect_is_array(object, &length) ? copy_array(copy, object, length) : copy_object(copy, object);
    copy->depth--;
    return copied;
}

static bool copy_value(Copy *copy, Value value)
{
    if (copy->writer->has_failed)
        return copy_fails(copy, REPLY_OUT_OF_MEMORY.message);
    if (copy->writer->buffer.size > SIZE_LIMIT)
        return copy_fails(copy, "Object is too large to be returned by value");
    switch (inspect_kind(value)) {
    case KIND_UNDEFINED:
    case KIND_NULL:
        json_null(copy->writer, NULL);
        return true;
    case KIND_BOOLEAN:
        json_boolean(copy->writer, NULL, value == VALUE_TRUE);
        return true;
    case KIND_NUMBER:
        json_number(copy->writer, NULL, value_as_number(value));
        return true;
    case KIND_STRING:
        json_text(copy->writer, NULL, inspect_description(copy->vm, value));
        return true;
    case KIND_FUNCTION:
    case KIND_OBJECT:
        return copy_container(copy, value);
    default:
        return copy_fails(copy, "Object couldn't be returned by value");
    }
}

Value remote_write_by_value(Client *client, JsonWriter *writer, const char *key, Value value, Reply *failure)
{
    if (inspect_kind(value) < KIND_SYMBOL) {
        remote_write(&(Mirror){client}, writer, key, value);
        return VALUE_UNDEFINED;
    }
    Copy copy = {client_vm(client), writer};
    json_begin_object(writer, key);
    json_string(writer, "type", inspect_kind(value) == KIND_FUNCTION ? "function" : "object");
    json_key_text(writer, text_from_ascii("value"));
    copy_value(&copy, value);
    json_end_object(writer);
    *failure = copy.failure;
    return copy.threw ? VALUE_EXCEPTION : VALUE_UNDEFINED;
}

// json_parse has bounded the depth.
static Value value_of_json(Vm *vm, const cJSON *json)
{
    if (cJSON_IsString(json)) {
        CLEANUP(text_free) Text text = lossless_decode(json->valuestring);
        return make_string(vm, text);
    }
    if (cJSON_IsNumber(json))
        return value_from_number(json->valuedouble);
    if (!cJSON_IsArray(json) && !cJSON_IsObject(json))
        return cJSON_IsNull(json) ? VALUE_NULL : value_from_bool(cJSON_IsTrue(json));

    Value container = cJSON_IsArray(json) ? make_array(vm) : make_object(vm);
    for (const cJSON *item = json->child; item; item = item->next) {
        if (cJSON_IsArray(json)) {
            make_element(vm, container, value_of_json(vm, item));
        } else {
            CLEANUP(text_free) Text key = lossless_decode(item->string);
            make_property(vm, container, key, value_of_json(vm, item));
        }
    }
    return container;
}

// NaN, an infinity, -0 or a BigInt literal. Undefined for anything else.
static Value value_of_unserializable(Vm *vm, const char *spelling)
{
    Text text = text_from_ascii(spelling);
    if (text.length > 1 && spelling[text.length - 1] == 'n')
        return make_bigint(vm, text_slice(text, 0, text.length - 1));
    double number = number_parse(text);
    return isnan(number) && strcmp(spelling, "NaN") != 0 ? VALUE_UNDEFINED : value_from_number(number);
}

Reply remote_read_argument(Client *client, const cJSON *argument, Value *value)
{
    const char *id = json_get_string(argument, "objectId");
    const char *unserializable = json_get_string(argument, "unserializableValue");
    const cJSON *json = json_get(argument, "value");
    if (id)
        return object_table_find(client, id, value, NULL);
    if (json || !unserializable) {
        *value = json ? value_of_json(client_vm(client), json) : VALUE_UNDEFINED;
        return REPLY_OK;
    }
    *value = value_of_unserializable(client_vm(client), unserializable);
    return value_is_undefined(*value) ? reply_error("Couldn't parse value object in call argument") : REPLY_OK;
}
