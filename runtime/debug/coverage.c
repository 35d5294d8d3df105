#include "runtime/include/coverage.h"

#include "runtime/debug/state.h"
#include "runtime/feedback/vector.h"
#include "runtime/syntax/parser.h"

struct CoverageReader {
    Vm *vm;
    bool counts_blocks;
    // A script's id and a function's index, to what has been taken: its invocations, then each block's count.
    HashMap taken;
};

typedef VECTOR(CoverageRange) RangeVector;

void coverage_probe_code(Vm *vm, Code *code)
{
    if (code->script->origin == SCRIPT_INTERNAL)
        return;
    VECTOR_FOR_EACH (block, &code->side_tables->blocks)
        probe_add(vm, code, block->instruction, PROBE_COVERAGE);
}

static void unprobe_code(Vm *vm, Code *code)
{
    probe_remove_all(vm, code, PROBE_COVERAGE);
}

// The reader's baseline for a function, or NULL without a reader.
static uint64_t *baseline_of(CoverageReader *reader, const Code *code)
{
    if (!reader)
        return NULL;
    HashEntry *entry = hash_map_insert(&reader->taken, (uint64_t)code->script->id << 32 | code->record->index);
    if (!entry->pointer)
        entry->pointer = NEW_ARRAY(uint64_t, 1 + code->side_tables->blocks.count);
    return entry->pointer;
}

static uint64_t take_count(uint64_t count, uint64_t *baseline, size_t index)
{
    if (!baseline)
        return count;
    uint64_t added = count - baseline[index];
    baseline[index] = count;
    return added;
}

// The function's range, and then its blocks as the generator listed them.
static void take_ranges(CoverageReader *reader, const FunctionRecord *record, RangeVector *ranges)
{
    const Code *code = compiled_code_of(record);
    uint64_t *baseline = code ? baseline_of(reader, code) : NULL;
    ranges->count = 0;
    VECTOR_PUSH(ranges, (CoverageRange){record->start, record->end,
                                        code ? take_count(code->feedback->invocation_count, baseline, 0) : 0});
    if (!baseline || !reader->counts_blocks)
        return;
    VECTOR_FOR_EACH (block, &code->side_tables->blocks) {
        const Probe *probe = probe_at(code, code->instructions + block->instruction);
        VECTOR_PUSH(ranges, (CoverageRange){block->start, block->end,
                                            probe ? take_count(probe->count, baseline, ranges->count) : 0});
    }
}

// Outer before inner, and of two with one start, the one that has an end first.
static int compare_ranges(const void *left, const void *right)
{
    const CoverageRange *a = left;
    const CoverageRange *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    uint32_t a_end = a->end + 1; // BLOCK_CONTINUES wraps round.
    uint32_t b_end = b->end + 1;
    return (a_end < b_end) - (a_end > b_end);
}

// One pass over the sorted blocks of a function. A rule may change `block` or the block after it, and
// says whether `block` stays. `next` is the following block if that lies inside `parent`, or else NULL.
typedef bool (*BlockRule)(CoverageRange *block, CoverageRange *next, const CoverageRange *parent, bool is_top_level);

static void apply_rule(RangeVector *ranges, BlockRule rule)
{
    VECTOR(size_t) open = {0};
    VECTOR_PUSH(&open, 0);
    size_t kept = 1;
    for (size_t index = 1; index < ranges->count; index++) {
        CoverageRange block = ranges->items[index];
        while (open.count > 1 && ranges->items[VECTOR_LAST(&open)].end <= block.start)
            open.count--;
        const CoverageRange *parent = &ranges->items[VECTOR_LAST(&open)];
        CoverageRange *next = index + 1 < ranges->count && ranges->items[index + 1].start < parent->end
                                  ? &ranges->items[index + 1]
                                  : NULL;
        if (!rule(&block, next, parent, open.count == 1))
            continue;
        ranges->items[kept] = block;
        VECTOR_PUSH(&open, kept++);
    }
    ranges->count = kept;
    VECTOR_FREE(&open);
}

// A continuation reaches to the next block, or else to the end of the one around it, short of a function's brace.
static bool close_continuation(CoverageRange *block, CoverageRange *next, const CoverageRange *parent,
                               bool is_top_level)
{
    if (block->end == BLOCK_CONTINUES)
        block->end = next ? next->start : parent->end - is_top_level;
    return block->start < block->end;
}

static bool join_neighbours(CoverageRange *block, CoverageRange *next, const CoverageRange *parent, bool is_top_level)
{
    if (!next || next->start != block->end || next->count != block->count)
        return true;
    next->start = block->start;
    return false;
}

static bool join_duplicates(CoverageRange *block, CoverageRange *next, const CoverageRange *parent, bool is_top_level)
{
    if (!next || next->start != block->start || next->end != block->end)
        return true;
    next->count = MAXIMUM(next->count, block->count);
    return false;
}

static bool differs_from_parent(CoverageRange *block, CoverageRange *next, const CoverageRange *parent,
                                bool is_top_level)
{
    return block->count != parent->count;
}

static void sort_blocks(RangeVector *ranges)
{
    qsort(ranges->items + 1, ranges->count - 1, sizeof(CoverageRange), compare_ranges);
}

// A continuation says nothing where another block starts.
static void drop_repeated_starts(RangeVector *ranges)
{
    size_t kept = 1;
    for (const CoverageRange *block = ranges->items + 1; block < ranges->items + ranges->count; block++) {
        CoverageRange *last = &ranges->items[kept - 1];
        if (kept == 1 || last->start != block->start || block->end != BLOCK_CONTINUES)
            ranges->items[kept++] = *block;
    }
    ranges->count = kept;
}

// Into the form that V8 gives, so that tools find the same lines covered.
static void simplify(RangeVector *ranges)
{
    sort_blocks(ranges);
    drop_repeated_starts(ranges);
    apply_rule(ranges, close_continuation);
    apply_rule(ranges, join_neighbours);
    sort_blocks(ranges);
    apply_rule(ranges, join_duplicates);
    apply_rule(ranges, differs_from_parent);
    apply_rule(ranges, join_neighbours);
}

static Text name_of(const FunctionRecord *record)
{
    if (record->kind == FUNCTION_INSTANCE_INITIALIZER)
        return text_from_ascii("<instance_members_initializer>");
    if (record->kind == FUNCTION_STATIC_INITIALIZER)
        return text_from_ascii("<static_initializer>");
    const Name *name = record->name ? record->name : record->inferred_name;
    return name ? name->text : (Text){0};
}

void coverage_take(Vm *vm, CoverageReader *reader, Script *script, CoverageVisitor visit, void *context)
{
    RangeVector ranges = {0};
    CLEANUP(memory_release) bool *has_run = NEW_ARRAY(bool, script->syntax->functions.count);
    VECTOR_FOR_EACH (item, &script->syntax->functions) {
        const FunctionRecord *record = *item;
        take_ranges(reader, record, &ranges);
        simplify(&ranges);
        has_run[record->index] = ranges.items[0].count;
        bool is_counted = ranges.items[0].count || ranges.count > 1;
        if (record->start < record->end && (is_counted || (record->parent && has_run[record->parent->index])))
            visit(&(FunctionCoverage){name_of(record), is_counted && reader && reader->counts_blocks, ranges.items,
                                      ranges.count},
                  context);
    }
    VECTOR_FREE(&ranges);
}

static void ignore_function(const FunctionCoverage *function, void *context)
{
}

CoverageReader *coverage_start(Vm *vm, bool counts_blocks)
{
    CoverageReader *reader = NEW(CoverageReader);
    *reader = (CoverageReader){vm, counts_blocks};
    if (counts_blocks && !debug_state(vm)->block_coverage_readers++)
        for_each_compiled_code(vm, coverage_probe_code);
    debug_update_hooks(vm);
    for (Script *script = script_after(vm, 0); script; script = script_after(vm, script->id))
        coverage_take(vm, reader, script, ignore_function, NULL);
    return reader;
}

void coverage_stop(CoverageReader *reader)
{
    if (reader->counts_blocks && !--debug_state(reader->vm)->block_coverage_readers)
        for_each_compiled_code(reader->vm, unprobe_code);
    HASH_MAP_FOR_EACH (entry, &reader->taken)
        free(entry->pointer);
    hash_map_free(&reader->taken);
    free(reader);
}
