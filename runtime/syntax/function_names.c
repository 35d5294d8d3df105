// function_names.c: names for functions that are written without one.
//
// The language names a function after the variable or key that it is given to (ECMA-262 8.4.5
// NamedEvaluation). Where it does not, V8 still infers a name for stack traces and profiles.
#include "runtime/syntax/grammar.h"

enum { LONGEST_INFERRED_PATH = 8 };

// The record that takes the name of this FUNCTION or CLASS. NULL once the first pass has named it.
static FunctionRecord *record_to_name(const Parser *parser, const Node *value)
{
    if (!parser_is_first_pass(parser))
        return NULL;
    return (value->kind == NODE_CLASS ? value->class_literal.constructor : value)->function.record;
}

static void set_name(Parser *parser, Node *value, Name *name)
{
    FunctionRecord *record = record_to_name(parser, value);
    if (record)
        record->name = name;
    if (value->kind == NODE_CLASS)
        value->class_literal.name = name;
}

void name_function(Parser *parser, Node *value, Name *name)
{
    if (ast_is_anonymous_function(value))
        set_name(parser, value, name);
}

static Name *join(Parser *parser, const Text *parts, size_t count, uint16_t separator)
{
    Units *units = &parser->lexer.scratch;
    units->count = 0;
    for (size_t part = 0; part < count; part++) {
        if (part > 0)
            VECTOR_PUSH(units, separator);
        for (uint32_t index = 0; index < parts[part].length; index++)
            VECTOR_PUSH(units, text_at(parts[part], index));
    }
    return name_intern_copy(&parser->syntax->names, text_from_utf16(units->items, units->count));
}

// What `this` is called: the name of the function around, if it is capitalised as a constructor's is.
static const Name *receiver_name(const Parser *parser)
{
    const Name *name = parser->function->record->name;
    return name && name->text.length > 0 && text_at(name->text, 0) - (uint32_t)'A' < 26 ? name : NULL;
}

static const Name *path_part(const Parser *parser, const Node *node)
{
    switch (node->kind) {
    case NODE_IDENTIFIER:
        return node->reference.name;
    case NODE_THIS:
        return receiver_name(parser);
    case NODE_MEMBER:
        return node->member.name == parser->names->prototype ? NULL : node->member.name;
    case NODE_PRIVATE_MEMBER:
        return node->member.key->reference.name;
    default:
        return NULL;
    }
}

static Name *infer_name(Parser *parser, const Node *target)
{
    Text parts[LONGEST_INFERRED_PATH];
    size_t first = LONGEST_INFERRED_PATH;
    for (const Node *node = target; node && first > 0; node = ast_chain_operand(node)) {
        const Name *part = path_part(parser, node);
        if (part)
            parts[--first] = part->text;
        else if (node->kind == NODE_INDEX)
            parts[--first] = text_from_ascii("<computed>");
    }
    return first < LONGEST_INFERRED_PATH ? join(parser, parts + first, LONGEST_INFERRED_PATH - first, '.') : NULL;
}

// In `a = b || (c ? () => {} : [() => {}])`, both functions are shown as `a`.
static void infer_names(Parser *parser, Node *value, const Node *target)
{
    while (value->kind == NODE_LOGICAL || value->kind == NODE_CONDITIONAL) {
        bool is_logical = value->kind == NODE_LOGICAL;
        infer_names(parser, is_logical ? value->binary.right : value->branch.consequent, target);
        value = is_logical ? value->binary.left : value->branch.alternate;
    }
    if (value->kind == NODE_ARRAY || value->kind == NODE_SEQUENCE) {
        NODE_LIST_FOR_EACH (item, value->list)
            infer_names(parser, item, target);
    } else if (ast_is_anonymous_function(value) && !value->is_parenthesized) {
        record_to_name(parser, value)->inferred_name = infer_name(parser, target);
    }
}

void name_function_by_target(Parser *parser, Node *value, const Node *target)
{
    if (ast_is_anonymous_function(value) && node_is_bare_identifier(target))
        set_name(parser, value, target->reference.name);
    else if (parser_is_first_pass(parser))
        infer_names(parser, value, target);
}

void name_function_by_key(Parser *parser, const Node *member)
{
    if (member->property.is_computed)
        return;
    const Node *key = member->property.key;
    Name *name = key->kind == NODE_STRING ? key->string : key->reference.name;
    MemberKind kind = member->property.kind;
    if (kind == MEMBER_GETTER || kind == MEMBER_SETTER) {
        Text parts[] = {text_from_ascii(kind == MEMBER_GETTER ? "get" : "set"), name->text};
        name = join(parser, parts, COUNT_OF(parts), ' ');
    }
    if (kind != MEMBER_VALUE || ast_is_anonymous_function(member->property.value))
        set_name(parser, member->property.value, name);
}
