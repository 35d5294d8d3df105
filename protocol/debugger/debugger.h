// debugger.h: what the files of the Debugger domain share.
//
// Each client has its own breakpoints and settings, but there is one program: a pause that any client
// causes is shown to all, and any may end it.
#pragma once

#include "protocol/inspector_state.h"
#include "runtime/base/hash_map.h"
#include "runtime/include/debugger.h"
#include "runtime/include/inspect.h"

// A place that outlasts its script.
typedef struct {
    uint32_t script_id;
    uint32_t offset;
} ScriptOffset;

typedef struct {
    uint32_t script_id;
    uint32_t start;
    uint32_t end;
} ScriptRange;

typedef VECTOR(ScriptRange) RangeList;

typedef struct {
    char *id;
    char *condition; // NULL for none.
    TextPosition position;
    // At most one of these is set, and chooses scripts now and later.
    char *url;
    char *script_hash;
    Pattern *url_pattern;
    VECTOR(ScriptOffset) places;
} Breakpoint;

// One client's.
typedef struct {
    bool is_enabled;
    bool ignores_breakpoints;
    bool skips_all_pauses;
    bool pauses_on_caught;
    bool pauses_on_uncaught;
    uint32_t async_depth;
    VECTOR(Breakpoint *) breakpoints;
    VECTOR(Pattern *) blackbox_patterns;
    HashMap blackbox_verdicts; // A script's id to whether a pattern matches it.
    RangeList blackboxed_ranges;
} DebuggerState;

typedef struct {
    const Stop *stop;
    const char *reason;
    bool is_over;
} Pause;

typedef struct Debugger {
    Inspector *inspector;
    DebugListener listener;
    Pause *pause; // NULL while the program runs.
    unsigned pause_count;
    const char *requested_reason; // For the next pause, or NULL.
    RangeList skip_list;          // Of the step that is under way.
    ScriptOffset destination;     // Of continueToLocation, or zero.
    size_t destination_depth;     // The most frames that there may be there.
} Debugger;

Debugger *debugger_new(Inspector *inspector);
void debugger_free(Debugger *debugger);
DebuggerState *debugger_state(Client *client);
void debugger_disable(Client *client);
Reply debugger_require_enabled(Client *client);
Reply debugger_require_paused(Client *client);

// scripts.c
void debugger_announce_script(Client *client, Script *script);

// breakpoints.c
void breakpoints_resolve(Client *client, Script *script);
void breakpoints_clear(Client *client);
// Whether one of the client's is at the place, and its condition holds. Writes the ids of all that are.
bool breakpoints_hit(Client *client, CodePlace place, JsonWriter *ids);

// blackbox.c
bool blackbox_holds(Client *client, CodePlace place);
bool ranges_hold(const RangeList *ranges, CodePlace place);
void blackbox_clear(DebuggerState *state);

// pause.c
void pause_on_stop(void *data, const Stop *stop); // `data` is the Debugger.
void pause_announce(Client *client, const char *hit_breakpoints);
// Once no client that could end a pause is left, ends it and any step.
void pause_end_if_unattended(Debugger *debugger);

// frames.c
void frames_write(Client *client, JsonWriter *writer);
size_t frames_count(Vm *vm);

extern const char backtrace_group[];
