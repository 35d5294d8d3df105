// compiler.c: from a summarized tree to a program.
//
// Each term is compiled knowing the symbols that may follow it. They become the guards that spare
// the matcher most of its choices.
#include "runtime/base/hash_map.h"
#include "runtime/regexp/analysis.h"

enum { SWITCH_MINIMUM_ALTERNATIVES = 4 };

typedef struct {
    Pattern *pattern;
    RegExpProgram *program;
    VECTOR(RegExpInstruction) code;
    HashMap classes; // By the hash of their contents.
    const void *stack_limit;
    const char *error;
} Compiler;

// Where a term stands.
typedef struct {
    const SymbolSet *follow;
    bool backward; // In a lookbehind, where summaries do not apply.
    bool optional; // A match can do without it.
    bool repeated; // A match can pass through it twice.
} Place;

typedef struct {
    SymbolSet symbols;
    const RegExpClass *class;
} KnownClass;

static void compile_term(Compiler *compiler, const Term *term, Place place);

static void *keep_block(RegExpProgram *program, void *block, size_t size)
{
    VECTOR_PUSH(&program->blocks, block);
    program->info.size += size;
    return block;
}

static void *new_block(RegExpProgram *program, size_t size)
{
    return keep_block(program, memory_allocate(size), size);
}

static int32_t here(const Compiler *compiler)
{
    return (int32_t)compiler->code.count;
}

static RegExpInstruction *instruction_at(Compiler *compiler, int32_t index)
{
    return &compiler->code.items[index];
}

// The result is valid until the next instruction is emitted.
static RegExpInstruction *emit(Compiler *compiler, RegExpOpcode opcode, uint32_t operand)
{
    VECTOR_PUSH(&compiler->code, (RegExpInstruction){.opcode = opcode, .operand = operand});
    return &VECTOR_LAST(&compiler->code);
}

static uint32_t new_register(Compiler *compiler)
{
    return compiler->program->register_count++;
}

static const RegExpClass *new_class(Compiler *compiler, const SymbolSet *symbols, const CharacterRange *ranges,
                                    size_t range_count, bool reads_pairs)
{
    RegExpClass *class = new_block(compiler->program, sizeof(RegExpClass) + range_count * sizeof(CharacterRange));
    int missing = 0;
    for (uint32_t symbol = 0; symbol < SYMBOL_KINDS; symbol++)
        class->has[symbol] = symbol_set_has(symbols, symbol);
    for (uint32_t word = 0; word < SYMBOL_ABOVE_LATIN1 / 64; word++)
        missing += __builtin_popcountll(~symbols->words[word]);
    const bool *exception = missing == 1 ? memchr(class->has, false, SYMBOL_ABOVE_LATIN1) : NULL;
    class->sole_exception = (int16_t)(exception ? exception - class->has : CLASS_NO_SOLE_EXCEPTION);
    class->reads_pairs = reads_pairs;
    class->boundary_count = (uint32_t)range_count * 2;
    if (range_count)
        memcpy(class->boundaries, ranges, range_count * sizeof(CharacterRange));
    return class;
}

// Equal classes are shared. `ranges` are those that reach above Latin-1.
static const RegExpClass *find_class(Compiler *compiler, const SymbolSet *symbols, const CharacterRange *ranges,
                                     size_t range_count, bool reads_pairs)
{
    uint64_t key = range_count;
    for (size_t word = 0; word < SYMBOL_SET_WORDS; word++)
        key = hash_word(key ^ symbols->words[word]);
    for (size_t index = 0; index < range_count; index++)
        key = hash_word(key ^ ((uint64_t)ranges[index].first << 32 | ranges[index].end));
    HashEntry *entry = hash_map_insert(&compiler->classes, key + 1);
    KnownClass *known = entry->pointer;
    if (known && memcmp(&known->symbols, symbols, sizeof *symbols) == 0 &&
        known->class->boundary_count == range_count * 2 &&
        (!range_count || memcmp(known->class->boundaries, ranges, range_count * sizeof *ranges) == 0))
        return known->class;
    entry->pointer = known = ARENA_NEW(&compiler->pattern->arena, KnownClass);
    *known = (KnownClass){*symbols, new_class(compiler, symbols, ranges, range_count, reads_pairs)};
    return known->class;
}

static const RegExpClass *class_of(Compiler *compiler, const Term *set)
{
    size_t low = 0;
    while (low < set->range_count && set->ranges[low].end <= SYMBOL_ABOVE_LATIN1)
        low++;
    const CharacterRange *ranges = low < set->range_count ? &set->ranges[low] : NULL;
    return find_class(compiler, &set->summary->consumes, ranges, set->range_count - low,
                      term_reads_pairs(compiler->pattern, set));
}

static const RegExpClass *guard_of(Compiler *compiler, const SymbolSet *symbols)
{
    return find_class(compiler, symbols, NULL, 0, false);
}

static SymbolSet symbols_before(const Term *term, Place place)
{
    return place.backward ? every_symbol : term_guard(term, place.follow);
}

// The units of a term that is one fixed character, and their number; or else zero.
static uint32_t literal_units(const Compiler *compiler, const Term *term, uint16_t units[2])
{
    if (term->kind != TERM_SET || term->range_count != 1 || term->ranges[0].end != term->ranges[0].first + 1)
        return 0;
    uint32_t character = term->ranges[0].first;
    if (character > 0xFFFF ? !compiler->pattern->unicode : term_reads_pairs(compiler->pattern, term))
        return 0; // A lone surrogate must not match half of a pair.
    return code_point_encode(character, units);
}

// Compiles as many fixed characters from `terms` as one instruction holds, and returns their number.
static size_t compile_literal(Compiler *compiler, const Term *const *terms, size_t available)
{
    uint16_t units[LITERAL_CAPACITY + 2];
    uint32_t length = 0;
    size_t taken = 0;
    for (; taken < available; taken++) {
        uint32_t added = literal_units(compiler, terms[taken], units + length);
        if (!added || length + added > LITERAL_CAPACITY)
            break;
        length += added;
    }
    if (length == 1)
        emit(compiler, REGEXP_OP_UNIT, units[0]);
    else if (length)
        memcpy(emit(compiler, REGEXP_OP_LITERAL, length)->units, units, length * sizeof(uint16_t));
    return taken;
}

static void compile_set(Compiler *compiler, const Term *term, Place place)
{
    if (place.backward || !compile_literal(compiler, &term, 1))
        emit(compiler, place.backward ? REGEXP_OP_CLASS_BACKWARD : REGEXP_OP_CLASS, 0)->class =
            class_of(compiler, term);
}

typedef struct {
    const Term **terms;
    size_t count;
    SymbolSet *symbols; // One for each term, and one more.
} TermList;

static TermList list_children(Compiler *compiler, const Term *term)
{
    TermList list = {0};
    for (const Term *child = term->child; child; child = child->next)
        list.count++;
    list.terms = ARENA_NEW_ARRAY(&compiler->pattern->arena, const Term *, list.count + 1);
    list.symbols = ARENA_NEW_ARRAY(&compiler->pattern->arena, SymbolSet, list.count + 1);
    size_t index = 0;
    for (const Term *child = term->child; child; child = child->next)
        list.terms[index++] = child;
    return list;
}

static void compile_sequence(Compiler *compiler, const Term *term, Place place)
{
    TermList list = list_children(compiler, term);
    if (place.backward) {
        while (list.count--)
            compile_term(compiler, list.terms[list.count], place);
        return;
    }
    list.symbols[list.count] = *place.follow;
    for (size_t index = list.count; index--;)
        list.symbols[index] = term_guard(list.terms[index], &list.symbols[index + 1]);
    for (size_t index = 0; index < list.count;) {
        size_t taken = compile_literal(compiler, list.terms + index, list.count - index);
        place.follow = &list.symbols[index + 1];
        if (!taken)
            compile_term(compiler, list.terms[index], place);
        index += MAXIMUM(taken, 1);
    }
}

// Its target is the next instruction, and the caller sets its fallback.
static int32_t emit_branch(Compiler *compiler, const SymbolSet *target_symbols, const SymbolSet *fallback_symbols)
{
    RegExpInstruction *branch = emit(compiler, REGEXP_OP_BRANCH, 0);
    branch->target = 1;
    branch->target_guard = guard_of(compiler, target_symbols);
    branch->fallback_guard = guard_of(compiler, fallback_symbols);
    return here(compiler) - 1;
}

static void fall_back_here(Compiler *compiler, int32_t index)
{
    instruction_at(compiler, index)->fallback = here(compiler) - index;
}

// A switch, followed by the failure that it jumps to when no alternative has any hope.
static int32_t *emit_switch(Compiler *compiler)
{
    int32_t *targets = new_block(compiler->program, SYMBOL_KINDS * sizeof(int32_t));
    for (uint32_t symbol = 0; symbol < SYMBOL_KINDS; symbol++)
        targets[symbol] = 1;
    emit(compiler, REGEXP_OP_SWITCH, 0)->target_by_symbol = targets;
    emit(compiler, REGEXP_OP_FAIL, 0);
    return targets;
}

// Sends the symbols that no earlier alternative has taken to this one. Its branch is skipped where
// no later alternative has any hope.
static void add_switch_targets(int32_t *targets, const SymbolSet *symbols, const SymbolSet *later, int32_t branch,
                               int32_t body)
{
    for (uint32_t word = 0; word < SYMBOL_SET_WORDS; word++) {
        for (uint64_t bits = symbols->words[word]; bits; bits &= bits - 1) {
            uint32_t symbol = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (targets[symbol] == 1)
                targets[symbol] = symbol_set_has(later, symbol) ? branch : body;
        }
    }
}

static void compile_alternation(Compiler *compiler, const Term *term, Place place)
{
    TermList list = list_children(compiler, term);
    for (size_t index = list.count; index--;) {
        SymbolSet own = symbols_before(list.terms[index], place);
        list.symbols[index] = symbol_set_union(&own, &list.symbols[index + 1]);
    }
    int32_t start = here(compiler);
    int32_t *targets = list.count >= SWITCH_MINIMUM_ALTERNATIVES ? emit_switch(compiler) : NULL;
    int32_t last_exit = -1; // Until the end is known, each jump to it holds the index of the one before.
    place.optional = true;
    for (size_t index = 0; index < list.count; index++) {
        bool is_last = index + 1 == list.count;
        SymbolSet own = symbols_before(list.terms[index], place);
        int32_t branch = is_last ? here(compiler) : emit_branch(compiler, &own, &list.symbols[index + 1]);
        if (targets)
            add_switch_targets(targets, &own, &list.symbols[index + 1], branch - start, here(compiler) - start);
        compile_term(compiler, list.terms[index], place);
        if (is_last)
            break;
        emit(compiler, REGEXP_OP_JUMP, 0)->target = last_exit;
        last_exit = here(compiler) - 1;
        fall_back_here(compiler, branch);
    }
    while (last_exit >= 0) {
        RegExpInstruction *jump = instruction_at(compiler, last_exit);
        int32_t previous = jump->target;
        jump->target = here(compiler) - last_exit;
        last_exit = previous;
    }
}

// A group counts as set only when both of its registers are, so a stale opening does no harm unless
// the group is entered again. Nor does a stale closing, if every match overwrites it before it is read.
static void compile_group(Compiler *compiler, const Term *term, Place place)
{
    bool undo_closing = place.repeated || place.optional || compiler->pattern->has_backreferences;
    emit(compiler, place.repeated ? REGEXP_OP_SAVE_UNDOABLY : REGEXP_OP_SAVE, 2 * term->group + place.backward);
    compile_term(compiler, term->child, place);
    emit(compiler, undo_closing ? REGEXP_OP_SAVE_UNDOABLY : REGEXP_OP_SAVE, 2 * term->group + !place.backward);
}

// A repeat of one character needs a single choice, or none if what follows cannot start with it.
static void compile_run(Compiler *compiler, const Term *term, Place place)
{
    bool possessive =
        term->minimum == term->maximum || !symbol_sets_overlap(&term->child->summary->consumes, place.follow);
    RegExpOpcode opcode = term->lazy ? REGEXP_OP_LAZY_RUN : REGEXP_OP_GREEDY_RUN;
    RegExpInstruction *run = emit(compiler, possessive ? REGEXP_OP_POSSESSIVE_RUN : opcode, 0);
    run->minimum = term->minimum;
    run->maximum = term->maximum;
    run->class = class_of(compiler, term->child);
    if (possessive)
        return;
    run->follow = guard_of(compiler, place.follow);
    RegExpInstruction resume = *run;
    resume.opcode = term->lazy ? REGEXP_OP_TAKE_MORE : REGEXP_OP_GIVE_BACK;
    VECTOR_PUSH(&compiler->code, resume);
}

// One round of a repeat. `counter` is the register that counts them, if some may be empty.
static void compile_round(Compiler *compiler, const Term *term, Place place, uint32_t counter)
{
    const TermSummary *body = term->child->summary;
    bool may_be_empty = !body->shortest && term->minimum != term->maximum;
    uint32_t round_start = may_be_empty ? new_register(compiler) : 0;
    if (may_be_empty)
        emit(compiler, REGEXP_OP_SAVE_UNDOABLY, round_start);
    // Each round starts with its groups unset, which shows only if it can leave them so or refer to them.
    if (term->maximum > 1 && body->has_groups && (body->has_optional_groups || compiler->pattern->has_backreferences))
        emit(compiler, REGEXP_OP_CLEAR, 2 * term->first_group)->register_count =
            2 * (term->end_group - term->first_group);

    SymbolSet follow = term->maximum > 1 ? symbol_set_union(place.follow, &body->consumes) : *place.follow;
    place.follow = place.backward ? &every_symbol : &follow;
    place.optional |= !term->minimum;
    place.repeated |= term->maximum > 1;
    compile_term(compiler, term->child, place);
    if (may_be_empty) {
        RegExpInstruction *check = emit(compiler, REGEXP_OP_CHECK_PROGRESS, round_start);
        check->minimum = term->minimum;
        check->counter = counter;
    }
}

// The choice between one more round, which must consume something, and leaving the repeat.
static int32_t emit_repeat_branch(Compiler *compiler, const Term *term, Place place)
{
    const SymbolSet *round = place.backward ? &every_symbol : &term->child->summary->consumes;
    return emit_branch(compiler, term->lazy ? place.follow : round, term->lazy ? round : place.follow);
}

// Points such a branch at `round`, and at the next instruction to leave.
static void link_repeat_branch(Compiler *compiler, const Term *term, int32_t index, int32_t round)
{
    RegExpInstruction *branch = instruction_at(compiler, index);
    branch->target = (term->lazy ? here(compiler) : round) - index;
    branch->fallback = (term->lazy ? round : here(compiler)) - index;
}

// `?`, `*` and `+`.
static void compile_simple_loop(Compiler *compiler, const Term *term, Place place)
{
    int32_t entry = term->minimum ? -1 : emit_repeat_branch(compiler, term, place);
    int32_t round = here(compiler);
    compile_round(compiler, term, place, 0);
    if (term->maximum > 1)
        link_repeat_branch(compiler, term, emit_repeat_branch(compiler, term, place), round);
    if (entry >= 0)
        link_repeat_branch(compiler, term, entry, round);
}

static void compile_counted_loop(Compiler *compiler, const Term *term, Place place)
{
    uint32_t counter = new_register(compiler);
    emit(compiler, REGEXP_OP_START_COUNT, counter);
    int32_t head = here(compiler);
    RegExpInstruction *check = emit(compiler, REGEXP_OP_CHECK_COUNT, counter);
    check->minimum = term->minimum;
    check->maximum = term->maximum;
    emit(compiler, REGEXP_OP_JUMP, 0);
    int32_t branch = emit_repeat_branch(compiler, term, place);
    compile_round(compiler, term, place, counter);
    int32_t back = head - here(compiler);
    emit(compiler, REGEXP_OP_COUNT, counter)->target = back;
    instruction_at(compiler, head + 1)->target = here(compiler) - (head + 1);
    link_repeat_branch(compiler, term, branch, branch + 1);
}

static void compile_repeat(Compiler *compiler, const Term *term, Place place)
{
    const TermSummary *body = term->child->summary;
    // Where the body consumes nothing, an optional round always fails, and a second one changes nothing.
    if (!term->maximum || (!body->longest && !term->minimum))
        return;
    if (!body->longest || (term->minimum == 1 && term->maximum == 1))
        compile_term(compiler, term->child, place);
    else if (term->child->kind == TERM_SET && !place.backward)
        compile_run(compiler, term, place);
    else if (term->minimum <= MINIMUM(body->shortest, 1) && (term->maximum == 1 || term->maximum == REGEXP_UNBOUNDED))
        compile_simple_loop(compiler, term, place);
    else
        compile_counted_loop(compiler, term, place);
}

static void compile_lookaround(Compiler *compiler, const Term *term, Place place)
{
    Place inside = {&every_symbol, term->behind, place.optional || term->negated, place.repeated};
    SymbolSet symbols = symbols_before(term->child, inside);
    uint32_t height = new_register(compiler);
    int32_t look = here(compiler);
    emit(compiler, REGEXP_OP_LOOK, height)->target_guard = guard_of(compiler, &symbols);
    compile_term(compiler, term->child, inside);
    emit(compiler, term->negated ? REGEXP_OP_LOOK_REJECT : REGEXP_OP_LOOK_ACCEPT, height);
    fall_back_here(compiler, look);
    if (!term->negated)
        emit(compiler, REGEXP_OP_FAIL, 0);
}

static void compile_leaf(Compiler *compiler, const Term *term, Place place)
{
    static const RegExpOpcode opcodes[] = {
        [TERM_BACKREFERENCE] = REGEXP_OP_BACKREFERENCE, [TERM_WORD_BOUNDARY] = REGEXP_OP_WORD_BOUNDARY,
        [TERM_INPUT_START] = REGEXP_OP_INPUT_START,     [TERM_INPUT_END] = REGEXP_OP_INPUT_END,
        [TERM_LINE_START] = REGEXP_OP_LINE_START,       [TERM_LINE_END] = REGEXP_OP_LINE_END,
    };
    RegExpInstruction *instruction = emit(compiler, opcodes[term->kind], term->group);
    instruction->negated = term->negated;
    instruction->ignore_case = term->ignore_case;
    instruction->by_name = term->by_name;
    instruction->backward = place.backward;
}

static void compile_term(Compiler *compiler, const Term *term, Place place)
{
    if (stack_is_exhausted(compiler->stack_limit))
        compiler->error = REGEXP_TOO_DEEP;
    if (compiler->program->info.size + compiler->code.count * sizeof(RegExpInstruction) > REGEXP_MAXIMUM_PROGRAM_BYTES)
        compiler->error = REGEXP_TOO_LARGE;
    if (compiler->error)
        return;
    static void (*const compilers[])(Compiler *, const Term *, Place) = {
        [TERM_SET] = compile_set,     [TERM_SEQUENCE] = compile_sequence, [TERM_ALTERNATION] = compile_alternation,
        [TERM_GROUP] = compile_group, [TERM_REPEAT] = compile_repeat,     [TERM_LOOKAROUND] = compile_lookaround,
    };
    (term->kind < COUNT_OF(compilers) ? compilers[term->kind] : compile_leaf)(compiler, term, place);
}

static void copy_names(RegExpProgram *program, const Pattern *pattern)
{
    Text *names = new_block(program, pattern->groups.count * sizeof(Text));
    uint32_t *namesakes = new_block(program, pattern->groups.count * sizeof(uint32_t));
    for (size_t index = 0; index < pattern->groups.count; index++) {
        PatternGroup group = pattern->groups.items[index];
        namesakes[index] = group.namesake;
        if (!group.name.length)
            continue;
        bool wide = !text_fits_latin1(group.name);
        void *units = new_block(program, (size_t)group.name.length << wide);
        text_copy(units, wide, group.name);
        names[index] = (Text){.units = units, .length = group.name.length, .wide = wide};
    }
    program->info.names = names;
    program->namesakes = namesakes;
}

static void plan_start(Compiler *compiler)
{
    RegExpStart *start = &compiler->program->start;
    pattern_plan_start(compiler->pattern, start);
    SymbolSet symbols = term_guard(compiler->pattern->root, &every_symbol);
    start->guard = guard_of(compiler, &symbols);
    const Term *run = pattern_leading_run(compiler->pattern);
    start->leading_run = run ? class_of(compiler, run) : NULL;
}

static RegExpProgram *compile_pattern(Pattern *pattern, RegExpFlags flags, const void *stack_limit, const char **error)
{
    RegExpProgram *program = NEW(RegExpProgram);
    program->info = (RegExpInfo){.group_count = (uint32_t)pattern->groups.count, .size = sizeof(RegExpProgram)};
    program->sticky = flags & REGEXP_STICKY;
    program->unicode = pattern->unicode;
    program->register_count = 2 * program->info.group_count;
    if (pattern->has_names)
        copy_names(program, pattern);

    Compiler compiler = {pattern, program, .stack_limit = stack_limit};
    compile_term(&compiler, pattern->root, (Place){&every_symbol});
    emit(&compiler, REGEXP_OP_MATCH, 0);
    plan_start(&compiler);
    size_t code_size = compiler.code.count * sizeof(RegExpInstruction);
    program->instructions = keep_block(program, memory_resize(compiler.code.items, code_size), code_size);
    hash_map_free(&compiler.classes);
    *error = compiler.error;
    if (!compiler.error)
        return program;
    regexp_free(program);
    return NULL;
}

RegExpProgram *regexp_compile(Text source, RegExpFlags flags, const void *stack_limit, const char **error)
{
    Pattern pattern;
    *error = pattern_parse(&pattern, source, flags, true, stack_limit);
    if (!*error && !pattern_summarize(&pattern, stack_limit))
        *error = REGEXP_TOO_DEEP;
    RegExpProgram *program = *error ? NULL : compile_pattern(&pattern, flags, stack_limit, error);
    pattern_tree_free(&pattern);
    return program;
}

void regexp_free(RegExpProgram *program)
{
    if (!program)
        return;
    VECTOR_FOR_EACH (block, &program->blocks)
        free(*block);
    VECTOR_FREE(&program->blocks);
    free(program);
}
