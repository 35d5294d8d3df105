// Quotes an expression in an error message as V8 does: "a.b(...).c is not a function".
//
// Only its range was kept, so its text is parsed again when the error is made.
#include "runtime/bytecode/side_tables.h"
#include "runtime/object/vm.h"
#include "runtime/syntax/parser.h"

typedef struct {
    StringBuilder text;
    Text source;
} Quoter;

static void quote(Quoter *quoter, const Node *node);

static void append(Quoter *quoter, const char *ascii)
{
    string_builder_append_ascii(&quoter->text, ascii);
}

static void quote_list(Quoter *quoter, const char *opening, NodeList list, const char *separator, const char *closing)
{
    append(quoter, opening);
    for (uint32_t index = 0; index < list.count; index++) {
        append(quoter, index ? separator : "");
        quote(quoter, list.items[index]);
    }
    append(quoter, closing);
}

static void quote_member(Quoter *quoter, const Node *node)
{
    const Node *key = node->kind == NODE_MEMBER ? NULL : node->member.key;
    quote(quoter, node->member.object);
    if (key && key->kind != NODE_STRING && key->kind != NODE_PRIVATE_NAME) {
        append(quoter, node->is_optional ? "?.[" : "[");
        quote(quoter, key);
        append(quoter, "]");
        return;
    }
    append(quoter, node->is_optional ? "?." : ".");
    const Name *name = !key ? node->member.name : key->kind == NODE_STRING ? key->string : key->reference.name;
    string_builder_append_text(&quoter->text, name->text);
}

static void quote_operation(Quoter *quoter, const Node *node)
{
    append(quoter, "(");
    if (node->kind != NODE_UNARY) {
        quote(quoter, node->binary.left);
        append(quoter, " ");
    }
    append(quoter, ast_operator_text(node->operation));
    append(quoter, node->kind != NODE_UNARY || node->operation >= OPERATOR_TYPEOF ? " " : "");
    quote(quoter, node->kind == NODE_UNARY ? node->operand : node->binary.right);
    append(quoter, ")");
}

static void quote(Quoter *quoter, const Node *node)
{
    switch (stack_is_exhausted(quoter->text.vm->c_stack_limit) ? NODE_FUNCTION : node->kind) {
    case NODE_IDENTIFIER:
    case NODE_THIS:
    case NODE_NULL:
    case NODE_TRUE:
    case NODE_FALSE:
    case NODE_NUMBER:
    case NODE_REGEXP:
    case NODE_HOLE:
        string_builder_append_text(&quoter->text, text_slice(quoter->source, node->start, node->end));
        break;
    case NODE_STRING:
        append(quoter, "\"");
        string_builder_append_text(&quoter->text, node->string->text);
        append(quoter, "\"");
        break;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_PRIVATE_MEMBER:
        quote_member(quoter, node);
        break;
    case NODE_CALL:
    case NODE_TAGGED_TEMPLATE:
        quote(quoter, ast_chain_operand(node));
        append(quoter, "(...)");
        break;
    case NODE_OPTIONAL_CHAIN:
        quote(quoter, node->operand);
        break;
    case NODE_ASSIGN:
        quote(quoter, node->assignment.target);
        break;
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_LOGICAL:
        quote_operation(quoter, node);
        break;
    case NODE_ARRAY:
        quote_list(quoter, "[", node->list, ",", "]");
        break;
    case NODE_OBJECT:
        append(quoter, "{");
        for (uint32_t index = 0; index < node->list.count; index++)
            append(quoter, "(intermediate value)");
        append(quoter, "}");
        break;
    case NODE_SEQUENCE:
        quote_list(quoter, "(", node->list, " , ", ")");
        break;
    default:
        append(quoter, "(intermediate value)");
    }
}

// What cannot stand alone, such as `this.#name` or `super.name`, is quoted as it was written.
static const char *quote_source(Vm *vm, Text expression)
{
    StringBuilder wrapped = {.vm = vm};
    string_builder_append_unit(&wrapped, '(');
    string_builder_append_text(&wrapped, expression);
    string_builder_append_unit(&wrapped, ')');
    Quoter quoter = {{.vm = vm}, {.units = wrapped.units, .length = wrapped.length, .wide = wrapped.wide}};

    ParseOptions options = {.stack_limit = vm->c_stack_limit, .allow_top_level_await = true};
    SyntaxTree tree;
    ParseError error;
    Syntax *syntax = syntax_parse(quoter.source, &options, &tree, &error);
    if (syntax) {
        quote(&quoter, tree.root->body.items[0]->operand);
        syntax_tree_free(&tree);
        syntax_free(syntax);
    } else {
        string_builder_append_text(&quoter.text, expression);
    }
    return quoter.text.overflowed ? "" : string_to_utf8(vm, value_as_string(string_builder_finish(&quoter.text)), NULL);
}

const char *frame_quote_operand(Vm *vm, const Frame *frame)
{
    const Code *code = frame ? frame->code : NULL;
    if (code) {
        VECTOR_FOR_EACH (quoted, &code->side_tables->quoted_operands) {
            if (code->instructions + quoted->instruction == frame->pc)
                return quote_source(vm, text_slice(string_flat_text(code->script->source), quoted->start, quoted->end));
        }
    }
    return NULL;
}
