// Values that cross between JavaScript and WebAssembly, and calls in both directions.
#include "runtime/node/bindings/webassembly/bridge.h"
#include "runtime/object/bigint.h"

enum { SLOTS_ON_STACK = 16 };

static Value throw_incompatible(Vm *vm)
{
    return throw_type_error(vm, "type incompatibility when transforming from/to JS");
}

Value bridge_to_slot(Bridge *bridge, int32_t type, Value value, WasmSlot *slot)
{
    Vm *vm = bridge->vm;
    *slot = (WasmSlot){.v128 = {0, 0}};
    if (type == WASM_I32) {
        slot->i32 = value_as_int(value_is_int(value) ? value : TRY(convert_to_int32(vm, value)));
    } else if (type == WASM_I64) {
        slot->i64 = (int64_t)bigint_to_uint64(value_as_bigint(TRY(convert_to_bigint(vm, value))));
    } else if (type == WASM_F32) {
        slot->f32 = (float)value_as_number(TRY(convert_to_number(vm, value)));
    } else if (type == WASM_F64) {
        slot->f64 = value_as_number(TRY(convert_to_number(vm, value)));
    } else if (type == WASM_EXTERNREF && !value_is_null(value)) {
        slot->ref = machine_new_host_value(bridge->machine);
        WasmObject *stand_in = bridge_object(bridge, slot->ref);
        CELL_SET(vm, stand_in, target, value);
    } else if (type == WASM_FUNCREF && value_is_builtin(value, bridge_call)) {
        slot->ref = bridge_find(value)->ref;
    } else if (type == WASM_V128 || !value_is_null(value)) {
        return throw_incompatible(vm);
    }
    return VALUE_UNDEFINED;
}

Value bridge_from_slot(Bridge *bridge, int32_t type, WasmSlot slot)
{
    switch (type) {
    case WASM_I32:
        return value_from_int(slot.i32);
    case WASM_I64:
        return value_from_cell(bigint_from_int64(bridge->vm, slot.i64));
    case WASM_F32:
        return value_from_number(slot.f32);
    case WASM_F64:
        return value_from_number(slot.f64);
    case WASM_FUNCREF:
    case WASM_EXTERNREF:
        return bridge_face(bridge, slot.ref);
    default:
        return throw_incompatible(bridge->vm);
    }
}

static Value list_from_slots(Bridge *bridge, WasmTypes types, const WasmSlot *slots, ValueList *list)
{
    for (size_t index = 0; index < types.count; index++)
        value_list_push(bridge->vm, list, TRY(bridge_from_slot(bridge, types.items[index].code, slots[index])));
    return VALUE_UNDEFINED;
}

static Value call_function(Bridge *bridge, const Call *call)
{
    Vm *vm = bridge->vm;
    WasmRef function = bridge_find(call_captures(call)[0])->ref;
    WasmTypes parameters = machine_parameters(bridge->machine, function);
    WasmTypes results = machine_results(bridge->machine, function);
    size_t count = MAXIMUM(parameters.count, results.count);
    WasmSlot few[SLOTS_ON_STACK];
    WasmSlot *slots = count <= SLOTS_ON_STACK ? few : bytes_new(vm, count * sizeof *slots);
    for (uint32_t index = 0; index < parameters.count; index++)
        TRY(bridge_to_slot(bridge, parameters.items[index].code, call_argument(call, index), &slots[index]));
    WasmRef thrown = 0;
    WasmOutcome outcome = bridge_run(bridge, function, slots, &thrown);
    TRY(bridge_throw_outcome(bridge, outcome, thrown));
    if (results.count <= 1)
        return results.count ? bridge_from_slot(bridge, results.items[0].code, slots[0]) : VALUE_UNDEFINED;
    ValueList values = {0};
    TRY(list_from_slots(bridge, results, slots, &values));
    return value_from_cell(array_from_values(vm, values.items, values.count));
}

Value bridge_call(Vm *vm, const Call *call)
{
    TRY(vm_check_stack(vm));
    Bridge *bridge = bridge_of(vm);
    bridge->busy++;
    Value outcome = call_function(bridge, call);
    bridge->busy--;
    return outcome;
}

static Value call_import(Bridge *bridge, WasmRef function, const WasmSlot *arguments, WasmSlot *slots)
{
    Vm *vm = bridge->vm;
    ValueList values = {0};
    TRY(list_from_slots(bridge, machine_parameters(bridge->machine, function), arguments, &values));
    Value result =
        TRY(vm_call(vm, bridge_object(bridge, function)->target, VALUE_UNDEFINED, values.count, values.items));
    WasmTypes results = machine_results(bridge->machine, function);
    if (results.count <= 1)
        return results.count ? bridge_to_slot(bridge, results.items[0].code, result, slots) : VALUE_UNDEFINED;
    Value list = TRY(library_call(vm, "internal/webassembly/arguments", KEY(vm, "toList"), ARGUMENTS(result)));
    if (!value_is_array(list) || value_as_array(list)->length != results.count)
        return throw_type_error(vm, "multi-return length mismatch");
    for (uint32_t index = 0; index < results.count; index++) {
        Value item = TRY(object_get_index(vm, value_as_object(list), index));
        TRY(bridge_to_slot(bridge, results.items[index].code, item, &slots[index]));
    }
    return VALUE_UNDEFINED;
}

WasmOutcome bridge_call_host(void *data, WasmRef function, const WasmSlot *arguments, WasmSlot *results,
                             WasmRef *thrown)
{
    Bridge *bridge = data;
    if (!value_is_exception(call_import(bridge, function, arguments, results)))
        return WASM_DONE;
    if (vm_is_terminating(bridge->vm))
        return WASM_STOPPED;
    Value error = vm_take_exception(bridge->vm);
    const WasmObject *exception = bridge_find(error);
    if (exception && exception->kind == WASM_EXCEPTION) {
        *thrown = exception->ref;
    } else {
        WasmSlot payload;
        bridge_to_slot(bridge, WASM_EXTERNREF, error, &payload);
        *thrown = machine_new_exception(bridge->machine, bridge_find(bridge->script_tag)->ref, &payload);
    }
    return WASM_THREW;
}
