// Where breakpoints can lie, and the probes that stand for them.
#include "runtime/debug/state.h"
#include "runtime/syntax/parser.h"

const BreakPosition *break_position_at(const Code *code, uint32_t instruction)
{
    const BreakPosition *positions = code->side_tables->break_positions.items;
    size_t count = code->side_tables->break_positions.count;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (positions[middle].instruction <= instruction)
            low = middle + 1;
        else
            high = middle;
    }
    // Where two share an instruction, the later one says more: a return, rather than its statement.
    return low && positions[low - 1].instruction == instruction ? &positions[low - 1] : NULL;
}

static bool is_in_effect(const Code *code, const BreakPosition *position)
{
    return break_position_at(code, position->instruction) == position;
}

static uint64_t breakpoint_key(const Script *script, uint32_t offset)
{
    return (uint64_t)script->id << 32 | offset;
}

// Compiles the function if any of it lies from `start` to `end`.
static Code *code_in_range(Vm *vm, FunctionRecord *record, uint32_t start, uint32_t end)
{
    return record->end >= start && record->start <= end && !record->is_default_constructor ? compile_record(vm, record)
                                                                                           : NULL;
}

static FunctionRecord *innermost_function(const Script *script, uint32_t offset)
{
    FunctionRecord *innermost = script->syntax->functions.items[0];
    VECTOR_FOR_EACH (record, &script->syntax->functions) {
        if ((*record)->start <= offset && offset < (*record)->end)
            innermost = *record;
    }
    return innermost;
}

// For a place after a function's last stop, such as the closing brace below a `return`.
static uint32_t last_offset(Vm *vm, FunctionRecord *record, uint32_t otherwise)
{
    const Code *code = code_in_range(vm, record, record->start, record->end);
    uint32_t last = 0;
    if (!code)
        return otherwise;
    VECTOR_FOR_EACH (position, &code->side_tables->break_positions) {
        if (is_in_effect(code, position))
            last = MAXIMUM(last, position->offset);
    }
    return last ? last : otherwise;
}

static uint32_t nearest_offset(Vm *vm, Script *script, uint32_t offset)
{
    uint32_t nearest = UINT32_MAX;
    VECTOR_FOR_EACH (record, &script->syntax->functions) {
        const Code *code = code_in_range(vm, *record, offset, nearest);
        if (!code)
            continue;
        VECTOR_FOR_EACH (position, &code->side_tables->break_positions) {
            if (position->offset >= offset && is_in_effect(code, position))
                nearest = MINIMUM(nearest, position->offset);
        }
    }
    FunctionRecord *holder = innermost_function(script, offset);
    bool has_left_holder = holder != script->syntax->functions.items[0] && nearest > holder->end;
    return has_left_holder ? last_offset(vm, holder, nearest) : nearest;
}

// A statement and the call that starts it share an offset, and only the first of them stops. The
// returns of a function share one too, and all stop.
static void set_probes(Vm *vm, Script *script, uint32_t offset, bool are_wanted)
{
    VECTOR_FOR_EACH (record, &script->syntax->functions) {
        Code *code = code_in_range(vm, *record, offset, offset);
        const BreakPosition *first = NULL;
        if (!code)
            continue;
        VECTOR_FOR_EACH (position, &code->side_tables->break_positions) {
            if (position->offset != offset || !is_in_effect(code, position) || (first && first->kind != position->kind))
                continue;
            first = position;
            if (are_wanted)
                probe_add(vm, code, position->instruction, PROBE_BREAKPOINT);
            else
                probe_remove(vm, code, position->instruction, PROBE_BREAKPOINT);
        }
    }
}

bool debug_add_breakpoint(Vm *vm, Script *script, uint32_t *offset)
{
    *offset = nearest_offset(vm, script, *offset);
    if (*offset == UINT32_MAX)
        return false;
    vm_retain(vm, value_from_cell(script));
    if (!hash_map_insert(&debug_state(vm)->breakpoints, breakpoint_key(script, *offset))->number++)
        set_probes(vm, script, *offset, true);
    return true;
}

void debug_remove_breakpoint(Vm *vm, Script *script, uint32_t offset)
{
    HashMap *breakpoints = &debug_state(vm)->breakpoints;
    if (!--hash_map_find(breakpoints, breakpoint_key(script, offset))->number) {
        hash_map_remove(breakpoints, breakpoint_key(script, offset));
        set_probes(vm, script, offset, false);
    }
    vm_release(vm, value_from_cell(script));
}

static int compare_points(const void *left, const void *right)
{
    const BreakPoint *a = left;
    const BreakPoint *b = right;
    return a->offset == b->offset ? (int)b->kind - (int)a->kind : (a->offset > b->offset) - (a->offset < b->offset);
}

BreakPoint *debug_possible_breakpoints(Vm *vm, Script *script, uint32_t start, uint32_t end, bool one_function,
                                       size_t *count)
{
    static const BreakPointKind kinds[] = {[BREAK_STATEMENT] = POINT_STATEMENT,
                                           [BREAK_CALL] = POINT_CALL,
                                           [BREAK_RETURN] = POINT_RETURN,
                                           [BREAK_DEBUGGER] = POINT_DEBUGGER};
    const FunctionRecord *only = one_function ? innermost_function(script, start) : NULL;
    VECTOR(BreakPoint) points = {0};
    VECTOR_RESERVE(&points, 1);
    VECTOR_FOR_EACH (record, &script->syntax->functions) {
        const Code *code = !only || only == *record ? code_in_range(vm, *record, start, end) : NULL;
        if (!code)
            continue;
        VECTOR_FOR_EACH (position, &code->side_tables->break_positions) {
            if (position->offset >= start && position->offset < end && is_in_effect(code, position))
                VECTOR_PUSH(&points, (BreakPoint){position->offset, kinds[position->kind]});
        }
    }
    qsort(points.items, points.count, sizeof(BreakPoint), compare_points);
    *count = 0;
    VECTOR_FOR_EACH (point, &points) {
        if (!*count || points.items[*count - 1].offset != point->offset)
            points.items[(*count)++] = *point;
    }
    return points.items;
}
