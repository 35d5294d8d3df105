// The dispatch loop. Each handler has the usual case of its instruction, and leaves the rest to an
// Executor (execute.h). A call to a script's function pushes a frame and goes on in this same loop.
#include "runtime/bytecode/probe.h"
#include "runtime/feedback/field_slot.h"
#include "runtime/feedback/keyed_access.h"
#include "runtime/interpreter/async/coroutine.h"
#include "runtime/interpreter/call.h"
#include "runtime/interpreter/iteration.h"
#include "runtime/interpreter/slow_paths/execute.h"
#include "runtime/jit/jit.h"
#include "runtime/object/convert.h"

// Operands are counted from one.
#define R(n) OPERAND_REGISTER(n)
#define SLOT(Type, n) ((Type *)feedback_slot(feedback, pc[n]))
#define HINT(n, bits) (*SLOT(HintSlot, n) |= (bits))
#define BOTH_INT(a, b) value_is_int((a) & (b))
#define BOTH_NUMBER(a, b) (value_is_number(a) && value_is_number(b))

#define DISPATCH() goto *handlers[(uint8_t)*pc]
#define ADVANCE(words) \
    do {               \
        pc += (words); \
        DISPATCH();    \
    } while (0)
#define NEXT(name) ADVANCE(LENGTH_##name)
#define PRODUCE(name, value) \
    do {                     \
        R(1) = (value);      \
        NEXT(name);          \
    } while (0)

// A branch's last operand is its jump; its sense is the operand at `sense`.
#define BRANCH(name, sense, test)                    \
    do {                                             \
        if ((test) == pc[sense])                     \
            ADVANCE(OPERAND_INT(LENGTH_##name - 1)); \
        NEXT(name);                                  \
    } while (0)

// Whatever may throw, collect or look at the stack runs with `pc` saved.
#define CHECKED(expression)                       \
    __extension__({                               \
        frame->pc = pc;                           \
        result = (expression);                    \
        if (UNLIKELY(value_is_exception(result))) \
            goto throw_here;                      \
        result;                                   \
    })
#define EXECUTE(executor) CHECKED(execute_##executor(vm, frame, pc))

#define ALWAYS_PRODUCES(name, executor) handle_##name : PRODUCE(name, EXECUTE(executor))
#define ALWAYS_EXECUTES(name, executor) \
    handle_##name : EXECUTE(executor);  \
    NEXT(name)

// Of a binary operator. `a` and `b` mean something only if both are integers.
#define READ_OPERANDS(right_operand) \
    Value left = R(2);               \
    Value right = right_operand;     \
    int32_t a = value_as_int(left);  \
    int32_t b = value_as_int(right)

// `fits` computes `integer` from `a` and `b`, and is false if the result is not one.
#define ARITHMETIC(name, right_operand, fits, operator)                                          \
    handle_##name:                                                                               \
    {                                                                                            \
        READ_OPERANDS(right_operand);                                                            \
        int32_t integer;                                                                         \
        if (LIKELY(BOTH_INT(left, right) && (fits))) {                                           \
            HINT(4, HINT_INT);                                                                   \
            PRODUCE(name, value_from_int(integer));                                              \
        }                                                                                        \
        if (!BOTH_NUMBER(left, right))                                                           \
            goto binary_slowly;                                                                  \
        HINT(4, BOTH_INT(left, right) ? HINT_OVERFLOW : HINT_DOUBLE);                            \
        PRODUCE(name, value_from_double(value_as_number(left) operator value_as_number(right))); \
    }

#define INTEGER_ONLY(name, right_operand, applies, expression) \
    handle_##name:                                             \
    {                                                          \
        READ_OPERANDS(right_operand);                          \
        if (UNLIKELY(!BOTH_INT(left, right) || !(applies)))    \
            goto binary_slowly;                                \
        HINT(4, HINT_INT);                                     \
        PRODUCE(name, value_from_int((int32_t)(expression)));  \
    }

// Both forms of an operator: with a register on the right, and with an integer.
#define WITH_EITHER_OPERAND(handler, name, ...) \
    handler(name, R(3), __VA_ARGS__) handler(name##_INT, value_from_int(OPERAND_INT(3)), __VA_ARGS__)

#define UNARY(name, applies, expression)                 \
    handle_##name:                                       \
    {                                                    \
        int32_t a = value_as_int(R(2));                  \
        if (UNLIKELY(!value_is_int(R(2)) || !(applies))) \
            PRODUCE(name, EXECUTE(unary));               \
        HINT(3, HINT_INT);                               \
        PRODUCE(name, value_from_int(expression));       \
    }

#define COMPARE_NUMBERS(name, operator)                                         \
    if (LIKELY(BOTH_INT(left, right))) {                                        \
        HINT(4, HINT_INT);                                                      \
        BRANCH(name, 3, value_as_int(left) operator value_as_int(right));       \
    }                                                                           \
    if (BOTH_NUMBER(left, right)) {                                             \
        HINT(4, HINT_DOUBLE);                                                   \
        BRANCH(name, 3, value_as_number(left) operator value_as_number(right)); \
    }

#define COMPARISON(name, right_operand, operator) \
    handle_##name:                                \
    {                                             \
        Value left = R(1);                        \
        Value right = right_operand;              \
        COMPARE_NUMBERS(name, operator)           \
        goto compare_slowly;                      \
    }

#define RELATION(name, operator) \
    COMPARISON(name, R(2), operator) COMPARISON(name##_INT, value_from_int(OPERAND_INT(2)), operator)

ALWAYS_INLINE Context *context_out_from(Value innermost, uint32_t depth)
{
    Context *context = value_as_cell(innermost);
    for (; depth; depth--)
        context = context->outer;
    return context;
}

// Whether the value is an object that the slot's first entry is for. See CellKind for why any cell will do.
ALWAYS_INLINE bool hits_first_entry(const PropertySlot *slot, Value base)
{
    return value_is_cell(base) && value_as_object(base)->shape == slot->first.shape;
}

ALWAYS_INLINE bool is_cached_global(const PropertySlot *slot)
{
    return slot->count && slot->first.holder->shape == slot->first.shape;
}

// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity): one function, for computed goto.
Value interpreter_run(Vm *vm, Value outcome)
{
#define AS_LABEL(name, operands) __extension__ &&handle_##name,
    static const void *const handlers[OPCODE_COUNT] = {OPCODES(AS_LABEL)};
#define WATCHED(name) [OP_##name] = __extension__ && watch_##name
    static const void *const watchers[OPCODE_COUNT] = {
        WATCHED(GET_PROPERTY), WATCHED(GET_LENGTH), WATCHED(SET_PROPERTY), WATCHED(DEFINE_PROPERTY),
        WATCHED(GET_KEYED),    WATCHED(SET_KEYED),  WATCHED(DEFINE_KEYED), WATCHED(NEW_OBJECT),
        WATCHED(NEW_ARRAY),    WATCHED(APPEND),     WATCHED(CALL_METHOD),  WATCHED(ITERATOR_STEP),
    };

    Frame *frame;
    const Instruction *pc;
    FeedbackVector *feedback;
    Value result = outcome;
    Frame *next = NULL;       // The frame that a call is making.
    Code *code = NULL;        // What it is to run.
    FieldSlot *fields = NULL; // Of a watched instruction.

take_innermost_frame:
    frame = vm->frame;
    pc = frame->pc;
    feedback = frame->code->feedback;
    if (LIKELY(value_is_undefined(result)))
        DISPATCH();
    if (value_is_exception(result))
        goto throw_here;
    fields = field_slots_at(frame->code, pc);
    goto *(fields ? watchers : handlers)[opcode_at(frame->code, pc)];

handle_NOP:
    NEXT(NOP);

handle_PROBE : {
    Probe *probe = &frame->code->probes[*pc >> PROBE_NUMBER_SHIFT];
    fields = probe->fields;
    if (probe->reasons == PROBE_FIELDS)
        goto *watchers[probe->opcode];
    const void *displaced = (probe->reasons & PROBE_FIELDS ? watchers : handlers)[probe->opcode];
    if (LIKELY(probe->reasons & PROBE_TYPES)) {
        TypeSlot *slot = &frame->code->type_slots[probe->first_site];
        type_slots_record(vm, frame, pc, slot, slot + probe->site_count);
    }
    if (UNLIKELY(probe->reasons & ~(PROBE_TYPES | PROBE_FIELDS))) {
        probe->count += (probe->reasons & PROBE_COVERAGE) != 0;
        if ((probe->reasons & (PROBE_BREAKPOINT | PROBE_STEP | PROBE_GUARD)) && vm->hooks.probe_hit)
            CHECKED(vm->hooks.probe_hit(vm, frame, probe));
    }
    goto *displaced;
}

    // Variables

handle_MOVE:
    PRODUCE(MOVE, R(2));
handle_LOAD_INT:
    PRODUCE(LOAD_INT, value_from_int(OPERAND_INT(2)));
handle_LOAD_SPECIAL:
    PRODUCE(LOAD_SPECIAL, pc[2]);
handle_LOAD_CONSTANT:
    PRODUCE(LOAD_CONSTANT, OPERAND_CONSTANT(2));
handle_LOAD_CALLEE:
    PRODUCE(LOAD_CALLEE, value_from_cell(frame->callee));
handle_LOAD_NEW_TARGET:
    PRODUCE(LOAD_NEW_TARGET, frame->flags & FRAME_CONSTRUCT ? frame->new_target : VALUE_UNDEFINED);
handle_LOAD_HOME_OBJECT:
    PRODUCE(LOAD_HOME_OBJECT, value_from_cell(((Function *)frame->callee)->home_object));

handle_COERCE_THIS:
    if (UNLIKELY(!value_is_object(frame->receiver)))
        EXECUTE(coerce_this);
    NEXT(COERCE_THIS);

handle_CHECK_CONSTRUCTING:
    if (UNLIKELY(!(frame->flags & FRAME_CONSTRUCT)))
        EXECUTE(check_constructing);
    NEXT(CHECK_CONSTRUCTING);

handle_CHECK_INITIALIZED:
    if (UNLIKELY(R(1) == VALUE_EMPTY))
        EXECUTE(check_initialized);
    NEXT(CHECK_INITIALIZED);

    ALWAYS_PRODUCES(NEW_CONTEXT, new_context);
    ALWAYS_PRODUCES(COPY_CONTEXT, copy_context);
    ALWAYS_PRODUCES(GET_IMPORT, get_import);

handle_GET_CONTEXT : {
    Value value = context_out_from(R(2), pc[3])->slots[pc[4]];
    PRODUCE(GET_CONTEXT, LIKELY(value != VALUE_EMPTY) ? value : EXECUTE(get_context));
}

handle_SET_CONTEXT : {
    Context *context = context_out_from(R(1), pc[2]);
    cell_store(vm, context, &context->slots[pc[3]], R(4));
    NEXT(SET_CONTEXT);
}

handle_GET_GLOBAL : {
    const PropertySlot *slot = SLOT(PropertySlot, 4);
    PRODUCE(GET_GLOBAL,
            LIKELY(is_cached_global(slot)) ? slot->first.holder->slots[slot->first.slot] : EXECUTE(get_global));
}

handle_SET_GLOBAL : {
    const PropertySlot *slot = SLOT(PropertySlot, 3);
    if (LIKELY(is_cached_global(slot)))
        cache_entry_store(vm, &slot->first, slot->first.holder, R(2));
    else
        EXECUTE(set_global);
    NEXT(SET_GLOBAL);
}

    // Properties

handle_GET_LENGTH : {
    Value base = R(2);
    uint8_t known = SLOT(PropertySlot, 4)->lengths;
    if (LIKELY(value_is_array(base) && (known & LENGTH_OF_ARRAY)))
        PRODUCE(GET_LENGTH, value_from_integer(value_as_array(base)->length));
    if (value_is_string(base) && (known & LENGTH_OF_STRING))
        PRODUCE(GET_LENGTH, value_from_int((int32_t)string_length(value_as_string(base))));
    PRODUCE(GET_LENGTH, EXECUTE(get_length));
}

handle_GET_PROPERTY : {
    Value base = R(2);
    const PropertySlot *slot = SLOT(PropertySlot, 4);
    if (UNLIKELY(!hits_first_entry(slot, base))) {
        // A string's methods are cached as those of String.prototype.
        if (!value_is_string(base) ||
            !hits_first_entry(slot, base = value_from_cell(vm_intrinsic(vm, INTRINSIC_STRING_PROTOTYPE))))
            goto get_property_slowly;
    }
    if (LIKELY(slot->first.handler == HANDLER_OWN))
        PRODUCE(GET_PROPERTY, value_as_object(base)->slots[slot->first.slot]);
    result = cache_entry_load(&slot->first, value_as_object(base));
    if (LIKELY(result != VALUE_EMPTY))
        PRODUCE(GET_PROPERTY, result);
get_property_slowly:
    PRODUCE(GET_PROPERTY, CHECKED(cache_load(vm, SLOT(PropertySlot, 4), R(2), OPERAND_KEY(3))));
}

#define STORE(name, executor, applies)                                                   \
    handle_##name:                                                                       \
    {                                                                                    \
        const PropertySlot *slot = SLOT(PropertySlot, 4);                                \
        if (UNLIKELY(!(applies) || !hits_first_entry(slot, R(1)) ||                      \
                     !cache_entry_store(vm, &slot->first, value_as_object(R(1)), R(3)))) \
            EXECUTE(executor);                                                           \
        NEXT(name);                                                                      \
    }

    STORE(SET_PROPERTY, set_property, true)
    STORE(DEFINE_PROPERTY, define_property, true)
    STORE(SET_PRIVATE, set_private, slot->key.bits == R(2))
    STORE(DEFINE_PRIVATE, define_private, slot->key.bits == R(2))

handle_GET_PRIVATE : {
    const PropertySlot *slot = SLOT(PropertySlot, 4);
    bool hits = slot->key.bits == R(3) && hits_first_entry(slot, R(2)) && slot->first.handler == HANDLER_OWN;
    PRODUCE(GET_PRIVATE, LIKELY(hits) ? value_as_object(R(2))->slots[slot->first.slot] : EXECUTE(get_private));
}

handle_GET_KEYED : {
    Value base = R(2);
    uint32_t index = (uint32_t)R(3);
    if (LIKELY(value_is_int(R(3)) && value_is_object(base))) {
        Value element = object_element(value_as_object(base), index);
        if (LIKELY(element != VALUE_EMPTY)) {
            HINT(4, ACCESS_ELEMENT);
            PRODUCE(GET_KEYED, element);
        }
        const TypedArray *array = value_as_cell(base);
        if (array->object.cell.kind == CELL_TYPED_ARRAY && typed_array_has_fast_index(array, index)) {
            HINT(4, (HintSlot)ACCESS_TYPED << array->type);
            PRODUCE(GET_KEYED, typed_element_load(array, index));
        }
    }
    PRODUCE(GET_KEYED, CHECKED(keyed_load(vm, SLOT(HintSlot, 4), base, R(3))));
}

handle_SET_KEYED : {
    Value base = R(1);
    uint32_t index = (uint32_t)R(2);
    if (LIKELY(value_is_int(R(2)) && value_is_object(base))) {
        Object *object = value_as_object(base);
        if (LIKELY(object_element(object, index) != VALUE_EMPTY)) {
            HINT(4, ACCESS_ELEMENT);
            cell_store(vm, object, &object->elements[index], R(3));
            NEXT(SET_KEYED);
        }
        TypedArray *array = (TypedArray *)object;
        if (object->cell.kind == CELL_TYPED_ARRAY && typed_array_has_fast_index(array, index) &&
            value_is_number(R(3))) {
            HINT(4, (HintSlot)ACCESS_TYPED << array->type);
            typed_element_store(array, index, R(3));
            NEXT(SET_KEYED);
        }
    }
    EXECUTE(set_keyed);
    NEXT(SET_KEYED);
}

    ALWAYS_EXECUTES(DEFINE_KEYED, define_keyed);
    ALWAYS_PRODUCES(HAS_PROPERTY, has_property);
    ALWAYS_PRODUCES(INSTANCE_OF, instance_of);
    ALWAYS_EXECUTES(APPEND, append);
    ALWAYS_PRODUCES(NEW_CLOSURE, new_closure);

handle_NEW_OBJECT:
    R(1) = EXECUTE(new_object);
    ADVANCE(LENGTH_NEW_OBJECT + pc[4]);

handle_NEW_ARRAY:
    R(1) = EXECUTE(new_array);
    ADVANCE(LENGTH_NEW_ARRAY + pc[3]);

#include "runtime/interpreter/watched_handlers.inc"

    // Operators

    WITH_EITHER_OPERAND(ARITHMETIC, ADD, !__builtin_add_overflow(a, b, &integer), +)
    WITH_EITHER_OPERAND(ARITHMETIC, SUBTRACT, !__builtin_sub_overflow(a, b, &integer), -)
    // A zero product may be -0.
    WITH_EITHER_OPERAND(ARITHMETIC, MULTIPLY, !__builtin_mul_overflow(a, b, &integer) && (integer || (a | b) >= 0), *)
    ARITHMETIC(DIVIDE, R(3), b > 0 && (integer = a / b) * b == a, /)
    INTEGER_ONLY(REMAINDER, R(3), a >= 0 && b > 0, a % b)
    INTEGER_ONLY(XOR, R(3), true, a ^ b)
    WITH_EITHER_OPERAND(INTEGER_ONLY, AND, true, a & b)
    WITH_EITHER_OPERAND(INTEGER_ONLY, OR, true, a | b)
    WITH_EITHER_OPERAND(INTEGER_ONLY, SHIFT_LEFT, true, (uint32_t)a << (b & 31))
    WITH_EITHER_OPERAND(INTEGER_ONLY, SHIFT_RIGHT, true, a >> (b & 31))
    WITH_EITHER_OPERAND(INTEGER_ONLY, SHIFT_RIGHT_UNSIGNED, a >= 0 || (b & 31), (uint32_t)a >> (b & 31))
handle_POWER:
binary_slowly:
    PRODUCE(ADD, EXECUTE(binary));

    UNARY(NEGATE, a & INT32_MAX, -a)
    UNARY(BIT_NOT, true, ~a)
    UNARY(INCREMENT, a != INT32_MAX, a + 1)
    UNARY(DECREMENT, a != INT32_MIN, a - 1)

handle_TO_NUMBER:
    PRODUCE(TO_NUMBER, LIKELY(value_is_number(R(2))) ? R(2) : EXECUTE(to_number));
handle_TO_NUMERIC:
    PRODUCE(TO_NUMERIC, LIKELY(value_is_number(R(2))) ? R(2) : EXECUTE(to_numeric));
handle_TO_KEY:
    PRODUCE(TO_KEY, LIKELY(!value_is_object(R(2))) ? R(2) : EXECUTE(to_key));
    ALWAYS_PRODUCES(TO_STRING, to_string);
    ALWAYS_PRODUCES(TYPEOF, typeof);

    // Jumps

handle_JUMP:
    ADVANCE(OPERAND_INT(1));

handle_LOOP:
    if (UNLIKELY(vm->interrupt_requested))
        EXECUTE(interrupt);
    pc += OPERAND_INT(1);
    if (LIKELY(--feedback->loop_budget >= 0))
        DISPATCH();
    frame->pc = pc;
    result = jit_run_loop(vm, frame, &outcome);
    if (result != VALUE_EMPTY)
        goto leave_frame;
    result = outcome;
    goto take_innermost_frame;

handle_BRANCH_TRUTHY : {
    Value value = R(1);
    if (LIKELY(value_is_boolean(value))) {
        HINT(3, HINT_BOOLEAN);
        BRANCH(BRANCH_TRUTHY, 2, value == VALUE_TRUE);
    }
    if (value_is_nullish(value) || value_is_object(value)) {
        HINT(3, value_is_cell(value) ? HINT_OBJECT : HINT_NULLISH);
        BRANCH(BRANCH_TRUTHY, 2, value_is_cell(value));
    }
    if (value_is_int(value)) {
        HINT(3, HINT_INT);
        BRANCH(BRANCH_TRUTHY, 2, value_as_int(value) != 0);
    }
    BRANCH(BRANCH_TRUTHY, 2, execute_truthy(vm, frame, pc) == VALUE_TRUE);
}

handle_BRANCH_NULLISH:
    BRANCH(BRANCH_NULLISH, 2, value_is_nullish(R(1)));
handle_BRANCH_SPECIAL:
    BRANCH(BRANCH_SPECIAL, 3, R(1) == pc[2]);
handle_BRANCH_TYPEOF:
    BRANCH(BRANCH_TYPEOF, 3, value_typeof(R(1)) == pc[2]);
handle_BRANCH_OBJECT:
    BRANCH(BRANCH_OBJECT, 2, value_is_object(R(1)));

    RELATION(BRANCH_LESS, <)
    RELATION(BRANCH_LESS_EQUAL, <=)
    RELATION(BRANCH_GREATER, >)
    RELATION(BRANCH_GREATER_EQUAL, >=)
    COMPARISON(BRANCH_EQUAL_INT, value_from_int(OPERAND_INT(2)), ==)
    COMPARISON(BRANCH_STRICT_EQUAL_INT, value_from_int(OPERAND_INT(2)), ==)

handle_BRANCH_EQUAL:
handle_BRANCH_STRICT_EQUAL : {
    Value left = R(1);
    Value right = R(2);
    if (value_is_object(left) && value_is_object(right)) {
        HINT(4, HINT_OBJECT);
        BRANCH(BRANCH_EQUAL, 3, left == right);
    }
    COMPARE_NUMBERS(BRANCH_EQUAL, ==)
    goto compare_slowly;
}

handle_BRANCH_STRICT_EQUAL_ATOM : {
    const String *atom = value_as_string(OPERAND_CONSTANT(2));
    const String *string = value_as_string(R(1));
    if (LIKELY(value_is_string(R(1)) && (string_is_atom(string) || string_length(string) != string_length(atom)))) {
        HINT(4, HINT_TEXT);
        BRANCH(BRANCH_STRICT_EQUAL_ATOM, 3, string == atom);
    }
}
compare_slowly:
    BRANCH(BRANCH_EQUAL, 3, EXECUTE(comparison) == VALUE_TRUE);

handle_SWITCH:
    ADVANCE(switch_distance(pc, R(1)));

    // Calls

#define BEGIN_FRAME(receiver_value, frame_flags)                                \
    do {                                                                        \
        next = (Frame *)(frame_registers(frame) + frame->code->register_count); \
        next->caller = frame;                                                   \
        next->callee = value_as_object(R(2));                                   \
        next->count = pc[5];                                                    \
        next->flags = frame_flags;                                              \
        next->receiver = receiver_value;                                        \
        for (size_t index = 0, count = pc[5]; index < count; index++)           \
            next->arguments[index] = R(LENGTH_CALL + index);                    \
    } while (0)

handle_NEW:
    frame->pc = pc;
    if (UNLIKELY(!value_is_function(R(2)) || vm->hooks.before_call))
        goto call_slowly;
    code = value_as_function(R(2))->code;
    if (UNLIKELY(!code->is_constructor || code->realm != vm->realm))
        goto call_slowly;
    call_slot_count_call(SLOT(CallSlot, 4), code, true);
    result = code->is_derived_constructor ? VALUE_EMPTY : CHECKED(construct_receiver(vm, R(3)));
    BEGIN_FRAME(result, FRAME_CONSTRUCT);
    next->new_target = R(3);
    goto enter_next;

handle_CALL:
    result = VALUE_UNDEFINED;
    goto call_with_receiver;

handle_CALL_METHOD:
    result = R(3);
call_with_receiver:
    frame->pc = pc;
    if (UNLIKELY(vm->hooks.before_call))
        goto call_slowly;
    if (UNLIKELY(!value_is_function(R(2))))
        goto call_builtin;
    code = value_as_function(R(2))->code;
    if (UNLIKELY(code->realm != vm->realm))
        goto call_slowly;
    call_slot_count_call(SLOT(CallSlot, 4), code, true);
    BEGIN_FRAME(result, 0);
enter_next:
    if (UNLIKELY(!frame_enter_quickly(vm, next, code)))
        CHECKED(frame_enter_slowly(vm, next));
    frame = next;
    pc = code->instructions;
    feedback = code->feedback;
    // Machine code that hands its frame back starts another interpreter, so each call here may nest in C.
    if (LIKELY(!(code->entry_work & ENTRY_MACHINE_CODE)) || UNLIKELY(stack_is_exhausted(vm->c_stack_limit)))
        DISPATCH();
    result = jit_run(vm, frame);
    goto leave_frame;

call_builtin:
    if (LIKELY(value_has_kind(R(2), CELL_NATIVE_FUNCTION))) {
        const NativeFunction *builtin = value_as_cell(R(2));
        if (UNLIKELY(builtin->realm != vm->realm))
            goto call_slowly;
        call_slot_count_call(SLOT(CallSlot, 4), builtin->builtin, true);
        BEGIN_FRAME(result, 0);
        next->new_target = VALUE_UNDEFINED;
        R(1) = CHECKED(frame_call_builtin(vm, next, builtin->callback));
        ADVANCE(LENGTH_CALL + pc[5]);
    }
call_slowly:
    R(1) = EXECUTE(call);
    ADVANCE(LENGTH_CALL + pc[5]);

    ALWAYS_PRODUCES(CALL_SPREAD, spread_call);
    ALWAYS_PRODUCES(NEW_SPREAD, spread_call);

handle_CALL_RUNTIME:
    R(1) = EXECUTE(runtime_call);
    ADVANCE(LENGTH_CALL_RUNTIME + pc[3]);

    ALWAYS_EXECUTES(THROW, throw);
    ALWAYS_EXECUTES(RETHROW, rethrow);
    ALWAYS_EXECUTES(DEBUGGER, debugger);

handle_RETURN:
    result = R(1);
    if (UNLIKELY(frame->flags))
        goto leave_frame;
return_to_caller:
    vm->frame = frame = frame->caller;
    pc = frame->pc;
    feedback = frame->code->feedback;
    R(1) = result;
    ADVANCE(LENGTH_CALL + pc[5]);

throw_here:
    if (frame_catch(vm, frame)) {
        pc = frame->pc;
        DISPATCH();
    }
    result = VALUE_EXCEPTION;
leave_frame:
    frame->pc = pc;
    if (frame->flags & ~(uint32_t)FRAME_FROM_C)
        result = frame_finish(vm, frame, result);
    if (frame->flags & FRAME_FROM_C) {
        vm->frame = frame->caller;
        return result;
    }
    if (LIKELY(!value_is_exception(result)))
        goto return_to_caller;
    vm->frame = frame->caller;
    goto take_innermost_frame;

    // Iteration

    ALWAYS_EXECUTES(ITERATOR_OPEN, iterator_open);
    ALWAYS_EXECUTES(ITERATOR_CLOSE, iterator_close);
    ALWAYS_EXECUTES(FOR_IN_OPEN, for_in_open);

handle_ITERATOR_STEP : {
    Iteration *iteration = (Iteration *)&R(2);
    if (LIKELY(value_is_int(iteration->next) && iteration->done == VALUE_FALSE)) {
        Value element = object_element(value_as_object(iteration->iterator), (uint32_t)iteration->next);
        if (LIKELY(element != VALUE_EMPTY)) {
            iteration->next++;
            PRODUCE(ITERATOR_STEP, element);
        }
    }
    if (EXECUTE(iterator_step) == VALUE_EMPTY)
        ADVANCE(OPERAND_INT(3));
    PRODUCE(ITERATOR_STEP, result);
}

handle_FOR_IN_STEP:
    if (EXECUTE(for_in_step) == VALUE_EMPTY)
        ADVANCE(OPERAND_INT(3));
    PRODUCE(FOR_IN_STEP, result);

    // Coroutines. To suspend is to return.

handle_COROUTINE_START:
    if (CHECKED(coroutine_start(vm, frame)) == VALUE_EMPTY)
        NEXT(COROUTINE_START);
    goto leave_frame;
handle_YIELD:
    CHECKED(coroutine_yield(vm, frame, R(3), pc[4]));
    goto leave_frame;
handle_AWAIT:
    CHECKED(coroutine_await(vm, frame, R(2)));
    goto leave_frame;
handle_COROUTINE_RETURN:
    CHECKED(coroutine_return(vm, frame, R(1)));
    goto leave_frame;
}
