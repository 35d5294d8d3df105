// The first few members of an object, for a client to show on one line.
#include "protocol/remote/remote_object.h"

enum { NAME_LIMIT = 5, INDEX_LIMIT = 100, ENTRY_LIMIT = 5, TEXT_LIMIT = 100, ELLIPSIS = 0x2026 };

typedef struct {
    Vm *vm;
    JsonWriter *writer;
    int names_left;
    int indexes_left;
    int entries_left;
    bool hides_length;
    bool overflows;
} Preview;

static void write_preview(Vm *vm, JsonWriter *writer, const char *key, Value value, bool is_nested);

// Leaves out the middle of a long text.
static void write_abbreviated(JsonWriter *writer, const char *key, Text text)
{
    enum { HEAD = TEXT_LIMIT / 2, TAIL = TEXT_LIMIT - HEAD - 1 };
    uint16_t units[TEXT_LIMIT];
    if (text.length > TEXT_LIMIT) {
        text_copy(units, true, text_slice(text, 0, HEAD));
        units[HEAD] = ELLIPSIS;
        text_copy(units + HEAD + 1, true, text_slice(text, text.length - TAIL, text.length));
        text = text_from_utf16(units, TEXT_LIMIT);
    }
    json_text(writer, key, text);
}

static bool take_one(Preview *preview, int *left)
{
    preview->overflows |= !*left;
    return *left && (*left)--;
}

static bool write_property(const Member *member, void *context)
{
    Preview *preview = context;
    bool is_accessor = member->getter != VALUE_EMPTY;
    if ((!is_accessor && member->value == VALUE_EMPTY) ||
        (preview->hides_length && text_equals(member->name, text_from_ascii("length"))))
        return true;
    if (!take_one(preview, member->is_index ? &preview->indexes_left : &preview->names_left))
        return false;

    JsonWriter *writer = preview->writer;
    json_begin_object(writer, NULL);
    json_text(writer, "name", member->name);
    if (is_accessor) {
        json_string(writer, "type", "accessor");
    } else {
        remote_write_kind(writer, member->value);
        bool is_function = inspect_kind(member->value) == KIND_FUNCTION;
        write_abbreviated(writer, "value", is_function ? (Text){0} : inspect_description(preview->vm, member->value));
    }
    json_end_object(writer);
    return true;
}

static bool write_entry(Value key, Value value, void *context)
{
    Preview *preview = context;
    if (!take_one(preview, &preview->entries_left))
        return false;
    json_begin_object(preview->writer, NULL);
    if (key != VALUE_EMPTY)
        write_preview(preview->vm, preview->writer, "key", key, true);
    write_preview(preview->vm, preview->writer, "value", value, true);
    json_end_object(preview->writer);
    return true;
}

static void write_entries(Preview *preview, Value object)
{
    JsonMark mark = json_mark(preview->writer);
    json_begin_array(preview->writer, "entries");
    if (inspect_entries(preview->vm, object, write_entry, preview))
        json_end_array(preview->writer);
    else
        json_rewind(preview->writer, mark);
}

static void write_preview(Vm *vm, JsonWriter *writer, const char *key, Value value, bool is_nested)
{
    Value shown = inspect_previewed(value);
    const char *subtype = inspect_subtype(shown);
    bool is_object = inspect_kind(value) == KIND_OBJECT;
    Preview preview = {vm,
                       writer,
                       NAME_LIMIT,
                       is_nested ? NAME_LIMIT : INDEX_LIMIT,
                       is_nested ? 0 : ENTRY_LIMIT,
                       .hides_length = subtype && strcmp(subtype, "array") == 0};
    json_begin_object(writer, key);
    remote_write_kind(writer, value);
    if (is_object)
        json_text(writer, "description", inspect_description(vm, value));
    else
        write_abbreviated(writer, "description", inspect_description(vm, value));
    json_begin_array(writer, "properties");
    if (is_object) {
        inspect_internal_members(vm, shown, true, write_property, &preview);
        inspect_private_members(vm, shown, write_property, &preview);
        inspect_members(vm, shown, MEMBERS_INDEXED | MEMBERS_NAMED, write_property, &preview);
    }
    json_end_array(writer);
    if (is_object)
        write_entries(&preview, shown);
    json_boolean(writer, "overflow", preview.overflows);
    json_end_object(writer);
}

void remote_write_preview(Vm *vm, JsonWriter *writer, const char *key, Value value)
{
    write_preview(vm, writer, key, value, false);
}
