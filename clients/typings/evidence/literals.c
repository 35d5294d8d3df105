#include "clients/typings/evidence/literals.h"

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/deduction.h"

enum { LITERAL_LIMIT = 12, LITERAL_LENGTH_LIMIT = 24, VISIT_LIMIT = 256 };

// The values that an expression may have: a string's text, or a number's digits.
typedef struct {
    const char *texts[LITERAL_LIMIT];
    size_t count;
    uint32_t kinds;
} Values;

typedef struct {
    Inference *inference;
    unsigned visits;
} Search;

static bool add_text(Values *values, const char *text, TypeKind kind)
{
    for (size_t index = 0; index < values->count; index++) {
        if (strcmp(values->texts[index], text) == 0)
            return values->kinds == KIND_BIT(kind);
    }
    // A message is no member of an enumeration.
    if (values->count == LITERAL_LIMIT || strlen(text) > LITERAL_LENGTH_LIMIT || strchr(text, ' '))
        return false;
    values->texts[values->count++] = text;
    values->kinds |= KIND_BIT(kind);
    return values->kinds == KIND_BIT(kind);
}

static bool add_string(Search *search, Values *values, const Node *node)
{
    return node->kind == NODE_STRING && node->string->text.length <= LITERAL_LENGTH_LIMIT &&
           add_text(values, name_to_string(&search->inference->arena, node->string), TYPE_STRING);
}

static bool add_values(Search *search, Values *values, Callee within, const Node *node);

static bool add_results(Search *search, Values *values, Callee callee)
{
    if (!callee.source || callee.source->tree->record->is_async || callee.source->tree->record->is_generator)
        return false;
    VECTOR_FOR_EACH (operand, &callee.source->returns) {
        if (*operand && (*operand)->kind != NODE_NULL && !add_values(search, values, callee, *operand))
            return false;
    }
    return true;
}

static bool add_concatenations(Search *search, Values *values, Callee within, const Node *node)
{
    Values left = {0};
    Values right = {0};
    if (node->operation != OPERATOR_ADD || !add_values(search, &left, within, node->binary.left) ||
        !add_values(search, &right, within, node->binary.right) || left.kinds != KIND_BIT(TYPE_STRING) ||
        right.kinds != KIND_BIT(TYPE_STRING))
        return false;
    for (size_t index = 0; index < left.count * right.count; index++) {
        const char *text = inference_format(search->inference, "%s%s", left.texts[index % left.count],
                                            right.texts[index / left.count]);
        if (!add_text(values, text, TYPE_STRING))
            return false;
    }
    return true;
}

// False if the expression may give something else.
static bool add_values(Search *search, Values *values, Callee within, const Node *node)
{
    if (++search->visits > VISIT_LIMIT)
        return false;
    switch (node->kind) {
    case NODE_NULL:
        return true;
    case NODE_NUMBER:
        return (node->number == 0 || node->number == 1) && add_text(values, node->number == 1 ? "1" : "0", TYPE_NUMBER);
    case NODE_UNARY:
        return node->operation == OPERATOR_NEGATE && node->operand->kind == NODE_NUMBER && node->operand->number == 1 &&
               add_text(values, "-1", TYPE_NUMBER);
    case NODE_CONDITIONAL:
        return add_values(search, values, within, node->branch.consequent) &&
               add_values(search, values, within, node->branch.alternate);
    case NODE_LOGICAL:
        return add_values(search, values, within, node->binary.left) &&
               add_values(search, values, within, node->binary.right);
    case NODE_BINARY:
        return add_concatenations(search, values, within, node);
    case NODE_CALL:
        return add_results(search, values, deduce_target(search->inference, within, node));
    case NODE_IDENTIFIER: {
        const Use *constant = variable_initializer(within.module->source, variable_of(node));
        return constant && add_values(search, values, callee_of(within.module, constant->function),
                                      constant->node->assignment.value);
    }
    default:
        return add_string(search, values, node);
    }
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void narrow(Inference *inference, Form *form, Values *values, size_t least)
{
    bool is_number = values->kinds == KIND_BIT(TYPE_NUMBER);
    if (values->count < (is_number ? 3 : least) || (form->kinds & ~NULLISH_KINDS) != values->kinds)
        return;
    if (is_number)
        qsort((void *)values->texts, values->count, sizeof *values->texts, compare_texts);
    form->kinds &= NULLISH_KINDS;
    for (size_t index = 0; index < values->count; index++) {
        CLEANUP(buffer_free) Buffer quoted = {0};
        type_text_append_quoted(&quoted, values->texts[index]);
        const char *text = values->kinds == KIND_BIT(TYPE_STRING) ? buffer_string(&quoted) : values->texts[index];
        LIST_PUSH(&inference->arena, &form->words, (Word){inference_format(inference, "%s", text), values->kinds});
    }
}

// Adds the tags under `key` of those object literals that belong to the structure. False if the expression may give
// any other object.
static bool add_tags(Search *search, Values *values, const Structure *structure, const char *key, const Node *node)
{
    Inference *inference = search->inference;
    if (!node || node->kind == NODE_NULL)
        return true;
    if (++search->visits > VISIT_LIMIT)
        return false;
    if (node->kind == NODE_CONDITIONAL)
        return add_tags(search, values, structure, key, node->branch.consequent) &&
               add_tags(search, values, structure, key, node->branch.alternate);
    if (node->kind != NODE_OBJECT || node->has_spread)
        return false;
    const Node *tag = NULL;
    NODE_LIST_FOR_EACH (property, node->list) {
        if (property->property.is_computed)
            return false;
        const char *name = type_table_name(inference_types(inference),
                                           name_to_string(&inference->arena, property->property.key->string));
        if (!structure_find(inference, structure, name))
            return true;
        tag = name == key ? property->property.value : tag;
    }
    if (tag && (tag->kind == NODE_TRUE || tag->kind == NODE_FALSE))
        return add_text(values, tag->kind == NODE_TRUE ? "true" : "false", TYPE_BOOLEAN);
    return !tag || add_string(search, values, tag);
}

static bool is_in_every_structure(const Inference *inference, const Form *form, const char *key)
{
    VECTOR_FOR_EACH (structure, &form->structures) {
        const Field *field = structure_find(inference, *structure, key);
        if (!field || field_is_optional(*structure, field) || (*structure)->is_closed)
            return false;
    }
    return true;
}

// A key that all the shapes of a result have, and that the source fixes in each, lets callers tell them apart.
static void narrow_tags(Inference *inference, Form *form, Callee callee)
{
    const Field *first = form->structures.items[0]->fields.count ? form->structures.items[0]->fields.items[0] : NULL;
    if (!first || !is_in_every_structure(inference, form, first->name))
        return;
    VECTOR_FOR_EACH (structure, &form->structures) {
        Search search = {inference};
        Values values = {0};
        bool is_fixed = true;
        VECTOR_FOR_EACH (operand, &callee.source->returns)
            is_fixed = is_fixed && add_tags(&search, &values, *structure, first->name, *operand);
        if (is_fixed)
            narrow(inference, structure_find(inference, *structure, first->name)->form, &values, 1);
    }
}

void literals_narrow_result(Inference *inference, Form *form, Callee callee)
{
    Values values = {0};
    if (form->kinds & (KIND_BIT(TYPE_STRING) | KIND_BIT(TYPE_NUMBER)) &&
        add_results(&(Search){inference}, &values, callee))
        narrow(inference, form, &values, 2);
    form = callee.source->tree->record->is_async ? form->elements[BOX_PROMISE] : form;
    if (form && form->structures.count > 1)
        narrow_tags(inference, form, callee);
}

void literals_narrow_parameter(Inference *inference, Form *form, const FunctionTree *tree, const Node *parameter)
{
    const Node *first = tree->body.count ? tree->body.items[0] : NULL;
    const Node *subject = first && first->kind == NODE_SWITCH ? first->switch_statement.discriminant : NULL;
    if (!subject || subject->kind != NODE_IDENTIFIER || parameter->kind != NODE_IDENTIFIER ||
        subject->reference.name != parameter->reference.name)
        return;
    Values values = {0};
    bool refuses_others = false;
    NODE_LIST_FOR_EACH (clause, first->switch_statement.cases) {
        const NodeList *statements = &clause->switch_case.statements;
        if (!clause->switch_case.test)
            refuses_others = statements->count && statements->items[0]->kind == NODE_THROW;
        else if (!add_string(&(Search){inference}, &values, clause->switch_case.test))
            return;
    }
    if (refuses_others)
        narrow(inference, form, &values, 2);
}
