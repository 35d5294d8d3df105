#include "runtime/include/embed.h"

#include "runtime/base/buffer.h"
#include "runtime/builtins/builtin.h"
#include "runtime/include/inspect.h"

static String *string_of(Vm *vm, const char *utf8)
{
    return string_from_utf8(vm, utf8, strlen(utf8));
}

Value embed_evaluate(Vm *vm, const char *source, const char *url)
{
    size_t size = strlen(source);
    if (size > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    CLEANUP(text_free) Text text = text_decode_utf8(source, size);
    return vm_evaluate(vm, text, url);
}

Value embed_global(Vm *vm)
{
    return inspect_global(vm);
}

Value embed_string(Vm *vm, const char *string)
{
    if (strlen(string) > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    return value_from_cell(string_of(vm, string));
}

char *embed_to_string(Vm *vm, Value value)
{
    Value string = value_is_exception(value) ? value : convert_to_string(vm, value);
    if (value_is_exception(string))
        return NULL;
    Buffer utf8 = {0};
    buffer_append_text(&utf8, string_text(vm, value_as_string(string)));
    return buffer_take(&utf8);
}

Value embed_get(Vm *vm, Value object, const char *key)
{
    TRY(object);
    return value_get(vm, object, key_from_string(vm, string_of(vm, key)));
}

Value embed_set(Vm *vm, Value object, const char *key, Value value)
{
    TRY(object);
    TRY(value);
    TRY(value_set(vm, object, key_from_string(vm, string_of(vm, key)), value, true));
    return value;
}

Value embed_call(Vm *vm, Value function, EmbedCall call)
{
    TRY(function);
    return vm_call(vm, function, call.receiver ?: VALUE_UNDEFINED, call.count, call.arguments);
}

typedef struct {
    Record record;
    EmbedCallback callback;
    void *data;
} EmbedClosure;

static Value run_callback(Vm *vm, const Call *call)
{
    const EmbedClosure *closure = value_as_cell(call_captures(call)[0]);
    return closure->callback(vm, closure->data, (EmbedCall){call->receiver, call->arguments, call->count});
}

Value embed_function(Vm *vm, const char *name, EmbedCallback callback, void *data)
{
    static const CellHooks no_hooks = {0};
    static const Builtin row = BUILTIN_METHOD("", run_callback, 0);
    EmbedClosure *closure = record_new(vm, &no_hooks, sizeof(EmbedClosure));
    closure->callback = callback;
    closure->data = data;
    Object *function = native_function_new(vm, &row, ARGUMENTS(value_from_cell(closure)));
    function_set_name(vm, function, key_from_string(vm, string_of(vm, name)), NULL);
    return value_from_cell(function);
}

Value embed_throw_type_error(Vm *vm, const char *message)
{
    return throw_type_error(vm, "%s", message);
}
