// What each use of a name resolves to. In a source, `/*!*/` marks the use or function in question.
#include "tests/unit/syntax/support.h"

static const ParseOptions eagerly = {.keep_all_trees = true};

static void assert_reference(const Parsed *parsed, NodeKind kind, const char *expected)
{
    Reference reference = marked_node(parsed, kind)->reference;
    const char *place = reference.kind == REFERENCE_GLOBAL ? "global" : "dynamic";
    if (reference.kind == REFERENCE_VARIABLE)
        place = reference.variable->storage == STORAGE_CONTEXT ? "context" : "register";
    CLEANUP(buffer_free) Buffer actual = {0};
    buffer_format(&actual, "%s%s", place, reference.needs_tdz_check ? " checked" : "");
    if (strcmp(buffer_string(&actual), expected) != 0)
        fail_msg("%.*s: %s", (int)parsed->source.length, parsed->source.latin1, actual.bytes);
    assert_true(!reference.needs_tdz_check || reference.variable->starts_empty);
}

static void assert_resolves(const char *source, const char *expected)
{
    PARSED parsed = parse(source, eagerly);
    assert_reference(&parsed, NODE_IDENTIFIER, expected);
}

static void only_captured_variables_are_in_contexts(void **state)
{
    assert_resolves("function f(a) { /*!*/a }", "register");
    assert_resolves("function f(a) { /*!*/a; () => a }", "context");
    assert_resolves("function f(a) { /*!*/a; (a) => a }", "register");
    assert_resolves("function f(a) { /*!*/a; (b = () => a, a) => 0 }", "register");
    assert_resolves("function f(a) { /*!*/a; class B { c = a } }", "context");
    assert_resolves("function f(a) { /*!*/a; class B { [a] } }", "register");
    assert_resolves("function f(a) { /*!*/a; function g() { eval('') } }", "context");
    assert_resolves("function f(a) { /*!*/a; with (b) a }", "context");
    assert_resolves("function f() { { let a; /*!*/a } eval('') }", "register");
    assert_resolves("let a; /*!*/a", "global");
    assert_resolves("(function f() { /*!*/f })", "register");
    assert_resolves("function f(a = /*!*/b) { var b }", "global");
}

static void with_and_sloppy_eval_make_outer_names_dynamic(void **state)
{
    assert_resolves("with (a) () => /*!*/b", "dynamic");
    assert_resolves("with (/*!*/a);", "global");
    assert_resolves("with (a) { let b; /*!*/b }", "register");
    assert_resolves("function f() { /*!*/a; eval('') }", "dynamic");
    assert_resolves("function f(a) { /*!*/a; eval('') }", "context");
    assert_resolves("function f() { 'use strict'; /*!*/a; eval('') }", "global");
    assert_resolves("(function f() { /*!*/f; eval('') })", "dynamic");
    assert_resolves("(a = eval('')) => /*!*/b", "dynamic");
    assert_resolves("function f() { /*!*/a; eval?.('') }", "global");

    PARSED parsed = parse("function f() { with (a) /*!*/this }", eagerly);
    assert_reference(&parsed, NODE_THIS, "register");
}

static void position_proves_most_checks_needless(void **state)
{
    assert_resolves("{ let a; /*!*/a }", "register");
    assert_resolves("{ /*!*/a; let a }", "register checked");
    assert_resolves("{ let a = /*!*/a }", "register checked");
    assert_resolves("{ let a; () => () => /*!*/a }", "context");
    assert_resolves("{ () => /*!*/a; let a }", "context checked");
    assert_resolves("{ let a; function f() { /*!*/a } }", "context checked");
    assert_resolves("{ let a; { function f() { /*!*/a } } }", "context");
    assert_resolves("switch (0) { case 1: let a; case 0: /*!*/a }", "register checked");
    assert_resolves("for (let a of /*!*/a);", "register checked");
    assert_resolves("for (let a of b) /*!*/a", "register");
    assert_resolves("function f(a = /*!*/b, b) {}", "register checked");
    assert_resolves("function f(a, b = /*!*/a) {}", "register");
    assert_resolves("class A extends /*!*/A {}", "register checked");

    PARSED parsed = parse("class A extends B { constructor() { /*!*/this } }", eagerly);
    assert_reference(&parsed, NODE_THIS, "register checked");
}

static void a_sloppy_block_function_gets_a_var_unless_that_clashes(void **state)
{
    assert_resolves("function f() { /*!*/g; { function g() {} } }", "register");
    assert_resolves("function f() { 'use strict'; /*!*/g; { function g() {} } }", "global");
    assert_resolves("function f() { /*!*/g; { async function g() {} } }", "global");
    assert_resolves("function f() { /*!*/g; { { function g() {} } let g } }", "global");
    assert_resolves("function f() { /*!*/g; try {} catch (g) { { function g() {} } } }", "register");

    PARSED parsed = parse("function f(g) { { /*!*/function g() {} } }", eagerly);
    assert_null(marked_node(&parsed, NODE_FUNCTION_DECLARATION)->function.annex_b_variable);
}

static bool maps_arguments(const char *body)
{
    CLEANUP(buffer_free) Buffer source = {0};
    buffer_format(&source, "(/*!*/function (a) { %s })", body);
    PARSED parsed = parse(buffer_string(&source), eagerly);
    const FunctionTree *tree = marked_node(&parsed, NODE_FUNCTION)->function.tree;
    assert_non_null(tree->arguments_variable);
    assert_int_equal(tree->scope->variables->storage == STORAGE_CONTEXT, tree->needs_mapped_arguments);
    return tree->needs_mapped_arguments;
}

static void arguments_are_mapped_only_if_a_script_could_tell(void **state)
{
    assert_false(maps_arguments("g.apply(this, arguments); return arguments[arguments.length - 1]"));
    assert_false(maps_arguments("'use strict'; g(arguments)"));
    static const char *const telling[] = {
        "g(arguments)",       "arguments[0] = 1",  "[arguments[0]] = b",      "delete arguments[0]",
        "arguments[0]()",     "a++; arguments[0]", "var a = 1; arguments[0]", "function a() {} arguments[0]",
        "() => arguments[0]", "eval('')",
    };
    for (size_t index = 0; index < COUNT_OF(telling); index++)
        assert_true(maps_arguments(telling[index]));
}

// Parses `code` as a direct eval in the innermost scope of the marked function.
static Parsed try_eval(const Parsed *caller, const char *code)
{
    Scope *scope = marked_node(caller, NODE_FUNCTION)->function.tree->body_scope;
    return try_parse(code, (ParseOptions){GOAL_EVAL, .caller_scope = scope});
}

static bool eval_accepts(const char *caller_source, const char *code)
{
    PARSED caller = parse(caller_source, eagerly);
    PARSED evaluated = try_eval(&caller, code);
    return evaluated.syntax != NULL;
}

static void an_eval_may_do_what_its_caller_may(void **state)
{
    const char *plain = "(/*!*/function () { let a; var b; eval('') })";
    assert_true(eval_accepts(plain, "new.target; var b; let a; with (b);"));
    assert_true(eval_accepts(plain, "'use strict'; var a"));
    assert_false(eval_accepts(plain, "var a"));
    assert_false(eval_accepts(plain, "super.a"));
    assert_false(eval_accepts(plain, "return"));

    const char *field = "class A { #x; y = /*!*/() => eval('') }";
    assert_true(eval_accepts(field, "super.a; () => this.#x"));
    assert_false(eval_accepts(field, "() => this.#z"));
    assert_false(eval_accepts(field, "arguments"));
    assert_false(eval_accepts(field, "with (a);"));
    assert_false(eval_accepts("/*!*/() => eval('')", "new.target"));
}

static void an_eval_resolves_against_its_callers_scopes(void **state)
{
    PARSED caller = parse("(/*!*/function () { let a; eval('') })", eagerly);
    PARSED outer_name = try_eval(&caller, "/*!*/a");
    assert_reference(&outer_name, NODE_IDENTIFIER, "context checked");
    PARSED receiver = try_eval(&caller, "/*!*/this");
    assert_reference(&receiver, NODE_THIS, "context");
    PARSED own_var = try_eval(&caller, "var b; /*!*/b");
    assert_reference(&own_var, NODE_IDENTIFIER, "dynamic");
    assert_int_equal(own_var.tree.root->scope->variables->storage, STORAGE_CALLER);

    PARSED indirect = parse("var b; /*!*/b", (ParseOptions){GOAL_EVAL});
    assert_reference(&indirect, NODE_IDENTIFIER, "global");
}

static void a_debuggers_eval_looks_up_what_is_in_no_context(void **state)
{
    PARSED paused = parse("() => this; (/*!*/function (a) {})", eagerly);
    PARSED parameter = try_eval(&paused, "/*!*/a");
    assert_reference(&parameter, NODE_IDENTIFIER, "dynamic");
    PARSED receiver = try_eval(&paused, "/*!*/this");
    assert_reference(&receiver, NODE_THIS, "dynamic");
}

static void a_module_lists_its_imports_and_exports(void **state)
{
    PARSED parsed = parse("import a, {'b c' as d} from 'x' with {type: 'json'}; export {d as e, f};"
                          "export * as g from 'y'; export * from 'z'; let f; export default 1",
                          (ParseOptions){GOAL_MODULE});
    const ModuleEntries *module = &parsed.syntax->module;
    assert_int_equal(module->requests.count, 3);
    assert_text(module->requests.items[0].attributes[0].value->text, "json");
    assert_text(module->imports.items[0].import_name->text, "default");
    assert_int_equal(module->imports.items[1].variable->kind, VARIABLE_IMPORT);

    const ExportEntry *exports = module->exports.items;
    ExportKind kinds[] = {EXPORT_INDIRECT, EXPORT_LOCAL, EXPORT_NAMESPACE, EXPORT_STAR, EXPORT_LOCAL};
    assert_int_equal(module->exports.count, COUNT_OF(kinds));
    for (size_t index = 0; index < COUNT_OF(kinds); index++)
        assert_int_equal(exports[index].kind, kinds[index]);
    assert_text(exports[0].import_name->text, "b c");
    assert_true(exports[1].variable->starts_empty);
    assert_int_equal(exports[3].request, 2);
    assert_int_equal(parsed.tree.root->scope->slot_count, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_captured_variables_are_in_contexts),
        cmocka_unit_test(with_and_sloppy_eval_make_outer_names_dynamic),
        cmocka_unit_test(position_proves_most_checks_needless),
        cmocka_unit_test(a_sloppy_block_function_gets_a_var_unless_that_clashes),
        cmocka_unit_test(arguments_are_mapped_only_if_a_script_could_tell),
        cmocka_unit_test(an_eval_may_do_what_its_caller_may),
        cmocka_unit_test(an_eval_resolves_against_its_callers_scopes),
        cmocka_unit_test(a_debuggers_eval_looks_up_what_is_in_no_context),
        cmocka_unit_test(a_module_lists_its_imports_and_exports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
