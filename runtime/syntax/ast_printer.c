// ast_printer.c: a tree as indented text, for --print-ast. It keeps its own stack, so no depth is too great.
#include "runtime/base/number_format.h"
#include "runtime/base/vector.h"
#include "runtime/syntax/ast.h"

enum { DEEPEST_INDENT = 100 }; // Keeps the output of a long chain linear in its length.

typedef struct {
    const Node *node;
    uint32_t depth;
} PendingNode;

typedef struct {
    Buffer *out;
    VECTOR(PendingNode) pending;
    uint32_t depth; // Of the lines below the node being printed.
} Printer;

static const char *const scope_kinds[] = {"script", "module", "eval", "function", "body",      "block",
                                          "switch", "catch",  "with", "class",    "class-body"};
static const char *const variable_kinds[] = {
    "var",      "function", "parameter", "catch",    "own-name", "function", "let",
    "class",    "const",    "import",    "implicit", "implicit", "implicit", "implicit",
    "implicit", "hidden",   "field",     "method",   "getter",   "setter",   "accessor",
};
static const char *const declaration_kinds[] = {"var", "let", "const", "using", "await using"};
static const char *const member_kinds[] = {"value", "method", "get", "set", "prototype", "constructor", "block"};

_Static_assert(COUNT_OF(scope_kinds) == SCOPE_CLASS_BODY + 1, "a word for each ScopeKind");
_Static_assert(COUNT_OF(variable_kinds) == VARIABLE_PRIVATE_ACCESSOR + 1, "a word for each VariableKind");

static void begin_line(Printer *printer, uint32_t depth)
{
    buffer_format(printer->out, "%*s", 2 * (int)MINIMUM(depth, DEEPEST_INDENT), "");
}

static void print_word(Printer *printer, bool condition, const char *word)
{
    if (condition)
        buffer_format(printer->out, " %s", word);
}

// Control characters are escaped, so that the source cannot drive the terminal.
static void print_name(Printer *printer, const Name *name, const char *quote)
{
    if (!name)
        return;
    buffer_format(printer->out, " %s", quote);
    for (uint32_t index = 0; index < name->text.length;) {
        uint32_t code_point = text_code_point_at(name->text, index);
        uint32_t next = index + code_point_unit_count(code_point);
        if (code_point < ' ' || (code_point >= 0x7F && code_point < 0xA0))
            buffer_format(printer->out, "\\x%02x", code_point);
        else
            buffer_append_text(printer->out, text_slice(name->text, index, next));
        index = next;
    }
    buffer_append_string(printer->out, quote);
}

static void print_storage(Printer *printer, const Variable *variable)
{
    static const char *const storages[] = {"register", "context", "global", "caller"};
    print_word(printer, true, storages[variable->storage]);
    if (variable->storage == STORAGE_CONTEXT)
        buffer_format(printer->out, "[%u]", variable->slot);
}

static void print_scope(Printer *printer, const Scope *scope)
{
    for (const Variable *variable = scope ? scope->variables : NULL; variable; variable = variable->next) {
        begin_line(printer, printer->depth);
        buffer_format(printer->out, "| %s scope: %s", scope_kinds[scope->kind], variable_kinds[variable->kind]);
        print_name(printer, variable->name, "");
        print_storage(printer, variable);
        print_word(printer, variable->is_assigned, "assigned");
        print_word(printer, variable->starts_empty, "starts-empty");
        buffer_append_byte(printer->out, '\n');
    }
}

static void print_function_scopes(Printer *printer, const FunctionTree *tree)
{
    if (!tree)
        return;
    print_scope(printer, tree->scope);
    if (tree->body_scope != tree->scope)
        print_scope(printer, tree->body_scope);
}

static void print_reference(Printer *printer, const Reference *reference)
{
    print_name(printer, reference->name, "");
    if (reference->kind == REFERENCE_VARIABLE)
        print_storage(printer, reference->variable);
    print_word(printer, reference->kind == REFERENCE_GLOBAL, "global");
    print_word(printer, reference->kind == REFERENCE_DYNAMIC, "dynamic");
    print_word(printer, reference->needs_tdz_check, "checked");
}

static void print_record(Printer *printer, const FunctionRecord *record)
{
    print_name(printer, record->name ? record->name : record->inferred_name, "");
    print_word(printer, record->is_strict, "strict");
    print_word(printer, record->is_async, "async");
    print_word(printer, record->is_generator, "generator");
    print_word(printer, record->kind == FUNCTION_ARROW, "arrow");
}

static void print_details(Printer *printer, const Node *node)
{
    char number[NUMBER_TEXT_SIZE];
    switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_PRIVATE_NAME:
    case NODE_THIS:
    case NODE_NEW_TARGET:
        print_reference(printer, &node->reference);
        break;
    case NODE_NUMBER:
        number_format(node->number, number);
        print_word(printer, true, number);
        break;
    case NODE_STRING:
        print_name(printer, node->string, "\"");
        break;
    case NODE_TEMPLATE_STRING:
        print_name(printer, node->template_string.cooked, "\"");
        print_name(printer, node->template_string.raw, "`");
        break;
    case NODE_BIGINT:
        print_name(printer, node->bigint.digits, "");
        buffer_format(printer->out, " radix %u", node->bigint.radix);
        break;
    case NODE_REGEXP:
        print_name(printer, node->regexp.pattern, "/");
        print_name(printer, node->regexp.flags, "\"");
        break;
    case NODE_PROPERTY:
    case NODE_CLASS_MEMBER:
        print_word(printer, node->property.is_static, "static");
        print_word(printer, true, member_kinds[node->property.kind]);
        print_word(printer, node->property.is_computed, "computed");
        break;
    case NODE_FUNCTION:
    case NODE_FUNCTION_DECLARATION:
        print_record(printer, node->function.record);
        break;
    case NODE_CLASS:
        print_name(printer, node->class_literal.name, "");
        break;
    case NODE_MEMBER:
        print_name(printer, node->member.name, "");
        break;
    case NODE_INTRINSIC:
        print_name(printer, node->intrinsic.name, "");
        break;
    case NODE_DECLARATION:
        print_word(printer, true, declaration_kinds[node->declaration.kind]);
        break;
    case NODE_LABELLED:
        print_name(printer, node->labelled.label, "");
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        buffer_format(printer->out, " at %u", node->jump.target->start);
        break;
    default:
        print_word(printer, node->operation != OPERATOR_NONE, ast_operator_text(node->operation));
    }
    print_word(printer, node->is_optional, "optional");
    print_word(printer, node->is_prefix, "prefix");
    print_word(printer, node->is_await, "await");
}

static void print_scopes(Printer *printer, const Node *node)
{
    switch (node->kind) {
    case NODE_FUNCTION:
    case NODE_FUNCTION_DECLARATION:
        print_function_scopes(printer, node->function.tree);
        break;
    case NODE_CLASS:
        print_scope(printer, node->class_literal.scope);
        print_scope(printer, node->class_literal.body_scope);
        print_function_scopes(printer, node->class_literal.instance_initializer);
        print_function_scopes(printer, node->class_literal.static_initializer);
        break;
    default:
        print_scope(printer, ast_statement_scope(node));
    }
}

static void postpone(Node *child, void *context)
{
    Printer *printer = context;
    VECTOR_PUSH(&printer->pending, (PendingNode){child, printer->depth});
}

// The stack is popped from the end, so siblings must lie on it backwards.
static void reverse_from(Printer *printer, size_t first)
{
    PendingNode *items = printer->pending.items;
    for (size_t last = printer->pending.count; first + 1 < last; first++, last--) {
        PendingNode swapped = items[first];
        items[first] = items[last - 1];
        items[last - 1] = swapped;
    }
}

static void print_next(Printer *printer)
{
    PendingNode next = VECTOR_POP(&printer->pending);
    begin_line(printer, next.depth);
    buffer_format(printer->out, "%s %u-%u", ast_kind_name(next.node->kind), next.node->start, next.node->end);
    print_details(printer, next.node);
    buffer_append_byte(printer->out, '\n');

    printer->depth = next.depth + 1;
    print_scopes(printer, next.node);
    size_t first = printer->pending.count;
    ast_visit_children(next.node, postpone, printer);
    reverse_from(printer, first);
}

void ast_print(Buffer *out, const FunctionTree *tree)
{
    Printer printer = {.out = out, .depth = 1};
    buffer_format(out, "CODE %u-%u", tree->record->start, tree->record->end);
    print_record(&printer, tree->record);
    buffer_append_byte(out, '\n');
    print_function_scopes(&printer, tree);

    NODE_LIST_FOR_EACH (parameter, tree->parameters)
        postpone(parameter, &printer);
    NODE_LIST_FOR_EACH (statement, tree->body)
        postpone(statement, &printer);
    reverse_from(&printer, 0);
    while (printer.pending.count > 0)
        print_next(&printer);
    VECTOR_FREE(&printer.pending);
}
