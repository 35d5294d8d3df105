#include "runtime/regexp/regexp.h"
#include "runtime/base/memory.h"
#include "tests/unit/unit.h"

static RegExpProgram *compile(const char *pattern, const char *letters)
{
    RegExpFlags flags;
    const char *error;
    assert_true(regexp_parse_flags(text_from_ascii(letters), &flags));
    Text source = text_decode_utf8(pattern, strlen(pattern));
    RegExpProgram *program = regexp_compile(source, flags, NULL, &error);
    text_free(&source);
    assert_non_null(program);
    return program;
}

// `expected` is the groups joined by "|", with "-" for one that is unset; or "" for no match.
static void check_one_width(const RegExpProgram *program, Text subject, const char *expected)
{
    RegExpMatcher matcher = {0};
    Buffer groups = {0};
    bool matched = regexp_match(&matcher, program, subject, 0) == REGEXP_MATCH;
    for (size_t group = 0; matched && group < regexp_info(program)->group_count; group++) {
        const int32_t *span = &matcher.captures[2 * group];
        buffer_append_string(&groups, group ? "|" : "");
        buffer_append_text(&groups, span[0] < 0 ? text_from_ascii("-") : text_slice(subject, span[0], span[1]));
    }
    assert_string_equal(buffer_string(&groups), expected);
    buffer_free(&groups);
    regexp_matcher_free(&matcher);
}

static void check(const char *pattern, const char *letters, const char *input, const char *expected)
{
    RegExpProgram *program = compile(pattern, letters);
    Text subject = text_decode_utf8(input, strlen(input));
    uint16_t *widened = NEW_ARRAY(uint16_t, subject.length + 1);
    text_copy(widened, true, subject);
    check_one_width(program, subject, expected);
    check_one_width(program, text_from_utf16(widened, subject.length), expected);
    free(widened);
    text_free(&subject);
    regexp_free(program);
}

static Text repeated(const char *piece, size_t count)
{
    size_t length = strlen(piece);
    char *units = memory_allocate(length * count);
    for (size_t index = 0; index < length * count; index++)
        units[index] = piece[index % length];
    return text_from_latin1(units, length * count);
}

static void each_round_of_a_loop_starts_with_its_groups_unset(void **state)
{
    check("(?:(a)|b)*", "", "ab", "ab|-");
    check("(z)((a+)?(b+)?(c))*", "", "zaacbbbcac", "zaacbbbcac|z|ac|a|-|c");
}

static void an_optional_round_may_not_be_empty(void **state)
{
    check("(a*)*b", "", "b", "b|-");
    check("(?:|a)*", "", "aa", "aa");
    check("(a*){2,}b", "", "ab", "ab|");
}

static void lookbehind_matches_from_right_to_left(void **state)
{
    check("(?<=(\\d+)(\\d+))x", "", "1053x", "x|1|053");
    check("(?<=\\1(a))b", "", "ab aab", "b|a");
    check("(?<!a+)b.", "", "ab1 b2", "b2");
}

static void a_failed_attempt_leaves_no_group_behind(void **state)
{
    check("(?:(?=(a))ab|c)", "", "ac", "c|-");
    check("(?!(a)b)\\w", "", "ab", "b|-");
}

static void modifiers_apply_inside_their_group(void **state)
{
    check("a(?i:b)c", "", "aBC aBc", "aBc");
    check("a(?-i:b)c", "i", "ABC AbC", "AbC");
    check("(?s:.)(?m:^).", "", "a\nb", "\nb");
}

static void a_reference_finds_whichever_namesake_took_part(void **state)
{
    check("(?:(?<x>a)|(?<x>b))\\k<x>", "", "ab aa", "aa|a|-");
    check("(?:(?<x>a)|(?<x>b))\\k<x>", "", "ba bb", "bb|-|b");
}

static void unicode_mode_reads_a_pair_as_one_character(void **state)
{
    check("^(.*)(.)$", "u", "a😀", "a😀|a|😀");
    check("\\ud83d", "u", "😀", "");
    check("[\\p{RGI_Emoji}--\\q{😀}]", "v", "😀🇳🇴", "🇳🇴");
}

static void a_failing_run_is_scanned_once(void **state)
{
    RegExpProgram *program = compile("\\s+$", "");
    RegExpMatcher matcher = {0};
    Text subject = repeated(" ", 1 << 22); // A scan from every position would take hours.
    ((char *)subject.units)[subject.length - 1] = 'x';
    assert_int_equal(regexp_match(&matcher, program, subject, 0), REGEXP_NO_MATCH);
    text_free(&subject);
    regexp_matcher_free(&matcher);
    regexp_free(program);
}

static void errors_are_the_same_with_and_without_compiling(void **state)
{
    const char *cases[][2] = {
        {"a**", "Nothing to repeat"},
        {"(a", "Unterminated group"},
        {"[b-a]", "Range out of order in character class"},
        {"(?<x>a)(?<x>b)", "Duplicate capture group name"},
        {"\\k<x>", "Invalid named capture referenced"},
        {"(?ii:a)", "Repeated flag in flag group"},
        {"[^\\q{ab}]", "Negated character class may contain strings"},
        {"[a--b&&c]", "Invalid set operation in character class"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Text source = text_from_ascii(cases[index][0]);
        const char *error;
        assert_null(regexp_compile(source, REGEXP_UNICODE_SETS, NULL, &error));
        assert_string_equal(error, cases[index][1]);
        assert_string_equal(regexp_check_pattern(source, REGEXP_UNICODE_SETS, NULL), cases[index][1]);
    }
}

static void check_refused(const char *piece, size_t count, const char *expected)
{
    const char *error;
    Text source = repeated(piece, count);
    assert_null(regexp_compile(source, REGEXP_UNICODE_SETS, (char *)__builtin_frame_address(0) - 100000, &error));
    assert_string_equal(error, expected);
    text_free(&source);
}

static void patterns_past_a_limit_are_refused(void **state)
{
    check_refused("(?:", 100000, "Stack overflow");
    check_refused("[", 100000, "Stack overflow");
    check_refused("()", REGEXP_MAXIMUM_GROUPS + 1, "Too many captures");
    check_refused("\\p{L}", 20000, "Regular expression too large");
    check_refused("a", 3000000, "Regular expression too large");
}

static void the_backtrack_stack_has_a_limit(void **state)
{
    RegExpProgram *program = compile("(?:a?){2000000000}", "");
    RegExpMatcher matcher = {0};
    assert_int_equal(regexp_match(&matcher, program, text_from_ascii(""), 0), REGEXP_STACK_OVERFLOW);
    assert_null(matcher.stack);
    regexp_matcher_free(&matcher);
    regexp_free(program);
}

typedef struct {
    RegExpMatcher matcher;
    int polls_left;
} Polled;

static bool match_something_else(void *context)
{
    Polled *polled = context;
    RegExpProgram *program = compile("(x)(y)(z)", "");
    assert_int_equal(regexp_match(&polled->matcher, program, text_from_ascii("xyz"), 0), REGEXP_MATCH);
    regexp_free(program);
    return --polled->polls_left > 0;
}

static void a_poll_may_use_the_matcher_and_may_end_the_match(void **state)
{
    RegExpProgram *program = compile("(b)(?:(?:a+)+c|a)", "");
    Polled polled = {{.poll = match_something_else, .poll_context = &polled}, 1000};
    assert_int_equal(regexp_match(&polled.matcher, program, text_from_ascii("baaaaaaaaaaaaaaaa"), 0), REGEXP_MATCH);
    assert_true(polled.polls_left < 1000);
    assert_memory_equal(polled.matcher.captures, ((int32_t[]){0, 2, 0, 1}), 4 * sizeof(int32_t));

    Text hopeless = text_from_ascii("baaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa");
    assert_int_equal(regexp_match(&polled.matcher, program, hopeless, 0), REGEXP_INTERRUPTED);
    regexp_matcher_free(&polled.matcher);
    regexp_free(program);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_round_of_a_loop_starts_with_its_groups_unset),
        cmocka_unit_test(an_optional_round_may_not_be_empty),
        cmocka_unit_test(lookbehind_matches_from_right_to_left),
        cmocka_unit_test(a_failed_attempt_leaves_no_group_behind),
        cmocka_unit_test(modifiers_apply_inside_their_group),
        cmocka_unit_test(a_reference_finds_whichever_namesake_took_part),
        cmocka_unit_test(unicode_mode_reads_a_pair_as_one_character),
        cmocka_unit_test(a_failing_run_is_scanned_once),
        cmocka_unit_test(errors_are_the_same_with_and_without_compiling),
        cmocka_unit_test(patterns_past_a_limit_are_refused),
        cmocka_unit_test(the_backtrack_stack_has_a_limit),
        cmocka_unit_test(a_poll_may_use_the_matcher_and_may_end_the_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
