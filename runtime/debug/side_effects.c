#include "runtime/debug/side_effects.h"

#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/object/proxy.h"
#include "runtime/object/regexp.h"
#include "runtime/object/typed_array_layout.h"

void side_effects_forbid(Vm *vm, bool forbids)
{
    if (forbids)
        heap_collect(vm_heap(vm), false);
    debug_state(vm)->forbids_side_effects = forbids;
    debug_update_hooks(vm);
}

// What a nested evaluation has made may be the program's by now, so that too becomes old.
void side_effects_restore(Vm *vm, bool forbids)
{
    DebugState *state = debug_state(vm);
    state->found_side_effect = false;
    side_effects_forbid(vm, forbids);
    if (state->guarded_evaluations)
        return;
    HASH_MAP_FOR_EACH (entry, &state->guarded)
        probe_remove_all(vm, code_of_key(entry->key), PROBE_GUARD);
    hash_map_free(&state->guarded);
}

static Value refuse_unless(Vm *vm, bool is_harmless)
{
    if (is_harmless)
        return VALUE_UNDEFINED;
    debug_state(vm)->found_side_effect = true;
    return vm_terminate(vm);
}

static bool is_young(const void *cell)
{
    return ((const Cell *)cell)->age == AGE_YOUNG;
}

// Some young objects are ways into old ones: a view, a proxy, and a `prototype` that an old function made late.
static bool may_change(Vm *vm, Value value)
{
    if (value == VALUE_EMPTY || !value_is_object(value))
        return value == VALUE_EMPTY || !value_has_kind(value, CELL_CONTEXT) || is_young(value_as_cell(value));
    const Object *object = value_as_object(value);
    if (!is_young(object) || object_class(object) == &proxy_class)
        return false;
    if (value_has_kind(value, CELL_TYPED_ARRAY))
        return is_young(((const TypedArray *)object)->buffer);
    Value constructor = object_peek_own(object, KEY(vm, "constructor"));
    return constructor == VALUE_EMPTY || !value_is_function(constructor) || is_young(value_as_cell(constructor));
}

static bool needs_guard(Opcode opcode)
{
    switch (opcode) {
    case OP_SET_CONTEXT:
    case OP_SET_GLOBAL:
    case OP_SET_PROPERTY:
    case OP_DEFINE_PROPERTY:
    case OP_SET_KEYED:
    case OP_DEFINE_KEYED:
    case OP_SET_PRIVATE:
    case OP_DEFINE_PRIVATE:
    case OP_CALL_RUNTIME:
        return true;
    default:
        return false;
    }
}

void side_effects_guard_code(Vm *vm, Code *code)
{
    if (hash_map_insert(&debug_state(vm)->guarded, value_from_cell(code))->number++)
        return;
    for (uint32_t instruction = 0; instruction < code->instruction_count;) {
        const Instruction *pc = code->instructions + instruction;
        Opcode opcode = opcode_at(code, pc);
        // Any probe keeps the function in the interpreter. Machine code would not ask before its calls.
        if (needs_guard(opcode) || instruction == 0)
            probe_add(vm, code, instruction, PROBE_GUARD);
        instruction += instruction_length(opcode, pc);
    }
}

// The methods behind `replace` and its kin leave a global pattern's `lastIndex` at zero.
static bool matching_is_harmless(const NativeFunction *method, Value receiver)
{
    const RegExpObject *regexp = value_as_instance(receiver, &regexp_class);
    if (!regexp || regexp->pattern->flags & REGEXP_STICKY)
        return false;
    return !(regexp->pattern->flags & REGEXP_GLOBAL) ||
           (!method->builtin->name && regexp->object.slots[REGEXP_LAST_INDEX_SLOT] == value_from_int(0));
}

Value side_effects_check_call(Vm *vm, Object *callee, Value receiver)
{
    if (callee->cell.kind == CELL_FUNCTION) {
        Code *code = ((Function *)callee)->code;
        if (!(code->entry_work & ENTRY_UNCOMPILED))
            side_effects_guard_code(vm, code);
        return refuse_unless(vm, !code->is_async); // It would queue jobs, or leave a rejection unhandled.
    }
    // A proxy or a bound function only calls others, and those calls are checked.
    if (callee->cell.kind != CELL_NATIVE_FUNCTION || value_as_bound_function(value_from_cell(callee)))
        return VALUE_UNDEFINED;
    const NativeFunction *function = (NativeFunction *)callee;
    Purity purity = is_host_function(function) ? PURITY_PURE : builtin_purity(vm, function);
    if (purity == PURITY_MATCHES && matching_is_harmless(function, receiver))
        return VALUE_UNDEFINED;
    return refuse_unless(vm, purity == PURITY_PURE || (purity != PURITY_NONE && may_change(vm, receiver)));
}

static const Context *context_out_from(const Context *context, uint32_t levels)
{
    while (levels--)
        context = context->outer;
    return context;
}

// The others read, call, or fill in a literal or a class that has just been made.
static bool runtime_call_is_harmless(Vm *vm, const Instruction *pc, const Value *registers)
{
    const Instruction *arguments = pc + LENGTH_CALL_RUNTIME;
    switch ((RuntimeId)pc[2]) {
    case RUNTIME_DECLARE_OUTSIDE:
    case RUNTIME_INITIALIZE_GLOBAL:
    case RUNTIME_SET_GLOBAL_VAR:
    case RUNTIME_SET_CALLER_VAR:
    case RUNTIME_IMPORT:
    case RUNTIME_CALL_NATIVE:
        return false;
    case RUNTIME_SET_RESOLVED:
    case RUNTIME_DELETE_RESOLVED:
        return value_is_cell(registers[arguments[0]]) && may_change(vm, registers[arguments[0]]);
    case RUNTIME_DELETE_SLOPPY:
    case RUNTIME_DELETE_STRICT:
    case RUNTIME_DEFINE_PRIVATE_ACCESSOR:
    case RUNTIME_BIND_THIS:
        return may_change(vm, registers[arguments[0]]);
    case RUNTIME_SET_SUPER:
        return may_change(vm, registers[arguments[2]]);
    default:
        return true;
    }
}

Value side_effects_check_instruction(Vm *vm, Frame *frame)
{
    const Instruction *pc = frame->pc;
    const Value *registers = frame_registers(frame);
    Opcode opcode = opcode_at(frame->code, pc);
    switch (opcode) {
    case OP_SET_CONTEXT:
        return refuse_unless(vm, is_young(context_out_from(value_as_cell(registers[pc[1]]), pc[2])));
    case OP_CALL_RUNTIME:
        return refuse_unless(vm, runtime_call_is_harmless(vm, pc, registers));
    case OP_SET_GLOBAL:
        return refuse_unless(vm, false);
    default:
        return refuse_unless(vm, !needs_guard(opcode) || may_change(vm, registers[pc[1]]));
    }
}
