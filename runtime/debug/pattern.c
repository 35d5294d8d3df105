#include "runtime/base/clock.h"
#include "runtime/include/inspect.h"
#include "runtime/object/vm.h"
#include "runtime/regexp/regexp.h"

struct Pattern {
    RegExpProgram *program;
    RegExpMatcher matcher;
};

Pattern *pattern_new(Vm *vm, Text source, bool ignores_case)
{
    const char *error = NULL;
    RegExpProgram *program = regexp_compile(source, ignores_case ? REGEXP_IGNORE_CASE : 0, vm->c_stack_limit, &error);
    return program ? memory_copy(&(Pattern){program}, sizeof(Pattern)) : NULL;
}

// Nothing could interrupt a client's pattern, so one that backtracks without end counts as no match.
static bool is_in_time(void *deadline)
{
    return clock_microseconds(CLOCK_MONOTONIC) < *(int64_t *)deadline;
}

bool pattern_matches(Pattern *pattern, Text subject)
{
    int64_t deadline = clock_microseconds(CLOCK_MONOTONIC) + MICROSECONDS_PER_SECOND / 4;
    pattern->matcher.poll = is_in_time;
    pattern->matcher.poll_context = &deadline;
    return regexp_match(&pattern->matcher, pattern->program, subject, 0) == REGEXP_MATCH;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    regexp_matcher_free(&pattern->matcher);
    regexp_free(pattern->program);
    free(pattern);
}
