// Stack traces, and their links across turns of the event loop.
//
// A job or a timer already remembers Vm.async_context. While traces are wanted, it is given a
// TracedContext instead, which also holds the stack that scheduled it.
#include "runtime/debug/state.h"
#include "runtime/interpreter/async/async_context.h"
#include "runtime/interpreter/stack_trace.h"

enum { FRAME_LIMIT = 200 }; // As V8.

typedef struct {
    Code *code;
    uint32_t offset;
} TracedFrame;

struct CallTrace {
    Record record; // `cell.size` is the number of frames.
    String *description;
    CallTrace *parent;
    TracedFrame frames[];
};

static void trace_call_trace(Vm *vm, void *cell)
{
    const CallTrace *trace = cell;
    trace_cell(vm, trace->description);
    trace_cell(vm, trace->parent);
    for (uint32_t index = 0; index < call_trace_length(trace); index++)
        trace_cell(vm, trace->frames[index].code);
}

static CallTrace *call_trace_new(Vm *vm, const TracedFrame *frames, uint32_t count, CallTrace *parent)
{
    static const CellHooks hooks = {.trace = trace_call_trace};
    CallTrace *trace = record_new(vm, &hooks, sizeof(CallTrace) + count * sizeof(TracedFrame));
    memcpy(trace->frames, frames, count * sizeof(TracedFrame));
    trace->record.cell.size = count;
    trace->parent = parent;
    return trace;
}

static CallTrace *scheduling_trace(Vm *vm)
{
    const TracedContext *traced = value_as_traced_context(vm->async_context);
    return traced && debug_state(vm)->async_depth ? traced->trace : NULL;
}

static CallTrace *capture_from(Vm *vm, const Frame *frame)
{
    TracedFrame frames[FRAME_LIMIT];
    uint32_t count = 0;
    for (; frame && count < FRAME_LIMIT; frame = frame->caller) {
        if (frame_is_in_program(frame))
            frames[count++] = (TracedFrame){frame->code, frame_offset(frame)};
    }
    return call_trace_new(vm, frames, count, scheduling_trace(vm));
}

CallTrace *call_trace_capture(Vm *vm)
{
    return capture_from(vm, vm->frame);
}

CallTrace *call_trace_of_error(Vm *vm, Value error)
{
    TracedFrame frames[FRAME_LIMIT];
    uint32_t count = 0;
    for (uint32_t index = 0; value_is_object(error) && count < FRAME_LIMIT; index++) {
        const CallSite *site = stack_trace_site(vm, value_as_object(error), index);
        if (!site)
            break;
        if (site->code && site->code->script->origin != SCRIPT_INTERNAL)
            frames[count++] = (TracedFrame){site->code, site->offset};
    }
    return count ? call_trace_new(vm, frames, count, NULL) : NULL;
}

uint32_t call_trace_length(const CallTrace *trace)
{
    return trace->record.cell.size;
}

CodePlace call_trace_frame(const CallTrace *trace, uint32_t index)
{
    return code_place(trace->frames[index].code, trace->frames[index].offset);
}

CallTrace *call_trace_parent(const CallTrace *trace)
{
    return trace->parent;
}

Text call_trace_description(const CallTrace *trace)
{
    return trace->description ? string_flat_text(trace->description) : (Text){0};
}

// The old end of a chain is cut off, so that a loop of timers holds no more than `depth` traces.
static void shorten(CallTrace *trace, uint32_t depth)
{
    while (trace && --depth)
        trace = trace->parent;
    if (trace)
        trace->parent = NULL;
}

static Value capture_async_context(Vm *vm, const char *description)
{
    CallTrace *trace = scheduling_trace(vm);
    // A function that awaits will be on the stack again, so the link is to its callers, if it has any.
    Frame *first = strcmp(description, "await") == 0 ? vm->frame->caller : vm->frame;
    if (first && (frame_is_in_program(first) || debug_next_frame(vm, first))) {
        String *name = atom_from_text(vm, text_from_ascii(description));
        trace = capture_from(vm, first);
        trace->description = name;
        shorten(trace, debug_state(vm)->async_depth);
    }
    return trace ? traced_context_new(vm, async_context_value(vm), trace) : vm->async_context;
}

void call_trace_set_async_depth(Vm *vm, uint32_t depth)
{
    debug_state(vm)->async_depth = depth;
    vm->hooks.capture_async_context = depth ? capture_async_context : NULL;
}
