// Runs of keys that occur once on each side are paired first, the longest first, and grow outwards while their
// neighbours agree. That finds moved code too. The gaps between them then get their longest common subsequence.
#include "protocol/profile/projection/alignment.h"

#include <string.h>

#include "runtime/base/hash_map.h"
#include "runtime/base/memory.h"

enum { WIDEST_GAP = 400, AMBIGUOUS = UINT32_MAX };

Sequence sequence_new(uint32_t count)
{
    Sequence sequence = {NEW_ARRAY(uint32_t, count + 1), NEW_ARRAY(uint32_t, count + 1), count};
    memset(sequence.partners, 0xFF, count * sizeof(uint32_t));
    return sequence;
}

void sequence_free(Sequence *sequence)
{
    free(sequence->keys);
    free(sequence->partners);
    *sequence = (Sequence){0};
}

static bool is_open(const Sequence *sequence, uint32_t index)
{
    return index < sequence->count && sequence->partners[index] == NO_PARTNER;
}

bool sequences_pair(Sequence *left, Sequence *right, uint32_t left_index, uint32_t right_index)
{
    if (!is_open(left, left_index) || !is_open(right, right_index) ||
        left->keys[left_index] != right->keys[right_index])
        return false;
    left->partners[left_index] = right_index;
    right->partners[right_index] = left_index;
    return true;
}

static void extend_pairs(Sequence *left, Sequence *right)
{
    for (uint32_t index = 0; index < left->count; index++) {
        if (left->partners[index] != NO_PARTNER)
            sequences_pair(left, right, index + 1, left->partners[index] + 1);
    }
    for (uint32_t index = left->count; index-- > 0;) {
        if (left->partners[index] != NO_PARTNER)
            sequences_pair(left, right, index - 1, right->count ? left->partners[index] - 1 : 0);
    }
}

// From the hash of each run of `length` open items to its start plus one, or AMBIGUOUS.
static HashMap index_runs(const Sequence *sequence, uint32_t length)
{
    const uint64_t base = 0x9E3779B97F4A7C15U;
    uint64_t leaving_weight = 1;
    for (uint32_t index = 0; index < length; index++)
        leaving_weight *= base;
    HashMap runs = {0};
    uint64_t hash = 0;
    for (uint32_t index = 0, open_count = 0; index < sequence->count; index++) {
        open_count = is_open(sequence, index) ? open_count + 1 : 0;
        hash = open_count ? hash * base + sequence->keys[index] : 0;
        if (open_count > length)
            hash -= sequence->keys[index - length] * leaving_weight;
        if (open_count >= length) {
            HashEntry *entry = hash_map_insert(&runs, hash ?: 1);
            entry->number = entry->number ? AMBIGUOUS : index + 2 - length;
        }
    }
    return runs;
}

static void pair_unique_runs(Sequence *left, Sequence *right, uint32_t length)
{
    CLEANUP(hash_map_free) HashMap left_runs = index_runs(left, length);
    CLEANUP(hash_map_free) HashMap right_runs = index_runs(right, length);
    CLEANUP(memory_release) uint32_t *starts = NEW_ARRAY(uint32_t, left->count + 1);
    HASH_MAP_FOR_EACH (run, &left_runs) {
        const HashEntry *other = hash_map_find(&right_runs, run->key);
        if (other && run->number != AMBIGUOUS && other->number != AMBIGUOUS)
            starts[run->number - 1] = (uint32_t)other->number;
    }
    for (uint32_t start = 0; start < left->count; start++) {
        for (uint32_t index = 0; starts[start] && index < length; index++)
            sequences_pair(left, right, start + index, starts[start] - 1 + index);
    }
    extend_pairs(left, right);
}

typedef struct {
    uint32_t start;
    uint32_t length;
} Gap;

// The open items from `index` on, in the direction of `step`.
static Gap gap_from(const Sequence *sequence, uint32_t index, int step)
{
    uint32_t length = 0;
    while (length < WIDEST_GAP && is_open(sequence, index + length * (uint32_t)step))
        length++;
    return (Gap){step > 0 ? index : index + 1 - length, length};
}

static void pair_common_subsequence(Sequence *left, Sequence *right, Gap a, Gap b)
{
    if (!a.length || !b.length)
        return;
    size_t width = b.length + 1;
    CLEANUP(memory_release) uint16_t *common = NEW_ARRAY(uint16_t, (a.length + 1) * width);
    for (size_t row = a.length; row-- > 0;) {
        for (size_t column = b.length; column-- > 0;) {
            uint16_t *cell = &common[row * width + column];
            bool is_equal = left->keys[a.start + row] == right->keys[b.start + column];
            *cell = is_equal ? cell[width + 1] + 1 : MAXIMUM(cell[width], cell[1]);
        }
    }
    for (uint32_t row = 0, column = 0; row < a.length && column < b.length;) {
        const uint16_t *cell = &common[row * width + column];
        if (sequences_pair(left, right, a.start + row, b.start + column))
            row++, column++;
        else if (cell[width] > cell[1])
            row++;
        else
            column++;
    }
}

// Each gap on the left is looked for beside the partner of the item before it, or after it if `step` is negative.
static void fill_gaps(Sequence *left, Sequence *right, int step)
{
    for (uint32_t done = 0; done < left->count; done++) {
        uint32_t index = step > 0 ? done : left->count - 1 - done;
        if (!is_open(left, index) || (done > 0 && is_open(left, index - (uint32_t)step)))
            continue;
        uint32_t edge = step > 0 ? 0 : right->count - 1;
        uint32_t beside = done > 0 ? left->partners[index - (uint32_t)step] + (uint32_t)step : edge;
        Gap gap = gap_from(left, index, step);
        pair_common_subsequence(left, right, gap, gap_from(right, beside, step));
        done += gap.length - 1;
    }
}

void sequences_align(Sequence *left, Sequence *right)
{
    static const uint32_t run_lengths[] = {48, 16, 8, 5, 3};
    extend_pairs(left, right);
    for (size_t index = 0; index < COUNT_OF(run_lengths); index++)
        pair_unique_runs(left, right, run_lengths[index]);
    fill_gaps(left, right, 1);
    fill_gaps(left, right, -1);
    pair_unique_runs(left, right, 2);
    fill_gaps(left, right, 1);
}
