// The records that the first pass keeps, and parsing a function again from one.
#include "tests/unit/syntax/support.h"

static void assert_named(const char *source, const char *name, const char *inferred_name)
{
    PARSED parsed = parse(source, (ParseOptions){0});
    const FunctionRecord *record = VECTOR_LAST(&parsed.syntax->functions);
    assert_text(record->name ? record->name->text : text_from_ascii("-"), name);
    assert_text(record->inferred_name ? record->inferred_name->text : text_from_ascii("-"), inferred_name);
}

static void functions_are_named_as_the_language_and_v8_do(void **state)
{
    assert_named("var a = (function () {})", "a", "-");
    assert_named("a = function b() {}", "b", "-");
    assert_named("a ||= () => {}", "a", "-");
    assert_named("a += () => {}", "-", "-");
    assert_named("(a) = () => {}", "-", "a");
    assert_named("[a = class {}] = b", "a", "-");
    assert_named("({get 1e3() {}})", "get 1000", "-");
    assert_named("({__proto__: () => {}})", "-", "-");
    assert_named("({[a]: () => {}})", "-", "-");
    assert_named("class A { #b = () => {} }", "#b", "-");
    assert_named("A.prototype.b = function () {}", "-", "A.b");
    assert_named("function A() { this.b = () => {} }", "-", "A.b");
}

static void a_record_describes_a_function_that_never_ran(void **state)
{
    PARSED parsed =
        parse("function f(x) { 'use strict'; return async (a, b = x, ...c) => (y = a) }", (ParseOptions){0});
    const FunctionRecord *arrow = parsed.syntax->functions.items[2];
    assert_ptr_equal(arrow->parent, parsed.syntax->functions.items[1]);
    assert_text(text_slice(parsed.source, arrow->start, arrow->end), "async (a, b = x, ...c) => (y = a)");
    assert_int_equal(arrow->parameters_start, 43);
    assert_int_equal(function_return_position(arrow), arrow->end);
    assert_int_equal(arrow->length, 1);
    assert_int_equal(arrow->parameter_count, 2);
    assert_true(arrow->is_async && arrow->is_strict && arrow->has_rest_parameter);
    assert_null(arrow->outer_scope);

    assert_int_equal(arrow->free_name_count, 2);
    assert_int_equal(arrow->parent->free_name_count, 1);
    assert_text(arrow->parent->free_names[0].name->text, "y");
    assert_true(arrow->parent->free_names[0].is_assigned);
}

static const char program[] =
    "function outer(p, {q} = () => p) { let a = 1, b; const c = x => y => a + x + b++ + this.z + arguments[0];\n"
    "  function hoisted() { return c(late) } let late = `t${function () { return /[/]/.test('\\u00e9') }}`;\n"
    "  for (let i = 0, f = v => v; i < 1e3; i++) l: { try { (async function* g() { yield await i, g }) }\n"
    "    catch ({e}) { if (e) function inner() { with (e) return () => b } } finally { break l } }\n"
    "  for (var k = n => n in p) switch (k) { case 0n: let s; default: (m = (o = () => s) => o) => m }\n"
    "  return class A extends p { #m() { return () => super.m(#m in A) } [q] = () => new.target;\n"
    "    static { var v = () => this.#m ?? v } constructor() { (() => super(...arguments))() } } }\n"
    "(function named(a) { var o = {get g() { return eval('a') }, class: class {}}; return () => named?.[o] })";

typedef struct {
    Node *nodes[64];
    size_t count;
} FunctionNodes;

static void collect_functions(Node *node, void *context)
{
    FunctionNodes *functions = context;
    if (node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_DECLARATION)
        functions->nodes[functions->count++] = node;
    ast_visit_children(node, collect_functions, functions);
}

static void assert_same_trees(const FunctionTree *left, const FunctionTree *right)
{
    CLEANUP(buffer_free) Buffer left_text = {0};
    CLEANUP(buffer_free) Buffer right_text = {0};
    ast_print(&left_text, left);
    ast_print(&right_text, right);
    assert_string_equal(buffer_string(&left_text), buffer_string(&right_text));
}

// Returns how many functions were compared.
static size_t compare_lazy_with_eager(const char *source)
{
    PARSED lazy = try_parse(source, (ParseOptions){0});
    PARSED eager = try_parse(source, (ParseOptions){.keep_all_trees = true});
    assert_int_equal(lazy.error.status, eager.error.status);
    if (!lazy.syntax)
        return 0;

    // A lazy tree stops at inner functions, so cut the eager one apart there.
    FunctionNodes functions = {0};
    FunctionTree *expected[COUNT_OF(functions.nodes)] = {0};
    NODE_LIST_FOR_EACH (statement, eager.tree.root->body)
        collect_functions(statement, &functions);
    for (size_t index = 0; index < functions.count; index++) {
        expected[functions.nodes[index]->function.record->index] = functions.nodes[index]->function.tree;
        functions.nodes[index]->function.tree = NULL;
    }

    assert_same_trees(lazy.tree.root, eager.tree.root);
    for (size_t index = 1; index < lazy.syntax->functions.count; index++) {
        if (!expected[index])
            continue;
        CLEANUP(syntax_tree_free) SyntaxTree tree;
        assert_true(syntax_parse_function(lazy.syntax->functions.items[index], NULL, &tree, &lazy.error));
        assert_same_trees(tree.root, expected[index]);
    }
    return functions.count;
}

static void parsing_lazily_gives_the_trees_of_parsing_eagerly(void **state)
{
    assert_in_range(compare_lazy_with_eager(program), 20, 30);
}

// Most of these are errors, which exercises every way out of the parser.
static void so_it_does_with_any_piece_of_the_source_cut_out(void **state)
{
    size_t valid = 0;
    for (size_t start = 0; start < sizeof(program) - 1; start++) {
        for (size_t length = 1; length < 4 * sizeof(program); length *= 6) {
            CLEANUP(buffer_free) Buffer source = {0};
            buffer_format(&source, "%.*s%s", (int)start, program,
                          program + MINIMUM(start + length, sizeof(program) - 1));
            valid += compare_lazy_with_eager(buffer_string(&source)) > 0;
        }
    }
    assert_true(valid > 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(functions_are_named_as_the_language_and_v8_do),
        cmocka_unit_test(a_record_describes_a_function_that_never_ran),
        cmocka_unit_test(parsing_lazily_gives_the_trees_of_parsing_eagerly),
        cmocka_unit_test(so_it_does_with_any_piece_of_the_source_cut_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
