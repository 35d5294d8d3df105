// Chooses which calls to inline: the most frequent first, until the budget is spent.
//
// A call's frequency is how often it runs for each invocation of the function being compiled: its own
// relative frequency, times those of the inlined calls that lead to it.
#include "runtime/jit/baseline/compiler.h"

enum {
    LARGEST_CALLEE = 320, // In words of bytecode, of which an instruction has about five.
    BUDGET = 1600,
    DEEPEST_NESTING = 4,
};

#define LEAST_FREQUENCY 0.1

typedef struct {
    Activation *caller;
    const Instruction *call;
    Code *callee;
    double frequency;
} Candidate;

typedef VECTOR(Candidate) Candidates;

bool code_is_being_debugged(const Code *code)
{
    for (uint32_t number = 0; number < code->probe_count; number++) {
        if (code->probes[number].reasons & (PROBE_BREAKPOINT | PROBE_STEP | PROBE_GUARD))
            return true;
    }
    return false;
}

static void add_candidates(Compiler *c, Candidates *candidates, Activation *activation, double frequency)
{
    Code *code = activation->code;
    c->extent = MAXIMUM(c->extent, next_frame_offset(activation));
    FOR_EACH_INSTRUCTION(pc, code)
    {
        Opcode opcode = opcode_at(code, pc);
        if (opcode < OP_CALL || opcode > OP_NEW)
            continue;
        const CallSlot *slot = feedback_slot(code->feedback, pc[4]);
        Code *callee = slot->more ? NULL : call_target_code(c->vm, &slot->first);
        double relative = (double)slot->first.count / (double)MAXIMUM(code->feedback->invocation_count, 1);
        if (callee && callee->instructions)
            VECTOR_PUSH(candidates, (Candidate){activation, pc, callee, frequency * relative});
    }
}

static bool has_loop(const Code *code)
{
    FOR_EACH_INSTRUCTION(pc, code)
    {
        if (opcode_at(code, pc) == OP_LOOP)
            return true;
    }
    return false;
}

// Why it is not to be inlined, or NULL.
static const char *objection_to(const Candidate *candidate, uint32_t budget)
{
    const Code *callee = candidate->callee;
    if (candidate->frequency < LEAST_FREQUENCY)
        return "the call is rare";
    if (callee->instruction_count > LARGEST_CALLEE)
        return "the callee is too large";
    if (callee->instruction_count > budget)
        return "the budget is spent";
    if (callee->coroutine_register || callee->arguments_register || callee->rest_register)
        return "the callee suspends, or collects its arguments";
    if (callee->handlers.count || has_loop(callee))
        return "the callee has a loop or a handler";
    if (code_is_being_debugged(callee))
        return "the callee is being debugged";
    if (opcode_at(candidate->caller->code, candidate->call) == OP_NEW && !callee->is_constructor)
        return "the callee is no constructor";
    unsigned depth = 0;
    for (const Activation *outer = candidate->caller; outer; outer = outer->caller, depth++) {
        if (outer->code == callee)
            return "the call is recursive";
    }
    return depth > DEEPEST_NESTING ? "the calls are nested too deeply" : NULL;
}

static Candidate take_most_frequent(Candidates *candidates)
{
    Candidate *best = candidates->items;
    VECTOR_FOR_EACH (candidate, candidates) {
        if (candidate->frequency > best->frequency)
            best = candidate;
    }
    Candidate taken = *best;
    *best = VECTOR_POP(candidates);
    return taken;
}

void plan_inlining(Compiler *c, Activation *outermost)
{
    enum { MOST_DECISIONS = 200 }; // Keeps the search linear in a function with thousands of calls.
    Candidates candidates = {0};
    add_candidates(c, &candidates, outermost, 1);
    uint32_t budget = BUDGET;
    for (unsigned decisions = 0; candidates.count && decisions < MOST_DECISIONS; decisions++) {
        Candidate candidate = take_most_frequent(&candidates);
        Activation *caller = candidate.caller;
        const char *objection = objection_to(&candidate, budget);
        uint32_t offset = code_offset_at(caller->code, (uint32_t)(candidate.call - caller->code->instructions));
        note_decision(c->vm, caller->code, offset, objection ? "not inlined" : "inlined",
                      objection ? objection : "the callee is small", candidate.frequency);
        if (objection)
            continue;
        Activation *callee = ARENA_NEW(&c->arena, Activation);
        *callee = (Activation){candidate.callee, next_frame_offset(caller), caller, candidate.call,
                               .next_callee = caller->first_callee};
        caller->first_callee = callee;
        callee->code->is_inlined = true;
        budget -= callee->code->instruction_count;
        add_candidates(c, &candidates, callee, candidate.frequency);
    }
    VECTOR_FREE(&candidates);
}
