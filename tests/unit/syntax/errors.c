// What each goal accepts, and what it refuses with which message and where.
#include "tests/unit/syntax/support.h"

typedef struct {
    const char *source;
    uint32_t start;
    const char *message;
} Refusal;

static const Refusal script_refusals[] = {
    {"a b", 2, "Unexpected identifier 'b'"},
    {"a = ;", 4, "Unexpected token ';'"},
    {"function f() {", 14, "Unexpected end of input"},
    {"1 2", 2, "Unexpected number"},
    {"a @", 2, "Invalid or unexpected token"},
    {"'abc\n'", 0, "Invalid or unexpected token"},
    {"3in x", 0, "Invalid or unexpected token"},
    {"'\\xg'", 1, "Invalid hexadecimal escape sequence"},
    {"'\\u{110000}'", 1, "Undefined Unicode code-point"},
    {"1__0", 2, "Only one underscore is allowed as numeric separator"},
    {"`\\01`", 0, "Octal escape sequences are not allowed in template strings."},
    {"x = /a", 4, "Invalid regular expression: missing /"},
    {"/(/", 0, "Invalid regular expression: /(/: Unterminated group"},
    {"/a/gg", 0, "Invalid regular expression flags"},
    {"v\\u0061r x", 0, "Keyword must not contain escaped characters"},
    {"f(a b)", 2, "missing ) after argument list"},
    {"await x", 0, "await is only valid in async functions and the top level bodies of modules"},
    {"import x from 'y'", 0, "Cannot use import statement outside a module"},
    {"import.meta", 0, "Cannot use 'import.meta' outside a module"},
    {"export {}", 0, "Unexpected token 'export'"},
    {"1 = 2", 0, "Invalid left-hand side in assignment"},
    {"a?.b = 1", 0, "Invalid left-hand side in assignment"},
    {"f() &&= 1", 0, "Invalid left-hand side in assignment"},
    {"({a = 1})", 4, "Invalid shorthand property initializer"},
    {"[{a = 1}.b] = c", 4, "Invalid shorthand property initializer"},
    {"({__proto__: 1, __proto__: 2, m() { for ([a] of b); }})", 16,
     "Duplicate __proto__ fields are not allowed in object literals"},
    {"[...a, b] = c", 1, "Rest element must be last element"},
    {"([a.b]) => 1", 2, "Illegal property in declaration context"},
    {"a + b => 1", 0, "Malformed arrow function parameter list"},
    {"(a, a) => 1", 4, "Duplicate parameter name not allowed in this context"},
    {"function* g() { (a = yield) => 1 }", 21, "Yield expression not allowed in formal parameter"},
    {"a ?? b || c", 7, "Unexpected token '||'"},
    {"new a?.b()", 5, "Invalid optional chain from new expression"},
    {"let a; var a", 11, "Identifier 'a' has already been declared"},
    {"function f() { { var a } let a }", 29, "Identifier 'a' has already been declared"},
    {"function f(a = 1) { let a }", 24, "Identifier 'a' has already been declared"},
    {"try {} catch (e) { let e }", 23, "Identifier 'e' has already been declared"},
    {"const a", 6, "Missing initializer in const declaration"},
    {"if (a) let [b] = c", 7, "Lexical declaration cannot appear in a single-statement context"},
    {"for (let a = 1 of b);", 9, "for-of loop variable declaration may not have an initializer."},
    {"return", 0, "Illegal return statement"},
    {"for (;;) () => { break }", 17, "Illegal break statement"},
    {"a: { for (;;) continue a }", 23, "Illegal continue statement: 'a' does not denote an iteration statement"},
    {"a: a: ;", 3, "Label 'a' has already been declared"},
    {"function f(eval) { 'use strict' }", 11, "Unexpected eval or arguments in strict mode"},
    {"function static() { 'use strict' }", 9, "Unexpected strict mode reserved word"},
    {"'\\1'; 'use strict'", 0, "Octal escape sequences are not allowed in strict mode."},
    {"'use strict'; 010", 14, "Octal literals are not allowed in strict mode."},
    {"function f(a = 1) { 'use strict' }", 20,
     "Illegal 'use strict' directive in function with non-simple parameter list"},
    {"() => new.target", 6, "new.target expression is not allowed here"},
    {"class A { constructor() { super() } }", 26, "'super' keyword unexpected here"},
    {"class A { m() { () => this.#x } }", 27, "Private field '#x' must be declared in an enclosing class"},
    {"class A { get #x() {} static set #x(v) {} }", 33, "Identifier '#x' has already been declared"},
    {"class A { x = () => arguments }", 20,
     "'arguments' is not allowed in class field initializer or static initialization block"},
    {"%DebugPrint(1)", 0, "Unexpected token '%'"},
    {"using a = b", 0, "A using declaration at the top level of a script must stand in a block"},
};

static const Refusal module_refusals[] = {
    {"export {a}", 8, "Export 'a' is not defined in module"},
    {"export let a; export {a}", 22, "Duplicate export of 'a'"},
    {"import a from 'a'; function a() {}", 28, "Identifier 'a' has already been declared"},
    {"function f() { await }", 15, "Unexpected reserved word"},
    {"with (a);", 0, "Strict mode code may not include a with statement"},
};

static void assert_refused(Refusal refusal, ParseOptions options)
{
    PARSED parsed = try_parse(refusal.source, options);
    if (parsed.syntax)
        fail_msg("accepted: %s", refusal.source);
    assert_string_equal(parsed.error.message, refusal.message);
    if (parsed.error.start != refusal.start)
        fail_msg("%s: at %u", refusal.source, parsed.error.start);
}

static void assert_accepted(const char *source, ParseOptions options)
{
    Parsed parsed = parse(source, options);
    parsed_free(&parsed);
}

static void early_errors_have_their_message_and_place(void **state)
{
    for (size_t index = 0; index < COUNT_OF(script_refusals); index++)
        assert_refused(script_refusals[index], (ParseOptions){0});
    for (size_t index = 0; index < COUNT_OF(module_refusals); index++)
        assert_refused(module_refusals[index], (ParseOptions){GOAL_MODULE});
}

static void odd_but_valid_scripts_are_accepted(void **state)
{
    static const char *const sources[] = {
        "",
        "\xEF\xBB\xBF#!/usr/bin/env node\r\nx",
        "x <!-- y\n--> z",
        "a?.5:1",
        "let\nlet2; var let, yield, await, async, of, using; let = 1; for (let in a);",
        "for (async of => 1;;); for (using of a); for (var a = 1 in b);",
        "f() = 1; f()++; for (f() of a);",
        "if (a) function f() {} else function f() {} l: function g() {}",
        "{ function f() {} function f() {} } try {} catch (e) { var e }",
        "({a = 1, __proto__: b, __proto__: c} = d); ({a = 1}) => 1; async ({a = 1}) => 1; [(a), (b.c) = 1] = d",
        "do ; while (a) b",
        "a: b: for (;;) { switch (c) { default: continue a } }",
        "class A { static; get; async\nx; static async *#m() { #m in this } 'constructor'() {} }",
        "async function f() { await using a = b, c = d; for await (async of e); }",
        "tag`\\u{`",
    };
    for (size_t index = 0; index < COUNT_OF(sources); index++)
        assert_accepted(sources[index], (ParseOptions){0});
}

static void a_commonjs_body_is_a_function_body(void **state)
{
    ParseOptions options = {GOAL_COMMONJS, .parameter_names = (const char *[]){"module"}, .parameter_count = 1};
    assert_accepted("var module; if (new.target) return arguments", options);
    assert_refused((Refusal){"let module", 4, "Identifier 'module' has already been declared"}, options);
    assert_refused((Refusal){"}); (function () {", 0, "Unexpected token '}'"}, options);
}

static bool constructs(const char *parameters, const char *body)
{
    CLEANUP(buffer_free) Buffer text = {0};
    buffer_format(&text, "function anonymous(%s\n", parameters);
    ParseOptions options = {GOAL_FUNCTION_CONSTRUCTOR, .parameters_end = text.size};
    buffer_format(&text, ") {\n%s\n}", body);
    PARSED parsed = try_parse(buffer_string(&text), options);
    return parsed.syntax && !parsed.syntax->functions.items[1]->binds_own_name;
}

static void a_constructed_function_needs_each_part_valid_alone(void **state)
{
    assert_true(constructs("a, b // comment", "return a // comment"));
    assert_false(constructs("/*", "*/) {"));
    assert_false(constructs("a) { if (b", "}"));
    assert_false(constructs("", "}; function other() {"));
}

static void options_allow_natives_and_top_level_await(void **state)
{
    PARSED natives = parse("a % /*!*/%Count(f, 1)", (ParseOptions){.allow_natives = true});
    assert_text(marked_node(&natives, NODE_INTRINSIC)->intrinsic.name->text, "Count");

    PARSED awaiting = parse("await a", (ParseOptions){.allow_top_level_await = true});
    assert_true(awaiting.tree.root->record->is_async);
    PARSED not_awaiting = parse("async () => await a", (ParseOptions){.allow_top_level_await = true});
    assert_false(not_awaiting.tree.root->record->is_async);
}

static void a_long_subject_is_cut_and_the_reason_kept(void **state)
{
    CLEANUP(buffer_free) Buffer source = {0};
    buffer_append_string(&source, "/(");
    for (int count = 0; count < 500; count++)
        buffer_append_string(&source, "é");
    buffer_append_string(&source, "/");
    PARSED parsed = try_parse(buffer_string(&source), (ParseOptions){0});
    assert_non_null(strstr(parsed.error.message, "é...: Unterminated group"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(early_errors_have_their_message_and_place),
        cmocka_unit_test(odd_but_valid_scripts_are_accepted),
        cmocka_unit_test(a_commonjs_body_is_a_function_body),
        cmocka_unit_test(a_constructed_function_needs_each_part_valid_alone),
        cmocka_unit_test(options_allow_natives_and_top_level_await),
        cmocka_unit_test(a_long_subject_is_cut_and_the_reason_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
