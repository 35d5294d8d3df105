// What an object holds besides its properties, under the names that V8 gives it.
#include "runtime/builtins/binary/typed_array.h"
#include "runtime/builtins/collection/weak_collection.h"
#include "runtime/debug/internal_object.h"
#include "runtime/debug/scopes.h"
#include "runtime/interpreter/async/coroutine.h"
#include "runtime/object/array.h"
#include "runtime/object/proxy.h"
#include "runtime/object/wrapper.h"

enum { ENTRY_LIMIT = 100000, ENTRY_TEXT_LIMIT = 100 };

static void trace_internal_object(Vm *vm, void *cell)
{
    const InternalObject *object = cell;
    trace_cell(vm, object->description);
    trace_cell(vm, object->place.script);
}

const ObjectClass internal_object_class = {"Object", sizeof(InternalObject), .hooks = {.trace = trace_internal_object}};

static InternalObject *internal_object_new(Vm *vm, const char *subtype, String *description)
{
    InternalObject *object = object_new_of_class(vm, &internal_object_class, NULL);
    object->subtype = subtype;
    object->description = description;
    return object;
}

CodePlace location_place(Value value)
{
    const InternalObject *object = value_as_instance(value, &internal_object_class);
    return object ? object->place : (CodePlace){0};
}

typedef struct {
    Vm *vm;
    MemberVisitor visit;
    void *context;
} Lister;

static void list(const Lister *lister, const char *name, Value value)
{
    lister->visit(&(Member){text_from_ascii(name), .value = value}, lister->context);
}

static void list_word(const Lister *lister, const char *name, const char *word)
{
    list(lister, name, value_from_cell(string_from_ascii(lister->vm, word)));
}

static void list_location(const Lister *lister, const char *name, CodePlace place)
{
    if (!place.script || place.script->origin == SCRIPT_INTERNAL)
        return;
    InternalObject *location =
        internal_object_new(lister->vm, "internal#location", string_from_ascii(lister->vm, "Object"));
    location->place = (CodePlace){place.script, place.offset};
    list(lister, name, value_from_cell(location));
}

// An array that shows no methods.
typedef struct {
    Vm *vm;
    Array *array;
} Rows;

static Rows rows_new(Vm *vm)
{
    return (Rows){vm, array_new_with_shape(vm, shape_root(vm, &array_class, NULL, NULL), 0)};
}

static void append_briefly(StringBuilder *text, Value value)
{
    Text description = inspect_description(text->vm, value);
    const char *quote = value_is_string(value) ? "\"" : "";
    string_builder_append_ascii(text, quote);
    string_builder_append_text(text, text_slice(description, 0, MINIMUM(description.length, ENTRY_TEXT_LIMIT)));
    string_builder_append_ascii(text, quote);
}

static bool add_entry(Value key, Value value, void *context)
{
    const Rows *rows = context;
    Vm *vm = rows->vm;
    StringBuilder text = {.vm = vm};
    if (key != VALUE_EMPTY) {
        string_builder_append_ascii(&text, "{");
        append_briefly(&text, key);
        string_builder_append_ascii(&text, " => ");
    }
    append_briefly(&text, value);
    string_builder_append_ascii(&text, key != VALUE_EMPTY ? "}" : "");
    Object *entry = &internal_object_new(vm, "internal#entry", value_as_string(string_builder_finish(&text)))->object;
    if (key != VALUE_EMPTY)
        object_put(vm, entry, KEY(vm, "key"), key, ATTRIBUTES_DEFAULT);
    object_put(vm, entry, KEY(vm, "value"), value, ATTRIBUTES_DEFAULT);
    array_append(vm, rows->array, value_from_cell(entry));
    return rows->array->length < ENTRY_LIMIT;
}

static bool add_scope(const ScopeInfo *scope, void *context)
{
    const Rows *rows = context;
    array_append(rows->vm, rows->array, scope->object);
    return true;
}

static void list_function(const Lister *lister, Value function)
{
    const Code *code = value_as_function(function)->code;
    list_location(lister, "[[FunctionLocation]]", function_place(function));
    if (code->is_generator)
        list(lister, "[[IsGenerator]]", VALUE_TRUE);
    if (code->script->origin == SCRIPT_INTERNAL)
        return;
    Rows scopes = rows_new(lister->vm);
    closure_scopes(lister->vm, value_as_function(function), add_scope, &scopes);
    list(lister, "[[Scopes]]", value_from_cell(scopes.array));
}

static void list_bound_function(const Lister *lister, const NativeFunction *bound)
{
    list(lister, "[[TargetFunction]]", bound->captures[0]);
    list(lister, "[[BoundThis]]", bound->captures[1]);
    list(lister, "[[BoundArgs]]",
         value_from_cell(array_from_values(lister->vm, bound->captures + 2, bound->capture_count - 2)));
}

static void list_generator(const Lister *lister, const Coroutine *generator, bool for_preview)
{
    const char *unfinished = generator->state == COROUTINE_RUNNING ? "running" : "suspended";
    list_word(lister, "[[GeneratorState]]", generator->state == COROUTINE_FINISHED ? "closed" : unfinished);
    if (for_preview || !generator->function)
        return;
    const Code *code = generator->function->code;
    list(lister, "[[GeneratorFunction]]", value_from_cell(generator->function));
    list_location(lister, "[[GeneratorLocation]]", code_place(code, code_offset_at(code, generator->resume_at)));
}

static void list_short_members(const Lister *lister, Value object, bool for_preview)
{
    static const char *const promise_states[] = {"pending", "fulfilled", "rejected"};
    const ObjectClass *class = object_class(value_as_object(object));
    if (wrapper_unwrap(object) != object) {
        list(lister, "[[PrimitiveValue]]", wrapper_unwrap(object));
    } else if (class == &promise_class) {
        const Promise *promise = value_as_cell(object);
        list_word(lister, "[[PromiseState]]", promise_states[promise->state]);
        list(lister, "[[PromiseResult]]", promise->result);
    } else if (class == &generator_class || class == &async_generator_class) {
        list_generator(lister, value_as_cell(object), for_preview);
    } else if (class == &weak_ref_class) {
        list(lister, "[[WeakRefTarget]]", ((WeakRef *)value_as_cell(object))->target);
    }
}

// The getters of a built-in that say most about it, read without calling them.
static void list_sizes(const Lister *lister, Value object)
{
    const ArrayBuffer *buffer = value_as_array_buffer(object);
    ByteSpan bytes;
    if (buffer)
        list(lister, "byteLength", value_from_integer((int64_t)buffer->byte_length));
    else if (!value_as_typed_array(object) && value_as_bytes(object, &bytes))
        list(lister, "byteLength", value_from_integer((int64_t)bytes.size));
}

Value inspect_previewed(Value object)
{
    for (const Proxy *proxy; (proxy = value_as_instance(object, &proxy_class)) && proxy->target;)
        object = value_from_cell(proxy->target);
    return object;
}

void inspect_internal_members(Vm *vm, Value object, bool for_preview, MemberVisitor visit, void *context)
{
    Lister lister = {vm, visit, context};
    list_short_members(&lister, object, for_preview);
    if (for_preview) {
        list_sizes(&lister, object);
        return;
    }
    const Proxy *proxy = value_as_instance(object, &proxy_class);
    const ArrayBuffer *buffer = value_as_array_buffer(object);
    Rows entries = rows_new(vm);
    if (proxy) {
        list(&lister, "[[Handler]]", value_from_cell_or_null(proxy->handler));
        list(&lister, "[[Target]]", value_from_cell_or_null(proxy->target));
        list(&lister, "[[IsRevoked]]", value_from_bool(!proxy->target));
    } else if (value_is_function(object)) {
        list_function(&lister, object);
    } else if (value_as_bound_function(object)) {
        list_bound_function(&lister, value_as_bound_function(object));
    } else if (buffer && !array_buffer_is_detached(buffer)) {
        list(&lister, "[[Uint8Array]]",
             value_from_cell(
                 typed_array_new_view(vm, ELEMENT_UINT8, value_as_cell(object), 0, buffer->byte_length, NULL)));
        list(&lister, "[[ArrayBufferByteLength]]", value_from_integer((int64_t)buffer->byte_length));
    } else if (inspect_entries(vm, object, add_entry, &entries)) {
        list(&lister, "[[Entries]]", value_from_cell(entries.array));
    }
    if (value_as_object(object)->shape->prototype)
        list(&lister, "[[Prototype]]", value_from_cell(value_as_object(object)->shape->prototype));
}
