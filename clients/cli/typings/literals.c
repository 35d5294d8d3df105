#include "clients/cli/typings/literals.h"

#include "clients/cli/typings/evidence.h"
#include "clients/cli/typings/spelling.h"

enum { LITERAL_LIMIT = 12, LITERAL_LENGTH_LIMIT = 24, VISIT_LIMIT = 256 };

typedef struct {
    Inference *inference;
    Form found;
    unsigned visits;
} Literals;

static bool add_word(Literals *literals, const char *text, TypeKind kind)
{
    VECTOR_FOR_EACH (word, &literals->found.words) {
        if (strcmp(word->text, text) == 0)
            return true;
    }
    LIST_PUSH(&literals->inference->arena, &literals->found.words,
              (Word){inference_format(literals->inference, "%s", text), KIND_BIT(kind)});
    literals->found.kinds |= KIND_BIT(kind);
    return literals->found.words.count <= LITERAL_LIMIT;
}

static bool add_string(Literals *literals, const Node *node)
{
    if (node->kind != NODE_STRING || node->string->text.length > LITERAL_LENGTH_LIMIT)
        return false;
    CLEANUP(buffer_free) Buffer quoted = {0};
    const char *text = name_to_string(&literals->inference->arena, node->string);
    append_quoted(&quoted, text);
    // A message is no member of an enumeration.
    return !strchr(text, ' ') && add_word(literals, buffer_string(&quoted), TYPE_STRING);
}

static bool add_results(Literals *literals, Callee callee);

// False if the expression may give something else.
static bool add_values(Literals *literals, Callee callee, const Node *node)
{
    if (++literals->visits > VISIT_LIMIT)
        return false;
    switch (node ? node->kind : NODE_NULL) {
    case NODE_NULL:
        return true;
    case NODE_NUMBER:
        return (node->number == 0 || node->number == 1) &&
               add_word(literals, node->number == 1 ? "1" : "0", TYPE_NUMBER);
    case NODE_UNARY:
        return node->operation == OPERATOR_NEGATE && node->operand->kind == NODE_NUMBER && node->operand->number == 1 &&
               add_word(literals, "-1", TYPE_NUMBER);
    case NODE_CONDITIONAL:
        return add_values(literals, callee, node->branch.consequent) &&
               add_values(literals, callee, node->branch.alternate);
    case NODE_LOGICAL:
        return add_values(literals, callee, node->binary.left) && add_values(literals, callee, node->binary.right);
    case NODE_CALL: {
        // A callback's results are its caller's choice.
        const Type *target = evidence_of_targets(callee.source, node);
        const Node *called = node->call.callee;
        const Variable *variable = called->kind == NODE_IDENTIFIER ? called->reference.variable : NULL;
        if (!target || target->kind != TYPE_FUNCTION || (variable && variable->kind == VARIABLE_PARAMETER))
            return false;
        Callee inner = project_callee(literals->inference->project, target->place);
        return inner.source && !module_is_client(inner.module) && add_results(literals, inner);
    }
    default:
        return add_string(literals, node);
    }
}

static bool add_results(Literals *literals, Callee callee)
{
    if (callee.source->tree->record->is_async || callee.source->tree->record->is_generator)
        return false;
    VECTOR_FOR_EACH (operand, &callee.source->returns) {
        if (!add_values(literals, callee, *operand))
            return false;
    }
    return true;
}

static void narrow(Form *form, const Form *found)
{
    size_t least = found->kinds == KIND_BIT(TYPE_NUMBER) ? 3 : 2;
    if (found->words.count < least || (form->kinds & ~NULLISH_KINDS) != found->kinds ||
        __builtin_popcount(found->kinds) != 1)
        return;
    form->kinds &= NULLISH_KINDS;
    form->words = found->words;
}

void literals_narrow_result(Inference *inference, Form *form, Callee callee)
{
    Literals literals = {inference};
    if (add_results(&literals, callee))
        narrow(form, &literals.found);
}

void literals_narrow_parameter(Inference *inference, Form *form, const FunctionTree *tree, const Node *parameter)
{
    const Node *first = tree->body.count ? tree->body.items[0] : NULL;
    const Node *subject = first && first->kind == NODE_SWITCH ? first->switch_statement.discriminant : NULL;
    if (!subject || subject->kind != NODE_IDENTIFIER || parameter->kind != NODE_IDENTIFIER ||
        subject->reference.name != parameter->reference.name)
        return;
    Literals literals = {inference};
    bool refuses_others = false;
    NODE_LIST_FOR_EACH (clause, first->switch_statement.cases) {
        const NodeList *statements = &clause->switch_case.statements;
        if (!clause->switch_case.test)
            refuses_others = statements->count && statements->items[0]->kind == NODE_THROW;
        else if (!add_string(&literals, clause->switch_case.test))
            return;
    }
    if (refuses_others)
        narrow(form, &literals.found);
}
