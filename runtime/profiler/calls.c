// calls.c: whole calls: the arguments and the outcome of one call, together.
#include "runtime/interpreter/async/promise.h"
#include "runtime/profiler/profiler.h"
#include "runtime/syntax/scope.h"

enum {
    FIRST_CALLS = 16,
    ARGUMENT_LIMIT = 16,
    SAMPLE_LIMIT = 16, // Of the different calls of a function that returned, and of those that threw.
    PATIENCE = 64,
    PROMISED_CALL_LIMIT = 1 << 16,
};

void calls_arm(Code *code)
{
    bool has_arguments = !function_is_top_level(code->record) && !function_is_initializer(code->record);
    if (!has_arguments)
        return;
    function_profile(code->script, code->record)->armed_invocations = code->feedback->invocation_count;
    feedback_set_sample_at(code->feedback, code->feedback->invocation_count + 1);
}

// A close look also tells containers apart by their items, and functions by their code: generics show only so.
static bool is_same_family(const Type *a, const Type *b, bool closely)
{
    if (!a || !b)
        return a == b;
    a = type_member(a, 0);
    b = type_member(b, 0);
    return a->kind == b->kind && a->class == b->class &&
           (!closely || (place_compare(a->place, b->place) == 0 && is_same_family(a->element, b->element, false)));
}

// Calls that differ only inside their objects are joined, so that the list stays short.
static bool is_like(const ProfileSample *a, const ProfileSample *b, bool closely)
{
    if (a->threw != b->threw || a->arguments->part_count != b->arguments->part_count ||
        !is_same_family(a->result, b->result, closely))
        return false;
    for (uint32_t index = 0; index < a->arguments->part_count; index++) {
        if (!is_same_family(a->arguments->parts[index].type, b->arguments->parts[index].type, closely))
            return false;
    }
    return true;
}

// Under --exhaustive, unions of objects could grow with every call.
static bool has_room(const ProfileSample *sample)
{
    enum { MEMBER_LIMIT = 64 };
    bool fits = type_member_count(sample->result) < MEMBER_LIMIT;
    for (uint32_t index = 0; index < sample->arguments->part_count; index++)
        fits &= type_member_count(sample->arguments->parts[index].type) < MEMBER_LIMIT;
    return fits;
}

static ProfileSample *find_like(const FunctionProfile *function, const ProfileSample *sample, bool closely)
{
    VECTOR_FOR_EACH (known, &function->samples) {
        if (is_like(known, sample, closely))
            return known;
    }
    return NULL;
}

// The second half of the list is kept for calls that differ at a glance.
static void add_sample(TypeProfiler *profiler, FunctionProfile *function, ProfileSample sample)
{
    size_t same_outcome = 0;
    VECTOR_FOR_EACH (known, &function->samples)
        same_outcome += known->threw == sample.threw;
    ProfileSample *known = find_like(function, &sample, true);
    if (!known && same_outcome >= SAMPLE_LIMIT / 2)
        known = find_like(function, &sample, false);
    if (!known && same_outcome < SAMPLE_LIMIT) {
        VECTOR_PUSH(&function->samples, sample);
    } else if (known && has_room(known)) {
        known->arguments = type_join(&profiler->table, known->arguments, sample.arguments);
        known->result = type_join(&profiler->table, known->result, sample.result);
    }
}

// The open call of this frame, or NULL. Those of deeper frames have ended unseen, and are dropped.
static OpenCall *find_open_call(TypeProfiler *profiler, const Frame *frame)
{
    while (profiler->open_calls.count && VECTOR_LAST(&profiler->open_calls).frame > frame)
        profiler->open_calls.count--;
    OpenCall *last = profiler->open_calls.count ? &VECTOR_LAST(&profiler->open_calls) : NULL;
    return last && last->frame == frame && last->code == frame->code ? last : NULL;
}

static void open_call(TypeProfiler *profiler, Frame *frame, const Value *arguments, uint32_t count, uint32_t patience)
{
    while (profiler->open_calls.count && VECTOR_LAST(&profiler->open_calls).frame >= frame)
        profiler->open_calls.count--;
    TypePart parts[ARGUMENT_LIMIT];
    Type list = {.kind = TYPE_ARRAY, .parts = parts, .part_count = MINIMUM(count, ARGUMENT_LIMIT)};
    list.truncated = list.part_count < frame->count;
    for (uint32_t index = 0; index < list.part_count; index++)
        parts[index] = (TypePart){.type = sample_value(profiler, value_or_undefined(arguments[index]), NULL)};
    VECTOR_PUSH(&profiler->open_calls, (OpenCall){frame, frame->code, type_intern(&profiler->table, &list), patience});
    if (!patience)
        frame->flags |= FRAME_OBSERVED;
}

void calls_on_sampled(Vm *vm, Frame *frame, const Value *arguments)
{
    TypeProfiler *profiler = type_profiler(vm);
    FeedbackVector *vector = frame->code->feedback;
    uint64_t seen =
        vector->invocation_count - function_profile(frame->code->script, frame->code->record)->armed_invocations;
    feedback_set_sample_at(vector, vector->invocation_count + 1 + sampling_gap(profiler, seen, FIRST_CALLS));
    open_call(profiler, frame, arguments, frame->count, 0);
}

// Machine code returns without looking at the frame's flags. So the outcome comes from the function's own return
// sites, which are made to miss. A function that suspends has no such site on its way out, and needs the flag,
// which is enough because it always leaves through the interpreter.
void calls_sample_running(TypeProfiler *profiler, Frame *frame)
{
    const Code *code = frame->code;
    bool suspends = code->is_async || code->is_generator;
    if (find_open_call(profiler, frame))
        return;
    // The arguments past the parameters are gone by now.
    open_call(profiler, frame, frame->arguments, MINIMUM(frame->count, code->parameter_count), suspends ? 0 : PATIENCE);
    for (size_t index = 0; !suspends && index < code->side_tables->sites.count; index++) {
        if (code->side_tables->sites.items[index].kind == SITE_RETURN && code->type_slots[index].record)
            type_slot_withdraw_budgets(&code->type_slots[index]);
    }
}

bool calls_on_return(TypeProfiler *profiler, Frame *frame, Value result)
{
    const OpenCall *own = find_open_call(profiler, frame);
    if (own && own->patience)
        calls_on_frame_left(profiler->vm, frame, result);
    bool is_awaited = false;
    size_t count = profiler->open_calls.count;
    for (size_t index = count - MINIMUM(count, PATIENCE); index < count; index++) {
        OpenCall *outer = &profiler->open_calls.items[index];
        if (outer->code != frame->code || !outer->patience)
            continue;
        if (--outer->patience)
            is_awaited = true;
        else
            outer->code = NULL;
    }
    return is_awaited;
}

void calls_add_promised(TypeProfiler *profiler, const Revisit *revisit, bool is_final)
{
    const Promise *promise = (const Promise *)revisit->object;
    if (promise->state == PROMISE_PENDING && !is_final)
        return;
    bool is_async = revisit->index;
    ProfileSample sample = {revisit->arguments, .threw = promise->state == PROMISE_REJECTED};
    if (!sample.threw && (!is_async || promise->state == PROMISE_FULFILLED))
        sample.result = sample_value(profiler, is_async ? promise->result : value_from_cell(promise), NULL);
    add_sample(profiler, revisit->function, sample);
}

void calls_on_frame_left(Vm *vm, Frame *frame, Value result)
{
    TypeProfiler *profiler = type_profiler(vm);
    if (!find_open_call(profiler, frame))
        return;
    const Code *code = frame->code;
    FunctionProfile *function = function_profile(code->script, code->record);
    ProfileSample sample = {VECTOR_POP(&profiler->open_calls).arguments, .threw = value_is_exception(result)};
    bool has_result = !sample.threw && !code->is_generator && result != VALUE_EMPTY;
    Promise *promise = has_result ? value_as_instance(result, &promise_class) : NULL;
    if (promise) {
        Revisit revisit = {REVISIT_CALL, code->is_async, &promise->object, .function = function, sample.arguments};
        if (promise->state != PROMISE_PENDING)
            calls_add_promised(profiler, &revisit, true);
        else if (profiler->revisits.count < PROMISED_CALL_LIMIT)
            VECTOR_PUSH(&profiler->revisits, revisit);
        return;
    }
    sample.result = has_result ? sample_value(profiler, result, NULL) : NULL;
    add_sample(profiler, function, sample);
}
