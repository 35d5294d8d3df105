#include "runtime/debug/scopes.h"

#include "runtime/object/convert.h"

// Stands for a scope's variables without copying them, since a client opens few of the scopes that it is sent.
typedef struct {
    Object object;
    Script *script; // Owns the scope.
    OpenScope open;
    uint32_t stop_count; // The frame is good only during this stop.
} ScopeView;

static void trace_view(Vm *vm, void *cell)
{
    const ScopeView *view = cell;
    trace_cell(vm, view->script);
    trace_cell(vm, view->open.context);
}

static const ObjectClass scope_view_class = {"Object", sizeof(ScopeView), .hooks = {.trace = trace_view}};

ScopeWalk scope_walk_frame(Frame *frame)
{
    const ScopeRange *range = code_scope_at(frame->code, frame_instruction(frame));
    if (!range)
        return (ScopeWalk){frame->code->record->scope, ((Function *)frame->callee)->context, frame};
    return (ScopeWalk){range->scope, value_as_cell(frame_registers(frame)[range->context_register]), frame};
}

bool scope_walk_next(ScopeWalk *walk, OpenScope *open)
{
    if (!walk->frame || !walk->next || walk->next->function != walk->frame->code->record) {
        walk->frame = NULL;
        walk->next = walk->context ? walk->context->layout->scope : NULL;
    }
    if (!walk->next)
        return false;
    *open = (OpenScope){walk->next, NULL, walk->frame};
    if (walk->context && walk->context->layout->scope == walk->next) {
        open->context = walk->context;
        walk->context = walk->context->outer;
    }
    walk->next = walk->next->outer;
    return true;
}

static bool writes_register(const Instruction *pc, Opcode opcode, uint32_t index)
{
    const char *operands = opcode_info[opcode].operands;
    for (size_t operand = 0; operands[operand] == 'w'; operand++) {
        if (pc[1 + operand] == index)
            return true;
    }
    return false;
}

static uint32_t first_instruction_of(const Code *code, const Scope *scope)
{
    VECTOR_FOR_EACH (range, &code->side_tables->scopes) {
        if (range->scope == scope)
            return range->start;
    }
    return code->instruction_count;
}

// Until its declaration has run, a variable's register holds whatever was there before, which may
// be a dead cell. The source position alone cannot tell, since every return stands at the closing brace.
static bool register_has_value(const Frame *frame, const Variable *variable)
{
    const Code *code = frame->code;
    if ((uint32_t)variable->register_index < code->variables_end)
        return true;
    uint32_t start = first_instruction_of(code, variable->scope);
    if (variable->starts_empty || variable->scope->kind == SCOPE_SWITCH || variable->kind == VARIABLE_VAR)
        return start <= frame_instruction(frame);
    if (variable->position <= frame_offset(frame) && frame_offset(frame) < variable->initialized_at)
        return false;
    for (const Instruction *pc = code->instructions + start; pc < frame->pc;
         pc += instruction_length(opcode_at(code, pc), pc)) {
        if (writes_register(pc, opcode_at(code, pc), variable->register_index))
            return true;
    }
    return false;
}

Value *open_scope_slot(const OpenScope *open, const Variable *variable, Context **owner)
{
    *owner = NULL;
    if (variable->storage == STORAGE_REGISTER) {
        bool is_live = open->frame && register_has_value(open->frame, variable);
        return is_live ? &frame_registers(open->frame)[variable->register_index] : NULL;
    }
    if (variable->storage != STORAGE_CONTEXT || !open->context)
        return NULL;
    Value *slot = &open->context->slots[variable->slot];
    *owner = open->context;
    if (variable->kind != VARIABLE_IMPORT || *slot == VALUE_EMPTY || !value_has_kind(*slot, CELL_RECORD))
        return slot;
    const ImportBinding *binding = value_as_cell(*slot);
    *owner = binding->context;
    return &binding->context->slots[binding->slot];
}

Value frame_receiver(Vm *vm, Frame *frame)
{
    Text name = text_from_ascii("this");
    ScopeWalk walk = scope_walk_frame(frame);
    const FunctionRecord *function = scope_receiver_function(walk.next);
    Context *owner = NULL;
    for (OpenScope open; scope_walk_next(&walk, &open);) {
        const Variable *variable =
            open.scope->function == function ? scope_find(open.scope, name, text_hash(name)) : NULL;
        const Value *slot = variable ? open_scope_slot(&open, variable, &owner) : NULL;
        if (slot && *slot != VALUE_EMPTY)
            return *slot;
    }
    Value receiver = function == frame->code->record ? value_or_undefined(frame->receiver) : VALUE_UNDEFINED;
    bool is_coerced = function == frame->code->record && !frame->code->is_strict;
    return is_coerced && value_is_nullish(receiver) ? frame->code->realm->global_this : receiver;
}

Frame *debug_next_frame(Vm *vm, Frame *frame)
{
    if (!frame && debug_state(vm)->stop_frame)
        return debug_state(vm)->stop_frame;
    for (frame = frame ? frame->caller : vm->frame; frame && !frame_is_in_program(frame);)
        frame = frame->caller;
    return frame;
}

FrameInfo debug_frame_info(Vm *vm, Frame *frame)
{
    const DebugState *state = debug_state(vm);
    FrameInfo info = {code_place(frame->code, frame_offset(frame)), value_from_cell(frame->callee),
                      frame_receiver(vm, frame)};
    if (frame != state->stop_frame)
        return info;
    info.place = state->stop->place;
    Opcode opcode = opcode_at(frame->code, frame->pc);
    if (opcode == OP_RETURN || opcode == OP_COROUTINE_RETURN)
        info.return_value = frame_registers(frame)[frame->pc[1]];
    return info;
}

static bool is_listed(const OpenScope *open, const Variable *variable)
{
    bool exists = variable->storage == STORAGE_REGISTER ? open->frame != NULL : variable->storage == STORAGE_CONTEXT;
    return exists && variable_is_named_in_source(variable) &&
           (variable->kind != VARIABLE_FUNCTION_NAME || variable->is_used);
}

static bool has_listed_variable(const OpenScope *open)
{
    const Variable *variable = open->scope->variables;
    while (variable && !is_listed(open, variable))
        variable = variable->next;
    return variable;
}

static const char *type_of_scope(const OpenScope *open)
{
    switch (open->scope->kind) {
    case SCOPE_FUNCTION:
        return open->frame ? "local" : "closure";
    case SCOPE_BODY:
        return open->frame ? "block" : "closure";
    case SCOPE_MODULE:
        return "module";
    case SCOPE_EVAL:
        return "eval";
    case SCOPE_CATCH:
        return "catch";
    case SCOPE_WITH:
        return "with";
    default:
        return "block";
    }
}

// VALUE_EMPTY for a scope that has nothing to show.
static Value object_of_scope(Vm *vm, const OpenScope *open, Script *script)
{
    if (open->scope->kind == SCOPE_WITH)
        return open->context ? open->context->slots[open->scope->object->slot] : VALUE_EMPTY;
    if (!(open->frame && open->scope->kind == SCOPE_FUNCTION) && !has_listed_variable(open))
        return VALUE_EMPTY;
    ScopeView *view = object_new_of_class(vm, &scope_view_class, NULL);
    view->script = script;
    view->open = *open;
    view->stop_count = debug_state(vm)->stop_count;
    return value_from_cell(view);
}

static void visit_scopes(Vm *vm, ScopeWalk walk, const Realm *realm, bool (*visit)(const ScopeInfo *, void *),
                         void *context)
{
    for (OpenScope open; scope_walk_next(&walk, &open);) {
        const Code *code = open.scope->function->engine_data;
        ScopeInfo info = {type_of_scope(&open), object_of_scope(vm, &open, code->script),
                          code_place(code, open.scope->start), open.scope->end};
        if (info.object != VALUE_EMPTY && !visit(&info, context))
            return;
    }
    if (!shape_slot_count(realm->global_lexicals->shape) ||
        visit(&(ScopeInfo){"script", value_from_cell(realm->global_lexicals)}, context))
        visit(&(ScopeInfo){"global", value_from_cell(realm->global)}, context);
}

void debug_frame_scopes(Vm *vm, Frame *frame, bool (*visit)(const ScopeInfo *scope, void *context), void *context)
{
    visit_scopes(vm, scope_walk_frame(frame), frame->code->realm, visit, context);
}

void closure_scopes(Vm *vm, const Function *function, bool (*visit)(const ScopeInfo *scope, void *context),
                    void *context)
{
    visit_scopes(vm, (ScopeWalk){.context = function->context}, function->code->realm, visit, context);
}

static OpenScope scope_of_view(Vm *vm, const ScopeView *view)
{
    const DebugState *state = debug_state(vm);
    OpenScope open = view->open;
    if (!state->stop || state->stop_count != view->stop_count)
        open.frame = NULL;
    return open;
}

bool scope_view_members(Vm *vm, Value object, MemberVisitor visit, void *context)
{
    const ScopeView *view = value_as_instance(object, &scope_view_class);
    if (!view)
        return false;
    OpenScope open = scope_of_view(vm, view);
    for (const Variable *variable = open.scope->variables; variable; variable = variable->next) {
        if (!is_listed(&open, variable))
            continue;
        Context *owner = NULL;
        const Value *slot = open_scope_slot(&open, variable, &owner);
        Member member = {variable->name->text,  .value = slot ? *slot : VALUE_EMPTY,
                         .is_own = true,        .is_writable = true,
                         .is_enumerable = true, .is_configurable = true};
        if (!visit(&member, context))
            break;
    }
    return true;
}

static bool set_property(Vm *vm, Object *object, PropertyKey key, Value value)
{
    int32_t slot = key_is_index(key) ? -1 : shape_find(object->shape, key);
    if (slot < 0 || shape_attributes_at(object->shape, slot) & ATTRIBUTE_ACCESSOR)
        return false;
    object_put(vm, object, key, value, shape_attributes_at(object->shape, slot));
    return true;
}

bool debug_set_variable(Vm *vm, const ScopeInfo *scope, Text name, Value value)
{
    const ScopeView *view = value_as_instance(scope->object, &scope_view_class);
    if (!view)
        return set_property(vm, value_as_object(scope->object), key_from_text(vm, name), value);
    OpenScope open = scope_of_view(vm, view);
    const Variable *variable = scope_find(open.scope, name, text_hash(name));
    Context *owner = NULL;
    Value *slot = variable && variable_is_named_in_source(variable) ? open_scope_slot(&open, variable, &owner) : NULL;
    if (!slot)
        return false;
    *slot = value;
    if (owner)
        cell_barrier(vm, owner);
    return true;
}
