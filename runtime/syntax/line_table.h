// line_table.h: offsets to lines and columns, and back. All count from zero, in UTF-16 units.
//
// A line ends at LF, CR, CRLF, U+2028 or U+2029.
#pragma once

#include "runtime/base/text.h"
#include "runtime/base/vector.h"

typedef struct {
    VECTOR(uint32_t) starts; // Of each line. A built table has at least one.
    Text source;
} LineTable;

typedef struct {
    uint32_t line;
    uint32_t column;
} LineColumn;

// The table borrows `source`.
LineTable line_table_build(Text source);
void line_table_free(LineTable *table);

// An offset past the end counts as the end.
LineColumn line_table_locate(const LineTable *table, uint32_t offset);
// A column past the end of its line counts as that end, and a line past the last as the source's end.
uint32_t line_table_offset(const LineTable *table, LineColumn place);
// Without its terminator. Empty past the last line.
Text line_table_line(const LineTable *table, uint32_t line);
