#include "clients/typings/evidence/untaken_paths.h"

#include "clients/typings/evidence/evidence.h"

enum { DEPTH_LIMIT = 16 };

bool type_is_hollow(const Type *type)
{
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (!(KIND_BIT(member->kind) & NULLISH_KINDS) && (member->kind != TYPE_ARRAY || member->element))
            return false;
    }
    return type;
}

const Type *type_fill_hollow(TypeTable *table, const Type *hollow, Deduced deduced)
{
    const Type *type = type_join(table, hollow, deduced.type);
    return deduced.is_partial && !(kinds_of(type) & ~NULLISH_KINDS) ? NULL : type;
}

static bool is_parameter(const Node *node)
{
    return variable_of(node) && variable_of(node)->kind == VARIABLE_PARAMETER;
}

// Whether a test asks what sort of value an argument is. If the run never passed it, the declaration lets no
// caller pass it.
static bool tests_argument_type(Inference *inference, Callee callee, const Node *test, unsigned depth)
{
    if (!test || depth == DEPTH_LIMIT)
        return false;
    switch (test->kind) {
    case NODE_IDENTIFIER: // Of its own type, only a primitive can be both true and false.
        return is_parameter(test) && !(kinds_of(deduce_contents(inference, callee, test)) & PRIMITIVE_KINDS);
    case NODE_UNARY:
        return test->operation == OPERATOR_TYPEOF ? is_parameter(test->operand)
                                                  : tests_argument_type(inference, callee, test->operand, depth + 1);
    case NODE_LOGICAL:
        return tests_argument_type(inference, callee, test->binary.left, depth + 1) &&
               tests_argument_type(inference, callee, test->binary.right, depth + 1);
    case NODE_BINARY:
        if (!is_parameter(test->binary.left))
            return test->binary.left->kind == NODE_UNARY &&
                   tests_argument_type(inference, callee, test->binary.left, depth + 1);
        return test->operation == OPERATOR_INSTANCEOF || test->binary.right->kind == NODE_NULL ||
               node_is_undefined(test->binary.right);
    case NODE_CALL:
        return test->call.callee->kind == NODE_MEMBER && name_is(test->call.callee->member.name, "isArray") &&
               test->call.arguments.count && is_parameter(test->call.arguments.items[0]);
    default:
        return false;
    }
}

// The kinds of the null and the undefined that an operand of `return` spells out.
static uint32_t written_absences(Inference *inference, Callee callee, const Node *node, unsigned depth)
{
    if (!node || node_is_undefined(node) || node->kind == NODE_NULL)
        return KIND_BIT(node && node->kind == NODE_NULL ? TYPE_NULL : TYPE_UNDEFINED);
    if (depth == DEPTH_LIMIT)
        return 0;
    if (node->kind == NODE_LOGICAL && !tests_argument_type(inference, callee, node->binary.left, 0))
        return written_absences(inference, callee, node->binary.right, depth + 1);
    if (node->kind != NODE_CONDITIONAL || tests_argument_type(inference, callee, node->branch.test, 0))
        return 0;
    return written_absences(inference, callee, node->branch.consequent, depth + 1) |
           written_absences(inference, callee, node->branch.alternate, depth + 1);
}

const Type *result_with_untaken_paths(Inference *inference, Callee callee, const Type *observed)
{
    TypeTable *table = inference_types(inference);
    const SourceFunction *source = callee.source;
    // An arrow like `() => log(text)` is written for its effect.
    if (!observed || (kinds_of(observed) == KIND_BIT(TYPE_UNDEFINED) && !source->returns_value))
        return observed;
    if (type_is_hollow(observed))
        return type_fill_hollow(table, observed, deduce_returns(inference, callee));
    for (size_t index = 0; index < source->returns.count; index++) {
        uint32_t kinds = written_absences(inference, callee, source->returns.items[index], 0) & ~kinds_of(observed);
        if (!kinds || tests_argument_type(inference, callee, source->return_guards.items[index], 0))
            continue;
        for (TypeKind kind = TYPE_NULL; kind <= TYPE_UNDEFINED; kind++)
            observed = type_join(table, observed, kinds & KIND_BIT(kind) ? type_of_kind(table, kind) : NULL);
    }
    return observed;
}
