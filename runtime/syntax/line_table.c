#include "runtime/syntax/line_table.h"

static bool is_crlf(Text source, uint32_t offset)
{
    return text_at(source, offset) == '\r' && offset + 1 < source.length && text_at(source, offset + 1) == '\n';
}

LineTable line_table_build(Text source)
{
    LineTable table = {.source = source};
    VECTOR_PUSH(&table.starts, 0);
    for (uint32_t offset = 0; offset < source.length; offset++) {
        if (unit_is_line_terminator(text_at(source, offset)) && !is_crlf(source, offset))
            VECTOR_PUSH(&table.starts, offset + 1);
    }
    return table;
}

void line_table_free(LineTable *table)
{
    VECTOR_FREE(&table->starts);
}

LineColumn line_table_locate(const LineTable *table, uint32_t offset)
{
    offset = MINIMUM(offset, table->source.length);
    uint32_t low = 0;
    uint32_t high = table->starts.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (table->starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return (LineColumn){low, offset - table->starts.items[low]};
}

Text line_table_line(const LineTable *table, uint32_t line)
{
    Text source = table->source;
    if (line >= table->starts.count)
        return text_slice(source, source.length, source.length);
    uint32_t start = table->starts.items[line];
    if (line + 1 == table->starts.count)
        return text_slice(source, start, source.length);
    uint32_t end = table->starts.items[line + 1] - 1;
    return text_slice(source, start, end > start && is_crlf(source, end - 1) ? end - 1 : end);
}

uint32_t line_table_offset(const LineTable *table, LineColumn place)
{
    if (place.line >= table->starts.count)
        return table->source.length;
    uint32_t length = line_table_line(table, place.line).length;
    return table->starts.items[place.line] + MINIMUM(place.column, length);
}
