// spelling.h: the words that some sources spell, which is what tells a program's own text from its data.
#pragma once

#include "runtime/base/hash_map.h"
#include "runtime/base/text.h"

// A set of names, strings and numbers, by their hashes. All zero is empty.
typedef struct {
    HashMap words;
} Spelling;

void spelling_add_word(Spelling *spelling, Text word);
// Comments spell nothing, and a string spells only its whole value.
void spelling_add_source(Spelling *spelling, Text source);
bool spelling_has(const Spelling *spelling, Text word);
void spelling_free(Spelling *spelling);

// The text of a regular file, for text_free. Its `units` are NULL if it cannot be read.
Text spelling_read_file(const char *path);
// Whether a regular file is this text in UTF-8, byte for byte. It is much cheaper than reading the file whole.
bool spelling_file_holds(const char *path, Text text);

// `text`, which was made from `file`, with underscores over each literal, comment and key that the file does not spell.
// Unless it has most of the file's names, it is no compiler's output, and loses its other names too.
// Offsets and lines stay as they were. The result is for text_free.
Text spelling_blank(Text text, Text file);
