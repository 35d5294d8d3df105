// text_hash.c: the hash by which a function is known again in a changed file.
//
// It is part of the format: a polynomial in the code units, less carriage returns, after a leading 1. So the
// hash of a text follows from those of its parts, and a nested function is read once, however deep it lies.
#include "runtime/types/profile_model.h"

static const uint32_t base = 16777619U;

static uint32_t power_of_base(uint32_t exponent)
{
    uint32_t power = 1;
    for (uint32_t square = base; exponent; exponent /= 2, square *= square)
        power *= exponent % 2 ? square : 1;
    return power;
}

// Takes four units in one step where it can, so as not to wait for each multiplication.
static void extend(HashedSpan *span, Text source, uint32_t end)
{
    uint32_t sum = span->sum;
    uint32_t length = span->length + (end - span->end);
    for (uint32_t index = span->end; index < end;) {
        for (; !source.wide && end - index >= 4; index += 4) {
            const uint8_t *units = source.latin1 + index;
            if (units[0] == '\r' || units[1] == '\r' || units[2] == '\r' || units[3] == '\r')
                break;
            sum = sum * (base * base * base * base) +
                  (units[0] * (base * base * base) + units[1] * (base * base) + units[2] * base + units[3]);
        }
        if (index == end)
            break;
        uint32_t unit = text_at(source, index++);
        if (unit == '\r')
            length--;
        else
            sum = sum * base + unit;
    }
    *span = (HashedSpan){span->start, end, sum, length};
}

uint32_t profile_text_hash(HashedSpans *later, Text source, uint32_t start, uint32_t end)
{
    HashedSpan span = {start, start};
    while (later->count && VECTOR_LAST(later).start < end) {
        HashedSpan inner = VECTOR_POP(later);
        if (inner.start < span.end || inner.end > end)
            continue;
        extend(&span, source, inner.start);
        span = (HashedSpan){start, inner.end, span.sum * power_of_base(inner.length) + inner.sum,
                            span.length + inner.length};
    }
    extend(&span, source, end);
    VECTOR_PUSH(later, span);
    return power_of_base(span.length) + span.sum;
}
