// parse_class.c: classes (ECMA-262 15.7).
//
// Field values and static blocks run inside two functions that nobody wrote, the initializers. Their
// text is scattered over the class, so they are parsed with it and never alone.
#include "runtime/syntax/typescript/hooks.h"

// The initializer that `member` belongs to, made when its first member is met.
static FunctionRecord *initializer_for(Parser *parser, Node *class_node, const Node *member)
{
    bool is_static = member->property.is_static;
    FunctionTree **tree =
        is_static ? &class_node->class_literal.static_initializer : &class_node->class_literal.instance_initializer;
    if (!*tree) {
        FunctionKind kind = is_static ? FUNCTION_STATIC_INITIALIZER : FUNCTION_INSTANCE_INITIALIZER;
        *tree = parser_new_tree(parser, parser_record_at(parser, member->start, kind));
        (*tree)->class_node = class_node;
        (*tree)->record->inferred_name =
            is_static ? parser->names->static_initializer : parser->names->instance_initializer;
    }
    return (*tree)->record;
}

static void extend_initializer(Parser *parser, FunctionRecord *initializer)
{
    if (parser_is_first_pass(parser))
        initializer->end = initializer->text_end = parser->lexer.previous_end;
}

// A field's value, from after the `=`, or a static block.
static void parse_in_initializer(Parser *parser, FunctionRecord *initializer, Node *member)
{
    FunctionState state;
    parser_enter_function(parser, &state, initializer);
    state.is_static_block = member->property.kind == MEMBER_STATIC_BLOCK;
    member->property.value = state.is_static_block ? parse_block(parser) : parse_assignment(parser, IN_ALLOWED);
    parser->function = state.outer;
}

static bool has_key(const Node *member, const Name *name)
{
    return !member->property.is_computed && member->property.key->kind == NODE_STRING &&
           member->property.key->string == name;
}

static const char *key_problem(const Parser *parser, const Node *member, const MemberHead *head)
{
    const Node *key = member->property.key;
    MemberKind kind = member->property.kind;
    if (key->kind == NODE_PRIVATE_NAME && key->reference.name == parser->names->private_constructor)
        return "Classes may not have a field named '#constructor'";
    if (member->property.is_static && has_key(member, parser->names->prototype))
        return "Classes may not have a static property named 'prototype'";
    if (!has_key(member, parser->names->constructor))
        return NULL;
    if (kind == MEMBER_VALUE)
        return "Classes may not have a field named 'constructor'";
    if (member->property.is_static)
        return NULL;
    if (head->is_generator)
        return "Class constructor may not be a generator";
    if (head->is_async)
        return "Class constructor may not be an async method";
    return kind == MEMBER_METHOD ? NULL : "Class constructor may not be an accessor";
}

static FunctionKind constructor_kind(const Node *class_node)
{
    return class_node->class_literal.heritage ? FUNCTION_DERIVED_CONSTRUCTOR : FUNCTION_BASE_CONSTRUCTOR;
}

static void parse_constructor(Parser *parser, Node *class_node, Node *member, const MemberHead *head)
{
    if (class_node->class_literal.constructor && !parser->typescript) // There it may be an overload.
        parser_fail_at(parser, member->property.key, "A class may only have one constructor");
    member->property.kind = MEMBER_CONSTRUCTOR;
    parse_method(parser, member, head, constructor_kind(class_node));
    class_node->class_literal.constructor = member->property.value;
}

static void parse_field(Parser *parser, Node *class_node, Node *member)
{
    FunctionRecord *initializer = initializer_for(parser, class_node, member);
    if (parser_accept(parser, TOKEN_ASSIGN)) {
        parse_in_initializer(parser, initializer, member);
        name_function_by_key(parser, member);
    }
    parser_expect_semicolon(parser);
    extend_initializer(parser, initializer);
}

static void parse_keyed_member(Parser *parser, Node *class_node, Node *member)
{
    MemberHead head = parse_member_head(parser, member);
    const char *problem = key_problem(parser, member, &head);
    if (problem)
        parser_fail_at(parser, member->property.key, problem);

    if (member->property.kind == MEMBER_VALUE) {
        parse_field(parser, class_node, member);
    } else if (!member->property.is_static && has_key(member, parser->names->constructor)) {
        parse_constructor(parser, class_node, member, &head);
    } else {
        parse_method(parser, member, &head, member_function_kind(member->property.kind));
        if (member->property.key->kind == NODE_PRIVATE_NAME)
            extend_initializer(parser, initializer_for(parser, class_node, member));
    }
}

// Takes `static`, unless that word is itself the key.
static bool accept_static(Parser *parser)
{
    if (!parser_at(parser, TOKEN_STATIC))
        return false;
    TokenKind next = lexer_peek(&parser->lexer, 1).kind;
    return (token_starts_key(next) || next == TOKEN_STAR || next == TOKEN_LEFT_BRACE) &&
           parser_accept(parser, TOKEN_STATIC);
}

void parse_class_member_rest(Parser *parser, Node *class_node, Node *member)
{
    if (member->property.is_static && parser_at(parser, TOKEN_LEFT_BRACE)) {
        FunctionRecord *initializer = initializer_for(parser, class_node, member);
        member->property.kind = MEMBER_STATIC_BLOCK;
        parse_in_initializer(parser, initializer, member);
        extend_initializer(parser, initializer);
    } else {
        parse_keyed_member(parser, class_node, member);
    }
}

static Node *parse_class_member(Parser *parser, Node *class_node)
{
    if (UNLIKELY(parser->typescript))
        return typescript_parse_class_member(parser, class_node);
    Node *member = parser_new_node(parser, NODE_CLASS_MEMBER, parser_position(parser));
    member->property.is_static = accept_static(parser);
    parse_class_member_rest(parser, class_node, member);
    return parser_finish(parser, member);
}

void parse_class_body(Parser *parser, Node *node)
{
    size_t base = parser->pending.count;
    parser_expect(parser, TOKEN_LEFT_BRACE);
    while (parser_before(parser, TOKEN_RIGHT_BRACE)) {
        if (!parser_accept(parser, TOKEN_SEMICOLON))
            parser_push(parser, parse_class_member(parser, node));
    }
    parser_expect(parser, TOKEN_RIGHT_BRACE);
    node->class_literal.members = parser_take_list(parser, base);
    parser_finish(parser, node);
}

static void complete_constructor(Parser *parser, Node *node)
{
    if (!node->class_literal.constructor) {
        Node *constructor = parser_new_node(parser, NODE_FUNCTION, node->start);
        constructor->end = node->start;
        constructor->function.record = parser_record_at(parser, node->start, constructor_kind(node));
        constructor->function.record->is_default_constructor = true;
        if (parser->keeps_all_trees)
            constructor->function.tree = parser_new_tree(parser, constructor->function.record);
        node->class_literal.constructor = constructor;
    }
    FunctionRecord *record = node->class_literal.constructor->function.record;
    if (parser_is_first_pass(parser)) {
        record->name = node->class_literal.name;
        record->text_start = node->start;
        record->text_end = node->end;
        record->has_instance_initializer = node->class_literal.instance_initializer != NULL;
    }
}

static Node *make_declaration(Parser *parser, Node *class_node)
{
    const Node *name = class_node->class_literal.binding;
    Node *node = parser_new_node(parser, NODE_CLASS_DECLARATION, class_node->start);
    node->assignment.value = class_node;
    node->assignment.target =
        name ? parser_new_reference(parser, NODE_IDENTIFIER, name->reference.name, name->start, name->end)
             : parser_default_binding(parser, class_node->start);
    name_function(parser, class_node, parser->names->default_word);
    return parser_finish(parser, node);
}

static void parse_class_rest(Parser *parser, Node *node)
{
    if (parser_accept(parser, TOKEN_EXTENDS)) {
        node->class_literal.heritage = parse_left_hand_side(parser);
        parser_report_cover_error(parser);
    }
    parse_class_body(parser, node);
}

Node *parse_class(Parser *parser, Placement placement)
{
    if (stack_is_exhausted(parser->stack_limit))
        return parser_fail_overflow(parser);
    bool was_strict = parser->function->is_strict;
    parser->function->is_strict = true;
    Node *node = parser_begin(parser, NODE_CLASS);
    bool is_clause = parser->typescript && parser_at(parser, TOKEN_IMPLEMENTS);
    if (placement == AS_DECLARATION || (token_is_identifier(parser_token(parser)) && !is_clause)) {
        node->class_literal.binding = parse_binding_identifier(parser);
        node->class_literal.name = node->class_literal.binding->reference.name;
    }
    if (UNLIKELY(parser->typescript))
        typescript_parse_class_rest(parser, node);
    else
        parse_class_rest(parser, node);
    complete_constructor(parser, node);
    parser->function->is_strict = was_strict;
    return placement == AS_EXPRESSION ? node : make_declaration(parser, node);
}
