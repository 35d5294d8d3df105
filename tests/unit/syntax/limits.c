// Sources that are very deep, long or wide.
#include "tests/unit/syntax/support.h"

enum { MANY = 100000, STACK_ALLOWED = 256 * 1024 };

#define STACK_LIMIT ((const char *)__builtin_frame_address(0) - STACK_ALLOWED)

// `prefix`, then `repeated` so many times, then `suffix`.
static Parsed try_repeated(const char *prefix, const char *repeated, const char *suffix, int count)
{
    CLEANUP(buffer_free) Buffer source = {0};
    buffer_append_string(&source, prefix);
    while (count-- > 0)
        buffer_append_string(&source, repeated);
    buffer_append_string(&source, suffix);
    return try_parse(buffer_string(&source), (ParseOptions){.stack_limit = STACK_LIMIT});
}

static void deep_nesting_is_a_stack_overflow(void **state)
{
    static const char *const openers[] = {
        "(",
        "[",
        "{",
        "({a:",
        "!",
        "++",
        "new ",
        "a=",
        "a**",
        "a?b:",
        "a=>",
        "`${",
        "f(",
        "a[",
        "if(a)",
        "if(a);else ",
        "for(;;)",
        "do ",
        "yield ",
        "with(a)",
        "function f(){",
        "(class extends ",
        "class A{static{",
        "({m(a=",
        "switch(a){default:",
    };
    for (size_t index = 0; index < COUNT_OF(openers); index++) {
        PARSED parsed = try_repeated("function* g() {", openers[index], "", MANY);
        if (parsed.error.status != PARSE_STACK_OVERFLOW)
            fail_msg("%s: %s", openers[index], parsed.error.message);
    }
    PARSED pattern = try_repeated("let ", "[{a:", "", MANY);
    assert_int_equal(pattern.error.status, PARSE_STACK_OVERFLOW);
}

static void long_chains_need_no_stack(void **state)
{
    static const char *const links[] = {"+a", "||a", ".x()", "[0]", "?.x", "`t`", ",a"};
    for (size_t index = 0; index < COUNT_OF(links); index++) {
        PARSED parsed = try_repeated("a", links[index], "", MANY);
        assert_non_null(parsed.syntax);
    }
}

static void a_long_chain_prints_in_linear_space(void **state)
{
    PARSED parsed = try_repeated("a", "+a", "", MANY / 10);
    CLEANUP(buffer_free) Buffer out = {0};
    ast_print(&out, parsed.tree.root);
    assert_in_range(out.size, MANY, MANY * 50);
}

static void a_function_may_be_parsed_again_after_an_overflow(void **state)
{
    PARSED parsed = try_repeated("function f(a) { return () => a, ", "!", "a }", 50);
    FunctionRecord *function = parsed.syntax->functions.items[1];
    CLEANUP(syntax_tree_free) SyntaxTree tree;
    const char *limit = __builtin_frame_address(0);
    int failures = 0;
    for (; !syntax_parse_function(function, limit, &tree, &parsed.error); limit -= 64, failures++)
        assert_int_equal(parsed.error.status, PARSE_STACK_OVERFLOW);
    assert_true(failures > 10);
    assert_int_equal(tree.root->scope->slot_count, 1);
    assert_ptr_equal(parsed.syntax->functions.items[2]->outer_scope, tree.root->scope);
}

static void a_huge_scope_is_searched_by_hash(void **state)
{
    CLEANUP(buffer_free) Buffer source = {0};
    for (int index = 0; index < MANY / 2; index++)
        buffer_format(&source, "let v%d = () => v%d;", index, index);
    PARSED parsed = parse(buffer_string(&source), (ParseOptions){GOAL_COMMONJS});
    for (int index = 0; index < MANY / 2; index++) {
        CLEANUP(syntax_tree_free) SyntaxTree tree;
        assert_true(syntax_parse_function(parsed.syntax->functions.items[index + 1], NULL, &tree, &parsed.error));
        assert_int_equal(tree.root->body.items[0]->operand->reference.variable->slot, index);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deep_nesting_is_a_stack_overflow),
        cmocka_unit_test(long_chains_need_no_stack),
        cmocka_unit_test(a_long_chain_prints_in_linear_space),
        cmocka_unit_test(a_function_may_be_parsed_again_after_an_overflow),
        cmocka_unit_test(a_huge_scope_is_searched_by_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
