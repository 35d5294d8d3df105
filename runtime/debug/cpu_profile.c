#include "runtime/include/cpu_profile.h"

#include "runtime/base/clock.h"
#include "runtime/debug/state.h"
#include "runtime/debug/ticker.h"

enum { SHORTEST_INTERVAL = 50, DEPTH_LIMIT = 255, PENDING_LIMIT = 1 << 20 };

typedef struct {
    int64_t time;
    bool is_idle;
} Tick;

typedef VECTOR(Tick) TickVector;

struct CpuProfiler {
    Vm *vm;
    CpuProfile profile;
    Ticker ticker;
    const Frame *outermost_frame;
    TickVector pending; // Under the ticker's lock.
    VECTOR(Code *) retained;
};

static void on_tick(void *data)
{
    CpuProfiler *profiler = data;
    bool is_idle = __atomic_load_n(&profiler->vm->frame, __ATOMIC_RELAXED) == profiler->outermost_frame;
    if (profiler->pending.count < PENDING_LIMIT)
        VECTOR_PUSH(&profiler->pending, (Tick){clock_microseconds(CLOCK_MONOTONIC), is_idle});
    if (!is_idle)
        vm_request_interrupt(profiler->vm);
}

// `function` is used only if the child is new. Returns whether it is.
static bool enter_child(CpuProfile *profile, uint32_t *node, const void *identity, CodePlace function)
{
    uint32_t parent = *node;
    for (*node = profile->nodes.items[parent].first_child; *node; *node = profile->nodes.items[*node].next_sibling) {
        if (profile->nodes.items[*node].identity == identity)
            return false;
    }
    *node = (uint32_t)profile->nodes.count;
    VECTOR_PUSH(&profile->nodes,
                (CpuNode){function, .next_sibling = profile->nodes.items[parent].first_child, .identity = identity});
    profile->nodes.items[parent].first_child = *node;
    return true;
}

static uint32_t named_child(CpuProfile *profile, uint32_t node, const char *static_name)
{
    enter_child(profile, &node, static_name, (CodePlace){.function_name = text_from_ascii(static_name)});
    return node;
}

// Time in the runtime's library counts for the function that called it.
static uint32_t node_of_stack(CpuProfiler *profiler)
{
    const Frame *frames[DEPTH_LIMIT];
    size_t count = 0;
    for (const Frame *frame = profiler->vm->frame; frame && count < DEPTH_LIMIT; frame = frame->caller) {
        if (frame_is_in_program(frame))
            frames[count++] = frame;
    }
    uint32_t node = count ? 0 : named_child(&profiler->profile, 0, "(program)");
    while (count--) {
        Code *code = frames[count]->code;
        if (enter_child(&profiler->profile, &node, code, function_place(value_from_cell(frames[count]->callee)))) {
            vm_retain(profiler->vm, value_from_cell(code));
            VECTOR_PUSH(&profiler->retained, code);
        }
    }
    return node;
}

static void take_samples(Vm *vm, void *data)
{
    CpuProfiler *profiler = data;
    CpuProfile *profile = &profiler->profile;
    pthread_mutex_lock(&profiler->ticker.lock);
    TickVector ticks = profiler->pending;
    profiler->pending = (TickVector){0};
    pthread_mutex_unlock(&profiler->ticker.lock);

    uint32_t running = 0;
    VECTOR_FOR_EACH (tick, &ticks) {
        if (!tick->is_idle && !running)
            running = node_of_stack(profiler);
        uint32_t node = tick->is_idle ? named_child(profile, 0, "(idle)") : running;
        profile->nodes.items[node].hit_count++;
        if (profile->samples.count < CPU_PROFILE_SAMPLE_LIMIT)
            VECTOR_PUSH(&profile->samples, (CpuSample){node, tick->time});
    }
    VECTOR_FREE(&ticks);
}

CpuProfiler *cpu_profiler_start(Vm *vm, uint32_t interval_microseconds)
{
    CpuProfiler *profiler = NEW(CpuProfiler);
    *profiler = (CpuProfiler){vm,
                              {.start_time = clock_microseconds(CLOCK_MONOTONIC)},
                              {MAXIMUM(interval_microseconds, SHORTEST_INTERVAL), on_tick, profiler},
                              vm->frame};
    while (profiler->outermost_frame->caller)
        profiler->outermost_frame = profiler->outermost_frame->caller;
    if (!ticker_start(&profiler->ticker)) {
        free(profiler);
        return NULL;
    }
    VECTOR_PUSH(&profiler->profile.nodes, (CpuNode){{.function_name = text_from_ascii("(root)")}});
    vm_add_interrupt_handler(vm, take_samples, profiler);
    // As in V8, the code that starts a profile is its first sample, so that a short one is not empty.
    if (vm->frame != profiler->outermost_frame) {
        uint32_t node = node_of_stack(profiler);
        profiler->profile.nodes.items[node].hit_count++;
        VECTOR_PUSH(&profiler->profile.samples, (CpuSample){node, profiler->profile.start_time});
    }
    return profiler;
}

const CpuProfile *cpu_profiler_stop(CpuProfiler *profiler)
{
    if (profiler->ticker.is_running) {
        ticker_stop(&profiler->ticker);
        vm_remove_interrupt_handler(profiler->vm, take_samples, profiler);
        take_samples(profiler->vm, profiler);
        profiler->profile.end_time = clock_microseconds(CLOCK_MONOTONIC);
    }
    return &profiler->profile;
}

void cpu_profiler_free(CpuProfiler *profiler)
{
    cpu_profiler_stop(profiler);
    VECTOR_FOR_EACH (code, &profiler->retained)
        vm_release(profiler->vm, value_from_cell(*code));
    VECTOR_FREE(&profiler->retained);
    VECTOR_FREE(&profiler->profile.nodes);
    VECTOR_FREE(&profiler->profile.samples);
    free(profiler);
}
