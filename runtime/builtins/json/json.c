// ECMA-262 25.5 The JSON Object
#include "runtime/builtins/json/json.h"

#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/collection/ordered_table.h"
#include "runtime/builtins/library.h"
#include "runtime/builtins/object/own_properties.h"

const ObjectClass raw_json_class = {"Object", sizeof(Object)};

static Value revive(Vm *vm, Object *holder, PropertyKey key, Value reviver, const ValueArray *record);

// `sources` is NULL if the reviver has put another object where the text had one.
static Value revive_member(Vm *vm, Object *object, PropertyKey key, Value reviver, OrderedTable *sources)
{
    TRY(vm_poll(vm));
    const TableEntry *source = sources ? ordered_table_find(vm, sources, key_to_value(vm, key)) : NULL;
    Value value = TRY(revive(vm, object, key, reviver, source ? value_as_cell(source->value) : NULL));
    Descriptor descriptor = descriptor_of_data(value, ATTRIBUTES_DEFAULT);
    return value_is_undefined(value) ? object_try_delete(vm, object, key)
                                     : object_try_define(vm, object, key, &descriptor);
}

static Value revive_members(Vm *vm, Object *object, Value reviver, OrderedTable *sources)
{
    TRY(vm_check_stack(vm));
    if (TRY(value_is_array_or_proxy_of_one(vm, value_from_cell(object))) == VALUE_TRUE) {
        int64_t length = value_as_integer(TRY(array_like_length(vm, object)));
        for (int64_t index = 0; index < length; index++)
            TRY(revive_member(vm, object, key_from_integer(vm, index), reviver, sources));
        return VALUE_UNDEFINED;
    }
    OwnProperties walk;
    TRY(own_properties_start_enumerable(vm, &walk, object));
    for (uint32_t index = 0; index < walk.count; index++)
        TRY(revive_member(vm, object, value_as_key(walk.keys[index]), reviver, sources));
    return VALUE_UNDEFINED;
}

// 25.5.2.4 InternalizeJSONProperty ( holder, name, reviver, parseRecord )
static Value revive(Vm *vm, Object *holder, PropertyKey key, Value reviver, const ValueArray *record)
{
    Value value = TRY(object_get(vm, holder, key));
    bool is_as_parsed = record && value_same_value(vm, record->items[PARSED_VALUE], value);
    void *detail = is_as_parsed ? value_as_cell(record->items[PARSED_DETAIL]) : NULL;
    Object *context = object_new(vm);
    if (value_is_object(value))
        TRY(revive_members(vm, value_as_object(value), reviver, detail));
    else if (detail)
        object_put(vm, context, KEY(vm, "source"), value_from_cell(detail), ATTRIBUTES_DEFAULT);
    return vm_call(vm, reviver, value_from_cell(holder),
                   ARGUMENTS(key_to_value(vm, key), value, value_from_cell(context)));
}

// 25.5.2 JSON.parse ( text [ , reviver ] )
static Value json_static_parse(Vm *vm, const Call *call)
{
    String *source = value_as_string(TRY(convert_to_string(vm, call_argument(call, 0))));
    Value reviver = call_argument(call, 1);
    if (!value_is_callable(reviver))
        return json_parse_text(vm, source);
    const ValueArray *record = value_as_cell(TRY(json_parse_with_sources(vm, source)));
    Object *root = object_new(vm);
    object_put(vm, root, KEY(vm, ""), record->items[PARSED_VALUE], ATTRIBUTES_DEFAULT);
    return revive(vm, root, KEY(vm, ""), reviver, record);
}

// 25.5.4 JSON.stringify ( value [ , replacer [ , space ] ] )
static Value json_static_stringify(Vm *vm, const Call *call)
{
    return json_stringify(vm, call_argument(call, 0), call_argument(call, 1), call_argument(call, 2));
}

// 25.5.3 JSON.rawJSON ( text )
static Value json_raw(Vm *vm, const Call *call)
{
    Value source = TRY(convert_to_string(vm, call_argument(call, 0)));
    Text text = string_text(vm, value_as_string(source));
    bool is_trimmed = text.length && text_at(text, 0) > ' ' && text_at(text, text.length - 1) > ' ';
    if (!is_trimmed || value_is_object(TRY(json_parse_text(vm, value_as_string(source)))))
        return throw_syntax_error(vm, "Invalid value for JSON.rawJSON");
    Object *raw = object_new_of_class(vm, &raw_json_class, NULL);
    object_put(vm, raw, KEY(vm, "rawJSON"), source, ATTRIBUTE_ENUMERABLE);
    object_try_prevent_extensions(vm, raw);
    return value_from_cell(raw);
}

// 25.5.1 JSON.isRawJSON ( O )
static Value json_is_raw(Vm *vm, const Call *call)
{
    return value_from_bool(value_as_instance(call_argument(call, 0), &raw_json_class));
}

static const Builtin json_builtins[] = {
    BUILTIN_METHOD("parse", json_static_parse, 2),
    BUILTIN_METHOD("stringify", json_static_stringify, 3),
    BUILTIN_METHOD("rawJSON", json_raw, 1),
    BUILTIN_METHOD("isRawJSON", json_is_raw, 1),
    BUILTIN_TO_STRING_TAG("JSON"),
    BUILTIN_END,
};

void json_install(Vm *vm)
{
    builtin_namespace_install(vm, "JSON", json_builtins);
}
