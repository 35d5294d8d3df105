#include "clients/typings/evidence/parameter_flow.h"

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/evidence.h"

enum { HOP_LIMIT = 5, STEP_LIMIT = 128 };

typedef struct {
    Inference *inference;
    unsigned steps;
} Flow;

bool is_options_name(const char *name)
{
    const char *suffix = strstr(name, "Options");
    return is_among(name + strspn(name, "_#"), "options opts opt config conf settings") ||
           (suffix && strcmp(suffix, "Options") == 0);
}

static bool reaches_options(Flow *flow, Module *module, const Variable *parameter, unsigned hops)
{
    if (is_options_name(name_to_string(&flow->inference->arena, parameter->name)))
        return true;
    VECTOR_FOR_EACH (use, &uses_of_variable(module->source, parameter)->all) {
        if (hops == HOP_LIMIT || ++flow->steps > STEP_LIMIT)
            break;
        Module *home = module;
        const Variable *next = deduce_receiving_parameter(flow->inference, &home, *use);
        if (next && reaches_options(flow, home, next, hops + 1))
            return true;
    }
    return false;
}

bool parameter_is_options(Inference *inference, Module *module, const Variable *parameter)
{
    return reaches_options(&(Flow){inference}, module, parameter, 0);
}

static bool treats_as_map(const Use *use)
{
    const Node *outer = use->outer->node;
    switch (outer->kind) {
    case NODE_INDEX:
        return outer->member.object == use->node && outer->member.key->kind != NODE_STRING;
    case NODE_FOR_IN:
        return true;
    case NODE_BINARY:
        return outer->operation == OPERATOR_IN && outer->binary.left->kind != NODE_STRING;
    case NODE_CALL:
        return outer->call.callee->kind == NODE_MEMBER && node_is_named(outer->call.callee->member.object, "Object");
    default:
        return false;
    }
}

bool parameter_is_map(const Module *module, const Variable *parameter)
{
    const Uses *uses = uses_of_variable(module->source, parameter);
    VECTOR_FOR_EACH (use, &uses->all) {
        if (!treats_as_map(*use))
            return false;
    }
    return uses->all.count;
}

// `use || fallback`, or with `??`.
static bool has_fallback(const Use *use)
{
    return use_outer_kind(use) == NODE_LOGICAL && use->outer->node->operation != OPERATOR_AND &&
           use->outer->node->binary.left == use->node;
}

static bool tests_absence(const Node *test, const Variable *parameter)
{
    if (test->kind == NODE_UNARY)
        return test->operation == OPERATOR_NOT && variable_of(test->operand) == parameter;
    if (test->kind != NODE_BINARY || (test->operation != OPERATOR_EQUAL && test->operation != OPERATOR_STRICT_EQUAL))
        return false;
    const Node *left = test->binary.left;
    const Node *right = test->binary.right;
    if (left->kind == NODE_UNARY && left->operation == OPERATOR_TYPEOF)
        return variable_of(left->operand) == parameter && right->kind == NODE_STRING &&
               name_is(right->string, "undefined");
    return variable_of(left) == parameter &&
           (node_is_undefined(right) || (right->kind == NODE_NULL && test->operation == OPERATOR_EQUAL));
}

// The ASSIGN if the statement is, or is a block that begins with, one to the parameter. Otherwise NULL.
static const Node *assignment_to(const Node *statement, const Variable *parameter)
{
    if (statement->kind == NODE_BLOCK && statement->block.statements.count)
        statement = statement->block.statements.items[0];
    const Node *node = statement->kind == NODE_EXPRESSION_STATEMENT ? statement->operand : statement;
    return node->kind == NODE_ASSIGN && variable_of(node->assignment.target) == parameter ? node : NULL;
}

static bool begins_with_default(const Uses *uses, const Variable *parameter)
{
    const Use *use = uses->all.count ? uses->all.items[0] : NULL;
    if (!use || !uses->is_reassigned || !uses->declaration || use->function != uses->declaration->function)
        return false;
    while (use->outer && use_outer_kind(use) != NODE_FUNCTION && use_outer_kind(use) != NODE_FUNCTION_DECLARATION)
        use = use->outer;
    if (use->node->kind == NODE_IF)
        return tests_absence(use->node->branch.test, parameter) &&
               assignment_to(use->node->branch.consequent, parameter);
    const Node *assignment = assignment_to(use->node, parameter);
    if (!assignment || assignment->operation != OPERATOR_NONE)
        return assignment && (assignment->operation == OPERATOR_OR || assignment->operation == OPERATOR_COALESCE);
    const Node *value = assignment->assignment.value;
    if (value->kind == NODE_CONDITIONAL)
        return tests_absence(value->branch.test, parameter);
    return value->kind == NODE_LOGICAL && value->operation != OPERATOR_AND &&
           variable_of(value->binary.left) == parameter;
}

// `use?.key`, `{ ...use }` and the like.
static bool tolerates_absence(const Use *use)
{
    NodeKind kind = use_outer_kind(use);
    return has_fallback(use) || (kind == NODE_MEMBER && use->outer->node->is_optional) ||
           (kind == NODE_SPREAD && use_outer_kind(use->outer) == NODE_OBJECT);
}

static bool was_absent(Flow *flow, const Module *module, const Variable *parameter)
{
    const SourceFunction *owner = variable_owner(module->source, parameter);
    int index = variable_argument(module->source, parameter);
    return index >= 0 &&
           (owner->tree->parameters.items[index]->kind == NODE_DEFAULT ||
            kinds_of(evidence_of_argument(flow->inference->project->profile, owner->recorded, (uint32_t)index)) &
                KIND_BIT(TYPE_UNDEFINED));
}

static bool does_without(Flow *flow, Module *module, const Variable *parameter, unsigned hops)
{
    const Uses *uses = uses_of_variable(module->source, parameter);
    if (was_absent(flow, module, parameter) || begins_with_default(uses, parameter))
        return true;
    VECTOR_FOR_EACH (use, &uses->all) {
        if (hops == HOP_LIMIT || ++flow->steps > STEP_LIMIT)
            return false;
        Module *home = module;
        const Variable *next = deduce_receiving_parameter(flow->inference, &home, *use);
        if (next ? !does_without(flow, home, next, hops + 1) : !tolerates_absence(*use))
            return false;
    }
    return uses->all.count;
}

bool parameter_may_be_absent(Inference *inference, Module *module, const Variable *parameter)
{
    return begins_with_default(uses_of_variable(module->source, parameter), parameter) ||
           (parameter_is_options(inference, module, parameter) &&
            does_without(&(Flow){inference}, module, parameter, 0));
}

static uint64_t count_own_nulls(Flow *flow, Callee callee, uint32_t index, unsigned hops);

static uint64_t count_nulls_of_call(Flow *flow, const Caller *site, uint32_t index, unsigned hops)
{
    Callee caller = project_callee(flow->inference->project, site->function);
    const Node *call = caller.source ? evidence_call_node(caller, site->call) : NULL;
    if (!call || call->has_spread || index >= call->call.arguments.count)
        return 0;
    const Node *argument = call->call.arguments.items[index];
    if (argument->kind == NODE_NULL)
        return site->call->count;
    // A function that makes the call as often as it runs hands on each null that it got.
    const SourceFile *file = caller.module->source;
    const Variable *variable = variable_of(argument);
    int own = variable_argument(file, variable);
    if (own < 0 || variable_owner(file, variable) != caller.source || uses_of_variable(file, variable)->is_reassigned ||
        site->call->count != caller.recorded->invocations)
        return 0;
    return count_own_nulls(flow, caller, (uint32_t)own, hops + 1);
}

static uint64_t count_own_nulls(Flow *flow, Callee callee, uint32_t index, unsigned hops)
{
    Project *project = flow->inference->project;
    if (hops == HOP_LIMIT || !evidence_of_null_count(callee.recorded, index) || ++flow->steps > STEP_LIMIT)
        return 0;
    uint64_t count = 0;
    Callers callers = project_callers(project, project_place(project, callee.module, callee.recorded->start));
    VECTOR_FOR_EACH (site, &callers)
        count += count_nulls_of_call(flow, site, index, hops);
    return count;
}

bool parameter_null_is_internal(Inference *inference, Callee callee, uint32_t index)
{
    uint64_t count = evidence_of_null_count(callee.recorded, index);
    return count && count_own_nulls(&(Flow){inference}, callee, index, 0) == count;
}
