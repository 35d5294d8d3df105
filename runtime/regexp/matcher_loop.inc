// matcher_loop.inc: runs a program. matcher.c includes it once for each width of subject, because a
// function that dispatches by computed goto cannot be inlined.

#define GO(distance)                \
    do {                            \
        at += (distance);           \
        goto *handlers[at->opcode]; \
    } while (0)

#define GO_IF(condition)  \
    do {                  \
        if (!(condition)) \
            goto fail;    \
        GO(1);            \
    } while (0)

#define PUSH(...)                                             \
    do {                                                      \
        if (UNLIKELY(top == limit)) {                         \
            if (!(top = grow_stack(matcher)))                 \
                return REGEXP_STACK_OVERFLOW;                 \
            limit = matcher->stack + matcher->stack_capacity; \
        }                                                     \
        *top++ = (Choice){__VA_ARGS__};                       \
    } while (0)

#define WRITE_UNDOABLY(index, value)                         \
    do {                                                     \
        PUSH(&restore_instruction, index, registers[index]); \
        registers[index] = (int32_t)(value);                 \
    } while (0)

#define AS_HANDLER(name) __extension__ &&handle_##name,

// NOLINTNEXTLINE(readability-function-size, readability-function-cognitive-complexity): one label for each opcode.
static RegExpOutcome MATCH_LOOP(RegExpMatcher *matcher, const RegExpProgram *program, const void *units,
                                uint32_t length, uint32_t position)
{
    static const void *const handlers[] = {REGEXP_OPCODES(AS_HANDLER)};
    const Text subject = {.units = units, .length = length, .wide = MATCH_WIDE};
    int32_t *const registers = matcher->captures;
    Choice *top = matcher->stack; // Above the newest choice, and so at the one that was just resumed.
    const Choice *limit = top + matcher->stack_capacity;
    const RegExpInstruction *at;
    uint32_t failures_left = failures_between_polls(length);
    uint32_t allowance; // How many more characters a run may take.
    uint32_t floor;     // How far a greedy run may retreat.

    if (!program->sticky && (position = subject_find_start(subject, position, &program->start)) == NO_POSITION)
        return REGEXP_NO_MATCH;
    // Once is enough: an attempt that fails undoes every write that matters.
    for (size_t group = 1; group < program->info.group_count; group++)
        registers[2 * group] = registers[2 * group + 1] = -1;

attempt:
    *top++ = (Choice){&next_start_instruction, position};
    at = program->instructions;
    GO(0);

handle_FAIL:
fail:
    if (UNLIKELY(--failures_left == 0)) {
        if (!poll_allows_more(matcher))
            return REGEXP_INTERRUPTED;
        failures_left = failures_between_polls(length);
    }
    while ((--top)->resume == &restore_instruction)
        registers[top->position] = top->detail;
    at = top->resume;
    position = top->position;
    GO(0);

handle_NEXT_START: // The oldest choice: there is no match at `position`.
    if (program->sticky)
        return REGEXP_NO_MATCH;
    if (program->start.leading_run) {
        allowance = INT32_MAX;
        position = subject_skip_class(subject, position, program->start.leading_run, &allowance);
    }
    do {
        if ((position = subject_find_start(subject, position + 1, &program->start)) == NO_POSITION)
            return REGEXP_NO_MATCH;
    } while (MATCH_WIDE && program->unicode && subject_splits_pair(subject, position));
    goto attempt;

handle_MATCH:
    registers[0] = (int32_t)matcher->stack->position;
    registers[1] = (int32_t)position;
    for (size_t group = 1; group < program->info.group_count; group++) {
        if (!group_is_set(registers, group))
            registers[2 * group] = registers[2 * group + 1] = -1;
    }
    return REGEXP_MATCH;

handle_UNIT:
    GO_IF(position < length && text_at(subject, position++) == at->operand);

handle_LITERAL:
    if (!subject_has_literal(subject, position, at->units, at->operand))
        goto fail;
    position += at->operand;
    GO(1);

handle_CLASS:
    GO_IF((position = subject_require_class(subject, position, at->class, 1)) != NO_POSITION);

handle_CLASS_BACKWARD:
    if (!position)
        goto fail;
    position = subject_step_back(subject, position, at->class);
    GO_IF(subject_match_class(subject, position, at->class));

handle_POSSESSIVE_RUN: // Takes all it can of a class, and never gives any back.
    allowance = at->maximum;
    position = subject_skip_class(subject, position, at->class, &allowance);
    GO_IF(at->maximum - allowance >= at->minimum);

handle_GREEDY_RUN: // Takes all it can. The next instruction, GIVE_BACK, is reached only by failing.
    if ((floor = subject_require_class(subject, position, at->class, at->minimum)) == NO_POSITION)
        goto fail;
    allowance = at->maximum - at->minimum;
    position = subject_skip_class(subject, floor, at->class, &allowance);
    at++;
    goto retreat;

handle_GIVE_BACK:
    floor = (uint32_t)top->detail;
    position = subject_step_back(subject, position, at->class);
retreat:
    while (!at->follow->has[subject_symbol(subject, position)]) {
        if (position == floor)
            goto fail;
        position = subject_step_back(subject, position, at->class);
    }
    if (position > floor)
        PUSH(at, position, (int32_t)floor);
    GO(1);

handle_LAZY_RUN: // Takes the least it must. The next instruction, TAKE_MORE, is reached only by failing.
    if ((position = subject_require_class(subject, position, at->class, at->minimum)) == NO_POSITION)
        goto fail;
    allowance = at->maximum - at->minimum;
    at++;
    goto advance;

handle_TAKE_MORE:
    allowance = (uint32_t)top->detail;
    do {
        if (!allowance-- || (position = subject_require_class(subject, position, at->class, 1)) == NO_POSITION)
            goto fail;
    advance:;
    } while (!at->follow->has[subject_symbol(subject, position)]);
    PUSH(at, position, (int32_t)allowance);
    GO(1);

handle_JUMP:
    GO(at->target);

handle_BRANCH : { // Tries the target and then the fallback, leaving a choice only if both have hope.
    uint32_t symbol = subject_symbol(subject, position);
    if (!at->target_guard->has[symbol]) {
        if (!at->fallback_guard->has[symbol])
            goto fail;
        GO(at->fallback);
    }
    if (at->fallback_guard->has[symbol])
        PUSH(at + at->fallback, position);
    GO(at->target);
}

handle_SWITCH: // Goes straight to the first alternative that has hope.
    GO(at->target_by_symbol[subject_symbol(subject, position)]);

handle_SAVE:
    registers[at->operand] = (int32_t)position;
    GO(1);

handle_SAVE_UNDOABLY:
    WRITE_UNDOABLY(at->operand, position);
    GO(1);

handle_CLEAR: // Unsets the groups of a repeat, for its next round.
    for (uint32_t index = at->operand; index < at->operand + at->register_count; index++) {
        if (registers[index] >= 0)
            WRITE_UNDOABLY(index, -1);
    }
    GO(1);

handle_START_COUNT:
    WRITE_UNDOABLY(at->operand, 0);
    GO(1);

handle_CHECK_COUNT: // It is followed by the jump out of the loop, the branch for an optional round, and the round.
    if ((uint32_t)registers[at->operand] < at->minimum)
        GO(3);
    GO((uint32_t)registers[at->operand] < at->maximum ? 2 : 1);

handle_COUNT:
    WRITE_UNDOABLY(at->operand, registers[at->operand] + 1);
    GO(at->target);

handle_CHECK_PROGRESS: // Only a required round may be empty.
    GO_IF((uint32_t)registers[at->operand] != position ||
          (at->minimum && (uint32_t)registers[at->counter] < at->minimum));

handle_LOOK: // Opens a lookaround, with a choice for when its body fails. A register notes where that choice is.
    if (!at->target_guard->has[subject_symbol(subject, position)])
        GO(at->fallback);
    registers[at->operand] = (int32_t)(top - matcher->stack);
    PUSH(at + at->fallback, position);
    GO(1);

handle_LOOK_ACCEPT: // The body matched: its groups stay, and it is never tried another way. Skips the FAIL after it.
    position = matcher->stack[registers[at->operand]].position;
    top = keep_only_restores(matcher->stack + registers[at->operand], top);
    GO(2);

handle_LOOK_REJECT: // The body of a negative lookaround matched.
    top = keep_only_restores(matcher->stack + registers[at->operand], top);
    goto fail;

handle_BACKREFERENCE:
    GO_IF((position = match_backreference(program, at, registers, subject, position)) != NO_POSITION);

handle_INPUT_START:
    GO_IF(position == 0);

handle_INPUT_END:
    GO_IF(position == length);

handle_LINE_START:
    GO_IF(position == 0 || unit_is_line_terminator(text_at(subject, position - 1)));

handle_LINE_END:
    GO_IF(position == length || unit_is_line_terminator(text_at(subject, position)));

handle_WORD_BOUNDARY : {
    bool folding = MATCH_WIDE && at->ignore_case && program->unicode;
    bool before = subject_has_word_character(subject, position - 1, folding);
    GO_IF((before != subject_has_word_character(subject, position, folding)) != at->negated);
}
}
