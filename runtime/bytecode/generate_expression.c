// Expressions: the ways to ask for one, and the operators.
#include "runtime/bytecode/generator.h"

Value constant_value(const Node *node)
{
    switch (node->kind) {
    case NODE_NULL:
        return VALUE_NULL;
    case NODE_TRUE:
        return VALUE_TRUE;
    case NODE_FALSE:
        return VALUE_FALSE;
    case NODE_NUMBER:
        return value_from_number(node->number);
    case NODE_UNARY:
        if (node->operand->kind != NODE_NUMBER)
            return VALUE_EMPTY;
        if (node->operation == OPERATOR_NEGATE)
            return value_from_number(-node->operand->number);
        if (node->operation == OPERATOR_NOT)
            return value_from_bool(node->operand->number == 0);
        return node->operation == OPERATOR_VOID ? VALUE_UNDEFINED : VALUE_EMPTY;
    case NODE_IDENTIFIER:
        // These three globals can be neither changed nor hidden by a script's `let`.
        if (node->reference.kind != REFERENCE_GLOBAL)
            return VALUE_EMPTY;
        if (name_is(node->reference.name, "undefined"))
            return VALUE_UNDEFINED;
        if (name_is(node->reference.name, "NaN"))
            return VALUE_NAN;
        return name_is(node->reference.name, "Infinity") ? value_from_double(INFINITY) : VALUE_EMPTY;
    default:
        return VALUE_EMPTY;
    }
}

// The search gives up, and answers yes, after this many nodes. That keeps generation linear.
enum { ASSIGNMENT_SEARCH_BUDGET = 120 };

typedef struct {
    const Variable *variable;
    int budget; // Zero once the answer is yes.
    bool is_in_pattern;
} AssignmentSearch;

static bool names_variable(const Node *node, const Variable *variable)
{
    return node->kind == NODE_IDENTIFIER && node->reference.variable == variable;
}

static void search_assignment(Node *node, void *context)
{
    AssignmentSearch *search = context;
    if (!search->budget || !--search->budget)
        return;
    if ((node->kind == NODE_ASSIGN && names_variable(node->assignment.target, search->variable)) ||
        (node->kind == NODE_UPDATE && names_variable(node->operand, search->variable)) ||
        (search->is_in_pattern && names_variable(node, search->variable))) {
        search->budget = 0;
        return;
    }
    search->is_in_pattern |= is_pattern(node);
    ast_visit_children(node, search_assignment, search);
}

Register keep_across(Generator *generator, Register value, Node *const *later, uint32_t count)
{
    Emitter *out = &generator->out;
    const Variable *variable = out->owners.items[value];
    if (!variable || !variable->is_assigned)
        return value;
    AssignmentSearch search = {variable, ASSIGNMENT_SEARCH_BUDGET};
    for (uint32_t index = 0; index < count && search.budget; index++) {
        if (later[index])
            search_assignment(later[index], &search);
    }
    if (search.budget)
        return value;
    Register copy = new_register(out);
    emit_move(out, copy, value);
    return copy;
}

// Past white space, comments and, if asked, closing parentheses.
static uint32_t skip_trivia(Text source, uint32_t offset, bool skips_parentheses)
{
    while (offset + 1 < source.length) {
        uint16_t unit = text_at(source, offset);
        uint16_t next = text_at(source, offset + 1);
        if (unit == '/' && next == '*') {
            int64_t end = text_find(source, text_from_ascii("*/"), offset + 2);
            offset = end < 0 ? source.length : (uint32_t)end + 2;
        } else if (unit == '/' && next == '/') {
            while (offset < source.length && !unit_is_line_terminator(text_at(source, offset)))
                offset++;
        } else if (unit <= ' ' || (unit == ')' && skips_parentheses)) {
            offset++;
        } else {
            break;
        }
    }
    return offset;
}

uint32_t next_token_offset(const Generator *generator, uint32_t offset)
{
    return skip_trivia(generator->function->syntax->source, offset, true);
}

uint32_t end_with_parenthesis(const Generator *generator, const Node *node)
{
    return node->is_parenthesized ? skip_trivia(generator->function->syntax->source, node->end, false) + 1 : node->end;
}

void emit_arithmetic(Generator *generator, const Node *operation, Register result, Register left, Node *right)
{
    static const struct {
        Opcode general;
        Opcode with_integer;
    } opcodes[OPERATOR_COUNT] = {
        [OPERATOR_ADD] = {OP_ADD, OP_ADD_INT},
        [OPERATOR_SUBTRACT] = {OP_SUBTRACT, OP_SUBTRACT_INT},
        [OPERATOR_MULTIPLY] = {OP_MULTIPLY, OP_MULTIPLY_INT},
        [OPERATOR_DIVIDE] = {OP_DIVIDE},
        [OPERATOR_REMAINDER] = {OP_REMAINDER},
        [OPERATOR_EXPONENT] = {OP_POWER},
        [OPERATOR_BIT_AND] = {OP_AND, OP_AND_INT},
        [OPERATOR_BIT_OR] = {OP_OR, OP_OR_INT},
        [OPERATOR_BIT_XOR] = {OP_XOR},
        [OPERATOR_SHIFT_LEFT] = {OP_SHIFT_LEFT, OP_SHIFT_LEFT_INT},
        [OPERATOR_SHIFT_RIGHT] = {OP_SHIFT_RIGHT, OP_SHIFT_RIGHT_INT},
        [OPERATOR_SHIFT_RIGHT_UNSIGNED] = {OP_SHIFT_RIGHT_UNSIGNED, OP_SHIFT_RIGHT_UNSIGNED_INT},
        [OPERATOR_IN] = {OP_HAS_PROPERTY},
        [OPERATOR_INSTANCEOF] = {OP_INSTANCE_OF},
    };
    Emitter *out = &generator->out;
    Value constant = constant_value(right);
    if (value_is_int(constant) && opcodes[operation->operation].with_integer != OP_NOP) {
        out->position = operation->position;
        EMIT(out, opcodes[operation->operation].with_integer, result, left, (uint32_t)value_as_int(constant));
        return;
    }
    left = keep_across(generator, left, &right, 1);
    Register right_value = generate_value(generator, right);
    out->position = operation->position;
    EMIT(out, opcodes[operation->operation].general, result, left, right_value);
}

static void generate_unary(Generator *generator, Node *node, Target target)
{
    static const Opcode opcodes[OPERATOR_COUNT] = {
        [OPERATOR_NEGATE] = OP_NEGATE,
        [OPERATOR_PLUS] = OP_TO_NUMBER,
        [OPERATOR_BIT_NOT] = OP_BIT_NOT,
        [OPERATOR_TYPEOF] = OP_TYPEOF,
    };
    Emitter *out = &generator->out;
    Node *operand = node->operand;
    if (node->operation == OPERATOR_NOT) {
        generate_boolean(generator, node, target.result);
    } else if (node->operation == OPERATOR_DELETE) {
        generate_delete(generator, operand, target.result);
    } else if (node->operation == OPERATOR_VOID) {
        generate_effect(generator, operand);
        emit_load(out, target.result, VALUE_UNDEFINED);
    } else {
        bool may_be_missing = node->operation == OPERATOR_TYPEOF && operand->kind == NODE_IDENTIFIER;
        Register value = may_be_missing ? read_reference(generator, operand, target.scratch, true)
                                        : generate_value_or_into(generator, operand, target.scratch);
        out->position = node->position;
        EMIT(out, opcodes[node->operation], target.result, value);
    }
}

static void generate_private_in(Generator *generator, Node *node, Target target)
{
    Register object = generate_value_or_into(generator, node->binary.right, target.scratch);
    Register name = read_reference(generator, node->binary.left, NO_REGISTER, false);
    generator->out.position = node->position;
    EMIT(&generator->out, OP_HAS_PROPERTY, target.result, name, object);
}

static void generate_import_call(Generator *generator, Node *node, Register result)
{
    Emitter *out = &generator->out;
    Register specifier = generate_temporary(generator, node->binary.left);
    Node *options = node->binary.right;
    Register options_value = options ? generate_value(generator, options) : emit_value(out, VALUE_UNDEFINED);
    out->position = node->start;
    EMIT_RUNTIME(out, result, RUNTIME_IMPORT, specifier, options_value);
}

static void generate_await(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    Register value = generate_value_or_into(generator, node->operand, target.scratch);
    out->position = node->start;
    EMIT(out, OP_AWAIT, target.result, value);
    mark_block(out, node->end, BLOCK_CONTINUES);
}

// All but the last, which it returns.
static Node *generate_sequence_head(Generator *generator, const Node *node)
{
    for (uint32_t index = 0; index + 1 < node->list.count; index++)
        generate_effect(generator, node->list.items[index]);
    return node->list.items[node->list.count - 1];
}

static bool is_name(const Node *node)
{
    return node->kind <= NODE_NEW_TARGET;
}

static void generate_by_kind(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    switch (node->kind) {
    case NODE_HOLE:
        emit_load(out, target.result, VALUE_EMPTY);
        break;
    case NODE_STRING:
        EMIT(out, OP_LOAD_CONSTANT, target.result, name_constant(out, node->string));
        break;
    case NODE_BIGINT:
        generate_bigint(generator, node, target.result);
        break;
    case NODE_REGEXP:
        generate_regexp(generator, node, target.result);
        break;
    case NODE_TEMPLATE:
        generate_template(generator, node, target);
        break;
    case NODE_ARRAY:
        out->position = node->start;
        generate_array(generator, node->list, target);
        break;
    case NODE_OBJECT:
        generate_object(generator, node, target);
        break;
    case NODE_FUNCTION:
        emit_closure(generator, node->function.record, target.result);
        break;
    case NODE_CLASS:
        generate_class(generator, node, NO_REGISTER, target);
        break;
    case NODE_NEW:
        generate_new(generator, node, target.result);
        break;
    case NODE_SUPER_CALL:
        generate_super_call(generator, node, target);
        break;
    case NODE_OPTIONAL_CHAIN:
        generate_optional_chain(generator, node, target);
        break;
    case NODE_IMPORT_CALL:
        generate_import_call(generator, node, target.result);
        break;
    case NODE_IMPORT_META:
        emit_runtime(out, target.result, RUNTIME_IMPORT_META, NULL, 0);
        break;
    case NODE_INTRINSIC:
        generate_intrinsic(generator, node, target.result);
        break;
    case NODE_UNARY:
        generate_unary(generator, node, target);
        break;
    case NODE_UPDATE:
        emit_move(out, target.result, generate_update(generator, node, true));
        break;
    case NODE_ASSIGN:
        emit_move(out, target.result, generate_assignment(generator, node));
        break;
    case NODE_LOGICAL:
        generate_logical(generator, node, target);
        break;
    case NODE_PRIVATE_IN:
        generate_private_in(generator, node, target);
        break;
    case NODE_CONDITIONAL:
        generate_conditional(generator, node, target);
        break;
    case NODE_SEQUENCE:
        generate_to(generator, generate_sequence_head(generator, node), target);
        break;
    case NODE_YIELD:
        generate_yield(generator, node, target);
        break;
    case NODE_YIELD_STAR:
        generate_yield_star(generator, node, target.result);
        break;
    case NODE_AWAIT:
        generate_await(generator, node, target);
        break;
    default:
        if (is_name(node))
            emit_move(out, target.result, read_reference(generator, node, target.result, false));
        else if (is_comparison(node))
            generate_boolean(generator, node, target.result);
        else
            generate_chain(generator, node, target);
    }
}

void generate_to(Generator *generator, Node *node, Target target)
{
    if (generator_overflows(generator))
        return;
    Emitter *out = &generator->out;
    Register first_free = out->free_register;
    Value constant = constant_value(node);
    if (constant != VALUE_EMPTY)
        emit_load(out, target.result, constant);
    else
        generate_by_kind(generator, node, target);
    out->free_register = first_free;
}

void generate_into(Generator *generator, Node *node, Register temporary)
{
    generate_to(generator, node, temporary_target(temporary));
}

Register generate_temporary(Generator *generator, Node *node)
{
    Register result = new_register(&generator->out);
    generate_into(generator, node, result);
    return result;
}

Register generate_value_or_into(Generator *generator, Node *node, Register temporary)
{
    if (is_name(node))
        return read_reference(generator, node, temporary, false);
    if (node->kind == NODE_ASSIGN && !generator_overflows(generator))
        return generate_assignment(generator, node);
    if (node->kind == NODE_UPDATE && !generator_overflows(generator))
        return generate_update(generator, node, true);
    if (temporary == NO_REGISTER)
        return generate_temporary(generator, node);
    generate_into(generator, node, temporary);
    return temporary;
}

Register generate_value(Generator *generator, Node *node)
{
    return generate_value_or_into(generator, node, NO_REGISTER);
}

void generate_effect(Generator *generator, Node *node)
{
    if (generator_overflows(generator))
        return;
    Register first_free = generator->out.free_register;
    Target nowhere = temporary_target(NO_REGISTER);
    if (node->kind == NODE_UPDATE)
        generate_update(generator, node, false);
    else if (node->kind == NODE_LOGICAL)
        generate_logical(generator, node, nowhere);
    else if (node->kind == NODE_CONDITIONAL)
        generate_conditional(generator, node, nowhere);
    else if (node->kind == NODE_SEQUENCE)
        generate_effect(generator, generate_sequence_head(generator, node));
    else if (node->kind != NODE_STRING && constant_value(node) == VALUE_EMPTY)
        generate_value(generator, node);
    generator->out.free_register = first_free;
}

Target variable_target(Generator *generator, Register variable)
{
    return (Target){variable, new_register(&generator->out)};
}

void generate_named(Generator *generator, Node *node, Register key, Register temporary)
{
    if (!ast_is_anonymous_function(node)) {
        generate_into(generator, node, temporary);
    } else if (node->kind == NODE_CLASS) {
        generate_class(generator, node, key, temporary_target(temporary));
    } else {
        generate_into(generator, node, temporary);
        EMIT_RUNTIME(&generator->out, NO_REGISTER, RUNTIME_SET_FUNCTION_NAME, temporary, key);
    }
}
