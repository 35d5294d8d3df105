// The code that all compiled functions share: see Stub.
#include "runtime/feedback/cache.h"
#include "runtime/feedback/field_slot.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/jit/machine_code.h"

#define FUNCTION_ADDRESS(function) ((uint64_t)(uintptr_t)(function))

static const Gpr callee_saved[] = {FRAME, VM, HEAP_BASE, INT_TAG, NOT_CELL_MASK};

static void call_c(Assembler *a, uint64_t function)
{
    asm_load(a, W64, RDI, in_register(VM));
    asm_move_immediate(a, RAX, function);
    asm_call_operand(a, in_register(RAX));
}

static void publish_site(Assembler *a)
{
    asm_store(a, W64, FIELD(RSI, Frame, pc), RDX);
    asm_store(a, W64, FIELD(VM, Vm, frame), RSI);
}

static void write_enter(Assembler *a)
{
    for (size_t index = 0; index < COUNT_OF(callee_saved); index++)
        asm_push(a, callee_saved[index]);
    asm_load(a, W64, VM, in_register(RDI));
    asm_load(a, W64, HEAP_BASE, FIELD(VM, Vm, heap.base));
    asm_move_immediate(a, INT_TAG, VALUE_INT_TAG);
    asm_encode(a, X86_LEA, W64, NOT_CELL_MASK, at(INT_TAG, VALUE_CONSTANT_BIT));
    asm_call_operand(a, in_register(RDX));
    for (size_t index = COUNT_OF(callee_saved); index; index--)
        asm_pop(a, callee_saved[index - 1]);
    asm_return(a);
}

// Calls a transition, and returns from the compiled function with its result.
static void write_exit(Assembler *a, uint64_t transition)
{
    asm_load(a, W64, RCX, in_register(FRAME));
    call_c(a, transition);
    asm_pop(a, FRAME);
    asm_return(a);
}

static void write_call_interpreter(Assembler *a)
{
    asm_push(a, FRAME);
    write_exit(a, FUNCTION_ADDRESS(transition_call));
}

static void write_give_up(Assembler *a)
{
    write_exit(a, FUNCTION_ADDRESS(transition_give_up));
}
static void write_leave(Assembler *a)
{
    write_exit(a, FUNCTION_ADDRESS(transition_leave));
}
static void write_new_type(Assembler *a)
{
    write_exit(a, FUNCTION_ADDRESS(transition_new_type));
}
static void write_throw(Assembler *a)
{
    write_exit(a, FUNCTION_ADDRESS(transition_throw));
}

static void write_resume(Assembler *a)
{
    asm_pop(a, RDX);
    asm_load(a, W64, RSI, in_register(RAX));
    write_exit(a, FUNCTION_ADDRESS(transition_resume));
}

static void call_c_and_return_unchanged(Assembler *a, uint64_t function)
{
    asm_push(a, RAX);
    asm_alu_immediate(a, ALU_SUBTRACT, W64, in_register(RSP), CACHED_XMM_COUNT * sizeof(double));
    for (unsigned index = 0; index < CACHED_XMM_COUNT; index++)
        asm_encode(a, X86_MOVSD_STORE, W32, FIRST_CACHED_XMM + index, at(RSP, index * (int64_t)sizeof(double)));
    call_c(a, function);
    for (unsigned index = 0; index < CACHED_XMM_COUNT; index++)
        asm_encode(a, X86_MOVSD_LOAD, W32, FIRST_CACHED_XMM + index, at(RSP, index * (int64_t)sizeof(double)));
    asm_alu_immediate(a, ALU_ADD, W64, in_register(RSP), CACHED_XMM_COUNT * sizeof(double));
    asm_pop(a, RAX);
    asm_return(a);
}

static void write_barrier(Assembler *a)
{
    asm_load(a, W64, RSI, in_register(RDI));
    call_c_and_return_unchanged(a, FUNCTION_ADDRESS(heap_remember));
}

static void write_miss(Assembler *a, uint64_t function)
{
    publish_site(a);
    asm_load(a, W64, RDX, in_register(R8));
    asm_load(a, W64, RCX, in_register(RAX));
    call_c_and_return_unchanged(a, function);
}

static void write_type_miss(Assembler *a)
{
    write_miss(a, FUNCTION_ADDRESS(type_slot_miss));
}

static void write_field_miss(Assembler *a)
{
    write_miss(a, FUNCTION_ADDRESS(field_slots_record));
}

static void write_field_recall(Assembler *a)
{
    asm_push(a, RAX);
    asm_move_immediate(a, RAX, FUNCTION_ADDRESS(field_slot_recalls));
    asm_call_operand(a, in_register(RAX));
    asm_test_byte(a, in_register(RAX), 1);
    asm_pop(a, RAX);
    asm_return(a);
}

static void count_and_return(Assembler *a, Operand budget)
{
    asm_alu_immediate(a, ALU_SUBTRACT, W32, budget, 1);
    asm_return(a);
}

// Counts a primitive unless the flags meet `otherwise`.
static void count_primitive_unless(Assembler *a, Condition otherwise, Primitive primitive)
{
    Label next = asm_label(a);
    asm_jump_if(a, otherwise, next);
    count_and_return(a, at(R8, offsetof(TypeSlot, primitive_budgets) + primitive * sizeof(int32_t)));
    asm_bind(a, next);
}

static void write_type_hit_for_cell(Assembler *a)
{
    Label is_primitive = asm_label(a);
    Label miss = asm_label(a);
    asm_encode(a, X86_MOVZX_8, W32, RCX, FIELD(RAX, Cell, kind));
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RCX), CELL_OBJECT);
    asm_jump_if(a, IF_BELOW, is_primitive);
    asm_test_byte(a, FIELD(RAX, Cell, flags), OBJECT_RARE);
    asm_jump_if(a, IF_NOT_EQUAL, miss);
    asm_load(a, W64, RCX, FIELD(RAX, Object, shape));
    asm_load(a, W32, RCX, FIELD(RCX, Shape, type_id));
    for (size_t index = 0; index < TYPE_SLOT_OBJECT_COUNTERS; index++) {
        Label next = asm_label(a);
        size_t counter = offsetof(TypeSlot, objects) + index * sizeof(ObjectCounter);
        asm_alu(a, ALU_COMPARE, W32, RCX, at(R8, (int64_t)(counter + offsetof(ObjectCounter, type_id))));
        asm_jump_if(a, IF_NOT_EQUAL, next);
        count_and_return(a, at(R8, (int64_t)(counter + offsetof(ObjectCounter, budget))));
        asm_bind(a, next);
    }
    asm_bind(a, miss);
    asm_alu_immediate(a, ALU_OR, W32, in_register(RCX), -1);
    asm_return(a);
    asm_bind(a, is_primitive);
    count_and_return(a, at_index(R8, RCX, 2,
                                 (int32_t)offsetof(TypeSlot, primitive_budgets) +
                                     (PRIMITIVE_STRING - CELL_STRING) * (int32_t)sizeof(int32_t)));
}

static void write_type_hit(Assembler *a)
{
    Label not_cell = asm_label(a);
    Label not_number = asm_label(a);
    asm_test(a, W64, in_register(RAX), NOT_CELL_MASK);
    asm_jump_if(a, IF_NOT_EQUAL, not_cell);
    write_type_hit_for_cell(a);
    asm_bind(a, not_cell);
    asm_alu(a, ALU_COMPARE, W64, RAX, in_register(INT_TAG));
    count_primitive_unless(a, IF_BELOW, PRIMITIVE_NUMBER);
    asm_test(a, W64, in_register(RAX), INT_TAG);
    asm_jump_if(a, IF_EQUAL, not_number);
    asm_encode(a, X86_LEA, W64, RCX, at_index(RAX, INT_TAG, 0, 0));
    asm_encode(a, X86_MOVQ_TO_XMM, W64, 0, in_register(RCX));
    asm_encode(a, X86_UCOMISD, W32, 0, in_register(0));
    count_primitive_unless(a, IF_UNORDERED, PRIMITIVE_NUMBER);
    count_and_return(a, FIELD(R8, TypeSlot, primitive_budgets[PRIMITIVE_NAN]));
    asm_bind(a, not_number);
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RAX), VALUE_UNDEFINED);
    count_primitive_unless(a, IF_NOT_EQUAL, PRIMITIVE_UNDEFINED);
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RAX), VALUE_NULL);
    count_primitive_unless(a, IF_NOT_EQUAL, PRIMITIVE_NULL);
    count_and_return(a, FIELD(R8, TypeSlot, primitive_budgets[PRIMITIVE_BOOLEAN]));
}

static void write_lookup(Assembler *a)
{
    Label miss = asm_label(a);
    Label not_own = asm_label(a);
    Label load = asm_label(a);
    asm_load(a, W64, RSI, FIELD(RAX, Object, shape));
    asm_encode(a, X86_LEA, W32, RCX, at_index(RSI, RDX, LOOKUP_TAG_SHIFT, 0));
    asm_multiply_immediate(a, RCX, in_register(RCX), (int32_t)LOOKUP_MULTIPLIER);
    asm_shift(a, SHIFT_RIGHT_LOGICAL, W32, RCX, 32 - LOOKUP_CACHE_BITS);
    asm_multiply_immediate(a, RDI, in_register(RCX), sizeof(LookupLine));
    asm_alu(a, ALU_ADD, W64, RDI, FIELD(VM, Vm, lookup_cache));
    asm_alu(a, ALU_COMPARE, W64, RSI, FIELD(RDI, LookupLine, entry.shape));
    asm_jump_if(a, IF_NOT_EQUAL, miss);
    asm_alu(a, ALU_COMPARE, W64, RDX, FIELD(RDI, LookupLine, tag));
    asm_jump_if(a, IF_NOT_EQUAL, miss);
    asm_encode(a, X86_MOVZX_8, W32, RDX, FIELD(RDI, CacheEntry, handler));
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RDX), HANDLER_OWN);
    asm_jump_if(a, IF_NOT_EQUAL, not_own);
    asm_bind(a, load);
    asm_load(a, W32, RCX, FIELD(RDI, CacheEntry, slot));
    asm_load(a, W64, RAX, FIELD(RAX, Object, slots));
    asm_load(a, W64, RCX, at_index(RAX, RCX, 3, 0));
    asm_return(a);

    asm_bind(a, not_own);
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RDX), HANDLER_GENERIC);
    asm_jump_if(a, IF_EQUAL, miss);
    asm_load(a, W64, RCX, FIELD(RDI, CacheEntry, validity));
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RCX, Cell, flags), 0);
    asm_jump_if(a, IF_EQUAL, miss);
    asm_load(a, W64, RAX, FIELD(RDI, CacheEntry, holder));
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RDX), HANDLER_INHERITED);
    asm_jump_if(a, IF_EQUAL, load);
    asm_alu_immediate(a, ALU_COMPARE, W32, in_register(RDX), HANDLER_ABSENT);
    asm_jump_if(a, IF_NOT_EQUAL, miss);
    asm_move_immediate(a, RCX, VALUE_UNDEFINED);
    asm_return(a);
    asm_bind(a, miss);
    asm_move_immediate(a, RCX, VALUE_EMPTY);
    asm_return(a);
}

static void write_executor(Assembler *a, Executor *executor)
{
    publish_site(a);
    asm_load(a, W64, RDI, in_register(VM));
    asm_move_immediate(a, RAX, FUNCTION_ADDRESS(executor));
    asm_jump_operand(a, in_register(RAX));
}

CodeRange code_install(Jit *jit, const Assembler *a)
{
    CodeRange range = code_memory_take(&jit->memory, asm_size(a));
    if (range.size && code_range_make_writable(range)) {
        asm_finish(a, range.start);
        if (code_range_make_executable(range))
            return range;
        if (jit->stubs[STUB_ENTER]) // Code that shares these pages can no longer run.
            memory_exhausted();
    }
    return (CodeRange){0};
}

bool stubs_create(Jit *jit)
{
    static void (*const writers[STUB_COUNT])(Assembler *) = {
        [STUB_ENTER] = write_enter,
        [STUB_CALL_INTERPRETER] = write_call_interpreter,
        [STUB_GIVE_UP] = write_give_up,
        [STUB_LEAVE] = write_leave,
        [STUB_THROW] = write_throw,
        [STUB_RESUME] = write_resume,
        [STUB_BARRIER] = write_barrier,
        [STUB_TYPE_HIT] = write_type_hit,
        [STUB_TYPE_MISS] = write_type_miss,
        [STUB_LOOKUP] = write_lookup,
        [STUB_NEW_TYPE] = write_new_type,
        [STUB_FIELD_MISS] = write_field_miss,
        [STUB_FIELD_RECALL] = write_field_recall,
    };
    CLEANUP(asm_free) Assembler a = {0};
    uint32_t stub_offsets[STUB_COUNT];
    uint32_t executor_offsets[OPCODE_COUNT];
    for (size_t stub = 0; stub < STUB_COUNT; stub++) {
        stub_offsets[stub] = asm_here(&a).offset;
        writers[stub](&a);
    }
    for (size_t opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        executor_offsets[opcode] = asm_here(&a).offset;
        if (opcode_executor((Opcode)opcode))
            write_executor(&a, opcode_executor((Opcode)opcode));
    }
    const uint8_t *start = code_install(jit, &a).start;
    for (size_t stub = 0; start && stub < STUB_COUNT; stub++)
        jit->stubs[stub] = start + stub_offsets[stub];
    for (size_t opcode = 0; start && opcode < OPCODE_COUNT; opcode++)
        jit->executors[opcode] = start + executor_offsets[opcode];
    return start != NULL;
}
