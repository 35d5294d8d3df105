// The shape of trees, the values of literals, and positions in the text.
#include "tests/unit/syntax/support.h"

static void describe(Node *node, void *context)
{
    Buffer *out = context;
    if (node->kind == NODE_IDENTIFIER) {
        buffer_append_byte(out, ' ');
        buffer_append_text(out, node->reference.name->text);
        return;
    }
    buffer_format(out, " (%s", node->operation ? ast_operator_text(node->operation) : ast_kind_name(node->kind));
    ast_visit_children(node, describe, out);
    buffer_append_byte(out, ')');
}

static Node *first_expression(const Parsed *parsed)
{
    return parsed->tree.root->body.items[0]->operand;
}

static void assert_shape(const char *source, const char *expected)
{
    PARSED parsed = parse(source, (ParseOptions){.keep_all_trees = true});
    CLEANUP(buffer_free) Buffer actual = {0};
    describe(first_expression(&parsed), &actual);
    assert_string_equal(buffer_string(&actual) + 1, expected);
}

static void operators_bind_as_the_grammar_says(void **state)
{
    assert_shape("a - b - c * d ** e ** f", "(- (- a b) (* c (** d (** e f))))");
    assert_shape("a || b && c | d ^ e & f == g < h << i", "(|| a (&& b (| c (^ d (& e (== f (< g (<< h i))))))))");
    assert_shape("a >>>= b ?\?= c ? d : e", "(>>> a (?? b (CONDITIONAL c d e)))");
    assert_shape("typeof -a++ in b", "(in (typeof (- (++ a))) b)");
    assert_shape("new new a.b(c)(d)(e)", "(CALL (NEW (NEW (MEMBER a) c) d) e)");
    assert_shape("(a?.[b].c).d", "(MEMBER (OPTIONAL_CHAIN (MEMBER (INDEX a b))))");
    assert_shape("a / b /c", "(/ (/ a b) c)");
    assert_shape("a\n++b", "a");
    assert_shape("[a = b, , ...[c]] = d", "(ASSIGN (ARRAY_PATTERN (DEFAULT a b) (HOLE) (REST (ARRAY_PATTERN c))) d)");
    assert_shape("({a}, ...b) => c", "(FUNCTION (OBJECT_PATTERN (PROPERTY (STRING) a)) (REST b) (RETURN c))");
}

static void numbers_have_their_values(void **state)
{
    static const struct {
        const char *source;
        double value;
    } cases[] = {
        {"7", 7},     {"1_000.5e-1", 100.05}, {".5", 0.5}, {"5.", 5},       {"0xFf", 255},
        {"0b101", 5}, {"0o17", 15},           {"017", 15}, {"019.5", 19.5}, {"9007199254740993", 9007199254740992.0}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        PARSED parsed = parse(cases[index].source, (ParseOptions){0});
        assert_true(first_expression(&parsed)->number == cases[index].value);
    }
    PARSED big = parse("0xA_Bn", (ParseOptions){0});
    assert_text(first_expression(&big)->bigint.digits->text, "AB");
    assert_int_equal(first_expression(&big)->bigint.radix, 16);
    PARSED key = parse("({/*!*/0x10: 1})", (ParseOptions){0});
    assert_text(marked_node(&key, NODE_STRING)->string->text, "16");
}

static void strings_and_templates_have_their_values(void **state)
{
    PARSED string = parse("'\\t\\x41\\u00e9\\u{1F600}\\101\\400\\8\\q\\\r\n.'", (ParseOptions){0});
    assert_text(first_expression(&string)->string->text, "\tAé😀A 08q.");

    PARSED tagged = parse("a`x\r\n\\n${{}}\\u`", (ParseOptions){0});
    Node **strings = first_expression(&tagged)->binary.right->template_literal.strings.items;
    assert_text(strings[0]->template_string.cooked->text, "x\n\n");
    assert_text(strings[0]->template_string.raw->text, "x\n\\n");
    assert_null(strings[1]->template_string.cooked);
    assert_text(strings[1]->template_string.raw->text, "\\u");
}

static void a_name_is_the_same_however_it_is_spelt(void **state)
{
    PARSED parsed = parse("ab + \\u0061\\u{62} // ✓", (ParseOptions){0});
    const Node *sum = first_expression(&parsed);
    assert_ptr_equal(sum->binary.left->reference.name, sum->binary.right->reference.name);
}

static void positions_count_utf16_units_of_the_file_as_it_is(void **state)
{
    PARSED parsed = parse("\xEF\xBB\xBF#!x\r\n(𐐀).run()", (ParseOptions){0});
    const Node *call = first_expression(&parsed);
    assert_int_equal(call->start, 6);
    assert_int_equal(call->position, 11);
    assert_int_equal(call->end, 16);
}

static void comments_are_reported_once_and_in_order(void **state)
{
    PARSED parsed = parse("let /** a */ b; () => { // c\n'/* no */' }\n//# sourceURL=one.js\n//# sourceURL=two.js \n"
                          "//# sourceMappingURL=has space",
                          (ParseOptions){.collect_comments = true});
    const Comment *comments = parsed.syntax->comments.items;
    assert_int_equal(parsed.syntax->comments.count, 5);
    assert_text(text_slice(parsed.source, comments[0].start, comments[0].end), "/** a */");
    assert_text(text_slice(parsed.source, comments[1].start, comments[1].end), "// c");
    assert_text(parsed.syntax->source_url, "two.js");
    assert_int_equal(parsed.syntax->source_mapping_url.length, 0);
}

static void lines_end_at_every_terminator(void **state)
{
    PARSED parsed = parse("a\r\nbb\rc\xE2\x80\xA8\nd", (ParseOptions){0});
    const LineTable *lines = syntax_lines(parsed.syntax);
    assert_int_equal(lines->starts.count, 5);
    assert_text(line_table_line(lines, 0), "a");
    assert_text(line_table_line(lines, 3), "");
    assert_int_equal(line_table_locate(lines, 4).line, 1);
    assert_int_equal(line_table_locate(lines, 4).column, 1);
    assert_int_equal(line_table_locate(lines, 99).line, 4);
    assert_int_equal(line_table_offset(lines, (LineColumn){1, 99}), 5);
    assert_int_equal(line_table_offset(lines, (LineColumn){99, 0}), 10);
}

static void the_printer_shows_scopes_and_escapes_controls(void **state)
{
    PARSED parsed = parse("{ let a = '\\x1b' }", (ParseOptions){0});
    CLEANUP(buffer_free) Buffer out = {0};
    ast_print(&out, parsed.tree.root);
    assert_string_equal(buffer_string(&out), "CODE 0-18\n"
                                             "  BLOCK 0-18\n"
                                             "    | block scope: let a register\n"
                                             "    DECLARATION 2-16 let\n"
                                             "      DECLARATOR 6-16\n"
                                             "        IDENTIFIER 6-7 a register\n"
                                             "        STRING 10-16 \"\\x1b\"\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_the_grammar_says),
        cmocka_unit_test(numbers_have_their_values),
        cmocka_unit_test(strings_and_templates_have_their_values),
        cmocka_unit_test(a_name_is_the_same_however_it_is_spelt),
        cmocka_unit_test(positions_count_utf16_units_of_the_file_as_it_is),
        cmocka_unit_test(comments_are_reported_once_and_in_order),
        cmocka_unit_test(lines_end_at_every_terminator),
        cmocka_unit_test(the_printer_shows_scopes_and_escapes_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
