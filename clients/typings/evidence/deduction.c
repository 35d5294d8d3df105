#include "clients/typings/evidence/deduction.h"

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/class_traits.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/source/doc_comment.h"

enum { STEP_LIMIT = 400, LITERAL_KEY_LIMIT = 32 };

typedef struct {
    Inference *inference;
    TypeTable *table;
    unsigned steps;
} Deduction;

static const Deduced lost = {.is_partial = true};

static Deduced value_of(Deduction *deduction, Callee within, const Node *node);
static const Type *contents_of(Deduction *deduction, Callee within, const Node *node);

static Deduced of_kind(Deduction *deduction, TypeKind kind)
{
    return (Deduced){type_of_kind(deduction->table, kind)};
}

static Deduced either(Deduction *deduction, Deduced a, Deduced b)
{
    return (Deduced){type_join(deduction->table, a.type, b.type), a.is_partial || b.is_partial};
}

static const Type *array_of(Deduction *deduction, const Type *element)
{
    return type_intern(deduction->table, &(Type){.kind = TYPE_ARRAY, .element = element});
}

static const char *name_in_table(Deduction *deduction, const Name *name)
{
    return type_table_name(deduction->table, name_to_string(&deduction->inference->arena, name));
}

static bool is_only(const Type *type, TypeKind kind)
{
    return (kinds_of(type) & ~NULLISH_KINDS) == KIND_BIT(kind);
}

static Deduced past_guards(Deduction *deduction, Deduced deduced)
{
    deduced.type = type_without(deduction->table, deduced.type, NULLISH_KINDS);
    return __builtin_popcount(kinds_of(deduced.type)) == 1 ? deduced : lost;
}

static const Type *field_of_member(Deduction *deduction, const Type *member, const char *name)
{
    if (member->kind == TYPE_STRING || member->kind == TYPE_ARRAY)
        return strcmp(name, "length") == 0 ? type_of_kind(deduction->table, TYPE_NUMBER) : NULL;
    for (TypeClass *class = member->class; class; class = class->base) {
        const Type *seen = class_member_seen(deduction->inference, class, name, member->kind == TYPE_CONSTRUCTOR);
        if (seen)
            return seen;
    }
    const TypePart *field =
        member->kind == TYPE_OBJECT || member->kind == TYPE_FUNCTION ? type_find_field(member, name) : NULL;
    return field ? field->type : NULL;
}

static const Type *field_of(Deduction *deduction, const Type *holder, const Name *name)
{
    const char *key = holder ? name_in_table(deduction, name) : NULL;
    const Type *type = NULL;
    for (uint32_t index = 0; index < type_member_count(holder); index++)
        type = type_join(deduction->table, type, field_of_member(deduction, type_member(holder, index), key));
    return evidence_through_getters(deduction->inference->project, type);
}

static const Type *item_of(Deduction *deduction, const Type *holder)
{
    const Type *type = NULL;
    for (uint32_t index = 0; index < type_member_count(holder); index++) {
        const Type *member = type_member(holder, index);
        if (member->kind == TYPE_ARRAY || member->kind == TYPE_RECORD)
            type = type_join(deduction->table, type, member->element);
        else if (member->kind == TYPE_OBJECT && member->element)
            type = type_join(deduction->table, type, type_join_values(deduction->table, member));
    }
    return type;
}

static const Type *exports_of(Deduction *deduction, Callee within, const Name *specifier)
{
    Inference *inference = deduction->inference;
    const Module *module =
        project_resolve(inference->project, within.module, name_to_string(&inference->arena, specifier));
    return module ? module->script->exports : NULL;
}

static const Type *contents_of_import(Deduction *deduction, Callee within, const Variable *variable)
{
    const Syntax *syntax = within.module->source->syntax;
    VECTOR_FOR_EACH (import, &syntax->module.imports) {
        if (import->local_name != variable->name)
            continue;
        const Type *exports = exports_of(deduction, within, syntax->module.requests.items[import->request].specifier);
        return import->import_name ? field_of(deduction, exports, import->import_name) : exports;
    }
    return NULL;
}

// As in `const { name } = value`.
static const Type *contents_of_destructured(Deduction *deduction, Callee owner, const Use *declaration)
{
    const Use *pattern = use_outer_kind(declaration) == NODE_PROPERTY ? declaration->outer->outer : NULL;
    if (!pattern || use_outer_kind(pattern) != NODE_DECLARATOR || declaration->outer->node->property.is_computed)
        return NULL;
    const Node *value = pattern->outer->node->assignment.value;
    return value ? field_of(deduction, contents_of(deduction, owner, value),
                            declaration->outer->node->property.key->string)
                 : NULL;
}

static const Type *contents_of_variable(Deduction *deduction, Callee within, const Variable *variable)
{
    const Project *project = deduction->inference->project;
    const SourceFile *file = within.module->source;
    const SourceFunction *bound = source_function_bound_to(file, variable);
    if (bound)
        return evidence_of_function(project, callee_of(within.module, bound));
    if (variable->kind == VARIABLE_IMPORT)
        return contents_of_import(deduction, within, variable);
    const Use *declaration = uses_of_variable(file, variable)->declaration;
    if (!declaration)
        return NULL;
    Callee owner = callee_of(within.module, declaration->function);
    int argument = variable_argument(file, variable);
    if (argument >= 0)
        return evidence_of_argument(project->profile, owner.recorded, (uint32_t)argument);
    const Use *initializer = variable_initializer(file, variable);
    return type_join(deduction->table, evidence_of_variable(project->profile, owner.source, variable),
                     initializer ? contents_of(deduction, owner, initializer->node->assignment.value)
                                 : contents_of_destructured(deduction, owner, declaration));
}

static const Type *contents_of_this(Deduction *deduction, Callee within)
{
    const Project *project = deduction->inference->project;
    const SourceFunction *functions = within.module->source->functions;
    const FunctionRecord *record = within.source->tree->record;
    while (record->kind == FUNCTION_ARROW)
        record = record->parent;
    const SourceFunction *method = &functions[record->index];
    if (!method->class_node)
        return method->recorded ? profile_sites_type(project->profile, method->recorded, PROFILE_SITE_THIS) : NULL;
    const SourceFunction *constructor =
        &functions[method->class_node->class_literal.constructor->function.record->index];
    const Type *class = evidence_of_function(project, callee_of(within.module, constructor));
    return method->is_static ? class : evidence_of_instance(deduction->table, class);
}

static Callee target_of(Deduction *deduction, Callee within, const Node *call)
{
    const Variable *variable = variable_of(call->call.callee);
    if (variable && variable->kind == VARIABLE_PARAMETER)
        return (Callee){0};
    const Type *target = evidence_of_targets(within.source, call) ?: contents_of(deduction, within, call->call.callee);
    if (!target || (target->kind != TYPE_FUNCTION && target->kind != TYPE_CONSTRUCTOR))
        return (Callee){0};
    Callee callee = project_callee(deduction->inference->project, target->class ? target->class->place : target->place);
    return callee.source && (callee.module == within.module || !module_is_client(callee.module)) ? callee : (Callee){0};
}

static bool is_regexp(const Type *type)
{
    return type && type->kind == TYPE_INSTANCE && strcmp(type->class->name, "RegExp") == 0;
}

// What the language's own conversions, and the methods of strings and arrays, give.
static const Type *result_of_builtin(Deduction *deduction, Callee within, const Node *called)
{
    static const struct {
        TypeKind result;
        const char *function;
        const char *methods;
    } rows[] = {
        {TYPE_STRING, "String",
         "charAt concat join normalize padEnd padStart repeat replace replaceAll slice substr substring toLowerCase "
         "toString toUpperCase trim trimEnd trimStart"},
        {TYPE_NUMBER, "Number", "charCodeAt indexOf lastIndexOf localeCompare search"},
        {TYPE_BOOLEAN, "Boolean", "endsWith includes startsWith"},
    };
    const char *method = called->kind == NODE_MEMBER ? name_in_table(deduction, called->member.name) : "";
    const Type *receiver = *method ? contents_of(deduction, within, called->member.object) : NULL;
    bool is_known = is_only(receiver, TYPE_STRING) ||
                    (is_only(receiver, TYPE_ARRAY) && is_among(method, "includes indexOf join lastIndexOf"));
    if (is_known ? is_among(method, "match split") : strcmp(method, "exec") == 0 && is_regexp(receiver))
        return array_of(deduction, type_of_kind(deduction->table, TYPE_STRING));
    for (size_t index = 0; index < COUNT_OF(rows); index++) {
        if (is_known ? is_among(method, rows[index].methods)
                     : node_is_named(called, rows[index].function) && !variable_of(called))
            return type_of_kind(deduction->table, rows[index].result);
    }
    return NULL;
}

static Deduced value_of_returns(Deduction *deduction, Callee callee)
{
    Deduced deduced = {0};
    VECTOR_FOR_EACH (operand, &callee.source->returns) {
        if (deduction->steps > STEP_LIMIT)
            return either(deduction, deduced, lost);
        deduced = either(deduction, deduced, value_of(deduction, callee, *operand));
    }
    if (callee.source->tree->record->is_async)
        deduced.type = type_awaited(deduction->table, deduced.type);
    return deduced;
}

// What the callee was seen to return may have followed another caller's arguments, so it counts only if `is_loose`.
static Deduced value_of_call(Deduction *deduction, Callee within, const Node *call, bool is_loose)
{
    const Project *project = deduction->inference->project;
    Callee callee = target_of(deduction, within, call);
    if (call->kind == NODE_NEW || !callee.source) {
        const Type *type = call->kind == NODE_NEW
                               ? evidence_of_instance(deduction->table, evidence_of_function(project, callee))
                               : result_of_builtin(deduction, within, call->call.callee);
        return (Deduced){type, !type};
    }
    if (!callee.recorded || callee.recorded->generator)
        return lost;
    Deduced deduced = value_of_returns(deduction, callee);
    if (is_loose)
        deduced.type = type_join(deduction->table, deduced.type,
                                 evidence_of_output(project->profile, callee.recorded, PROFILE_SITE_RETURN));
    deduced.type = evidence_of_call(project->profile, callee.recorded, deduced.type);
    return deduced;
}

static const Type *contents_of(Deduction *deduction, Callee within, const Node *node)
{
    if (++deduction->steps > STEP_LIMIT)
        return NULL;
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return variable_of(node) ? contents_of_variable(deduction, within, variable_of(node)) : NULL;
    case NODE_THIS:
        return contents_of_this(deduction, within);
    case NODE_MEMBER:
    case NODE_PRIVATE_MEMBER:
        return field_of(deduction, contents_of(deduction, within, node->member.object), member_name(node));
    case NODE_INDEX:
        return item_of(deduction, contents_of(deduction, within, node->member.object));
    case NODE_CALL:
        if (required_specifier(node))
            return exports_of(deduction, within, required_specifier(node));
        return value_of_call(deduction, within, node, true).type;
    default:
        return value_of(deduction, within, node).type;
    }
}

static Deduced value_of_operator(Deduction *deduction, Callee within, const Node *node)
{
    Operator operation = node->operation;
    if (operation == OPERATOR_TYPEOF || operation == OPERATOR_VOID)
        return of_kind(deduction, operation == OPERATOR_TYPEOF ? TYPE_STRING : TYPE_UNDEFINED);
    if (operation == OPERATOR_NOT || operation == OPERATOR_DELETE ||
        (operation >= OPERATOR_EQUAL && operation <= OPERATOR_INSTANCEOF))
        return of_kind(deduction, TYPE_BOOLEAN);
    if (operation == OPERATOR_PLUS)
        return of_kind(deduction, TYPE_NUMBER);
    bool is_unary = node->kind == NODE_UNARY;
    const Type *right = value_of(deduction, within, is_unary ? node->operand : node->binary.right).type;
    const Type *left = is_unary ? right : value_of(deduction, within, node->binary.left).type;
    bool is_sum = operation == OPERATOR_ADD;
    if (is_sum && (is_only(left, TYPE_STRING) || is_only(right, TYPE_STRING)))
        return of_kind(deduction, TYPE_STRING);
    // One number rules out a BigInt, and two rule out a concatenation.
    int numbers = is_only(left, TYPE_NUMBER) + is_only(right, TYPE_NUMBER);
    return numbers > is_sum ? of_kind(deduction, TYPE_NUMBER) : lost;
}

static Deduced value_of_array(Deduction *deduction, Callee within, const Node *node)
{
    Deduced items = {0};
    for (uint32_t index = 0; index < node->list.count && !items.is_partial; index++)
        items = either(deduction, items, value_of(deduction, within, node->list.items[index]));
    return (Deduced){array_of(deduction, items.is_partial ? NULL : items.type)};
}

static Deduced value_of_object(Deduction *deduction, Callee within, const Node *node)
{
    TypePart fields[LITERAL_KEY_LIMIT];
    Type object = {.kind = TYPE_OBJECT, .parts = fields};
    if (node->has_spread || node->list.count > LITERAL_KEY_LIMIT)
        return lost;
    NODE_LIST_FOR_EACH (property, node->list) {
        if (property->property.is_computed || property->property.kind > MEMBER_METHOD)
            return lost;
        Deduced value = value_of(deduction, within, property->property.value);
        fields[object.part_count] = (TypePart){name_in_table(deduction, property->property.key->string),
                                               value.is_partial ? NULL : value.type, object.part_count};
        object.part_count++;
    }
    type_sort_fields(fields, object.part_count);
    for (uint32_t index = 1; index < object.part_count; index++) {
        if (fields[index].name == fields[index - 1].name)
            return lost;
    }
    return (Deduced){type_intern(deduction->table, &object)};
}

static Deduced value_of_variable(Deduction *deduction, Callee within, const Node *node)
{
    if (node_is_undefined(node))
        return of_kind(deduction, TYPE_UNDEFINED);
    const Use *initializer = variable_initializer(within.module->source, variable_of(node));
    if (!initializer)
        return lost;
    const Node *value = initializer->node->assignment.value;
    // An empty one is there to be filled.
    if (value->kind == NODE_OBJECT && !value->list.count)
        return lost;
    return past_guards(deduction, value_of(deduction, callee_of(within.module, initializer->function), value));
}

static Deduced value_of_logical(Deduction *deduction, Callee within, const Node *node)
{
    Deduced left = past_guards(deduction, value_of(deduction, within, node->binary.left));
    if (node->operation == OPERATOR_AND && !is_only(left.type, TYPE_BOOLEAN))
        left = lost;
    return either(deduction, left, value_of(deduction, within, node->binary.right));
}

static Deduced value_of(Deduction *deduction, Callee within, const Node *node)
{
    if (++deduction->steps > STEP_LIMIT)
        return lost;
    if (!node)
        return of_kind(deduction, TYPE_UNDEFINED);
    switch (node->kind) {
    case NODE_NULL:
        return of_kind(deduction, TYPE_NULL);
    case NODE_TRUE:
    case NODE_FALSE:
        return of_kind(deduction, TYPE_BOOLEAN);
    case NODE_NUMBER:
        return of_kind(deduction, TYPE_NUMBER);
    case NODE_BIGINT:
        return of_kind(deduction, TYPE_BIGINT);
    case NODE_STRING:
    case NODE_TEMPLATE:
        return of_kind(deduction, TYPE_STRING);
    case NODE_ARRAY:
        return value_of_array(deduction, within, node);
    case NODE_OBJECT:
        return value_of_object(deduction, within, node);
    case NODE_UNARY:
    case NODE_BINARY:
        return value_of_operator(deduction, within, node);
    case NODE_LOGICAL:
        return value_of_logical(deduction, within, node);
    case NODE_CONDITIONAL: {
        Deduced consequent = value_of(deduction, within, node->branch.consequent);
        return either(deduction, consequent, value_of(deduction, within, node->branch.alternate));
    }
    case NODE_IDENTIFIER:
        return value_of_variable(deduction, within, node);
    case NODE_MEMBER:
    case NODE_PRIVATE_MEMBER:
    case NODE_INDEX:
        return past_guards(deduction, (Deduced){contents_of(deduction, within, node)});
    case NODE_CALL:
    case NODE_NEW: {
        Deduced result = value_of_call(deduction, within, node, false);
        return result.is_partial || kinds_of(result.type) & ~NULLISH_KINDS ? past_guards(deduction, result)
                                                                           : (Deduced){0};
    }
    case NODE_AWAIT: {
        Deduced promised = value_of(deduction, within, node->operand);
        promised.type = type_awaited(deduction->table, promised.type);
        return past_guards(deduction, promised);
    }
    default:
        return lost;
    }
}

static Deduction begin(Inference *inference)
{
    return (Deduction){inference, inference_types(inference)};
}

Deduced deduce_value(Inference *inference, Callee within, const Node *node)
{
    Deduction deduction = begin(inference);
    return value_of(&deduction, within, node);
}

const Type *deduce_contents(Inference *inference, Callee within, const Node *node)
{
    Deduction deduction = begin(inference);
    return contents_of(&deduction, within, node);
}

Deduced deduce_returns(Inference *inference, Callee callee)
{
    Deduction deduction = begin(inference);
    Deduced deduced = value_of_returns(&deduction, callee);
    // A walk that only went round in calls has met no value.
    deduced.is_partial &= deduction.steps <= STEP_LIMIT;
    return deduced;
}

Callee deduce_target(Inference *inference, Callee within, const Node *call)
{
    Deduction deduction = begin(inference);
    return target_of(&deduction, within, call);
}

const Variable *deduce_receiving_parameter(Inference *inference, Module **module, const Use *use)
{
    int index = use_argument(use);
    Callee callee =
        index < 0 ? (Callee){0} : deduce_target(inference, callee_of(*module, use->function), use->outer->node);
    if (!callee.source || (uint32_t)index >= callee.source->tree->record->parameter_count)
        return NULL;
    *module = callee.module;
    return variable_of(parameter_target(callee.source->tree->parameters.items[index]));
}
