// Tests and the operators that branch. A comparison never makes a boolean only to test it.
#include "runtime/bytecode/generator.h"
#include "runtime/object/convert.h"

bool is_comparison(const Node *node)
{
    return node->kind == NODE_BINARY && node->operation >= OPERATOR_EQUAL && node->operation <= OPERATOR_GREATER_EQUAL;
}

static bool is_literal(const Node *node)
{
    return node->kind == NODE_STRING || constant_value(node) != VALUE_EMPTY;
}

// The operator that gives the same answer with its operands swapped.
static Operator mirrored(Operator operation)
{
    switch (operation) {
    case OPERATOR_LESS:
        return OPERATOR_GREATER;
    case OPERATOR_GREATER:
        return OPERATOR_LESS;
    case OPERATOR_LESS_EQUAL:
        return OPERATOR_GREATER_EQUAL;
    case OPERATOR_GREATER_EQUAL:
        return OPERATOR_LESS_EQUAL;
    default:
        return operation;
    }
}

// Any comparison but the two negated ones.
typedef struct {
    Operator operation;
    uint32_t position;
    bool jump_if;
    Label label;
} Comparison;

static void emit_comparison(Generator *generator, Comparison test, Register left, Node *right)
{
    static const Opcode general[OPERATOR_COUNT] = {
        [OPERATOR_LESS] = OP_BRANCH_LESS,       [OPERATOR_LESS_EQUAL] = OP_BRANCH_LESS_EQUAL,
        [OPERATOR_GREATER] = OP_BRANCH_GREATER, [OPERATOR_GREATER_EQUAL] = OP_BRANCH_GREATER_EQUAL,
        [OPERATOR_EQUAL] = OP_BRANCH_EQUAL,     [OPERATOR_STRICT_EQUAL] = OP_BRANCH_STRICT_EQUAL,
    };
    Emitter *out = &generator->out;
    Opcode opcode = general[test.operation];
    Value constant = constant_value(right);
    bool is_strict = test.operation == OPERATOR_STRICT_EQUAL;
    out->position = test.position;
    if (value_is_int(constant)) {
        opcode = (Opcode)(opcode - OP_BRANCH_LESS + OP_BRANCH_LESS_INT);
        EMIT(out, opcode, left, (uint32_t)value_as_int(constant), test.jump_if, test.label);
    } else if (is_strict && (value_is_nullish(constant) || value_is_boolean(constant))) {
        EMIT(out, OP_BRANCH_SPECIAL, left, (uint32_t)constant, test.jump_if, test.label);
    } else if (test.operation == OPERATOR_EQUAL && value_is_nullish(constant)) {
        EMIT(out, OP_BRANCH_NULLISH, left, test.jump_if, test.label);
    } else if (is_strict && right->kind == NODE_STRING) {
        EMIT(out, OP_BRANCH_STRICT_EQUAL_ATOM, left, name_constant(out, right->string), test.jump_if, test.label);
    } else {
        left = keep_across(generator, left, &right, 1);
        Register right_value = generate_value(generator, right);
        out->position = test.position;
        EMIT(out, opcode, left, right_value, test.jump_if, test.label);
    }
}

void branch_if_strictly_equal(Generator *generator, Register left, Node *right, Label label)
{
    Register first_free = generator->out.free_register;
    emit_comparison(generator, (Comparison){OPERATOR_STRICT_EQUAL, right->start, true, label}, left, right);
    generator->out.free_register = first_free;
}

static bool try_typeof_test(Generator *generator, Comparison test, const Node *left, const Node *right)
{
    bool is_equality = test.operation == OPERATOR_EQUAL || test.operation == OPERATOR_STRICT_EQUAL;
    if (!is_equality || left->kind != NODE_UNARY || left->operation != OPERATOR_TYPEOF || right->kind != NODE_STRING)
        return false;
    for (uint32_t type = 0; type < TYPEOF_COUNT; type++) {
        if (!text_equals(right->string->text, string_flat_text(generator->vm->typeof_names[type])))
            continue;
        Node *operand = left->operand;
        Register value = operand->kind == NODE_IDENTIFIER ? read_reference(generator, operand, NO_REGISTER, true)
                                                          : generate_value(generator, operand);
        EMIT(&generator->out, OP_BRANCH_TYPEOF, value, type, test.jump_if, test.label);
        return true;
    }
    return false;
}

static void branch_on_comparison(Generator *generator, const Node *node, bool jump_if, Label label)
{
    Comparison test = {node->operation, node->position, jump_if, label};
    if (test.operation == OPERATOR_NOT_EQUAL || test.operation == OPERATOR_STRICT_NOT_EQUAL) {
        test.operation = test.operation == OPERATOR_NOT_EQUAL ? OPERATOR_EQUAL : OPERATOR_STRICT_EQUAL;
        test.jump_if = !jump_if;
    }
    Node *left = node->binary.left;
    Node *right = node->binary.right;
    if (is_literal(left)) {
        left = node->binary.right;
        right = node->binary.left;
        test.operation = mirrored(test.operation);
    }
    if (!try_typeof_test(generator, test, left, right))
        emit_comparison(generator, test, generate_value(generator, left), right);
}

// Pushes the links of `a && b && c` on the spine, outermost first, and returns `a`.
static Node *push_logical_links(Generator *generator, Node *node)
{
    Operator operation = node->operation;
    for (; node->kind == NODE_LOGICAL && node->operation == operation; node = node->binary.left)
        VECTOR_PUSH(&generator->spine, node);
    return node;
}

static Node *pop_right_operand(Generator *generator)
{
    const Node *link = VECTOR_POP(&generator->spine);
    mark_block(&generator->out, link->position, link->end);
    return link->binary.right;
}

// Branches on all the operands but the last, which it returns.
static Node *branch_on_logical_head(Generator *generator, Node *node, Label decided)
{
    size_t bottom = generator->spine.count;
    Node *operand = push_logical_links(generator, node);
    for (; generator->spine.count > bottom; operand = pop_right_operand(generator))
        generate_branch(generator, operand, node->operation == OPERATOR_OR, decided);
    return operand;
}

void generate_branch(Generator *generator, Node *node, bool jump_if, Label label)
{
    if (generator_overflows(generator))
        return;
    Emitter *out = &generator->out;
    Register first_free = out->free_register;
    Value constant = constant_value(node);
    if (constant != VALUE_EMPTY) {
        if (value_is_truthy(constant) == jump_if)
            emit_jump(out, label);
    } else if (node->kind == NODE_UNARY && node->operation == OPERATOR_NOT) {
        generate_branch(generator, node->operand, !jump_if, label);
    } else if (node->kind == NODE_LOGICAL && node->operation != OPERATOR_COALESCE) {
        Label onward = new_label(out);
        Label decided = jump_if == (node->operation == OPERATOR_OR) ? label : onward;
        generate_branch(generator, branch_on_logical_head(generator, node, decided), jump_if, label);
        bind_label(out, onward);
    } else if (is_comparison(node)) {
        branch_on_comparison(generator, node, jump_if, label);
    } else {
        Register value = generate_value(generator, node);
        EMIT(out, OP_BRANCH_TRUTHY, value, jump_if, label);
    }
    out->free_register = first_free;
}

void generate_boolean(Generator *generator, Node *node, Register result)
{
    Emitter *out = &generator->out;
    Label is_false = new_label(out);
    Label end = new_label(out);
    generate_branch(generator, node, false, is_false);
    emit_load(out, result, VALUE_TRUE);
    emit_jump(out, end);
    bind_label(out, is_false);
    emit_load(out, result, VALUE_FALSE);
    bind_label(out, end);
}

void emit_short_circuit(Generator *generator, Operator operation, Register left, Label label)
{
    if (operation == OPERATOR_COALESCE)
        EMIT(&generator->out, OP_BRANCH_NULLISH, left, false, label);
    else
        EMIT(&generator->out, OP_BRANCH_TRUTHY, left, operation == OPERATOR_OR, label);
}

static bool gives_boolean(const Node *node)
{
    return is_comparison(node) || (node->kind == NODE_UNARY && node->operation == OPERATOR_NOT);
}

// `x = x || y` need not move x out and back.
static bool try_logical_in_place(Generator *generator, const Node *node, Target target, Label end)
{
    Node *left = node->binary.left;
    if (left->kind != NODE_IDENTIFIER || place_register(&(Place){left, {BIND_ASSIGN}}) != target.result)
        return false;
    emit_short_circuit(generator, node->operation, target.result, end);
    mark_block(&generator->out, node->position, node->end);
    generate_to(generator, node->binary.right, target);
    bind_label(&generator->out, end);
    return true;
}

void generate_logical(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    Label end = new_label(out);
    bool tests_truth = node->operation != OPERATOR_COALESCE;
    if (target.result == NO_REGISTER) {
        if (tests_truth) {
            generate_effect(generator, branch_on_logical_head(generator, node, end));
            bind_label(out, end);
            return;
        }
        target = temporary_target(new_register(out));
    }
    if (try_logical_in_place(generator, node, target, end))
        return;

    size_t bottom = generator->spine.count;
    Node *operand = push_logical_links(generator, node);
    for (; generator->spine.count > bottom; operand = pop_right_operand(generator)) {
        if (tests_truth && gives_boolean(operand)) {
            emit_load(out, target.scratch, value_from_bool(node->operation == OPERATOR_OR));
            generate_branch(generator, operand, node->operation == OPERATOR_OR, end);
        } else {
            generate_into(generator, operand, target.scratch);
            emit_short_circuit(generator, node->operation, target.scratch, end);
        }
    }
    generate_into(generator, operand, target.scratch);
    bind_label(out, end);
    emit_move(out, target.result, target.scratch);
}

static void generate_arm(Generator *generator, const Node *before, Node *arm, Target target)
{
    mark_block(&generator->out, next_token_offset(generator, before->end), end_with_parenthesis(generator, arm));
    if (target.result == NO_REGISTER)
        generate_effect(generator, arm);
    else
        generate_to(generator, arm, target);
}

void generate_conditional(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    Label otherwise = new_label(out);
    Label end = new_label(out);
    generate_branch(generator, node->branch.test, false, otherwise);
    generate_arm(generator, node->branch.test, node->branch.consequent, target);
    emit_jump(out, end);
    bind_label(out, otherwise);
    generate_arm(generator, node->branch.consequent, node->branch.alternate, target);
    bind_label(out, end);
}
