// Chains that lean left, such as `a + b + c` and `a.b().c`, generated in a loop from the inside out.
#include "runtime/bytecode/generator.h"

// `2 * x` is generated as `x * 2`, which has an instruction of its own.
static bool swaps_operands(const Node *node)
{
    Operator operation = node->operation;
    return (operation == OPERATOR_MULTIPLY || operation == OPERATOR_BIT_AND || operation == OPERATOR_BIT_OR) &&
           value_is_int(constant_value(node->binary.left));
}

static bool is_link(const Node *node)
{
    return is_member(node) || node->kind == NODE_CALL || node->kind == NODE_TAGGED_TEMPLATE ||
           (node->kind == NODE_BINARY && !is_comparison(node));
}

// What a link is applied to, or NULL if it evaluates all its parts itself.
static Node *link_operand(const Node *link)
{
    if (link->kind == NODE_BINARY)
        return swaps_operands(link) ? link->binary.right : link->binary.left;
    if (is_member(link))
        return link->member.object->kind == NODE_SUPER ? NULL : link->member.object;
    return call_operand(link);
}

static void apply_link(Generator *generator, Node *link, Register operand, Register result)
{
    if (link->kind == NODE_BINARY) {
        emit_arithmetic(generator, link, result, operand,
                        swaps_operands(link) ? link->binary.left : link->binary.right);
    } else if (is_member(link)) {
        Place place = member_place(generator, link, operand, NULL);
        read_member(generator, &place, result);
    } else {
        generate_call(generator, link, operand, result);
    }
}

void generate_chain(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    Register first_free = out->free_register;
    size_t bottom = generator->spine.count;
    for (; node && is_link(node); node = link_operand(node))
        VECTOR_PUSH(&generator->spine, node);

    Register operand = node ? generate_value_or_into(generator, node, target.scratch) : NO_REGISTER;
    while (generator->spine.count > bottom) {
        Node *link = VECTOR_POP(&generator->spine);
        Register result = generator->spine.count > bottom ? target.scratch : target.result;
        apply_link(generator, link, operand, result);
        operand = result;
        out->free_register = first_free;
    }
}

// Ends an optional chain: `result` is `skipped` if it was cut short.
static void finish_optional_chain(Generator *generator, Label outer_exit, Register result, Value skipped)
{
    Emitter *out = &generator->out;
    Label end = new_label(out);
    emit_jump(out, end);
    bind_label(out, generator->chain_exit);
    emit_load(out, result, skipped);
    bind_label(out, end);
    generator->chain_exit = outer_exit;
}

void generate_optional_chain(Generator *generator, Node *node, Target target)
{
    Label outer_exit = generator->chain_exit;
    generator->chain_exit = new_label(&generator->out);
    generate_to(generator, node->operand, target);
    finish_optional_chain(generator, outer_exit, target.result, VALUE_UNDEFINED);
}

static void delete_member(Generator *generator, Node *member, Register result)
{
    Emitter *out = &generator->out;
    Node *object = member->member.object;
    if (object->kind == NODE_SUPER) {
        generate_value(generator, object->super.this_value);
        if (member->kind == NODE_INDEX)
            generate_effect(generator, member->member.key);
        emit_throw_error(out, INTRINSIC_REFERENCE_ERROR_PROTOTYPE, "Unsupported reference to 'super'");
        return;
    }
    Place place = member_place(generator, member, generate_value(generator, object), NULL);
    Register key = place.name ? emit_name(out, place.name) : place.key;
    out->position = member->position;
    EMIT_RUNTIME(out, result, out->is_strict ? RUNTIME_DELETE_STRICT : RUNTIME_DELETE_SLOPPY, place.object, key);
}

void generate_delete(Generator *generator, Node *operand, Register result)
{
    Emitter *out = &generator->out;
    if (operand->kind == NODE_OPTIONAL_CHAIN) {
        Label outer_exit = generator->chain_exit;
        generator->chain_exit = new_label(out);
        generate_delete(generator, operand->operand, result);
        finish_optional_chain(generator, outer_exit, result, VALUE_TRUE);
    } else if (is_member(operand)) {
        delete_member(generator, operand, result);
    } else if (operand->kind != NODE_IDENTIFIER) {
        generate_effect(generator, operand);
        emit_load(out, result, VALUE_TRUE);
    } else if (operand->reference.kind == REFERENCE_VARIABLE) {
        emit_load(out, result, VALUE_FALSE);
    } else {
        Register holder = resolve_name(generator, operand);
        EMIT_RUNTIME(out, result, RUNTIME_DELETE_RESOLVED, holder, emit_name(out, operand->reference.name));
    }
}
