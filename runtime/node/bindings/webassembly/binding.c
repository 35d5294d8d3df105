// native:webassembly: the operations from which lib/internal/webassembly makes the JavaScript API.
// Kinds and types are the numbers of machine.h.
#include <inttypes.h>

#include "runtime/node/bindings/list.h"
#include "runtime/node/bindings/webassembly/bridge.h"

#define BIT(kind) (1U << (kind))
enum {
    SLOT_HOLDERS = BIT(WASM_TABLE) | BIT(WASM_GLOBAL) | BIT(WASM_EXCEPTION),
    IMPORTABLE = BIT(WASM_TAG + 1) - 1,
};

static Value require_object(Vm *vm, Value value, unsigned kinds)
{
    WasmObject *object = bridge_find(value);
    return object && (kinds & BIT(object->kind)) ? value_from_cell(object) : throw_type_error(vm, "Illegal invocation");
}

#define OBJECT(index, kinds) \
    ((WasmObject *)value_as_cell(TRY(require_object(bridge->vm, call_argument(call, index), kinds))))

static Value require_type(Vm *vm, Value value)
{
    int64_t type = value_is_int(value) ? value_as_int(value) : 0;
    bool is_known = (type <= WASM_I32 && type >= WASM_V128) || type == WASM_FUNCREF || type == WASM_EXTERNREF;
    return is_known ? value : throw_type_error(vm, "Invalid WebAssembly type");
}

static Value made(Bridge *bridge, WasmRef ref)
{
    return ref ? bridge_face(bridge, ref) : bridge_throw_outcome(bridge, WASM_OUT_OF_MEMORY, 0);
}

static Value item(Vm *vm, Value list, size_t index)
{
    return value_get(vm, list, key_from_integer(vm, (int64_t)index));
}

static Value kind_of(Bridge *bridge, const Call *call)
{
    const WasmObject *object = bridge_find(call_argument(call, 0));
    return object ? value_from_int(object->kind) : VALUE_UNDEFINED;
}

static Value compile(Bridge *bridge, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 0);
    WasmRef module = machine_compile(bridge->machine, bytes.data, bytes.size);
    bridge_count(bridge, module ? bytes.size : 0);
    return module ? bridge_face(bridge, module) : bridge_throw(bridge, "CompileError");
}

static Value name_value(Vm *vm, WasmName name)
{
    return value_from_cell(name.size ? string_from_utf8(vm, name.bytes, name.size) : vm->empty_string);
}

// externs(module, wantsImports) gives `[module, name, kind, type, isMutable]` for each.
static Value externs(Bridge *bridge, const Call *call)
{
    Vm *vm = bridge->vm;
    WasmRef module = OBJECT(0, BIT(WASM_MODULE))->ref;
    bool wants_imports = call_argument(call, 1) == VALUE_TRUE;
    Array *list = array_new(vm, 0);
    for (WasmExtern found;
         (wants_imports ? machine_import : machine_export)(bridge->machine, module, list->length, &found);) {
        array_append(vm, list,
                     ARRAY_OF(vm, name_value(vm, found.module), name_value(vm, found.name), value_from_int(found.kind),
                              value_from_int(found.type), value_from_bool(found.is_mutable)));
    }
    return value_from_cell(list);
}

// instantiate(module, imports) gives `[instance, ...exports]`. An import is a function, or one of this binding's
// objects.
static Value instantiate(Bridge *bridge, const Call *call)
{
    Vm *vm = bridge->vm;
    WasmRef module = OBJECT(0, BIT(WASM_MODULE))->ref;
    WasmExtern wanted;
    size_t count = 0;
    while (machine_import(bridge->machine, module, count, &wanted))
        count++;
    WasmRef *imports = bytes_new(vm, count * sizeof *imports);
    for (size_t index = 0; machine_import(bridge->machine, module, index, &wanted); index++) {
        Value given = TRY(item(vm, call_argument(call, 1), index));
        if (wanted.kind == WASM_FUNCTION && !bridge_find(given)) {
            WasmObject *function = bridge_object(bridge, machine_new_host_function(bridge->machine, module, index));
            CELL_SET(vm, function, target, given);
            given = value_from_cell(function);
        }
        imports[index] = bridge_find(TRY(require_object(vm, given, IMPORTABLE)))->ref;
    }
    WasmRef instance = 0, start = 0, thrown = 0;
    WasmSlot no_slots;
    WasmOutcome outcome = machine_instantiate(bridge->machine, module, imports, &instance, &start);
    if (outcome == WASM_DONE && start)
        outcome = bridge_run(bridge, start, &no_slots, &thrown);
    TRY(bridge_throw_outcome(bridge, outcome, thrown));
    Array *list = array_new(vm, 0);
    for (WasmRef next = instance; next; next = machine_exported(bridge->machine, instance, list->length - 1))
        array_append(vm, list, bridge_face(bridge, next));
    return value_from_cell(list);
}

// newMemory(initial, maximum)
static Value new_memory(Bridge *bridge, const Call *call)
{
    int64_t initial = argument_integer(call, 0), maximum = argument_integer(call, 1);
    bool fits = initial >= 0 && MAXIMUM(initial, maximum) <= WASM_MOST_PAGES;
    return made(bridge, fits ? machine_new_memory(bridge->machine, initial, maximum) : 0);
}

// newTable(type, initial, maximum, filler)
static Value new_table(Bridge *bridge, const Call *call)
{
    int32_t type = argument_integer(call, 0) == WASM_FUNCREF ? WASM_FUNCREF : WASM_EXTERNREF;
    int64_t initial = argument_integer(call, 1);
    WasmSlot filler;
    TRY(bridge_to_slot(bridge, type, call_argument(call, 3), &filler));
    bool fits = initial >= 0 && initial <= WASM_LARGEST_TABLE;
    WasmRef table = fits ? machine_new_table(bridge->machine, type, initial, argument_integer(call, 2)) : 0;
    for (int64_t index = 0; table && filler.ref && index < initial; index++)
        machine_set(bridge->machine, table, (size_t)index, filler);
    return made(bridge, table);
}

// newGlobal(type, isMutable, value)
static Value new_global(Bridge *bridge, const Call *call)
{
    int32_t type = value_as_int(TRY(require_type(bridge->vm, call_argument(call, 0))));
    WasmSlot slot;
    TRY(bridge_to_slot(bridge, type, call_argument(call, 2), &slot));
    WasmRef global = machine_new_global(bridge->machine, type, call_argument(call, 1) == VALUE_TRUE);
    machine_set(bridge->machine, global, 0, slot);
    return made(bridge, global);
}

// newTag(...types)
static Value new_tag(Bridge *bridge, const Call *call)
{
    if (call->count > WASM_LONGEST_SIGNATURE)
        return throw_type_error(bridge->vm, "WebAssembly.Tag(): Argument 0 contains too many parameters");
    int32_t *types = bytes_new(bridge->vm, call->count * sizeof *types);
    for (uint32_t index = 0; index < call->count; index++)
        types[index] = value_as_int(TRY(require_type(bridge->vm, call->arguments[index])));
    return made(bridge, machine_new_tag(bridge->machine, types, call->count));
}

// newException(tag, ...payload)
static Value new_exception(Bridge *bridge, const Call *call)
{
    WasmRef tag = OBJECT(0, BIT(WASM_TAG))->ref;
    WasmTypes types = machine_parameters(bridge->machine, tag);
    if (call->count - 1 != types.count)
        return throw_type_error(bridge->vm,
                                "WebAssembly.Exception(): Number of arguments does not match the tag's signature");
    WasmSlot *payload = bytes_new(bridge->vm, types.count * sizeof *payload);
    for (uint32_t index = 0; index < types.count; index++)
        TRY(bridge_to_slot(bridge, types.items[index].code, call->arguments[index + 1], &payload[index]));
    return made(bridge, machine_new_exception(bridge->machine, tag, payload));
}

static Value tag_of(Bridge *bridge, const Call *call)
{
    return bridge_face(bridge, machine_exception_tag(bridge->machine, OBJECT(0, BIT(WASM_EXCEPTION))->ref));
}

static Value size_of(Bridge *bridge, const Call *call)
{
    return value_from_integer((int64_t)machine_size(bridge->machine, OBJECT(0, SLOT_HOLDERS | BIT(WASM_MEMORY))->ref));
}

static Value table_type(Bridge *bridge, const Call *call)
{
    return value_from_int(machine_slot_type(bridge->machine, OBJECT(0, BIT(WASM_TABLE))->ref, 0));
}

static Value require_index(Bridge *bridge, const Call *call, WasmRef holder)
{
    int64_t index = argument_integer(call, 1);
    size_t size = machine_size(bridge->machine, holder);
    if (index < 0 || (size_t)index >= size)
        return throw_range_error(bridge->vm, "WebAssembly: invalid index %" PRId64 " into %zu elements", index, size);
    return value_from_integer(index);
}

// get(holder, index)
static Value get(Bridge *bridge, const Call *call)
{
    WasmRef holder = OBJECT(0, SLOT_HOLDERS)->ref;
    size_t index = (size_t)value_as_integer(TRY(require_index(bridge, call, holder)));
    return bridge_from_slot(bridge, machine_slot_type(bridge->machine, holder, index),
                            machine_get(bridge->machine, holder, index));
}

// set(holder, index, value)
static Value set(Bridge *bridge, const Call *call)
{
    const WasmObject *holder = OBJECT(0, BIT(WASM_TABLE) | BIT(WASM_GLOBAL));
    if (holder->kind == WASM_GLOBAL && !machine_is_mutable(bridge->machine, holder->ref))
        return throw_type_error(bridge->vm,
                                "set WebAssembly.Global.value: Can't set the value of an immutable global.");
    size_t index = (size_t)value_as_integer(TRY(require_index(bridge, call, holder->ref)));
    WasmSlot slot;
    TRY(bridge_to_slot(bridge, machine_slot_type(bridge->machine, holder->ref, index), call_argument(call, 2), &slot));
    machine_set(bridge->machine, holder->ref, index, slot);
    return VALUE_UNDEFINED;
}

// grow(tableOrMemory, count, filler) gives whether it could.
static Value grow(Bridge *bridge, const Call *call)
{
    WasmObject *object = OBJECT(0, BIT(WASM_TABLE) | BIT(WASM_MEMORY));
    WasmSlot filler = {.ref = 0};
    if (object->kind == WASM_TABLE)
        TRY(bridge_to_slot(bridge, machine_slot_type(bridge->machine, object->ref, 0), call_argument(call, 2),
                           &filler));
    if (!machine_grow(bridge->machine, object->ref, (uint32_t)argument_integer(call, 1), filler.ref))
        return VALUE_FALSE;
    bridge_drop_buffer(bridge, object);
    return VALUE_TRUE;
}

static Value buffer_of(Bridge *bridge, const Call *call)
{
    return bridge_buffer(bridge, OBJECT(0, BIT(WASM_MEMORY)));
}

// useParts(parts) gives this realm its RealmParts, and returns the Tag of JavaScript's exceptions.
static Value use_parts(Bridge *bridge, const Call *call)
{
    Vm *vm = bridge->vm;
    object_put(vm, vm->realm->global, bridge->key, TRY(convert_to_object(vm, call_argument(call, 0))), 0);
    if (bridge->script_tag == VALUE_EMPTY)
        bridge->script_tag = bridge_face(bridge, machine_new_tag(bridge->machine, &(int32_t){WASM_EXTERNREF}, 1));
    return bridge->script_tag;
}

// clang-format off
#define OPERATIONS(X) \
    X("kindOf", kind_of) X("compile", compile) X("externs", externs) X("instantiate", instantiate) \
    X("newMemory", new_memory) X("newTable", new_table) X("newGlobal", new_global) X("newTag", new_tag) \
    X("newException", new_exception) X("tagOf", tag_of) X("sizeOf", size_of) X("tableType", table_type) X("get", get) \
    X("set", set) X("grow", grow) X("bufferOf", buffer_of) X("useParts", use_parts)
// clang-format on

#define AS_OPERATION_ID(name, function) OPERATION_##function,
#define AS_OPERATION(name, function) function,
#define AS_ROW(name, function) BUILTIN_METHOD(name, operate, 1, .variant = OPERATION_##function),
enum { OPERATIONS(AS_OPERATION_ID) };

static Value operate(Vm *vm, const Call *call)
{
    static Value (*const operations[])(Bridge *, const Call *) = {OPERATIONS(AS_OPERATION)};
    Bridge *bridge = bridge_of(vm);
    bridge->busy++;
    Value outcome = operations[call_variant(call)](bridge, call);
    bridge->busy--;
    return outcome;
}

// operationsFor(function) gives the operations of that function's realm, in which they make their results and errors.
// They come with the realm's own constructors.
static Value operations_for(Vm *vm, const Call *call)
{
    static const Builtin rows[] = {OPERATIONS(AS_ROW) BUILTIN_END};
    static const Intrinsic constructors[] = {INTRINSIC_OBJECT,      INTRINSIC_ERROR,   INTRINSIC_TYPE_ERROR,
                                             INTRINSIC_RANGE_ERROR, INTRINSIC_PROMISE, INTRINSIC_ARRAY,
                                             INTRINSIC_UINT8_ARRAY};
    Object *function = value_as_object(TRY(require_callable(vm, call_argument(call, 0))));
    Realm *realm = value_as_cell(TRY(function_realm(vm, function)));
    Realm *outer = vm->realm;
    vm->realm = realm;
    Object *operations = object_new(vm);
    builtins_install(vm, operations, rows);
    for (size_t index = 0; index < COUNT_OF(constructors); index++) {
        Object *constructor = realm->intrinsics[constructors[index]];
        result_put(vm, operations, ((NativeFunction *)constructor)->builtin->name, value_from_cell(constructor));
    }
    vm->realm = outer;
    return value_from_cell(operations);
}

void webassembly_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {BUILTIN_METHOD("operationsFor", operations_for, 1), BUILTIN_END};
    builtins_install(vm, exports, functions);
}
