// Calls of every kind.
#include "runtime/bytecode/generator.h"
#include "runtime/interpreter/natives.h"

typedef struct {
    Register function;
    Register receiver; // NO_REGISTER for undefined.
} Callee;

static Node *callee_of(const Node *call)
{
    return call->kind == NODE_TAGGED_TEMPLATE ? call->binary.left : call->call.callee;
}

static NodeList arguments_of(const Node *call)
{
    return call->kind == NODE_TAGGED_TEMPLATE ? call->binary.right->template_literal.expressions : call->call.arguments;
}

static bool is_dynamic_name(const Node *node)
{
    return node->kind == NODE_IDENTIFIER && node->reference.kind == REFERENCE_DYNAMIC;
}

// `(a?.b)()` is a method call too.
static bool is_optional_member(const Node *node)
{
    return node->kind == NODE_OPTIONAL_CHAIN && is_member(node->operand);
}

Node *call_operand(const Node *call)
{
    Node *callee = callee_of(call);
    if (is_member(callee))
        return callee->member.object->kind == NODE_SUPER ? NULL : callee->member.object;
    return is_dynamic_name(callee) || is_optional_member(callee) ? NULL : callee;
}

static Callee load_method(Generator *generator, Node *member, Register object, NodeList arguments)
{
    if (object != NO_REGISTER)
        object = keep_across(generator, object, arguments.items, arguments.count);
    Place place = member_place(generator, member, object, NULL);
    Register function = new_register(&generator->out);
    read_member(generator, &place, function);
    return (Callee){function, object == NO_REGISTER ? place.receiver : place.object};
}

static Callee load_optional_method(Generator *generator, Node *member)
{
    Emitter *out = &generator->out;
    Label outer_exit = generator->chain_exit;
    Label end = new_label(out);
    generator->chain_exit = new_label(out);
    Callee callee = load_method(generator, member, generate_temporary(generator, member->member.object), (NodeList){0});
    emit_jump(out, end);
    bind_label(out, generator->chain_exit);
    emit_load(out, callee.function, VALUE_UNDEFINED);
    emit_load(out, callee.receiver, VALUE_UNDEFINED);
    bind_label(out, end);
    generator->chain_exit = outer_exit;
    return callee;
}

static Callee load_callee(Generator *generator, Node *callee, Register operand, NodeList arguments)
{
    Emitter *out = &generator->out;
    if (is_member(callee))
        return load_method(generator, callee, operand, arguments);
    if (is_optional_member(callee))
        return load_optional_method(generator, callee->operand);
    if (!is_dynamic_name(callee))
        return (Callee){keep_across(generator, operand, arguments.items, arguments.count), NO_REGISTER};

    Register holder = resolve_name(generator, callee);
    Register function = new_register(out);
    read_resolved(generator, callee, holder, function, false);
    EMIT_RUNTIME(out, holder, RUNTIME_RESOLVED_RECEIVER, holder);
    return (Callee){function, holder};
}

void push_operands(Generator *generator, Node *const *nodes, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        Register value = generate_value(generator, nodes[index]);
        value = keep_across(generator, value, nodes + index + 1, count - index - 1);
        VECTOR_PUSH(&generator->out.operands, value);
    }
}

// Evaluated arguments: one array if any is spread, and otherwise the emitter's operands from `first`.
typedef struct {
    Register array;
    size_t first;
} Arguments;

static Arguments generate_arguments(Generator *generator, const Node *call, NodeList nodes)
{
    Emitter *out = &generator->out;
    Arguments arguments = {NO_REGISTER, out->operands.count};
    if (call->has_spread) {
        arguments.array = new_register(out);
        generate_spread_arguments(generator, nodes, arguments.array);
        return arguments;
    }
    if (call->kind == NODE_TAGGED_TEMPLATE)
        VECTOR_PUSH(&out->operands, emit_template_object(generator, call->binary.right));
    push_operands(generator, nodes.items, nodes.count);
    return arguments;
}

static void mark_call(Generator *generator, const Node *call, const Node *callee)
{
    Emitter *out = &generator->out;
    out->position = call->position;
    mark_break(out, BREAK_CALL, call->position);
    if (callee)
        mark_quoted(out, callee->start, callee->end);
}

// The call is a direct eval only if `eval` turns out to be the real one.
static void emit_direct_eval(Generator *generator, Callee callee, Arguments arguments, Register result, Label end)
{
    Emitter *out = &generator->out;
    Label is_ordinary = new_label(out);
    Register source = new_register(out);
    EMIT_RUNTIME(out, source, RUNTIME_IS_EVAL, callee.function);
    EMIT(out, OP_BRANCH_SPECIAL, source, VALUE_TRUE, false, is_ordinary);
    if (arguments.array != NO_REGISTER)
        EMIT_RUNTIME(out, source, RUNTIME_FIRST_ELEMENT, arguments.array);
    else if (out->operands.count > arguments.first)
        source = out->operands.items[arguments.first];
    else
        emit_load(out, source, VALUE_UNDEFINED);
    EMIT_RUNTIME(out, result, RUNTIME_DIRECT_EVAL, source, current_context(generator));
    emit_jump(out, end);
    bind_label(out, is_ordinary);
}

void generate_call(Generator *generator, Node *node, Register operand, Register result)
{
    Emitter *out = &generator->out;
    Callee callee = load_callee(generator, callee_of(node), operand, arguments_of(node));
    if (node->is_optional)
        EMIT(out, OP_BRANCH_NULLISH, callee.function, true, generator->chain_exit);
    Arguments arguments = generate_arguments(generator, node, arguments_of(node));
    if (node->has_spread && callee.receiver == NO_REGISTER)
        callee.receiver = emit_value(out, VALUE_UNDEFINED);

    Label end = new_label(out);
    out->position = node->position;
    if (node->is_direct_eval)
        emit_direct_eval(generator, callee, arguments, result, end);
    mark_call(generator, node, callee_of(node));
    if (node->has_spread) {
        EMIT(out, OP_CALL_SPREAD, result, callee.function, callee.receiver, arguments.array);
    } else {
        if (callee.receiver == NO_REGISTER)
            EMIT(out, OP_CALL, result, callee.function, 0);
        else
            EMIT(out, OP_CALL_METHOD, result, callee.function, callee.receiver);
        emit_operands(out, arguments.first);
    }
    bind_label(out, end);
}

static void emit_construct(Emitter *out, Register result, Register function, Register new_target, Arguments arguments)
{
    if (arguments.array != NO_REGISTER) {
        EMIT(out, OP_NEW_SPREAD, result, function, new_target, arguments.array);
    } else {
        EMIT(out, OP_NEW, result, function, new_target);
        emit_operands(out, arguments.first);
    }
}

void generate_new(Generator *generator, Node *node, Register result)
{
    NodeList nodes = node->call.arguments;
    Register function = keep_across(generator, generate_value(generator, node->call.callee), nodes.items, nodes.count);
    Arguments arguments = generate_arguments(generator, node, nodes);
    mark_call(generator, node, node->call.callee);
    emit_construct(&generator->out, result, function, function, arguments);
}

void generate_super_call(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    Register active = generate_value(generator, node->super.active_function);
    Register parent = new_register(out);
    EMIT_RUNTIME(out, parent, RUNTIME_SUPER_BASE, active);
    Arguments arguments = generate_arguments(generator, node, node->super.arguments);
    Register new_target = generate_value(generator, node->super.new_target);
    mark_call(generator, node, NULL);
    emit_construct(out, target.scratch, parent, new_target, arguments);
    bind_this(generator, node->super.this_value, target.scratch);
    if (scope_receiver_function(generator->scope->scope)->has_instance_initializer)
        emit_initialize_instance(generator, active, target.scratch);
    emit_move(out, target.result, target.scratch);
}

void generate_intrinsic(Generator *generator, Node *node, Register result)
{
    Emitter *out = &generator->out;
    const Name *name = node->intrinsic.name;
    NodeList nodes = node->intrinsic.arguments;
    int32_t index = natives_find(name->text);
    bool has_spread = false;
    NODE_LIST_FOR_EACH (argument, nodes)
        has_spread |= argument->kind == NODE_SPREAD;
    out->position = node->start;
    if (index < 0 || has_spread || nodes.count >= RUNTIME_MAX_ARGUMENTS) {
        emit_throw_error(out, INTRINSIC_SYNTAX_ERROR_PROTOTYPE,
                         index < 0 ? "%s is not defined" : "%%%s cannot take these arguments",
                         string_to_utf8(generator->vm, name_atom(out, name), NULL));
        return;
    }
    size_t first = out->operands.count;
    VECTOR_PUSH(&out->operands, emit_value(out, value_from_int(index)));
    push_operands(generator, nodes.items, nodes.count);
    out->position = node->start;
    EMIT(out, OP_CALL_RUNTIME, result, RUNTIME_CALL_NATIVE);
    emit_operands(out, first);
}
