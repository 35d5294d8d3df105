// parser.c: the ways into the parser: a whole source for each goal, and one function again.
#include "runtime/syntax/grammar.h"

Parser parser_create(Syntax *syntax, uint32_t end, const void *stack_limit, SyntaxTree *tree, ParseError *error)
{
    *tree = (SyntaxTree){0};
    error->status = PARSE_OK;
    return (Parser){
        .lexer = {.source = text_slice(syntax->source, 0, end), .syntax = syntax, .error = error},
        .analyzer = {.syntax = syntax, .names = syntax->known_names, .stack_limit = stack_limit, .error = error},
        .syntax = syntax,
        .names = syntax->known_names,
        .stack_limit = stack_limit,
        .arena = &tree->arena,
        .keeps_values = true,
    };
}

void parser_release(Parser *parser)
{
    VECTOR_FREE(&parser->lexer.scratch);
    VECTOR_FREE(&parser->pending);
    VECTOR_FREE(&parser->analyzer.free_names);
    hash_map_free(&parser->export_names);
}

// Resolves the tree's names, and releases all but the tree. On failure that goes too.
static bool end_parse(Parser *parser, SyntaxTree *tree, Scope *outer_scope)
{
    bool succeeded = !lexer_has_failed(&parser->lexer) && analysis_complete(&parser->analyzer, tree->root, outer_scope);
    parser_release(parser);
    if (!succeeded)
        syntax_tree_free(tree);
    return succeeded;
}

static FunctionKind top_level_kind(ParseGoal goal)
{
    switch (goal) {
    case GOAL_MODULE:
        return FUNCTION_MODULE;
    case GOAL_COMMONJS:
        return FUNCTION_COMMONJS;
    case GOAL_EVAL:
        return FUNCTION_EVAL;
    default:
        return FUNCTION_SCRIPT;
    }
}

// They stand nowhere in the source, so each has an empty range at its start.
static NodeList make_commonjs_parameters(Parser *parser, const ParseOptions *options)
{
    size_t base = parser->pending.count;
    for (uint32_t index = 0; index < options->parameter_count; index++) {
        Name *name = name_intern_copy(&parser->syntax->names, text_from_ascii(options->parameter_names[index]));
        parser_push(parser, parser_new_reference(parser, NODE_IDENTIFIER, name, 0, 0));
    }
    return parser_take_list(parser, base);
}

// The parameters and the body are each valid alone if the function's braces are the ones that were
// put around the body: the opening one is checked here, and the closing one must end the source.
static NodeList parse_constructed_function(Parser *parser, uint32_t parameters_end)
{
    Node *statement = parser_new_node(parser, NODE_EXPRESSION_STATEMENT, 0);
    statement->operand = parse_function(parser, AS_EXPRESSION);
    FunctionRecord *record = statement->operand->function.record;
    record->binds_own_name = false;
    if (record->body_start != parameters_end + strlen(") "))
        parser_fail(parser, record->parameters_start, record->body_start, "Arg string terminates parameters early");
    return parser_list_of(parser, parser_finish(parser, statement));
}

static FunctionTree *parse_top_level(Parser *parser, const ParseOptions *options, const Scope *caller)
{
    FunctionRecord *record = parser_record_at(parser, 0, top_level_kind(options->goal));
    record->end = record->text_end = parser->syntax->source.length;
    record->is_strict = options->is_strict || options->goal == GOAL_MODULE || (caller && caller->is_strict);
    FunctionTree *tree = parser_new_tree(parser, record);
    if (options->goal == GOAL_COMMONJS)
        tree->parameters = make_commonjs_parameters(parser, options);
    record->length = record->parameter_count = tree->parameters.count;

    FunctionState state;
    parser_enter_function(parser, &state, record);
    state.can_await = options->goal == GOAL_MODULE || options->allow_top_level_await;
    const FunctionRecord *receiver = scope_receiver_function(caller);
    if (receiver)
        state.permits = function_permissions(receiver);

    lexer_seek(&parser->lexer, 0);
    tree->body = options->goal == GOAL_FUNCTION_CONSTRUCTOR
                     ? parse_constructed_function(parser, options->parameters_end)
                     : parse_body(parser);
    parser_expect(parser, TOKEN_END);
    parser->function = NULL;
    return tree;
}

// An arrow's record is made after those in its parameters, and a default constructor's after the methods.
static void sort_functions(Syntax *syntax)
{
    qsort(syntax->functions.items + 1, syntax->functions.count - 1, sizeof(FunctionRecord *), function_records_compare);
    for (uint32_t index = 0; index < syntax->functions.count; index++)
        syntax->functions.items[index]->index = index;
}

Syntax *syntax_create(Text source)
{
    Syntax *syntax = NEW(Syntax);
    syntax->source = source.length > 0 ? source : text_from_ascii("");
    syntax->known_names = known_names_create(&syntax->names);
    return syntax;
}

Syntax *syntax_parse(Text source, const ParseOptions *options, SyntaxTree *tree, ParseError *error)
{
    Syntax *syntax = syntax_create(source);
    syntax->is_module = options->goal == GOAL_MODULE;
    syntax->allow_natives = options->allow_natives;
    Scope *caller = options->goal == GOAL_EVAL ? options->caller_scope : NULL;

    Parser parser = parser_create(syntax, source.length, options->stack_limit, tree, error);
    parser.analyzer.allows_undeclared_exports = options->allow_undeclared_exports;
    parser.keeps_all_trees = options->keep_all_trees;
    parser.lexer.collects_comments = options->collect_comments;
    tree->root = parse_top_level(&parser, options, caller);
    if (!end_parse(&parser, tree, caller)) {
        syntax_free(syntax);
        return NULL;
    }
    sort_functions(syntax);
    syntax->is_checked = true;
    return syntax;
}

bool syntax_parse_function(FunctionRecord *function, const void *stack_limit, SyntaxTree *tree, ParseError *error)
{
    Parser parser = parser_create(function->syntax, function->end, stack_limit, tree, error);
    tree->root = parse_function_again(&parser, function);
    return end_parse(&parser, tree, function->outer_scope);
}

const LineTable *syntax_lines(Syntax *syntax)
{
    if (syntax->lines.starts.count == 0)
        syntax->lines = line_table_build(syntax->source);
    return &syntax->lines;
}

void syntax_tree_free(SyntaxTree *tree)
{
    arena_free(&tree->arena);
    tree->root = NULL;
}

void syntax_free(Syntax *syntax)
{
    if (!syntax)
        return;
    VECTOR_FREE(&syntax->functions);
    VECTOR_FREE(&syntax->comments);
    VECTOR_FREE(&syntax->module.requests);
    VECTOR_FREE(&syntax->module.imports);
    VECTOR_FREE(&syntax->module.exports);
    line_table_free(&syntax->lines);
    name_table_free(&syntax->names);
    arena_free(&syntax->arena);
    free(syntax);
}
