// type_profile.h: recording the types that a Vm's scripts see, and reading what was recorded.
//
// Sites count while any session runs, and cost nothing while none does. Counters only grow: a session is one
// reader's view of them, so what one reader resets or stops, another still sees. Nothing here runs JavaScript.
#pragma once

#include <stdio.h>

#include "runtime/include/vm.h"
#include "runtime/types/profile_model.h"

// All zero selects every script of the program.
typedef struct {
    // Whether to record the script of this path or URL. Code made by eval follows the script that made it.
    bool (*selects)(void *context, const char *name);
    void *context;
    bool exhaustive;          // Look inside the object at every hit.
    bool all_keys;            // Keep the keys and the names that came from data.
    bool eval_source;         // Keep the text of code that the program made.
    bool was_started_by_code; // So a main program that is no file is such code, and not what the user typed.
} TypeProfileOptions;

// Before the first session starts.
void type_profile_configure(Vm *vm, const TypeProfileOptions *options);

// A module has run, and this is its module.exports or its namespace. See type_profile_find_script.
void type_profile_note_exports(Vm *vm, uint32_t script_id, Value exports);

// A snapshot keeps only the text that a source spells: see docs/privacy.md. These count as spelling too: a key that
// native code gives its results, and a file that some script was compiled from.
void type_profile_note_key(Vm *vm, const char *key);
void type_profile_note_source(Vm *vm, Text source);
// A debugger's client sent the script of this top-level function.
void type_profile_note_client_script(Vm *vm, Value function);

typedef struct TypeSession TypeSession;

typedef enum {
    TYPE_SESSION_DOCUMENT, // For type_profile_snapshot.
    TYPE_SESSION_NAMES,    // For type_session_list_names. It sees every script, selected or not.
} TypeSessionKind;

// Stopped and empty. The Vm frees those that are left.
TypeSession *type_session_new(Vm *vm, TypeSessionKind kind);
// One that sees what `session` does now, and is running if that is.
TypeSession *type_session_copy(const TypeSession *session);
void type_session_free(TypeSession *session);
// The one that belongs to the process. NULL if there is none and `create` is false.
TypeSession *type_session_shared(Vm *vm, bool create);

// A stopped session keeps what it has, and goes on from there when it is started again.
void type_session_start(TypeSession *session);
void type_session_stop(TypeSession *session);
void type_session_reset(TypeSession *session);
bool type_session_is_running(const TypeSession *session);

// A number that changes whenever a snapshot might have.
uint64_t type_profile_activity(Vm *vm);

typedef enum {
    TEXT_OF_FILE,
    TEXT_REWRITTEN, // It has the name of a source file, and another text.
    TEXT_BUILT,     // By the program.
    TEXT_OF_CLIENT, // In a snapshot this is a file's for a client, and otherwise built.
} TextOrigin;

// A script, as the engine knows it. It is valid during the call that it is given to.
typedef struct {
    uint32_t id;
    const char *name; // A path or a URL, or empty.
    Text source;
    Text source_map_url;
    bool is_internal;
    ProfileScriptKind kind;
    int64_t loaded_at; // In microseconds since 1970.

    // In a snapshot, only these may be saved in place of `name` and `source`.
    const char *saved_name;
    Text shown; // Its `units` are NULL if it was built.
    TextOrigin origin;
} ProfiledScript;

typedef struct {
    bool (*wants)(void *context, const ProfiledScript *script); // NULL takes all that were recorded.
    // Fills the `url`, `path`, `sha256` and `source` of `out`. Its functions are there, unless it is an external.
    void (*identify)(void *context, const ProfiledScript *script, ProfileScript *out);
    void *context;
    bool is_for_client;
} SnapshotRequest;

// Fills an empty profile, which is not canonical yet. With a NULL session it has no sites.
void type_profile_snapshot(Vm *vm, TypeSession *session, const SnapshotRequest *request, Profile *profile);

// The names that one place saw, in the order first seen, each once.
typedef struct {
    uint32_t offset;
    const char *const *names;
    size_t name_count;
} TypeNames;

typedef void TypeNamesVisitor(void *context, const ProfiledScript *script, const TypeNames *entries, size_t count);

// Calls `visit` for each script that has entries, which come by offset. As V8 has it, they are the parameters,
// and one entry at the end of each function for all its returns.
void type_session_list_names(TypeSession *session, TypeNamesVisitor *visit, void *context);

// Where a script's function starts, with the script's id. No place for any other value.
Place type_profile_place_of_function(Value function);

// One slot of a feedback vector. Its strings are valid during the call that it is given to.
typedef struct {
    uint32_t index;
    uint32_t offset;
    ProfileState state;
    const char *kind;
    const char *name;   // Of a property or a site, or NULL.
    const char *detail; // What it has seen, for people. Empty if nothing.
    bool has_count;
    uint64_t count;
} SlotView;

typedef struct {
    const char *name;
    uint32_t start;
    uint32_t end;
    uint64_t invocations;
    ProfileTier tier;
} VectorView;

typedef struct {
    void (*vector)(void *context, const VectorView *vector);
    void (*slot)(void *context, const SlotView *slot);
    void *context;
} VectorVisitor;

// Shows the vector of the function that starts at `place`, or with `name` of the first one so named in that
// script. False if there is no such function. One that never ran has no slots.
bool feedback_visit_vector(Vm *vm, Place place, const char *name, const VectorVisitor *visitor);
// The id of the latest script of the program that `matches`, or zero.
uint32_t type_profile_find_script(Vm *vm, bool (*matches)(void *context, const ProfiledScript *script), void *context);

// For --print-feedback: the vector of every function of the program that ran.
void feedback_print_all(Vm *vm, FILE *out);
