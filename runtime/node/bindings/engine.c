// native:engine: compiling, the job queue, and looking inside objects without running their code.
#include "runtime/builtins/binary/atomics.h"
#include "runtime/builtins/collection/collection.h"
#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/async/async_context.h"
#include "runtime/interpreter/async/promise.h"
#include "runtime/node/bindings/binding.h"
#include "runtime/object/lazy_property.h"
#include "runtime/object/proxy.h"

// Cuts "a,b" into terminated names, in one block of collected memory.
static void set_parameters(Vm *vm, CompileOptions *options, String *joined)
{
    size_t size = 0;
    const char *text = string_to_utf8(vm, joined, &size);
    const char **names = bytes_new(vm, (size + 1) * (sizeof *names + 1));
    char *rest = memcpy(names + size + 1, text, size);
    for (const char *name; (name = strtok_r(rest, ",", &rest));)
        names[options->parameter_count++] = name;
    options->parameter_names = names;
}

// compileScript(source, name, parameters, lineOffset, columnOffset, neighbour, mayAwait) gives a function. With
// `parameters`, such as "a,b", the source is its body; without, it is for runScript. It belongs to the
// realm of the function `neighbour`, if that is given.
static Value engine_compile(Vm *vm, const Call *call)
{
    CompileOptions options = {.line_offset = (int32_t)argument_integer(call, 3),
                              .column_offset = (int32_t)argument_integer(call, 4),
                              .allow_top_level_await = call_argument(call, 6) == VALUE_TRUE};
    if (value_is_string(call_argument(call, 2)))
        set_parameters(vm, &options, argument_string(vm, call, 2));
    Realm *outer = vm->realm;
    if (value_is_callable(call_argument(call, 5)))
        vm->realm = value_as_cell(TRY(function_realm(vm, value_as_object(call_argument(call, 5)))));
    Value function = compile_script(vm, argument_string(vm, call, 0), argument_string(vm, call, 1), &options);
    vm->realm = outer;
    return syntax_error_quote(vm, function);
}

static Value engine_run_script(Vm *vm, const Call *call)
{
    Value script = call_argument(call, 0);
    if (!value_is_function(script))
        return throw_not_a_function(vm, script);
    return vm_call(vm, script, value_as_function(script)->code->realm->global_this, NO_ARGUMENTS);
}

static Value engine_run_jobs(Vm *vm, const Call *call)
{
    return vm_run_jobs(vm);
}

static Value run_callback_job(Vm *vm, Value callback, Value second, Value third)
{
    return vm_call(vm, callback, VALUE_UNDEFINED, NO_ARGUMENTS);
}

static Value engine_enqueue_job(Vm *vm, const Call *call)
{
    job_enqueue(vm, run_callback_job, call_argument(call, 0), VALUE_UNDEFINED, VALUE_UNDEFINED);
    return VALUE_UNDEFINED;
}

static Value engine_get_context(Vm *vm, const Call *call)
{
    return async_context_value(vm);
}

// captureContext(description): what to give setContext when a callback that is being scheduled runs.
static Value engine_capture_context(Vm *vm, const Call *call)
{
    if (LIKELY(!vm->hooks.capture_async_context))
        return async_context_value(vm);
    return value_or_undefined(async_context_capture(vm, value_describe(vm, call_argument(call, 0))));
}

static Value engine_set_context(Vm *vm, const Call *call)
{
    vm->async_context = call_argument(call, 0);
    return VALUE_UNDEFINED;
}

// defineLazy(target, key, compute, isEnumerable), which it is unless that is false.
static Value engine_define_lazy(Vm *vm, const Call *call)
{
    Object *target = value_as_object(TRY(convert_to_object(vm, call_argument(call, 0))));
    PropertyKey key = value_as_key(TRY(convert_to_key(vm, call_argument(call, 1))));
    return lazy_property_define(vm, target, key, call_argument(call, 2), call_argument(call, 3) != VALUE_FALSE);
}

static Value engine_reveal(Vm *vm, const Call *call)
{
    if (value_is_function(call_argument(call, 0)))
        value_as_function(call_argument(call, 0))->code->is_revealed = true;
    return VALUE_UNDEFINED;
}

static Value engine_set_atomics_timer(Vm *vm, const Call *call)
{
    atomics_set_timer(vm, call_argument(call, 0));
    return VALUE_UNDEFINED;
}

// The name of an object's class, without spaces: "Map", "MapIterator", "Object". Empty for a primitive.
static Value engine_class_of(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    if (!value_is_object(value))
        return value_from_cell(vm->empty_string);
    const ObjectClass *class = object_class(value_as_object(value));
    if (class == &ordinary_class)
        return LITERAL(vm, "Object");
    if (value_is_array(value))
        return LITERAL(vm, "Array");
    if (value_as_typed_array(value))
        return LITERAL(vm, "TypedArray");
    if (value_is_callable(value) && class != &proxy_class)
        return LITERAL(vm, "Function");
    char name[64];
    size_t length = 0;
    for (const char *letter = class->name; *letter && length < sizeof name; letter++) {
        if (*letter != ' ')
            name[length++] = *letter;
    }
    return value_from_cell(atom_from_text(vm, text_from_latin1(name, length)));
}

static Value engine_function_kind(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    if (!value_is_function(value))
        return value_is_callable(value) ? LITERAL(vm, "native") : value_from_cell(vm->empty_string);
    const Code *code = value_as_function(value)->code;
    if (code->is_generator)
        return code->is_async ? LITERAL(vm, "async generator") : LITERAL(vm, "generator");
    if (code->is_async)
        return LITERAL(vm, "async");
    return code->is_class_constructor ? LITERAL(vm, "class") : LITERAL(vm, "plain");
}

// [state, result]
static Value engine_promise_details(Vm *vm, const Call *call)
{
    const Promise *promise = value_as_instance(call_argument(call, 0), &promise_class);
    if (!promise || promise->state == PROMISE_PENDING)
        return ARRAY_OF(vm, LITERAL(vm, "pending"));
    Value state = promise->state == PROMISE_FULFILLED ? LITERAL(vm, "fulfilled") : LITERAL(vm, "rejected");
    return ARRAY_OF(vm, state, promise->result);
}

// [target, handler], or undefined for anything but a proxy.
static Value engine_proxy_details(Vm *vm, const Call *call)
{
    const Proxy *proxy = value_as_instance(call_argument(call, 0), &proxy_class);
    if (!proxy)
        return VALUE_UNDEFINED;
    return ARRAY_OF(vm, value_from_cell_or_null(proxy->target), value_from_cell_or_null(proxy->handler));
}

// {entries, arePairs}: what an iterator of a Map or a Set has yet to give.
static Value engine_iterator_preview(Vm *vm, const Call *call)
{
    const CollectionIterator *iterator = value_as_instance(call_argument(call, 0), &map_iterator_class);
    if (!iterator)
        iterator = value_as_instance(call_argument(call, 0), &set_iterator_class);
    if (!iterator)
        return VALUE_UNDEFINED;
    Array *entries = array_new(vm, 0);
    TableCursor cursor = iterator->cursor;
    for (const TableEntry *entry; cursor.table && (entry = table_cursor_next(&cursor));) {
        Value part = iterator->kind == ITERATE_KEYS ? entry->key : entry->value;
        array_append(vm, entries, iterator->kind == ITERATE_ENTRIES ? ARRAY_OF(vm, entry->key, entry->value) : part);
    }
    Object *preview = object_new(vm);
    result_put(vm, preview, "entries", value_from_cell(entries));
    result_put(vm, preview, "arePairs", value_from_bool(iterator->kind == ITERATE_ENTRIES));
    return value_from_cell(preview);
}

// An object's own keys, but for its indexes.
static Value engine_named_keys(Vm *vm, const Call *call)
{
    Value value = TRY(convert_to_object(vm, call_argument(call, 0)));
    ValueList keys = {0};
    // A typed array's own method would list every index first.
    TRY((value_as_typed_array(value) ? ordinary_own_keys : object_own_keys)(vm, value_as_object(value), &keys));
    Array *named = array_new(vm, 0);
    for (uint32_t index = 0; index < keys.count; index++) {
        if (!key_is_index(value_as_key(keys.items[index])))
            array_append(vm, named, keys.items[index]);
    }
    return value_from_cell(named);
}

// Where the program called into the library.
static Value engine_caller_location(Vm *vm, const Call *call)
{
    return source_location_describe(vm, current_source_location(vm));
}

// The source of the latest script with this name.
static Value engine_script_source(Vm *vm, const Call *call)
{
    Text name = string_text(vm, argument_string(vm, call, 0));
    for (size_t index = vm->scripts.count; index-- > 0;) {
        const Script *script = vm->scripts.items[index];
        if (text_equals(string_flat_text(script->name), name))
            return value_from_cell(script->source);
    }
    return VALUE_UNDEFINED;
}

void engine_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("compileScript", engine_compile, 2),
        BUILTIN_METHOD("runScript", engine_run_script, 1),
        BUILTIN_METHOD("runJobs", engine_run_jobs, 0),
        BUILTIN_METHOD("enqueueJob", engine_enqueue_job, 1),
        BUILTIN_METHOD("getContext", engine_get_context, 0),
        BUILTIN_METHOD("captureContext", engine_capture_context, 1),
        BUILTIN_METHOD("setContext", engine_set_context, 1),
        BUILTIN_METHOD("setAtomicsTimer", engine_set_atomics_timer, 1),
        BUILTIN_METHOD("revealInTraces", engine_reveal, 1),
        BUILTIN_METHOD("defineLazy", engine_define_lazy, 3),
        BUILTIN_METHOD("classOf", engine_class_of, 1),
        BUILTIN_METHOD("functionKind", engine_function_kind, 1),
        BUILTIN_METHOD("promiseDetails", engine_promise_details, 1),
        BUILTIN_METHOD("proxyDetails", engine_proxy_details, 1),
        BUILTIN_METHOD("iteratorPreview", engine_iterator_preview, 1),
        BUILTIN_METHOD("namedKeys", engine_named_keys, 1),
        BUILTIN_METHOD("callerLocation", engine_caller_location, 0),
        BUILTIN_METHOD("scriptSource", engine_script_source, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
    result_put(vm, exports, "rejections", value_from_cell(node_host(vm)->rejections));
}
