// provenance.h: where a script's text came from: a file, a compiler that read one, a client, or the program.
//
// A script's name proves nothing, since node:vm and Module._compile take any. So its text is compared with the file's.
#pragma once

#include "runtime/profiler/profiler.h"
#include "runtime/syntax/spelling.h"

// One text under the name of a file that exists. A test runner may compile it many times.
typedef struct {
    uint32_t script_id; // Of the first script that had it.
    TextOrigin origin;
    Text file; // If it was rewritten.
    bool has_been_read_for_spelling;
    Text blanked; // These two are made on first use.
    Spelling blanked_spelling;
} FileText;

typedef struct {
    TextOrigin origin;
    FileText *file_text; // NULL if it has the name of no file.
} Provenance;

// The first call for a text reads its file, so a recorded script makes one as it loads, before the file can change.
Provenance provenance_of(TypeProfiler *profiler, const Script *script);
void provenance_note_client(Vm *vm, const Script *script);

// For a rewritten script: see spelling_blank.
const FileText *provenance_with_blanks(FileText *file_text, const Script *script);
