// What a value is called.
#include "runtime/builtins/binary/typed_array.h"
#include "runtime/builtins/collection/collection.h"
#include "runtime/builtins/collection/weak_collection.h"
#include "runtime/builtins/date/date.h"
#include "runtime/bytecode/compile.h"
#include "runtime/debug/internal_object.h"
#include "runtime/include/inspect.h"
#include "runtime/interpreter/async/coroutine.h"
#include "runtime/interpreter/stack_trace.h"
#include "runtime/object/arguments.h"
#include "runtime/object/array.h"
#include "runtime/object/bigint.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/proxy.h"
#include "runtime/object/regexp.h"

ValueKind inspect_kind(Value value)
{
    static const ValueKind kinds[TYPEOF_COUNT] = {
        [TYPEOF_UNDEFINED] = KIND_UNDEFINED, [TYPEOF_OBJECT] = KIND_OBJECT,    [TYPEOF_BOOLEAN] = KIND_BOOLEAN,
        [TYPEOF_NUMBER] = KIND_NUMBER,       [TYPEOF_STRING] = KIND_STRING,    [TYPEOF_SYMBOL] = KIND_SYMBOL,
        [TYPEOF_BIGINT] = KIND_BIGINT,       [TYPEOF_FUNCTION] = KIND_FUNCTION};
    return value_is_null(value) ? KIND_NULL : kinds[value_typeof(value)];
}

bool inspect_is_truthy(Value value)
{
    return value_is_truthy(value);
}

bool inspect_is_array(Value value, uint32_t *length)
{
    *length = value_is_array(value) ? value_as_array(value)->length : 0;
    return value_is_array(value);
}

const char *inspect_subtype(Value value)
{
    static const struct {
        const ObjectClass *class;
        const char *subtype;
    } subtypes[] = {
        {&array_class, "array"},
        {&arguments_class, "array"},
        {&mapped_arguments_class, "array"},
        {&regexp_class, "regexp"},
        {&date_class, "date"},
        {&map_class, "map"},
        {&set_class, "set"},
        {&weak_map_class, "weakmap"},
        {&weak_set_class, "weakset"},
        {&map_iterator_class, "iterator"},
        {&set_iterator_class, "iterator"},
        {&generator_class, "generator"},
        {&error_class, "error"},
        {&async_generator_class, "generator"},
        {&proxy_class, "proxy"},
        {&promise_class, "promise"},
        {&array_buffer_class, "arraybuffer"},
        {&shared_array_buffer_class, "arraybuffer"},
        {&data_view_class, "dataview"},
    };
    if (!value_is_object(value))
        return value_is_null(value) ? "null" : NULL;
    const ObjectClass *class = object_class(value_as_object(value));
    for (size_t index = 0; index < COUNT_OF(subtypes); index++) {
        if (subtypes[index].class == class)
            return subtypes[index].subtype;
    }
    if (class == &internal_object_class)
        return ((InternalObject *)value_as_cell(value))->subtype;
    return value_as_typed_array(value) ? "typedarray" : NULL;
}

static String *class_name(Vm *vm, Object *object)
{
    if (object_is_arguments(object))
        return string_from_ascii(vm, "Arguments");
    if (object_class(object) == &proxy_class)
        return string_from_ascii(vm, object->cell.flags & OBJECT_CALLABLE ? "Function" : "Object");
    const Coroutine *generator = (const Coroutine *)object;
    if ((object_class(object) == &generator_class || object_class(object) == &async_generator_class) &&
        string_length(function_display_name(vm, &generator->function->object)))
        return function_display_name(vm, &generator->function->object);
    if (object_class(object) == &map_iterator_class || object_class(object) == &set_iterator_class)
        return string_from_ascii(vm, object_class(object) == &map_iterator_class ? "MapIterator" : "SetIterator");
    return object_constructor_name(vm, object);
}

Text inspect_class_name(Vm *vm, Value object)
{
    return string_text(vm, class_name(vm, value_as_object(object)));
}

// The number in "Array(3)", or -1.
static int64_t size_of(Vm *vm, Value value)
{
    const Object *object = value_as_object(value);
    ByteSpan bytes;
    if (value_is_array(value))
        return value_as_array(value)->length;
    if (object_class(object) == &map_class || object_class(object) == &set_class)
        return collection_size((const Collection *)object);
    if (value_as_typed_array(value))
        return (int64_t)typed_array_length(value_as_typed_array(value));
    if (value_as_bytes(value, &bytes))
        return (int64_t)bytes.size;
    Value length = object_is_arguments(object) ? object_peek_own(object, KEY(vm, "length")) : VALUE_EMPTY;
    return value_is_int(length) ? value_as_int(length) : -1;
}

static void append_error(StringBuilder *text, Object *error)
{
    Vm *vm = text->vm;
    const String *stack = stack_trace_peek(vm, error);
    if (stack) {
        string_builder_append_string(text, stack);
        return;
    }
    string_builder_append_string(text, class_name(vm, error));
    Value message = object_peek(error, KEY(vm, "message"));
    if (message != VALUE_EMPTY && value_is_string(message) && string_length(value_as_string(message))) {
        string_builder_append_ascii(text, ": ");
        string_builder_append_string(text, value_as_string(message));
    }
}

static void append_function(StringBuilder *text, Object *function)
{
    if (function->cell.kind == CELL_FUNCTION) {
        string_builder_append_string(text, code_source_text(text->vm, ((Function *)function)->code));
        return;
    }
    string_builder_append_ascii(text, "function ");
    if (!value_as_bound_function(value_from_cell(function)))
        string_builder_append_string(text, function_display_name(text->vm, function));
    string_builder_append_ascii(text, "() { [native code] }");
}

// For what throws only past the length limit of strings.
static void append_result(StringBuilder *text, Value string)
{
    if (value_is_exception(string))
        vm_take_exception(text->vm);
    else
        string_builder_append_string(text, value_as_string(string));
}

static void append_object(StringBuilder *text, Object *object)
{
    Vm *vm = text->vm;
    const ObjectClass *class = object_class(object);
    if (class == &internal_object_class) {
        string_builder_append_string(text, ((InternalObject *)object)->description);
    } else if (class == &proxy_class) {
        Object *target = ((Proxy *)object)->target;
        string_builder_append_ascii(text, "Proxy(");
        string_builder_append_string(text, class_name(vm, target ? target : object));
        string_builder_append_ascii(text, ")");
    } else if (object->cell.flags & OBJECT_CALLABLE) {
        append_function(text, object);
    } else if (class == &error_class) {
        append_error(text, object);
    } else if (class == &regexp_class) {
        append_result(text, regexp_object_to_string(vm, (RegExpObject *)object));
    } else if (class == &date_class) {
        string_builder_append_string(text, date_to_text(vm, ((Date *)object)->time));
    } else {
        int64_t size = size_of(vm, value_from_cell(object));
        string_builder_append_string(text, class_name(vm, object));
        if (size >= 0)
            string_builder_append_string(text, string_format(vm, "(%lld)", (long long)size));
    }
}

Text inspect_description(Vm *vm, Value value)
{
    if (value_is_string(value))
        return string_text(vm, value_as_string(value));
    if (value_is_number(value) && value_as_number(value) == 0 && signbit(value_as_number(value)))
        return text_from_ascii("-0");
    StringBuilder text = {.vm = vm};
    if (value_is_object(value))
        append_object(&text, value_as_object(value));
    else if (value_is_symbol(value))
        string_builder_append_string(&text, key_to_string(vm, value_as_key(value)));
    else
        append_result(&text, convert_to_string(vm, value));
    if (value_is_bigint(value))
        string_builder_append_ascii(&text, "n");
    return (Text){.units = text.units, .length = text.length, .wide = text.wide};
}
