// matcher.c: the matcher's memory, its rarer operations, and its loop once for each width.
#include "runtime/regexp/subject.h"

enum { INITIAL_CHOICES = 256, KEPT_CHOICES = 1 << 16 };

// Between two failures a run may cross the whole subject, so a long one is polled more often.
static uint32_t failures_between_polls(uint32_t length)
{
    return length < 1 << 16 ? 4096 : 32;
}

typedef struct RegExpChoice {
    const RegExpInstruction *resume;
    uint32_t position; // Or the register to restore.
    int32_t detail;    // What the resumed instruction needs to know.
} Choice;

static const RegExpInstruction restore_instruction; // Never run: its address marks a choice that undoes a write.
static const RegExpInstruction next_start_instruction = {.opcode = REGEXP_OP_NEXT_START};

// Returns the new top of a stack that was full, or NULL at the limit.
static NEVER_INLINE Choice *grow_stack(RegExpMatcher *matcher)
{
    size_t height = matcher->stack_capacity;
    size_t capacity = height ? 2 * height : INITIAL_CHOICES;
    if (capacity * sizeof(Choice) > REGEXP_MAXIMUM_BACKTRACK_BYTES)
        return NULL;
    matcher->stack = memory_resize(matcher->stack, capacity * sizeof(Choice));
    matcher->stack_capacity = capacity;
    return matcher->stack + height;
}

// The callback gets an empty matcher, so that matches of its own leave ours alone.
static NEVER_INLINE bool poll_allows_more(RegExpMatcher *matcher)
{
    if (!matcher->poll)
        return true;
    RegExpMatcher ours = *matcher;
    *matcher = (RegExpMatcher){.poll = ours.poll, .poll_context = ours.poll_context};
    bool allowed = ours.poll(ours.poll_context);
    regexp_matcher_free(matcher);
    *matcher = ours;
    return allowed;
}

// Drops the choices from `bottom` up, but for those that restore a register. Returns the new top.
static Choice *keep_only_restores(Choice *bottom, const Choice *top)
{
    for (const Choice *choice = bottom; choice < top; choice++) {
        if (choice->resume == &restore_instruction)
            *bottom++ = *choice;
    }
    return bottom;
}

static bool equal_ignoring_case(Text a, Text b, bool unicode)
{
    UnicodeCaseRule rule = unicode ? UNICODE_CASE_FOLDING : UNICODE_CASE_LEGACY;
    for (uint32_t index = 0; index < a.length;) {
        uint32_t left = unicode ? text_code_point_at(a, index) : text_at(a, index);
        uint32_t right = unicode ? text_code_point_at(b, index) : text_at(b, index);
        if (left != right && unicode_case_canonical(rule, left) != unicode_case_canonical(rule, right))
            return false;
        index += code_point_unit_count(left);
    }
    return true;
}

static bool group_is_set(const int32_t *registers, size_t group)
{
    return (registers[2 * group] | registers[2 * group + 1]) >= 0;
}

// The position after the reference, or NO_POSITION.
static NEVER_INLINE uint32_t match_backreference(const RegExpProgram *program, const RegExpInstruction *reference,
                                                 const int32_t *registers, Text subject, uint32_t position)
{
    size_t group = reference->operand;
    while (group && !group_is_set(registers, group))
        group = reference->by_name ? program->namesakes[group] : 0;
    if (!group)
        return position;
    Text wanted = text_slice(subject, registers[2 * group], registers[2 * group + 1]);
    if (wanted.length > (reference->backward ? position : subject.length - position))
        return NO_POSITION;
    uint32_t after = reference->backward ? position - wanted.length : position + wanted.length;
    Text found = text_slice(subject, MINIMUM(position, after), MAXIMUM(position, after));
    bool equal =
        reference->ignore_case ? equal_ignoring_case(wanted, found, program->unicode) : text_equals(wanted, found);
    return equal && !(program->unicode && subject_splits_pair(subject, after)) ? after : NO_POSITION;
}

#define MATCH_LOOP match_latin1
#define MATCH_WIDE false
#include "runtime/regexp/matcher_loop.inc"
#undef MATCH_LOOP
#undef MATCH_WIDE

#define MATCH_LOOP match_utf16
#define MATCH_WIDE true
#include "runtime/regexp/matcher_loop.inc"

static void free_stack(RegExpMatcher *matcher)
{
    free(matcher->stack);
    matcher->stack = NULL;
    matcher->stack_capacity = 0;
}

RegExpOutcome regexp_match(RegExpMatcher *matcher, const RegExpProgram *program, Text subject, uint32_t start)
{
    if (UNLIKELY(program->register_count > matcher->register_capacity))
        matcher->captures =
            vector_grow(matcher->captures, &matcher->register_capacity, program->register_count, sizeof(int32_t));
    if (UNLIKELY(!matcher->stack))
        grow_stack(matcher);
    if (!program->sticky && subject.length - start > program->start.furthest_from_end)
        start = subject.length - program->start.furthest_from_end;
    if (program->unicode)
        start -= subject_splits_pair(subject, start);

    RegExpOutcome outcome = subject.wide ? match_utf16(matcher, program, subject.units, subject.length, start)
                                         : match_latin1(matcher, program, subject.units, subject.length, start);
    if (UNLIKELY(matcher->stack_capacity > KEPT_CHOICES))
        free_stack(matcher);
    return outcome;
}

void regexp_matcher_free(RegExpMatcher *matcher)
{
    free_stack(matcher);
    free(matcher->captures);
    matcher->captures = NULL;
    matcher->register_capacity = 0;
}
