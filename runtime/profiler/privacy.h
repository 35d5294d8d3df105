// privacy.h: which text may leave the profiler. docs/privacy.md has the rule.
//
// Samples keep every key, and the rule is applied when they are read: by then all the files are loaded, so the result
// does not depend on their order. Whatever reads them opens a Privacy, during which no script is made or collected.
#pragma once

#include "runtime/profiler/profiler.h"

typedef struct {
    TypeProfiler *profiler;
    bool is_for_client;  // What clients have sent counts as a file.
    size_t next_script;  // Of the Vm's, the first that may not have been read for its spelling.
    HashMap provenances; // By a script's id.
    HashMap methods;     // The interned names of the methods of classes and exports.
} Privacy;

Privacy privacy_open(TypeProfiler *profiler, bool is_for_client);
void privacy_close(Privacy *privacy);

// Notes an interned name that the engine or its library gave a function or a class, and returns it.
const char *privacy_note_engine_name(TypeProfiler *profiler, const char *name);

// Each takes a name of the profiler's table.
bool privacy_keeps_key(Privacy *privacy, const char *key);
// Of a function, a variable or a property, as that script's text has it.
bool privacy_keeps_code_name(Privacy *privacy, const char *name, uint32_t script_id);
// It asks `privacy`, which must stay where it is.
NameFilter privacy_filter(Privacy *privacy);
// The name of the nearest class that may be named.
const char *privacy_family_name(Privacy *privacy, const Family *family);

// As script_describe, with what may be saved of the script.
ProfiledScript privacy_describe_script(Privacy *privacy, const Script *script, Buffer *name, Buffer *saved_name);
// The text to take the names of its sites from. Its `units` are NULL if it has none that may be shown.
Text privacy_shown_text(Privacy *privacy, const Script *script);

// vector_view.c. Names and types are in the profiler's table.

// A key that is not kept stands as its slot's number.
ProfileShape describe_shape(Privacy *privacy, const Shape *shape);
const char *function_name(Privacy *privacy, const Script *script, const struct FunctionRecord *record);
// The property that a slot is for, or NULL.
const char *slot_property_name(Privacy *privacy, const Code *code, const SlotSpec *spec);
const char *site_name(Privacy *privacy, const Code *code, const Site *site);
