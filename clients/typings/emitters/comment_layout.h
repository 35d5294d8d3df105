// comment_layout.h: puts tags into a source as JSDoc, in its own indentation and line endings.
//
// `tags` is always lines that each end in a line feed.
#pragma once

#include "clients/typings/emitters/edits.h"
#include "clients/typings/source/doc_comment.h"

// Whether there is room for a comment: a minified line has none.
bool layout_has_room(const SourceFile *file, uint32_t position);
bool layout_starts_line(const SourceFile *file, uint32_t position);
// A line break as the line at `position` has it, and that line's indentation. It is new memory.
char *layout_line_break(const SourceFile *file, uint32_t position);
// The start of the comments that lead up to the code at `position`, or that position.
uint32_t layout_above_comments(const SourceFile *file, uint32_t position);

// A new comment above the line's code at `position`, and above a linter's directive for that line.
void layout_add_above(Edits *edits, const SourceFile *file, uint32_t position, const char *tags);
// The same above every comment that leads up to it, and with a blank line after.
void layout_add_apart(Edits *edits, const SourceFile *file, uint32_t position, const char *tags);
// A new comment within the line.
void layout_add_inline(Edits *edits, uint32_t position, const char *tags);

// More tags in a comment, before one that it has.
void layout_add_tags(Edits *edits, const SourceFile *file, const DocComment *doc, const DocTag *before,
                     const char *tags);
// After tags were added: gives the comment's two ends their own lines. `tags` go at its end.
void layout_finish(Edits *edits, const SourceFile *file, const DocComment *doc, const char *tags);
