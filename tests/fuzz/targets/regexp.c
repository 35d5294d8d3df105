// A line of flags, a line with a pattern, and then the subject.
#include "tests/fuzz/fuzz.h"

#include "runtime/base/memory.h"
#include "runtime/regexp/regexp.h"

enum { POLL_BUDGET = 1, STACK_BYTES = 512 << 10 };

static bool spend_poll(void *polls_left)
{
    return (*(int *)polls_left)-- > 0;
}

static RegExpOutcome match_within_budget(RegExpMatcher *matcher, const RegExpProgram *program, Text subject)
{
    int polls_left = POLL_BUDGET;
    *matcher = (RegExpMatcher){.poll = spend_poll, .poll_context = &polls_left};
    return regexp_match(matcher, program, subject, 0);
}

// The matcher has a loop for each width of text, and they must agree.
static void check_match(const RegExpProgram *program, Text subject)
{
    CLEANUP(memory_release) char *units = memory_allocate(MAXIMUM(subject.length, 1) * sizeof(uint16_t));
    text_copy(units, true, subject);
    CLEANUP(regexp_matcher_free) RegExpMatcher first = {0};
    CLEANUP(regexp_matcher_free) RegExpMatcher second = {0};
    RegExpOutcome outcome = match_within_budget(&first, program, subject);
    RegExpOutcome wide = match_within_budget(&second, program, text_from_utf16((uint16_t *)units, subject.length));
    if (outcome > REGEXP_MATCH || wide > REGEXP_MATCH)
        return;
    FUZZ_CHECK(outcome == wide);
    for (size_t group = 0; outcome == REGEXP_MATCH && group < regexp_info(program)->group_count; group++) {
        int32_t start = first.captures[2 * group];
        int32_t end = first.captures[2 * group + 1];
        FUZZ_CHECK(start == second.captures[2 * group] && end == second.captures[2 * group + 1]);
        FUZZ_CHECK(start < 0 ? group > 0 : start <= end && (uint32_t)end <= subject.length);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input rest = {(const char *)data, size};
    Input letters = fuzz_take_line(&rest);
    RegExpFlags flags = 0;
    if (!regexp_parse_flags(text_from_latin1(letters.bytes, letters.size), &flags))
        return 0;
    CLEANUP(text_free) Text pattern = fuzz_decode(fuzz_take_line(&rest));
    CLEANUP(text_free) Text subject = fuzz_decode(rest);

    const char *stack_limit = (const char *)__builtin_frame_address(0) - STACK_BYTES;
    const char *early_error = regexp_check_pattern(pattern, flags, stack_limit);
    const char *error = NULL;
    RegExpProgram *program = regexp_compile(pattern, flags, stack_limit, &error);
    FUZZ_CHECK(program ? !early_error : error != NULL);
    if (program) {
        check_match(program, subject);
        regexp_free(program);
    }
    return 0;
}
