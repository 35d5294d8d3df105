// Calls and returns: to machine code, to built-ins, and inlined.
#include "runtime/jit/baseline/compiler.h"

typedef struct {
    CallSlot *slot;
    uint32_t frame_offset; // Of the callee's frame.
    Label done;            // With the result in RAX.
    Label slow;
    Label unchecked; // Leads to `done`, by way of the field slots of a call that may add to a container.
} CallSite;

static Operand callee_argument(const CallSite *site, uint32_t index)
{
    return at(FRAME, (int64_t)(site->frame_offset + offsetof(Frame, arguments) + index * sizeof(Value)));
}

static void count(Compiler *c, const uint64_t *counter)
{
    asm_alu_immediate(&c->a, ALU_ADD, W64, address_of(c, counter), 1);
}

void emit_count_invocation(Compiler *c, const Code *code, Label otherwise)
{
    Assembler *a = &c->a;
    asm_load(a, W64, RCX, address_of(c, &code->feedback->invocation_count));
    asm_alu_immediate(a, ALU_ADD, W64, in_register(RCX), 1);
    asm_alu(a, ALU_COMPARE, W64, RCX, address_of(c, &code->feedback->attend_at));
    asm_jump_if(a, IF_ABOVE_EQUAL, otherwise);
    asm_store(a, W64, address_of(c, &code->feedback->invocation_count), RCX);
}

// `this`, unless the call constructs; and the arguments from the `skipped`th on, up to `most`.
static void emit_pass_arguments(Compiler *c, const CallSite *site, uint32_t skipped, uint32_t most)
{
    Operand receiver = FRAME_FIELD(site->frame_offset, receiver);
    if (c->opcode == OP_CALL)
        store_constant(c, receiver, VALUE_UNDEFINED);
    else if (c->opcode == OP_CALL_METHOD)
        copy_word(c, receiver, operand_word(c, skipped ? LENGTH_CALL : 3));
    for (uint32_t index = skipped; index < MINIMUM(c->pc[5], most); index++)
        copy_word(c, callee_argument(site, index - skipped), operand_word(c, LENGTH_CALL + index));
}

// Links the frame after `caller`'s to it, for the call at `pc`. Uses only RCX.
static void emit_link_frame(Compiler *c, const Activation *caller, const Instruction *pc, uint32_t argument_count)
{
    Assembler *a = &c->a;
    uint32_t frame_offset = next_frame_offset(caller);
    bool constructs = opcode_at(caller->code, pc) == OP_NEW;
    load_address(c, RCX, pc);
    asm_store(a, W64, FRAME_FIELD(caller->frame_offset, pc), RCX);
    if (caller->frame_offset)
        asm_encode(a, X86_LEA, W64, RCX, at(FRAME, caller->frame_offset));
    asm_store(a, W64, FRAME_FIELD(frame_offset, caller), caller->frame_offset ? RCX : FRAME);
    asm_store_immediate(a, W64, FRAME_FIELD(frame_offset, count), (int32_t)argument_count); // And no flags.
    if (constructs) {
        asm_store_immediate(a, W32, FRAME_FIELD(frame_offset, flags), FRAME_CONSTRUCT);
        copy_word(c, FRAME_FIELD(frame_offset, new_target), frame_word(caller, pc[3]));
    }
}

// With the callee in RAX and the arguments passed. Leaves the frame in RSI.
static void emit_make_frame(Compiler *c, const CallSite *site, uint32_t argument_count)
{
    complete_frames(c);
    emit_link_frame(c, c->activation, c->pc, argument_count);
    asm_store(&c->a, W64, FRAME_FIELD(site->frame_offset, callee), RAX);
    asm_encode(&c->a, X86_LEA, W64, RSI, at(FRAME, site->frame_offset));
}

// With the Function in RAX, its Code in RDX, and the arguments passed.
static void emit_script_call(Compiler *c, const CallSite *site, uint32_t argument_count)
{
    Assembler *a = &c->a;
    Label has_entry = asm_label(a);
    Label interpret = begin_cold(c);
    load_address(c, RDX, c->vm->jit->stubs[STUB_CALL_INTERPRETER]);
    asm_jump(a, has_entry);
    end_cold(c);
    emit_make_frame(c, site, argument_count);
    asm_load(a, W64, RDX, FIELD(RDX, Code, machine_entry));
    asm_test(a, W64, in_register(RDX), RDX);
    asm_jump_if(a, IF_EQUAL, interpret);
    asm_bind(a, has_entry);
    asm_call_operand(a, in_register(RDX));
    emit_resume_point(c);
}

// Replaces RAX by the frame's `this` unless it is an object.
static void emit_construct_result(Compiler *c, uint32_t frame_offset)
{
    Assembler *a = &c->a;
    Label use_this = asm_label(a);
    Label done = asm_label(a);
    asm_test(a, W64, in_register(RAX), NOT_CELL_MASK);
    asm_jump_if(a, IF_NOT_EQUAL, use_this);
    asm_alu_immediate(a, ALU_COMPARE, W8, FIELD(RAX, Cell, kind), CELL_OBJECT);
    asm_jump_if(a, IF_ABOVE_EQUAL, done);
    asm_bind(a, use_this);
    asm_load(a, W64, RAX, FRAME_FIELD(frame_offset, receiver));
    asm_bind(a, done);
}

// What construct_receiver does. It keeps RDX, and if a later check fails the object is just garbage.
static void emit_construct_receiver(Compiler *c, const CallSite *site, const Code *callee)
{
    Assembler *a = &c->a;
    Operand receiver = FRAME_FIELD(site->frame_offset, receiver);
    if (callee->is_derived_constructor) {
        store_constant(c, receiver, VALUE_EMPTY);
        return;
    }
    load_of_kind(c, RAX, operand_word(c, 3), CELL_FUNCTION, site->slow);
    asm_load(a, W64, RDI, FIELD(RAX, Function, instance_shape));
    asm_test(a, W64, in_register(RDI), RDI);
    asm_jump_if(a, IF_EQUAL, site->slow);
    asm_load(a, W64, RCX, FIELD(RAX, Object, slots));
    asm_load(a, W64, RCX, at(RCX, FUNCTION_PROTOTYPE_SLOT * sizeof(Value)));
    asm_alu(a, ALU_COMPARE, W64, RCX, FIELD(RDI, Shape, prototype));
    asm_jump_if(a, IF_NOT_EQUAL, site->slow);

    // The size is new.target's, which in a base class's constructor varies. So the run is indexed.
    asm_load(a, W64, RAX, FIELD(RAX, Function, code));
    asm_encode(a, X86_MOVZX_8, W32, RSI, FIELD(RAX, Code, instance_slots));
    emit_allocate_sized_object(c, site->slow);
    asm_store(a, W64, receiver, RAX);
    load_word(c, RAX, operand_word(c, 2));
}

static void emit_write_header(Compiler *c, Activation *callee)
{
    callee->write_header = begin_cold(c);
    complete_frames(c);
    emit_link_frame(c, callee->caller, callee->call, callee->call[5]);
    copy_word(c, FRAME_FIELD(callee->frame_offset, callee), operand_word(c, 2));
    store_constant(c, FRAME_FIELD(callee->frame_offset, code), value_from_cell(callee->code));
    asm_return(&c->a);
    end_cold(c);
}

static void emit_inlined_call(Compiler *c, CallSite *site, Activation *callee)
{
    Assembler *a = &c->a;
    const Code *code = callee->code;
    Label slow_result = asm_label(a);
    site->slow = slow_path(c, &(Watched){&site->slot->more, W32}, slow_result);
    begin_cold(c);
    asm_bind(a, slow_result);
    emit_record_fields(c);
    asm_store(a, W64, word_operand(operand_word(c, 1)), RAX);
    asm_jump(a, target_label(c, &callee->after_return));
    if (operand_word(c, 1) < c->known_count)
        callee->after_return.known[operand_word(c, 1)] = c->opcode == OP_NEW ? KNOWN_OBJECT : KNOWN_NOTHING;
    end_cold(c);
    emit_write_header(c, callee);

    load_of_kind(c, RAX, operand_word(c, 2), CELL_FUNCTION, site->slow);
    asm_load(a, W64, RDX, FIELD(RAX, Function, code));
    compare_with_cell(c, RDX, code);
    asm_jump_if(a, IF_NOT_EQUAL, site->slow);
    if (c->opcode == OP_NEW)
        emit_construct_receiver(c, site, code);
    emit_count_invocation(c, code, site->slow);
    count(c, &site->slot->first.count);
    asm_load(a, W64, RCX, FIELD(RAX, Function, context));
    asm_store(a, W64, FRAME_FIELD(site->frame_offset, context), RCX);
    emit_pass_arguments(c, site, 0, code->parameter_count);

    uint32_t passed = MINIMUM(c->pc[5], code->parameter_count);
    for (Word word = frame_word(callee, 0); word < frame_word(callee, code->register_count); word++)
        note_written(c, word, KNOWN_NOTHING);
    for (uint32_t index = 0; index < passed; index++)
        note_written(c, frame_word(callee, REGISTER_FIRST_PARAMETER + index),
                     known_of(c, operand_word(c, LENGTH_CALL + index)));
    if (c->opcode != OP_NEW || !code->is_derived_constructor)
        note_written(c, frame_word(callee, REGISTER_THIS),
                     c->opcode == OP_NEW    ? KNOWN_OBJECT
                     : c->opcode == OP_CALL ? KNOWN_UNDEFINED
                                            : known_of(c, operand_word(c, 3)));
    emit_clear_registers(c, frame_word(callee, REGISTER_FIRST_PARAMETER + passed),
                         frame_word(callee, code->variables_end));
    emit_activation(c, callee);
    bind_target(c, &callee->after_return);
}

void emit_return(Compiler *c)
{
    Activation *activation = c->activation;
    Word value = operand_word(c, 1);
    c->is_reachable = false;
    load_word(c, RAX, value);
    if (!activation->caller) {
        asm_pop(&c->a, FRAME);
        asm_return(&c->a);
        return;
    }
    bool constructs = opcode_at(activation->caller->code, activation->call) == OP_NEW;
    if (constructs && is_known(c, value, KNOWN_CONSTANT))
        asm_load(&c->a, W64, RAX, FRAME_FIELD(activation->frame_offset, receiver));
    else if (constructs)
        emit_construct_result(c, activation->frame_offset);
    store_rax(c, frame_word(activation->caller, activation->call[1]), constructs ? KNOWN_OBJECT : known_of(c, value));
    asm_jump(&c->a, target_label(c, &activation->after_return));
}

static void check_realm(Compiler *c, Operand realm, Label otherwise)
{
    load_address(c, RCX, c->activation->code->realm);
    asm_alu(&c->a, ALU_COMPARE, W64, RCX, realm);
    asm_jump_if(&c->a, IF_NOT_EQUAL, otherwise);
}

void emit_accessor_call(Compiler *c, Word receiver, Word value, Label otherwise)
{
    Assembler *a = &c->a;
    CallSite site = {.frame_offset = next_frame_offset(c->activation)};
    check_cell(c, CELL_FUNCTION, IF_NOT_EQUAL, otherwise);
    asm_load(a, W64, RDX, FIELD(RAX, Function, code));
    check_realm(c, FIELD(RDX, Code, realm), otherwise);
    copy_word(c, FRAME_FIELD(site.frame_offset, receiver), receiver);
    if (value)
        copy_word(c, callee_argument(&site, 0), value);
    emit_script_call(c, &site, value != 0);
}

// `f.call(receiver, ...)` calls f straight away.
static void emit_forwarded_call(Compiler *c, const CallSite *site)
{
    load_of_kind(c, RAX, operand_word(c, 3), CELL_FUNCTION, site->slow);
    asm_load(&c->a, W64, RDX, FIELD(RAX, Function, code));
    check_realm(c, FIELD(RDX, Code, realm), site->slow);
    count(c, &site->slot->first.count);
    emit_pass_arguments(c, site, 1, UINT32_MAX);
    emit_script_call(c, site, c->pc[5] - 1);
}

static void emit_builtin_call(Compiler *c, const CallSite *site, const Builtin *builtin)
{
    Assembler *a = &c->a;
    load_of_kind(c, RAX, operand_word(c, 2), CELL_NATIVE_FUNCTION, site->slow);
    load_address(c, RCX, builtin);
    asm_alu(a, ALU_COMPARE, W64, RCX, FIELD(RAX, NativeFunction, builtin));
    asm_jump_if(a, IF_NOT_EQUAL, site->slow);
    if (emit_inline_builtin(c, builtin->inline_as, site->slow)) {
        count(c, &site->slot->first.count);
        if (builtin->inline_as == INLINE_ARRAY_PUSH)
            emit_check_item(c, 0, operand_word(c, LENGTH_CALL), site->unchecked);
        else
            emit_record_fields(c);
        return;
    }
    forget_doubles(c);
    check_realm(c, FIELD(RAX, NativeFunction, realm), site->slow);
    if (builtin->inline_as == INLINE_FUNCTION_CALL && c->opcode == OP_CALL_METHOD && c->pc[5]) {
        emit_forwarded_call(c, site);
        emit_record_fields(c);
        return;
    }
    count(c, &site->slot->first.count);
    emit_pass_arguments(c, site, 0, UINT32_MAX);
    emit_make_frame(c, site, c->pc[5]);
    asm_store_immediate(a, W64, FIELD(RSI, Frame, code), 0);
    asm_store_immediate(a, W64, FIELD(RSI, Frame, new_target), VALUE_UNDEFINED);
    asm_store(a, W64, FIELD(VM, Vm, frame), RSI);
    asm_load(a, W64, RDI, in_register(VM));
    asm_call_operand(a, FIELD(RAX, NativeFunction, callback));
    emit_resume_point(c);
    emit_record_fields(c);
}

// The site's targets that machine code can call directly.
static uint32_t list_script_targets(const Compiler *c, CallSlot *slot, CallTarget *targets[POLYMORPHIC_LIMIT])
{
    uint32_t found = 0;
    for (uint32_t index = 0; index <= (slot->more ? slot->more->count : 0); index++) {
        CallTarget *target = index ? &slot->more->targets[index - 1] : &slot->first;
        const Code *code = call_target_code(c->vm, target);
        if (!code || code->realm != c->activation->code->realm || (c->opcode == OP_NEW && !code->is_constructor))
            continue;
        uint32_t place = found++; // The most frequent first.
        for (; place && targets[place - 1]->count < target->count; place--)
            targets[place] = targets[place - 1];
        targets[place] = target;
    }
    return found;
}

static void emit_direct_call(Compiler *c, const CallSite *site, CallTarget *const *targets, uint32_t target_count,
                             bool is_megamorphic)
{
    Assembler *a = &c->a;
    Label counted = asm_label(a);
    load_of_kind(c, RAX, operand_word(c, 2), CELL_FUNCTION, site->slow);
    asm_load(a, W64, RDX, FIELD(RAX, Function, code));
    for (uint32_t index = 0; index < target_count; index++) {
        Label next = index + 1 < target_count || is_megamorphic ? asm_label(a) : site->slow;
        compare_with_cell(c, RDX, targets[index]->target);
        asm_jump_if(a, IF_NOT_EQUAL, next);
        if (c->opcode == OP_NEW)
            emit_construct_receiver(c, site, targets[index]->target);
        count(c, &targets[index]->count);
        asm_jump(a, counted);
        if (next != site->slow)
            asm_bind(a, next);
    }
    if (is_megamorphic) {
        check_realm(c, FIELD(RDX, Code, realm), site->slow);
        count(c, &site->slot->more->other_calls);
    }
    asm_bind(a, counted);
    emit_pass_arguments(c, site, 0, UINT32_MAX);
    emit_script_call(c, site, c->pc[5]);
    if (c->opcode == OP_NEW)
        emit_construct_result(c, site->frame_offset);
}

static Activation *inlined_callee(const Compiler *c)
{
    Activation *callee = c->activation->first_callee;
    while (callee && callee->call != c->pc)
        callee = callee->next_callee;
    return callee;
}

// What changes when the site meets a new target.
static Watched watch_call(const CallSlot *slot)
{
    if (slot->more)
        return slot->more->count < COUNT_OF(slot->more->targets) ? (Watched){&slot->more->count, W32}
                                                                 : (Watched){&slot->more->other_calls, W32};
    return slot->first.count ? (Watched){&slot->more, W32} : WATCH_ANYTHING;
}

void emit_call(Compiler *c)
{
    CallSite site = {operand_slot(c, 4), next_frame_offset(c->activation), asm_label(&c->a)};
    if (inlined_callee(c)) {
        forget_doubles(c);
        emit_inlined_call(c, &site, inlined_callee(c));
        return;
    }
    Known result = c->opcode == OP_NEW ? KNOWN_OBJECT : KNOWN_NOTHING;
    Watched watched = watch_call(site.slot);
    bool is_megamorphic = site.slot->more && site.slot->more->other_calls;
    const Builtin *builtin =
        site.slot->more || c->opcode == OP_NEW ? NULL : call_target_builtin(c->vm, &site.slot->first);
    CallTarget *targets[POLYMORPHIC_LIMIT];
    uint32_t target_count = list_script_targets(c, site.slot, targets);
    if (!builtin && !target_count) {
        emit_generic(c, is_megamorphic ? NULL : &watched, result);
        return;
    }
    if (!builtin)
        forget_doubles(c);
    site.unchecked = recording_path(c, site.done);
    site.slow = slow_path(c, is_megamorphic ? NULL : &watched, site.unchecked);
    if (builtin)
        emit_builtin_call(c, &site, builtin);
    else
        emit_direct_call(c, &site, targets, target_count, is_megamorphic && c->opcode != OP_NEW);
    asm_bind(&c->a, site.done);
    produce(c, result);
}
